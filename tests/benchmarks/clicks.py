"""What a click costs on a small and on a large company: python -m tests.benchmarks.clicks"""

from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks.measuring import heading, show, side_by_side
from tests.client import Client, Watcher
from tests.server import Server

CLICKS = 9
LONG_SWEEP = {"team_size": "1-20", "rest_days": "0-9", "pot_order": "listed,nearest,farthest,most-work"}


def clicks_from(watcher, day):
    def click_on():
        for next_day in range(day, day + CLICKS):
            watcher.click(shown=next_day - 1)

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

    for _ in range(2):
        client.send(f"{client.start('/gold/samples/whole-kingdom')}/compare", LONG_SWEEP)
    sweeping = client.send(f"{client.start('/gold/samples/whole-kingdom')}/compare", LONG_SWEEP)
    assert sweeping.status == 422  # two are under way
    busy = side_by_side({"small": clicks_from(small, 0)}, 40)
    show("Seven dwarves, beside two sweeps of 800 combinations", busy["small"] / seconds["small"], unit="x")


if __name__ == "__main__":
    with TemporaryDirectory() as folder:
        running = Server(Path(folder))
        try:
            main(running)
        finally:
            running.kill()
