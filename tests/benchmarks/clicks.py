"""What a click costs on a small and on a large company: python -m tests.benchmarks.clicks"""

from itertools import count
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measuring import heading, show, side_by_side
from tests.benchmarks.neighbours import a_million
from tests.client import Client, Watcher
from tests.server import Server

CLICKS = 9


def clicks_from(watcher, day):
    """Each round asks for other pages of dwarves and pots, so that no day comes from the cache."""
    pages = count()

    def click_on():
        view = divmod(next(pages), 4)
        for next_day in range(day, day + CLICKS):
            watcher.click(shown=next_day - 1, dwarf_page=view[0] + 1, pot_page=view[1])

    return click_on


def main(server):
    client = Client(server.port)
    small, large = Watcher(client, "seven-dwarves"), Watcher(client, "whole-kingdom")
    days = (0, 3_000, 9_000, 18_000)
    seconds = side_by_side({"small": clicks_from(small, 0), **{day: clicks_from(large, day) for day in days}}, 15)
    heading("A click, from request to reply")
    show("Seven dwarves", 1000 * seconds["small"] / CLICKS, unit="ms")
    for day in days:
        show(f"1,000 dwarves and 200 pots, from day {day:,}", seconds[day] / seconds["small"], at_most=3, unit="x")
    largest = max(len(client.send(f"{large.run}?day={day}&dwarf=1").body) for day in range(0, 18_001, 250))
    show("Largest page", largest / 1000, at_most=300, unit="kB")
    four = [Watcher(Client(server.port), "seven-dwarves") for _ in range(4)]
    for watcher in four:
        watcher.run = a_million(watcher.client)
    in_turn = side_by_side({"four": lambda: [watcher.click() for watcher in four]})["four"] / len(four)
    show("Four companies of a million missions, in turn", in_turn / (seconds["small"] / CLICKS), unit="x")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        running = Server(Path(folder))
        try:
            main(running)
        finally:
            running.kill()
