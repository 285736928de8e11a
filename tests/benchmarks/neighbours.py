"""One visitor's clicks beside another's largest requests: python -m tests.benchmarks.neighbours"""

import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter, sleep

from tests.benchmarks.measuring import heading, percentile, show
from tests.client import Client, Watcher
from tests.server import Server

SECONDS = 8
LONG_SWEEP = {"team_size": "1-20", "rest_days": "0-9", "pot_order": "listed,nearest,farthest,most-work"}


def upload(client):
    """The largest world, as 32 MB of CSV."""
    field = '--part\r\nContent-Disposition: form-data; name="{}"{}\r\n\r\n{}\r\n'
    world = field.format("world", '; filename="large.csv"', ("0;1;" * 2048 + "\n") * 4096)
    body = (field.format("csrf_token", "", client.token) + world + "--part--\r\n").encode()
    while True:
        headers = {"Cookie": client.cookie, "Content-Type": "multipart/form-data; boundary=part"}
        client.connection.request("POST", "/life", body, headers)
        reply = client.connection.getresponse()
        assert reply.read()
        assert reply.status == 303
        yield


def sweeps(client):
    for _ in range(2):
        assert client.send(client.start("/gold/samples/whole-kingdom") + "/compare", LONG_SWEEP).status == 303
    while True:
        yield sleep(0.5)


def life(client):
    run = client.start("/life", {"size": "4096"})
    client.send(f"{run}/move", {"revision": 0, "step": 0, "move": "random", "density": 50})
    while True:
        assert (
            client.send(f"{run}/frames", {"revision": 1, "step": 0, "move": "to", "target": 10**6}, htmx=True).status
            == 200
        )
        yield


NEIGHBOURS = {"nobody": lambda _: iter(lambda: sleep(0.5), 0), "upload": upload, "life": life, "sweeps": sweeps}


def be_a_neighbour(name, port):
    """In a process of its own, which stops by itself."""
    deadline = perf_counter() + SECONDS
    for _ in NEIGHBOURS[name](Client(port)):
        if perf_counter() > deadline:
            return


def clicks_beside(name, port):
    watcher, waits = Watcher(Client(port), "whole-kingdom"), []
    watcher.click()
    with subprocess.Popen([sys.executable, "-m", __spec__.name, name, str(port)]) as neighbour:
        while neighbour.poll() is None:
            start = perf_counter()
            watcher.click()
            waits.append(perf_counter() - start)
            sleep(0.05)
    assert neighbour.returncode == 0
    heading(f"Clicks beside: {name}")
    for label, share in (("Median", 0.5), ("95th percentile", 0.95), ("Slowest", 1)):
        show(label, 1000 * percentile(waits, share), unit="ms")


if __name__ == "__main__" and sys.argv[1:]:
    be_a_neighbour(sys.argv[1], int(sys.argv[2]))
elif __name__ == "__main__":
    with TemporaryDirectory() as folder:
        server = Server(Path(folder))
        try:
            for each in NEIGHBOURS:
                clicks_beside(each, server.port)
        finally:
            server.kill()
