"""Real servers: two on one database, one that is killed again and again, and pruning."""

import json
import re
import time
from concurrent.futures import ThreadPoolExecutor
from http.client import HTTPException
from random import Random

import pytest

from tests.client import Client, Watcher
from tests.server import Server
from tests.sizes import size


def day_of(client, run):
    return int(re.search(rb'data-day="(-?\d+)"', client.send(run).body)[1])


@pytest.mark.full
def test_two_processes_migrate_at_once_and_serve_one_run_in_turn(tmp_path, database_url):
    with ThreadPoolExecutor() as pool:
        starting = [pool.submit(Server, tmp_path, database_url=database_url) for _ in range(2)]
    try:
        servers = [each.result() for each in starting]
        client = Client(servers[0].port)
        watcher, world = Watcher(client, "copper-hill"), client.start("/life/samples/gun")
        for turn in range(6):
            client.connect(servers[turn % 2].port)
            watcher.click()
            client.send(
                f"{world}/frames", {"revision": turn, "step": 30 * turn, "move": "to", "target": 30 * turn + 30}
            )
            client.send(f"{world}/move", {"revision": turn, "step": 30 * turn + 30, "move": "sheep", "x": 99, "y": 0})
        assert day_of(client, watcher.run) == 5
        facts = []
        for server in servers:
            client.connect(server.port)
            facts.append(json.loads(client.send(f"{world}/report?format=json").body))
        assert facts[0] == facts[1]
        assert (facts[0]["step"], facts[0]["population"], facts[0]["sheep"]) == (180, 66, 1)
    finally:
        for each in starting:
            if not each.exception():
                each.result().kill()


def test_every_acknowledged_move_outlives_kills_under_load(tmp_path, database_url):
    def click_until_it_dies(watcher):
        try:
            while True:
                watcher.click()
        except (OSError, HTTPException):
            return watcher.revision

    server, chance = Server(tmp_path, database_url=database_url), Random(1)
    try:
        watchers = [Watcher(Client(server.port), "whole-kingdom") for _ in range(8)]
        for _ in range(size(2, 20)):
            with ThreadPoolExecutor(len(watchers)) as pool:
                acknowledged = pool.map(click_until_it_dies, watchers)
                time.sleep(0.2 + 0.2 * chance.random())
                server.kill()
            server.start()
            for watcher, moves in zip(watchers, acknowledged, strict=True):
                watcher.client.connect(server.port)
                watcher.revision = day_of(watcher.client, watcher.run) + 1
                assert watcher.revision in (moves, moves + 1)  # the move in flight may have been stored
        assert all(watcher.revision > 0 for watcher in watchers)
    finally:
        server.kill()


@pytest.mark.full
def test_prune_deletes_only_old_runs_and_only_when_told(app, visitor, goldfetchers, database_url):
    old, recent = visitor.start("/life"), visitor.start("/hatchery")
    with app.extensions["runs"].engine.begin() as connection:
        connection.exec_driver_sql("UPDATE runs SET updated_at = updated_at - 91 * 86400 WHERE simulation = 'life'")

    def prune(*flags):
        said = goldfetchers("prune", "--days", 90, *flags, env={"GOLDFETCHERS_DATABASE_URL": database_url}).stdout
        return said.split(b" untouched")[0], visitor.get(old).status_code, visitor.get(recent).status_code

    assert prune() == (b"Found 1 run", 200, 200)
    assert prune("--delete") == (b"Deleted 1 run", 404, 200)
    with app.extensions["runs"].engine.connect() as connection:
        assert connection.exec_driver_sql("SELECT count(*) FROM parts").scalar() == 0
