"""A disk that is really full: a small one in memory, which only the server sees."""

import subprocess
import sys
from contextlib import suppress
from pathlib import Path

import pytest

from tests.client import Client, Watcher
from tests.server import Server
from webapp.resources import SAMPLES

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="It takes a mount namespace.")


def on_a_small_disk(folder, megabytes, *arguments):
    script = f'mount -t tmpfs -o size={megabytes}m tmpfs "$0" && TMPDIR="$0" GOLDFETCHERS_DATA_DIR="$0" exec "$@"'
    folder.mkdir()
    unshare = ["unshare", "--user", "--map-root-user", "--mount"]
    return [*unshare, "sh", "-c", script, folder, sys.executable, "-m", "webapp", *arguments]


@pytest.mark.full
def test_the_server_names_the_cause_loses_nothing_and_lets_a_run_be_deleted(tmp_path):
    server = Server(tmp_path, on_a_small_disk(tmp_path / "disk", 24))
    try:
        client = Client(server.port)
        watcher, world = Watcher(client, "whole-kingdom"), client.start("/life", {"size": 4096})
        client.send(f"{world}/move", {"revision": 0, "step": 0, "move": "random", "density": 50})
        watcher.click()
        filler = Path(f"/proc/{server.process.pid}/root{tmp_path}/disk/filler")
        with suppress(OSError):
            filler.write_bytes(bytes(24 * 2**20))

        refused = [client.send(f"{watcher.run}/report?format=xlsx"), client.upload("/", {}, "config", b"#" * 700_000)]
        for _ in range(300):  # until the room within the database's files is gone too
            if (reply := client.send("/gold/samples/whole-kingdom", {})).status != 303:
                break
        for each in [*refused, reply]:
            assert (each.status, b"disk is full" in each.body) == (503, True)
        assert client.send(f"{world}/delete", {}).status == 303
        assert client.send(world).status == 404
        assert b"Day 1" in watcher.click().body

        filler.unlink()
        assert client.send(f"{watcher.run}/report?format=missions").status == 200
        assert "Traceback" not in server.log.read_text()
    finally:
        server.kill()


def test_the_command_names_the_cause(tmp_path):
    arguments = "run", SAMPLES / "gold" / "whole_kingdom.txt", tmp_path / "report.xlsx"
    done = subprocess.run(on_a_small_disk(tmp_path / "disk", 1, *arguments), capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (2, f"Error: {tmp_path}/report.xlsx: No space left on device.\n")
    assert [path.name for path in tmp_path.iterdir()] == ["disk"]
