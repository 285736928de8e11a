"""What an order costs beside a watched click: python -m tests.benchmarks.orders"""

import re
from itertools import count

from tests.benchmarks.earlier import serving
from tests.benchmarks.measuring import heading, show, side_by_side
from tests.client import Client, Watcher

MOVES = 10


class Player:
    """Sends a team wherever it can, and else skips ahead."""

    def __init__(self, client, run, day):
        self.client, self.run, self.revision = (
            client,
            client.start(f"{run}/move", {"move": "take-over", "shown": day}),
            0,
        )
        self.page = client.send(self.run).body

    def play(self, moves=MOVES):
        for _ in range(moves):
            move = re.search(rb'value="(send \d+)"|$', self.page)[1] or "skip"
            reply = self.client.send(f"{self.run}/move", {"revision": self.revision, "move": move}, htmx=True)
            assert reply.status == 200
            self.page, self.revision = reply.body, self.revision + 1


def watching(watcher, first_day, **fields):
    days = count(first_day)
    return lambda: [watcher.click(shown=next(days), **fields) for _ in range(MOVES)]


def compare(client, title, watcher, day):
    fresh, late = Player(client, watcher.run, day), Player(client, watcher.run, day)
    late.play(1_000)
    rivals = {"whole": watching(watcher, day), "ahead": watching(watcher, day + 500, drawn=1)}
    seconds = side_by_side(rivals | {"fresh": fresh.play, "late": late.play}, 12)
    heading(title)
    show("A watched click that gets the whole stage", 1000 * seconds["whole"] / MOVES, unit="ms")
    show("One that gets only the next day's changes", 1000 * seconds["ahead"] / MOVES, unit="ms")
    show("An order, against the first", seconds["fresh"] / seconds["whole"], unit="x")
    show("After 1,000 of them", seconds["late"] / seconds["whole"], unit="x")


if __name__ == "__main__":
    with serving() as (server,):
        visitor = Client(server.port)
        small = Watcher(visitor, "seven-dwarves")
        small.run = visitor.start("/", {"text": "3\n7\n" + "Ori\n" * 7 + "3\n900 2\n900 1\n1200 3"})
        compare(visitor, "Seven dwarves with a thousand missions", small, 0)
        compare(visitor, "The whole kingdom, taken over on day 9,000", Watcher(visitor, "whole-kingdom"), 9_000)
