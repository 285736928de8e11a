"""30 visitors who play the meadow at its usual speed: python -m tests.benchmarks.meadow COMMIT"""

import asyncio
import json
from statistics import median
from time import perf_counter

from tests.benchmarks.crowd import Browser, all_at_once
from tests.benchmarks.earlier import serving, trees
from tests.benchmarks.measuring import heading, show
from tests.client import Client

VISITORS, SECONDS, SPEED = 30, 20, 20
JOINING_SECONDS = 10


async def play(browser, run, edits, delay):
    """As the page does: it asks for half a second of steps whenever it has no more than that in hand."""
    await asyncio.sleep(delay)
    began, fetched, shown_until, refusals = perf_counter(), 0, 0, 0
    while perf_counter() < began + SECONDS:
        await asyncio.sleep(shown_until - 0.5 - perf_counter())
        fields = {"revision": edits, "move": "play", "step": max(0, fetched - 10), "first": fetched + 1, "count": 10}
        reply = await browser.send(f"{run}/frames", fields)
        if reply.status != 200:
            refusals += 1
            await asyncio.sleep(1)
            continue
        frames = len(json.loads(reply.body.partition(b"\n")[0])["frames"])
        fetched, shown_until = fetched + frames, max(shown_until, perf_counter()) + frames / SPEED
    browser.close()
    return fetched / (max(shown_until, perf_counter()) - began), refusals


def the_class(servers, *, differ):
    visits = []
    for number in range(VISITORS):
        client = Client(servers[number % len(servers)].port)
        run = client.start("/life/samples/meadow")
        if differ:
            client.send(f"{run}/move", {"revision": 0, "step": 0, "move": "sheep", "x": number, "y": 1})
        visits.append(play(Browser(client), run, int(differ), 0 if differ else JOINING_SECONDS * number / VISITORS))
    speeds, refusals = zip(*all_at_once(visits), strict=True)
    show("Refusals", sum(refusals), at_most=0)
    show("Steps a second, slowest", min(speeds), at_least=None if differ else 15)
    show("Steps a second, median", median(speeds))
    show("Steps a second, quickest", max(speeds))


if __name__ == "__main__":
    with trees() as all_trees:
        for title, differ in (("the same world", False), ("each their own", True)):
            for name, tree in all_trees.items():
                heading(f"{name}, {title}")
                with serving(tree, on_every_core=True) as running:
                    the_class(running, differ=differ)
