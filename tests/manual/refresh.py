"""Retake the manual's pictures, and write the commands' real output into its pages.

Run it as: python -m tests.manual.refresh
It needs Chromium and pngquant, which makes the pictures small. Look at the pictures and the diff afterwards.
"""

import shutil
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import expect, sync_playwright

from run import chromium_on_path
from tests.browser.conftest import WAIT_FOR_SCRIPTS
from tests.browser.steps import button, expect_status, settled, start_sample
from tests.manual.guides import GUIDES, WINDOW
from tests.manual.reader import DOCS, PAGES_WITH_OUTPUT, Reader
from tests.server import Server

MARGIN = 14


def save_picture(page, path, down_to=None):
    """Save the window as a small PNG. With `down_to`, save the page from its top to the end of that element."""
    page.mouse.move(0, 0)
    page.evaluate("() => { document.activeElement.blur(); scrollTo(0, 0); return document.fonts.ready; }")
    clip = {"x": 0, "y": 0, **page.viewport_size}
    if down_to:
        box = down_to.bounding_box()
        clip["height"] = box["y"] + box["height"] + MARGIN
    picture = page.screenshot(clip=clip, full_page=True, animations="disabled")
    path.write_bytes(subprocess.check_output(["pngquant", "--nofs", "--strip", "--speed=1", "128", "-"], input=picture))
    print(f"{path.relative_to(DOCS.parent)}: {path.stat().st_size // 1000} kB")


def take_readme_picture(page):
    start_sample(page, "Copper Hill")
    for day in range(7):
        button(page, "Next day").click()
        expect_status(page, f"Day {day}:")
    settled(page)
    save_picture(page, DOCS / "screenshot.png")


def refresh(browser, server, home):
    def open_page(window):
        context = browser.new_context(base_url=server.url, viewport=window, reduced_motion="reduce")
        context.add_init_script(WAIT_FOR_SCRIPTS)
        page = context.new_page()
        page.goto("/")
        return page

    for reader in map(Reader, PAGES_WITH_OUTPUT):
        reader.type_all()
        reader.path.write_text(reader.guide, encoding="utf-8", newline="\n")
    take_readme_picture(open_page({"width": 1280, "height": 720}))
    for name, follow in GUIDES.items():
        follow(reader := Reader(name, home, open_page(WINDOW), save_picture))
        reader.path.write_text(reader.guide, encoding="utf-8", newline="\n")
        for text in reader.unseen_quotations():
            print(f"Correct this by hand in {name}, as no page says it: {text}")


def main():
    if not shutil.which("pngquant"):
        sys.exit("Install pngquant first. On Debian or Ubuntu: apt install pngquant")
    expect.set_options(timeout=20_000)
    with TemporaryDirectory() as scratch, sync_playwright() as playwright:
        server = Server(Path(scratch))
        try:
            refresh(playwright.chromium.launch(executable_path=chromium_on_path()), server, Path(scratch))
        finally:
            server.kill()


if __name__ == "__main__":
    main()
