"""The real command: how it ends, and visitors who stall."""

import signal
import socket
import sys
import time
from contextlib import ExitStack

import psutil
import pytest

from tests.client import Client, Watcher
from tests.server import Server, eventually
from webapp.resources import STATIC

SERVE = [sys.executable, "-m", "webapp", "--workers", "2"]
SWEEP = {"team_size": "1-20", "rest_days": "0-9", "pot_order": "listed,nearest,farthest,most-work"}


@pytest.fixture
def start(tmp_path):
    servers = []
    (tmp_path / "temporary").mkdir()

    def start(command=SERVE):
        servers.append(Server(tmp_path, command, environment={"TMPDIR": str(tmp_path / "temporary")}))
        return servers[-1]

    yield start
    for server in servers:
        server.kill()


def sent(server, lines):
    connection = socket.create_connection(("127.0.0.1", server.port), timeout=60)
    connection.sendall("\r\n".join([lines[0], "Host: localhost", *lines[1:], "", ""]).encode())
    return connection


def is_gone(pid):
    try:
        return psutil.Process(pid).status() == psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return True


@pytest.mark.parametrize("ending", ["SIGINT", "SIGTERM", "SIGHUP", "SIGKILL"])
@pytest.mark.sample(1, ending=["SIGINT", "SIGKILL"])
def test_however_it_ends_it_leaves_no_process_folder_or_traceback(start, tmp_path, ending):
    inherited = signal.signal(signal.SIGHUP, signal.SIG_DFL)  # under nohup, it would rightly go on
    server = start()
    signal.signal(signal.SIGHUP, inherited)
    client = Client(server.port)
    client.send(client.start(client.start("/gold/samples/whole-kingdom") + "/compare", SWEEP))
    eventually(lambda: len(server.process_ids()) >= 4)  # the command, two workers and the job's
    everyone = server.process_ids()
    for pid in everyone[:3] if ending == "SIGINT" else everyone[:1]:  # Ctrl+C reaches the workers too
        psutil.Process(pid).send_signal(getattr(signal, ending))
    server.process.wait(60)
    eventually(lambda: all(map(is_gone, everyone)))
    assert list((tmp_path / "temporary").iterdir()) == []
    assert server.log.read_text().count("\n") == 1


@pytest.mark.full
def test_a_second_server_does_not_share_the_port_and_a_killed_worker_is_replaced(start, goldfetchers):
    server = start([*SERVE[:-1], "1"])
    assert b"is already in use" in goldfetchers("--port", server.port).stderr
    watcher, (_, worker) = Watcher(Client(server.port), "seven-dwarves"), server.process_ids()
    psutil.Process(worker).kill()
    eventually(
        lambda: (
            is_gone(worker) and any(map(psutil.Process.net_connections, psutil.Process(server.process.pid).children()))
        )
    )
    watcher.client.connect(server.port)
    assert b"Day 0" in watcher.click().body
    assert "Unexpected exit" in server.log.read_text()


@pytest.mark.full
def test_stalled_readers_and_senders_hold_up_nobody(start):
    server = start([*SERVE[:-1], "1"])
    with ExitStack() as stack:
        for _ in range(20):
            client = Client(server.port)
            cookie, run = f"Cookie: {client.cookie}", client.start("/gold/samples/whole-kingdom")
            reader = stack.enter_context(sent(server, [f"GET {run}/report HTTP/1.1", cookie]))
            assert reader.recv(12) == b"HTTP/1.1 200"
            form = ["Content-Type: application/x-www-form-urlencoded", "Content-Length: 3000000"]
            stack.enter_context(sent(server, ["POST / HTTP/1.1", cookie, *form])).sendall(b"text=1")
        other = Client(server.port)
        watcher = Watcher(other, "whole-kingdom")
        assert b"Day 0" in watcher.click().body
        assert other.start("/", {"text": "1\n1\nOri\n1\n1 1\n" + "#" * 1_000_000}).startswith("/runs/")
        assert other.send(f"{watcher.run}/report").body.count(b"\n") > 18_000


@pytest.mark.full
def test_an_upload_that_is_refused_unread_gets_its_reply(start):
    assert Client(start().port).send("/", {"text": "x" * 20_000_000}).status == 413


@pytest.mark.full
def test_connections_past_the_limit_of_open_files_wait_their_turn(start):
    server = start(["sh", "-c", 'ulimit -n 256; exec "$@"', "sh", *SERVE[:-1], "1"])
    connections = [sent(server, ["GET /static/logo.svg HTTP/1.1"]) for _ in range(300)]
    time.sleep(0.5)
    for connection in connections:
        with connection:
            assert connection.recv(12) == b"HTTP/1.1 200"


@pytest.mark.full
def test_it_serves_in_a_gigabyte_of_address_space(start):
    server = start(["sh", "-c", 'ulimit -v 1000000; exec "$@"', "sh", *SERVE])
    assert b"Day 0" in Watcher(Client(server.port), "whole-kingdom").click().body


@pytest.mark.full
def test_workers_that_are_spawned_as_on_macos_and_windows_serve_too(start, tmp_path):
    script = "import multiprocessing, webapp.cli\nif __name__ == '__main__':\n"
    (tmp_path / "spawning.py").write_text(script + " multiprocessing.set_start_method('spawn'); webapp.cli.main()")
    server = start([sys.executable, tmp_path / "spawning.py"])
    assert b"Day 0" in Watcher(Client(server.port), "seven-dwarves").click().body
    everyone = server.process_ids()
    server.kill()
    eventually(lambda: all(map(is_gone, everyone)))


def test_a_short_reply_that_is_sent_at_once_is_whole_and_keeps_the_connection_usable(start):
    client = Client(start().port)
    script = client.send("/static/js/live.js")
    client.connection.request("HEAD", "/static/js/live.js")
    head = client.connection.getresponse()
    assert (head.read(), head.headers.get_all("Content-Length")) == (b"", [str(len(script.body))])
    assert script.body == (STATIC / "js/live.js").read_bytes()
    assert client.send("/healthz").body == b"ok\n"
