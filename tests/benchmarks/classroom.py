"""300 visitors who each click once a second: python -m tests.benchmarks.classroom COMMIT [--own] [--postgres]"""

import asyncio
import os
import sys
from random import Random
from statistics import mean
from time import perf_counter

from tests.benchmarks.crowd import Browser, all_at_once
from tests.benchmarks.earlier import cpu_seconds, serving, trees
from tests.benchmarks.measuring import heading, percentile, show
from tests.client import Client
from tests.postgres import Postgres

VISITORS, SECONDS = 300, int(os.environ.get("SECONDS_OF_LOAD", 30))
RELEASE = "c111252"  # the goal for a click's CPU time is set against this commit


def own_company(number, client):
    """Each differs in its size, names, pots and length, and none ends within the clicks."""
    chance = Random(number)
    names = [f"Dwarf {number}-{dwarf}" for dwarf in range(chance.randint(5, 12))]
    pots = [
        f"{chance.randint(45, 90)} {chance.randint(2 if pot == 0 else 1, 6)}" for pot in range(chance.randint(2, 5))
    ]
    return client.start(
        "/", {"text": "\n".join(map(str, [chance.randint(2, 3), len(names), *names, len(pots), *pots]))}
    )


def same_sample(_, client):
    return client.start("/gold/samples/copper-hill")


async def visit(browser, run, first_click):
    """Posts as the page does. Each click is timed from when it was due, so a slow server can't hide."""
    clicks = []
    for click in range(SECONDS):
        await asyncio.sleep(first_click + click - perf_counter())
        reply = await browser.send(f"{run}/move", {"revision": click, "move": "next", "shown": click - 1, "drawn": 1})
        failed = reply.status != 200 or b"already moved on" in reply.body
        clicks.append((perf_counter() - first_click - click, failed, len(reply.body)))
    browser.close()
    return clicks


def the_class(servers, start):
    clients = [Client(servers[number % len(servers)].port) for number in range(VISITORS)]
    runs = [start(number, client) for number, client in enumerate(clients)]
    for client, run in zip(clients, runs, strict=True):
        client.send(run)  # they have the page open
    began, chance, cpu = perf_counter() + 1, Random(1), cpu_seconds(servers)
    visits = [visit(Browser(client), run, began + chance.random()) for client, run in zip(clients, runs, strict=True)]
    waits, errors, sizes = zip(*[click for each in all_at_once(visits) for click in each], strict=True)
    cpu = cpu_seconds(servers) - cpu
    pages = [client.send(run).body for client, run in zip(clients, runs, strict=True)]
    marks = f'name="revision" value="{SECONDS}"'.encode(), f'data-day="{SECONDS - 1}"'.encode()
    show("Errors", sum(errors), at_most=0)
    show("Runs with a move lost or doubled", sum(not all(mark in page for mark in marks) for page in pages), at_most=0)
    show("Median wait", 1000 * percentile(waits, 0.5), unit="ms")
    show("95th percentile", 1000 * percentile(waits, 0.95), at_most=100, unit="ms")
    show("The app's CPU for a click", 1000 * cpu / len(waits), unit="ms")
    show("A reply", mean(sizes) / 1000, unit="kB")
    return cpu


if __name__ == "__main__":
    postgres = "--postgres" in sys.argv and Postgres()
    cases = {"each on their own company": own_company, "all on Copper Hill": same_sample}
    try:
        with trees() as all_trees:
            for title, its_start in list(cases.items())[: 1 if "--own" in sys.argv else 2]:
                cpu = {}
                for name, tree in all_trees.items():
                    heading(f"{name}, {title}")
                    with serving(
                        tree, on_every_core=True, database_url=(postgres and postgres.new_database()) or ""
                    ) as up:
                        cpu[name] = the_class(up, its_start)
                ours = cpu.pop("This tree")
                for commit, its in cpu.items():
                    goal = 0.5 if its_start is own_company and commit.startswith(RELEASE) else None
                    show(f"This tree's CPU for a click, against {commit}", ours / its, at_most=goal, unit="×")
    finally:
        if postgres:
            postgres.remove()
