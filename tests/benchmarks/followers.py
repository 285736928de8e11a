"""300 viewers who follow one run: python -m tests.benchmarks.followers"""

import asyncio
import re
from time import perf_counter

from tests.benchmarks.crowd import Browser, all_at_once
from tests.benchmarks.earlier import cpu_seconds, serving
from tests.benchmarks.measuring import heading, percentile, show
from tests.client import Client

FOLLOWERS, SECONDS = 300, 12


async def follow(browser, link, number, heard):
    seen = ""
    while True:
        reply = await browser.send(f"{link}/follow", None, [f"X-Seen: {seen}", f"X-Follower: {number}"])
        if reply.status == 200:
            seen = int(re.search(rb"x-revision: (\d+)", reply.head)[1])
            heard.append((seen, perf_counter()))
        if reply.status == 404:
            return browser.close()
        assert reply.status in (200, 204)
        await asyncio.sleep(int(re.search(rb"x-pause: (\d+)", reply.head)[1]) / 1000)


async def lead(browser, run, servers, seconds_between):
    await asyncio.sleep(4)  # they have all asked by then
    began, cpu, moved_at = perf_counter(), cpu_seconds(servers), []
    while perf_counter() < began + SECONDS:
        if seconds_between:
            moved_at.append(perf_counter())
            await browser.send(f"{run}/move", {"revision": len(moved_at) - 1, "move": "next"})
        await asyncio.sleep(seconds_between or SECONDS)
    share = (cpu_seconds(servers) - cpu) / (perf_counter() - began)
    await asyncio.sleep(3)
    await browser.send(f"{run}/revoke", {"": ""})
    browser.close()
    return share, moved_at


def the_class(servers, seconds_between):
    owner, heard = Client(servers[0].port), [[] for _ in range(FOLLOWERS)]
    owner.send((run := owner.start("/gold/samples/whole-kingdom")) + "/share", {})
    link = re.search(r"/runs/\w{32}", owner.send(run).body.decode())[0]
    followers = [follow(Browser(Client(servers[0].port)), link, number, its) for number, its in enumerate(heard)]
    (share, moved_at), *_ = all_at_once([lead(Browser(owner), run, servers, seconds_between), *followers])
    show("Of one core", 100 * share, unit="%")
    show("Followers who missed the last move", sum(its[-1][0] != len(moved_at) for its in heard), at_most=0)
    lags = [next(at for seen, at in its if seen > move) - then for its in heard for move, then in enumerate(moved_at)]
    for label, part in (("Median lag", 0.5), ("95th percentile", 0.95)) if lags else ():
        show(label, 1000 * percentile(lags, part), unit="ms")


if __name__ == "__main__":
    for title, pace in (("stands still", 0), ("moves every 3 s", 3), ("moves ten times a second", 0.1)):
        heading(f"The owner {title}")
        with serving() as running:
            the_class(running, pace)
