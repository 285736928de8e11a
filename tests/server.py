"""The real server, in a process of its own on a free loopback port."""

import os
import re
import subprocess
import sys
import time

import psutil


class Server:
    def __init__(self, folder, command=(sys.executable, "-m", "webapp"), database_url="", environment=None):
        self.folder, self.command, self.port = folder, command, 0
        self.log = folder / f"server-{id(self)}.log"
        self.environment = {name: value for name, value in os.environ.items() if not name.startswith("GOLDFETCHERS_")}
        self.environment |= {"GOLDFETCHERS_DATA_DIR": str(folder), "GOLDFETCHERS_DATABASE_URL": database_url}
        self.environment |= environment or {}
        self.start()

    def start(self):
        """After the first start it keeps its port."""
        with self.log.open("w") as file:
            command = [*self.command, "--port", str(self.port)]
            self.process = subprocess.Popen(command, cwd=self.folder, env=self.environment, stderr=file)
        deadline = time.monotonic() + 60
        while not (running := re.search(r"(http://127\.0\.0\.1:(\d+))/", self.log.read_text())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{self.log.read_text()}")
            time.sleep(0.05)
        self.url, self.port = running[1], int(running[2])

    def process_ids(self):
        """Its own, and those of all that it has started."""
        return [self.process.pid, *(child.pid for child in psutil.Process(self.process.pid).children(recursive=True))]

    def kill(self):
        self.process.kill()
        self.process.wait()


def eventually(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "It never came about."
        time.sleep(0.05)
