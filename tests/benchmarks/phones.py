"""300 phones that join a class, follow it and vote: python -m tests.benchmarks.phones [--postgres]"""

import asyncio
import re
import sys
from random import Random
from time import perf_counter
from urllib.parse import urljoin

from tests.benchmarks.crowd import Browser, all_at_once
from tests.benchmarks.earlier import cpu_seconds, serving
from tests.benchmarks.measuring import heading, percentile, show
from tests.client import Client
from tests.postgres import Postgres

PHONES, SCANNING_SECONDS = 300, 3
QUESTIONS = {2: 5, 5: 5, 8: 5, 11: 1}  # the day that is shown, and the seconds within which all phones answer
ASSETS = re.compile(r"""(?:href="|src="|from "|import "|url\("?)([./][^")]+\.(?:css|js|svg|woff2))""")


class Phone:
    """Has two connections, as a browser has: one waits for news, and the other votes."""

    def __init__(self, port, number):
        self.listener, self.voter, self.chance = Browser.new(port), Browser.new(port), Random(number)
        self.heard, self.votes, self.errors, self.loaded = [], {}, 0, set()

    async def load(self, path):
        """Get a page or a file, and each file that it needs and that this phone doesn't have yet."""
        self.loaded.add(path)
        reply = await self.listener.send(path, htmx=False)
        self.errors += reply.status != 200
        for needed in [] if path.endswith(("woff2", "min.js")) else ASSETS.findall(reply.body.decode()):
            if urljoin(path, needed) not in self.loaded:
                await self.load(urljoin(path, needed))
        return reply.body

    async def join(self, code, began):
        """Load the two pages with all their files, as on a first visit. Return when it is in."""
        await asyncio.sleep(self.chance.random() * SCANNING_SECONDS)
        browser = self.listener
        await self.load(f"/join?code={code}")
        reply = await browser.send("/join", {"code": code}, htmx=False)
        self.url = re.search(rb"location: (\S+)", reply.head)[1].decode()
        self.page = await self.load(self.url)
        self.voter.client = browser.client
        return perf_counter() - began

    async def follow(self, rounds):
        """Ask on each tick of a one-second clock on which no request is waiting, as the page does."""
        page, tick, voting = self.page, perf_counter(), []
        while True:
            seen = re.search(rb'name="seen" value="(\d+)"', page)[1].decode()
            await asyncio.sleep(-(perf_counter() - tick) % 1)
            reply = await self.listener.send(f"{self.url}?seen={seen}")
            if b"hx-redirect" in reply.head:
                await asyncio.gather(*voting)
                return self.listener.close(), self.voter.close()
            self.errors += reply.status not in (200, 204)
            if reply.status == 200:
                page = reply.body
                self.heard.append(perf_counter())
                if asked := re.search(rb'name="round" value="(\d+)"', page):
                    voting.append(asyncio.create_task(self.vote(int(asked[1]), *rounds[int(asked[1])])))

    async def vote(self, number, opens_at, seconds):
        """A vote is timed from when it was due, so a slow server can't hide."""
        due = max(perf_counter(), opens_at + self.chance.random() * seconds)
        await asyncio.sleep(due - perf_counter())
        reply = await self.voter.send(f"{self.url}/vote", {"round": number, "answer": self.chance.randrange(2)})
        self.errors += reply.status != 200
        self.votes[number] = perf_counter() - due, perf_counter()


async def teach(browser, run, room, rounds):
    """Ask each question, and watch its count as the projector does. Return the counts seen, and the times of moves."""
    counts, moved_at = {}, []
    for number, (day, seconds) in enumerate(QUESTIONS.items(), 1):
        moved_at.append(perf_counter())
        await browser.send(f"{run}/move", {"revision": 2 * (number - 1), "move": "to", "day": day})
        await asyncio.sleep(3)
        rounds[number] = perf_counter() + 2, seconds  # they read it first
        moved_at.append(began := perf_counter())
        await browser.send(f"{room}/class/ask/{run.rpartition('/')[2]}", {"shown": day})
        seen = counts[number] = [(0, began)]
        while seen[-1][0] < PHONES and perf_counter() < began + 60:
            await asyncio.sleep(-(perf_counter() - began) % 0.5)
            seen.append((int((await browser.send(f"{room}/class/answered/{number}")).body), perf_counter()))
        moved_at.append(perf_counter())
        await browser.send(f"{room}/class/reveal", {"round": number})
        await asyncio.sleep(3)
    await browser.send(f"{room}/class/end", {"": ""})
    browser.close()
    return counts, moved_at


async def lesson(servers):
    client = Client(port := servers[0].port)
    client.send((run := client.start("/gold/samples/copper-hill")) + "/class", {})
    page = client.send(run).body.decode()
    code, room = re.search(r'id="class-code">(.*?)<', page)[1], re.search(r"(/runs/\w+)/class/joined", page)[1]
    phones, rounds, began = [Phone(port, number) for number in range(PHONES)], {}, perf_counter()
    joined = await asyncio.gather(*(phone.join(code, began) for phone in phones))
    show("Until all have joined", max(joined), at_most=30, unit="s")
    show("Requests of a phone that joins", len(phones[0].loaded) + 1)

    began, cpu = perf_counter(), cpu_seconds(servers)
    following = [phone.follow(rounds) for phone in phones]
    (counts, moved_at), *_ = await asyncio.gather(teach(Browser(client), run, room, rounds), *following)
    show("The app's share of one core", 100 * (cpu_seconds(servers) - cpu) / (perf_counter() - began), unit="%")
    show("Errors", sum(phone.errors for phone in phones), at_most=0)
    rows = client.send(f"{room}/report").body.count(b"\n") - 1
    show("Votes lost or doubled", abs(PHONES * len(QUESTIONS) - rows), at_most=0)
    lags = [next(at for at in phone.heard if at > then) - then for phone in phones for then in moved_at]
    show("A phone's lag behind the teacher, 95th percentile", percentile(lags, 0.95), unit="s")
    for spread in dict.fromkeys(QUESTIONS.values()):
        numbers = [number for number, (_, seconds) in rounds.items() if seconds == spread]
        waits = [phone.votes[number][0] for phone in phones for number in numbers]
        show(
            f"All vote within {spread} s: a vote, 95th percentile",
            1000 * percentile(waits, 0.95),
            at_most=200,
            unit="ms",
        )
        behind = [
            next(at for count, at in counts[number] if count >= place) - stored_at
            for number in numbers
            for place, stored_at in enumerate(sorted(phone.votes[number][1] for phone in phones), 1)
        ]
        show(f"All vote within {spread} s: the projector's longest lag", max(behind), at_most=1, unit="s")


if __name__ == "__main__":
    postgres = "--postgres" in sys.argv and Postgres()
    try:
        heading(f"{PHONES} phones, on {'PostgreSQL' if postgres else 'SQLite'}, with a worker for each core")
        with serving(database_url=(postgres and postgres.new_database()) or "") as running:
            all_at_once([lesson(running)])
    finally:
        if postgres:
            postgres.remove()
