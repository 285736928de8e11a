"""300 visitors who each click once a second, on loopback: python -m tests.benchmarks.classroom (Linux)"""

import asyncio
import os
import re
import sys
from functools import partial
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory
from time import perf_counter
from urllib.parse import urlencode

from tests.benchmarks.measuring import heading, percentile, show
from tests.client import Client, Watcher
from tests.server import Server

VISITORS, SECONDS = 300, int(os.environ.get("SECONDS_OF_LOAD", 30))


def cpu_seconds(server):
    user, system = Path(f"/proc/{server.process.pid}/stat").read_text().rpartition(")")[2].split()[11:13]
    return (int(user) + int(system)) / os.sysconf("SC_CLK_TCK")


async def visit(port, path, cookie, fields, first_click):
    """Each click is timed from when it was due, so a slow server can't hide by delaying the next."""
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    waits, errors = [], 0
    for click in range(SECONDS):
        await asyncio.sleep(first_click + click - perf_counter())
        body = urlencode(fields(click))
        lines = [f"POST {path} HTTP/1.1", "Host: localhost", "HX-Request: 1", f"Cookie: {cookie}"]
        lines += ["Content-Type: application/x-www-form-urlencoded", f"Content-Length: {len(body)}", "", body]
        writer.write("\r\n".join(lines).encode())
        head = await asyncio.wait_for(reader.readuntil(b"\r\n\r\n"), 60)
        reply = await reader.readexactly(int(re.search(rb"Content-Length: (\d+)", head)[1]))
        errors += not head.startswith(b"HTTP/1.1 200") or b"already moved on" in reply
        waits.append(perf_counter() - first_click - click)
    writer.close()
    return waits, errors


def load(servers, visitors):
    """The waits, the errors, and the servers' CPU seconds a click."""

    async def everyone():
        start, chance = perf_counter() + 1, Random(1)
        ports = [server.port for server in servers] * VISITORS
        return await asyncio.gather(
            *[visit(ports[n], *each, start + chance.random()) for n, each in enumerate(visitors)]
        )

    before = sum(map(cpu_seconds, servers))
    results = asyncio.run(everyone())
    waits = [wait for each, _ in results for wait in each]
    return waits, sum(errors for _, errors in results), (sum(map(cpu_seconds, servers)) - before) / len(waits)


def the_class(title, servers, start, bare_cpu):
    """`start` gives a visitor's run."""
    clients = [Client(servers[number % len(servers)].port) for number in range(VISITORS)]
    runs = [start(number, client) for number, client in enumerate(clients)]
    for client, run in zip(clients, runs, strict=True):
        client.send(run)  # they have the page open
        client.connection.close()

    def clicks(token):
        return lambda click: {"csrf_token": token, "revision": click, "move": "next"}

    waits, errors, cpu = load(
        servers, [(f"{run}/move", c.cookie, clicks(c.token)) for c, run in zip(clients, runs, strict=True)]
    )
    stored = [
        f'name="revision" value="{SECONDS}"'.encode() in c.send(run).body for c, run in zip(clients, runs, strict=True)
    ]
    heading(f"{title}, {len(servers)} app process(es)")
    show("Errors", errors, at_most=0)
    show("Runs with a move lost or doubled", stored.count(False), at_most=0)
    show("Median wait", 1000 * percentile(waits, 0.5), unit="ms")
    show("95th percentile", 1000 * percentile(waits, 0.95), at_most=100, unit="ms")
    show("CPU a click", 1000 * cpu, unit="ms")
    show("Against the bare route", cpu / bare_cpu, at_most=3, unit="x")


def same_sample(_, client):
    return Watcher(client, "copper-hill").run


def own_company(number, client):
    names = "".join(f"Dwarf {number}-{dwarf}\n" for dwarf in range(7))
    return client.start("/", {"text": f"3\n7\n{names}3\n18 2\n15 1\n22 3\n"})


def with_servers(count, work, **options):
    with TemporaryDirectory() as folder:
        servers = []
        try:
            servers += (Server(Path(folder), **options) for _ in range(count))
            return work(servers)
        finally:
            for server in servers:
                server.kill()


if __name__ == "__main__":
    counters = [(f"/{number}", "", lambda click: {"revision": click}) for number in range(VISITORS)]
    bare_waits, _, bare = with_servers(
        1, lambda s: load(s, counters), command=[sys.executable, Path(__file__).with_name("bare_route.py")]
    )
    heading("A bare Flask route with one write")
    show("95th percentile", 1000 * percentile(bare_waits, 0.95), unit="ms")
    show("CPU a click", 1000 * bare, unit="ms")
    for title, start in (("Everyone on Copper Hill", same_sample), ("Everyone on a company of their own", own_company)):
        for processes in (1, 2):
            with_servers(processes, partial(the_class, title, start=start, bare_cpu=bare))
