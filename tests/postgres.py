"""A PostgreSQL server of the tests' own, in a temporary folder and on a free loopback port."""

import os
import shutil
import socket
import subprocess
from itertools import count
from pathlib import Path
from tempfile import mkdtemp

import psycopg


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as probe:
        return probe.getsockname()[1]


class Postgres:
    def __init__(self):
        found = shutil.which("initdb") or max(Path("/usr/lib/postgresql").glob("*/bin/initdb"), default=None)
        if not found:
            raise RuntimeError("--postgres needs PostgreSQL's server programs. On Debian: apt install postgresql")
        self.programs, self.folder, self.port = Path(found).resolve().parent, Path(mkdtemp()), free_port()
        self.user = "nobody" if os.geteuid() == 0 else None  # it refuses to run as root
        self._numbers = count()
        if self.user:
            shutil.chown(self.folder, self.user)
        self._run("initdb", "--auth=trust", "--username=tests", "--encoding=UTF8", "--locale=C", "--no-sync")
        self.start()

    def _run(self, program, *arguments):
        command = [self.programs / program, "-D", self.folder / "data", *arguments]
        subprocess.run(command, user=self.user, cwd=self.folder, check=True, stdout=subprocess.DEVNULL)

    def start(self):
        options = f"-p {self.port} -c listen_addresses=127.0.0.1 -c unix_socket_directories=''"
        self._run("pg_ctl", "start", "--wait", "-o", options, "-l", self.folder / "log")

    def stop(self):
        self._run("pg_ctl", "stop", "--mode=fast")

    def remove(self):
        self.stop()
        shutil.rmtree(self.folder)

    def new_database(self, options=""):
        url, name = f"postgresql://tests@127.0.0.1:{self.port}", f"test{next(self._numbers)}"
        with psycopg.connect(f"{url}/postgres", autocommit=True) as connection:
            connection.execute(f"CREATE DATABASE {name} {options}")
        return f"{url}/{name}"
