"""One visitor's clicks and small job beside others' largest requests, and the server's memory meanwhile.

python -m tests.benchmarks.neighbours COMMIT (Linux)
"""

import socket
from contextlib import suppress
from http.client import HTTPException
from multiprocessing import Event, Process
from threading import Thread
from time import perf_counter, sleep

import psutil

from tests.benchmarks.earlier import serving, trees
from tests.benchmarks.long_outputs import repeated
from tests.benchmarks.measuring import heading, percentile, show
from tests.client import Client, Watcher
from tests.exercises.gold.checks import zip_of

SECONDS, PATIENCE = 12, 20
LONG_SWEEP = {"team_size": "1-20", "rest_days": "0-9", "pot_order": "listed,nearest,farthest,most-work"}
SMALL_SWEEP = {"team_size": "3", "rest_days": "1-2", "pot_order": "listed"}  # one row would not become a job


def a_million(client):
    """Each visitor's differs."""
    names = "".join(f"{client.token[-6:]} {number}\n" for number in range(5_000))
    return client.start(
        "/", {"text": f"5\n5000\n{names}2000\n" + "".join(f"2500 {1 + n % 30}\n" for n in range(2_000))}
    )


def pause_a_download(client):
    run = client.start("/gold/samples/whole-kingdom")
    with socket.create_connection(("127.0.0.1", client.connection.port)) as reader:
        reader.sendall(f"GET {run}/report HTTP/1.1\r\nHost: localhost\r\nCookie: {client.cookie}\r\n\r\n".encode())
        sleep(SECONDS + 2 * PATIENCE)


def ask_for_a_workbook(client):
    run = client.start("/gold/samples/whole-kingdom")
    client.send(f"{run}/rename", {"title": client.token})  # so that no two are the same file
    client.send(f"{run}/report?format=xlsx")


def download_a_million(client):
    run = a_million(client)
    for kind in ("missions", "xlsx"):
        client.send(f"{run}/report?format={kind}")


def click_on_a_million(client):
    run = a_million(client)
    for revision in range(1_000):
        client.send(f"{run}/move", {"revision": revision, "move": "to", "day": 37 * revision % 5_000}, htmx=True)
        sleep(1)


def upload_worlds(client):
    while True:
        client.upload("/life", {}, "world", (b"0;1;" * 2048 + b"\n") * 4096)


def jump_in_life(client):
    run = client.start("/life", {"size": "4096"})
    client.send(f"{run}/move", {"revision": 0, "step": 0, "move": "random", "density": 50})
    while True:
        client.send(f"{run}/frames", {"revision": 1, "step": 0, "move": "to", "target": 10**6}, htmx=True)


def sweep_twice(client):
    for _ in range(2):
        client.send(client.start(client.start("/gold/samples/whole-kingdom") + "/compare", LONG_SWEEP))


def check_100_mb(client):
    config, output = repeated(b"0,false," + b"Ori ," * 9 + b"0\n", 49_000_000)
    reply = client.upload("/check", {"config_text": config}, "output", zip_of({"a": output, "b": output}))
    client.send(reply.getheader("Location"))


CASES = {
    "nobody": {},
    "16 paused downloads": {pause_a_download: 16},
    "16 workbooks of the kingdom": {ask_for_a_workbook: 16},
    "4 visitors with two long sweeps each": {sweep_twice: 4},
    "jumps through a 4096x4096 world": {jump_in_life: 1},
    "uploads of 32 MB worlds": {upload_worlds: 1},
    "4 visitors who click on a million missions": {click_on_a_million: 4},
    "the most memory": {
        click_on_a_million: 4,
        download_a_million: 3,
        check_100_mb: 3,
        upload_worlds: 2,
        jump_in_life: 4,
    },
}


def be_the_neighbours(port, crowd, is_over):
    """In a process of its own, which stops by itself."""

    def be(neighbour):
        with suppress(OSError, HTTPException):
            neighbour(Client(port))

    for neighbour, count in crowd.items():
        for _ in range(count):
            Thread(target=be, args=[neighbour], daemon=True).start()
    is_over.wait(300)


def megabytes(server):
    """Memory that several processes share counts once."""
    total = 0
    for pid in server.process_ids():
        with suppress(psutil.NoSuchProcess):
            total += psutil.Process(pid).memory_full_info().pss
    return total / 2**20


def beside(crowd, server):
    watcher, waits, memory, is_over = Watcher(Client(server.port), "whole-kingdom"), [], [], Event()
    watcher.click()
    watcher.client.connection.sock.settimeout(PATIENCE)
    (neighbours := Process(target=be_the_neighbours, args=[server.port, crowd, is_over])).start()
    try:
        deadline = perf_counter() + SECONDS * max(1, len(crowd))
        while (start := perf_counter()) < deadline:
            watcher.click()
            waits.append(perf_counter() - start)
            memory += [] if len(waits) % 4 else [megabytes(server)]
            sleep(0.05)
        show("A click, 95th percentile", 1000 * percentile(waits, 0.95), unit="ms")
        show("Peak memory", max(memory, default=0), at_most=4_000, unit="MB")
        job = watcher.client.start(f"{watcher.run}/compare", SMALL_SWEEP)
        while b"data-working" in watcher.client.send(job).body:
            if perf_counter() > start + PATIENCE:
                raise TimeoutError
            sleep(0.25)
        show("A small job", perf_counter() - start, unit="s")
    except TimeoutError:
        print(f"  No answer to a {'click' if perf_counter() - PATIENCE < deadline else 'small job'} in {PATIENCE} s")
    finally:
        is_over.set()
        neighbours.join()


if __name__ == "__main__":
    with trees() as all_trees:
        for title, its_crowd in CASES.items():
            for name, tree in all_trees.items():
                heading(f"{name}, beside {title}")
                with serving(tree) as (running,):
                    beside(its_crowd, running)
