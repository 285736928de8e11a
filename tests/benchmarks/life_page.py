"""Life in a real browser, and far into a run: python -m tests.benchmarks.life_page"""

import json
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter

from playwright.sync_api import expect, sync_playwright

from run import chromium_on_path
from tests.benchmarks.measuring import heading, show, side_by_side
from tests.browser.steps import button
from tests.browser.test_life import start, step_shown
from tests.client import Client
from tests.server import Server


def playing(server):
    heading("Steps shown a second, at full speed, from a 30% soup")
    with sync_playwright() as playwright:
        page = playwright.chromium.launch(executable_path=chromium_on_path()).new_page(base_url=server.url)
        for side in ("100", "1024", "4096"):
            start(page, side)
            button(page, "Random field").click()
            page.get_by_label("Speed").fill("60")
            button(page, "Start").click()
            expect(page.locator("#status")).not_to_contain_text("Step 0:")
            first, began = step_shown(page), perf_counter()
            page.wait_for_timeout(5_000)
            show(f"{side}x{side}", (step_shown(page) - first) / (perf_counter() - began))


def far_in(server):
    client = Client(server.port)

    def at(step):
        run = client.start("/life/samples/gun")

        def send(move, shown):
            fields = {"revision": 0, "move": move, "step": shown, "target": step}
            return json.loads(client.send(f"{run}/frames", fields, htmx=True).body.partition(b"\n")[0])

        while send("to", 0)["unreached"]:
            pass
        backwards = iter(range(step, 0, -37))
        return lambda: send("back", next(backwards)) and client.send(run)

    seconds = side_by_side({step: at(step) for step in (1_000, 100_000)}, 25)
    heading("A step back and then a reload, with the glider gun")
    show("Near step 1,000", 1000 * seconds[1_000], unit="ms")
    show("Near step 100,000", seconds[100_000] / seconds[1_000], unit="x")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        running = Server(Path(folder))
        try:
            playing(running)
            far_in(running)
        finally:
            running.kill()
