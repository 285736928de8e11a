"""What browser tests do again and again."""

from contextlib import contextmanager
from urllib.parse import urlsplit

from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect

LOOKS = {"desktop": {}, "dark phone": {"width": 360, "height": 740, "color_scheme": "dark"}}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def unfold(page, summary):
    page.locator("summary", has_text=summary).click()


def expect_status(page, text):
    expect(page.locator("#status")).to_contain_text(text)


def start_sample(page, title="Seven dwarves"):
    if urlsplit(page.url).path != "/":
        page.goto("/")
    page.locator(".sample", has_text=title).click()
    expect_status(page, "Ready to start")
    page.wait_for_load_state()


def new_game(page, path, name="New game"):
    page.goto(path)
    button(page, name).click()
    page.wait_for_url("**/runs/*")


def downloaded(page, link):
    with page.expect_download() as download:
        link.click()
    return download.value.suggested_filename, download.value.path().read_bytes()


def choose(page, label, name, data):
    page.get_by_label(label).set_input_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


@contextmanager
def replies_held(page):
    """Like latency, but as long as the block takes: no post is answered until it ends."""
    held, holding = [], True
    page.route(
        "**/*", lambda route: held.append(route) if holding and route.request.method == "POST" else route.fallback()
    )
    yield
    holding = False
    for route in held:
        route.fallback()


def settled(page):
    """Wait until the page's forms have no request left."""
    page.evaluate("""async () => {
      const { queued } = await import("/static/js/live.js");
      await new Promise((resolve) => setTimeout(resolve, 0));
      const isBusy = () => queued.size || document.querySelector("#busy.htmx-request");
      while (isBusy()) await new Promise((resolve) => setTimeout(resolve, 10));
    }""")


def tab_to(page, control):
    """Reach a control with the Tab key alone."""
    for _ in range(80):
        if control.evaluate("control => control === document.activeElement"):
            return
        page.keyboard.press("Tab")
    raise AssertionError(f"Tab never reaches {control}")


def assert_accessible(page):
    """No finding by axe, and nothing wider than the window."""
    page.wait_for_load_state()
    page.evaluate("() => document.getAnimations().forEach((animation) => animation.cancel())")
    page.evaluate("() => scrollTo(0, 0)")  # or a sticky bar lies over whatever has scrolled under it
    options = {"resultTypes": ["violations"], "rules": {"target-size": {"enabled": True}}}
    violations = Axe().run(page, options=options).response["violations"]
    assert not violations, [(page.url, found["id"], [node["html"] for node in found["nodes"]]) for found in violations]
    assert page.evaluate("() => document.documentElement.scrollWidth - innerWidth") <= 0, page.url
