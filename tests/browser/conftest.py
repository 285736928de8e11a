"""A real server and a real Chromium. Without a browser these tests fail; they never skip."""

import pytest
from playwright.sync_api import expect, sync_playwright

from run import chromium_on_path
from tests.browser.pages import Site
from tests.server import Server

expect.set_options(timeout=20_000)

# A test is quicker than a person: on a busy machine it can use a form before the page's scripts have run, and the form
# then makes a plain post. So until then the page is disabled and takes no clicks, and Playwright waits.
WAIT_FOR_SCRIPTS = """
new MutationObserver((_, observer) => {
  const page = document.documentElement;
  if (!page || document.readyState !== "loading") return;
  observer.disconnect();
  page.ariaDisabled = "true";
  page.style.pointerEvents = "none";
  document.addEventListener("DOMContentLoaded", () => {
    page.ariaDisabled = null;
    page.toggleAttribute("style", false);
  });
}).observe(document, { childList: true });
"""


@pytest.fixture(scope="session")
def server(tmp_path_factory):
    server = Server(tmp_path_factory.mktemp("server"))
    yield server
    server.kill()


@pytest.fixture(scope="session")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium_on_path())


@pytest.fixture
def open_page(browser, server):
    """Opens the page `at` as a new visitor. A script error or a blocked resource fails the test."""
    contexts, faults = [], []

    def open_page(width=1280, height=720, base_url=server.url, at="/", **options):
        context = browser.new_context(base_url=base_url, viewport={"width": width, "height": height}, **options)
        contexts.append(context)
        context.add_init_script(WAIT_FOR_SCRIPTS)
        context.on("weberror", lambda fault: faults.append(fault.error))
        context.on("console", lambda line: "Content Security Policy" in line.text and faults.append(line.text))
        page = context.new_page()
        if at:
            page.goto(at)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert faults == []


@pytest.fixture
def page(open_page):
    return open_page()


@pytest.fixture(scope="session")
def site(server, tmp_path_factory):
    return Site(server, tmp_path_factory.mktemp("site"))


@pytest.fixture
def sites_page(site, server, open_page):
    """A page of the visitor whose runs the `site` has. It starts blank."""
    page = open_page(at=None)
    page.context.add_cookies(site.cookies(server.url))
    return page
