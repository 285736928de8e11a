"""From a click on Next day to the first frame of the new day: python -m tests.benchmarks.first_frame COMMIT"""

from contextlib import ExitStack
from statistics import median

from playwright.sync_api import sync_playwright

from run import chromium_on_path
from tests.benchmarks.earlier import serving, trees
from tests.benchmarks.measuring import heading, percentile, show
from tests.browser.steps import start_sample

ROUNDS, CLICKS, PAUSE_MS = 2, 8, 2_000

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


def waits(page, sample):
    start_sample(page, sample)
    page.evaluate(WATCH)
    box = page.locator("#next").bounding_box()
    for _ in range(CLICKS):
        page.wait_for_timeout(PAUSE_MS)
        page.mouse.click(box["x"] + 20, box["y"] + 10)
    page.wait_for_timeout(PAUSE_MS)
    found = page.evaluate("waits")
    assert len(found) == CLICKS
    return found


def main(browser, servers):
    pages = {name: browser.new_page(base_url=server.url) for name, (server,) in servers.items()}
    for sample, latency in (("Seven dwarves", 0), ("The whole kingdom", 0), ("Seven dwarves", 30)):
        for page in pages.values() if latency else ():
            network = {"offline": False, "latency": latency, "downloadThroughput": -1, "uploadThroughput": -1}
            page.context.new_cdp_session(page).send("Network.emulateNetworkConditions", network)
        rounds = [{name: waits(page, sample) for name, page in pages.items()} for _ in range(ROUNDS)]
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
