"""From a click on Next day to the first frame of the new day: python -m tests.benchmarks.first_frame COMMIT"""

from contextlib import ExitStack
from random import uniform
from statistics import median

from playwright.sync_api import sync_playwright

from run import chromium_on_path
from tests.benchmarks.earlier import serving, trees
from tests.benchmarks.measuring import heading, percentile, show
from tests.browser.steps import start_sample

ROUNDS, CLICKS, PAUSE_MS = 6, 8, 250

# A message that is posted in an animation frame arrives when that frame has been laid out and painted.
WATCH = """() => {
  const stage = document.querySelector("#stage");
  let day = stage.dataset.day, clickedAt;
  window.waits = [];
  addEventListener("click", () => (clickedAt = performance.now()), true);
  new MutationObserver(() => {
    if (day === (day = stage.dataset.day)) return;
    const channel = new MessageChannel();
    channel.port1.onmessage = () => waits.push(performance.now() - clickedAt);
    requestAnimationFrame(() => channel.port2.postMessage(0));
  }).observe(stage, { attributeFilter: ["data-day"] });
}"""


def waits(pages, sample):
    """Each page's waits, by its name. The pages take turns click by click, so that a slow moment costs them alike."""
    for page in pages.values():
        start_sample(page, sample)
        page.evaluate(WATCH)
    for click in range(CLICKS):
        for page in pages.values():
            box = page.locator("#next").bounding_box()
            page.wait_for_timeout(PAUSE_MS + uniform(0, 17))  # at any point between two frames
            page.mouse.click(box["x"] + 20, box["y"] + 10)
            page.wait_for_function(f"() => waits.length > {click}", polling=100)
            page.evaluate("() => document.getAnimations().forEach((animation) => animation.finish())")
    return {name: page.evaluate("waits") for name, page in pages.items()}


def main(browser, servers):
    pages = {name: browser.new_page(base_url=server.url) for name, (server,) in servers.items()}
    for sample, latency in (("Seven dwarves", 0), ("The whole kingdom", 0), ("Seven dwarves", 30)):
        for page in pages.values() if latency else ():
            network = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
            page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", network)
        rounds = [waits(pages, sample) for _ in range(ROUNDS)]
        found = {name: [wait for each in rounds for wait in each[name]] for name in pages}
        heading(f"{sample}, with {latency} ms of latency")
        for name, its in found.items():
            show(f"{name}, median", median(its), unit="ms")
            show(f"{name}, slowest", percentile(its, 1), unit="ms")
        for name in list(found)[1:]:
            show(f"Against {name}", median(found["This tree"]) / median(found[name]), at_most=1.25, unit="x")


if __name__ == "__main__":
    with trees() as all_trees, ExitStack() as stack, sync_playwright() as playwright:
        running = {name: stack.enter_context(serving(tree)) for name, tree in all_trees.items()}
        main(playwright.chromium.launch(executable_path=chromium_on_path()), running)
