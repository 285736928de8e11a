"""The real server, in a process of its own on a free loopback port."""

import os
import re
import subprocess
import sys
import time


class Server:
    def __init__(self, folder, command=(sys.executable, "-m", "webapp"), database_url=""):
        self.folder, self.command, self.database_url, self.port = folder, command, database_url, 0
        self.start()

    def start(self):
        """After the first start it keeps its port."""
        log = self.folder / f"server-{id(self)}.log"
        environment = {name: value for name, value in os.environ.items() if not name.startswith("GOLDFETCHERS_")}
        with log.open("w") as file:
            self.process = subprocess.Popen(
                [*self.command, "--port", str(self.port)],
                cwd=self.folder,
                env=environment
                | {"GOLDFETCHERS_DATA_DIR": str(self.folder), "GOLDFETCHERS_DATABASE_URL": self.database_url},
                stderr=file,
            )
        deadline = time.monotonic() + 60
        while not (running := re.search(r"(http://127\.0\.0\.1:(\d+))/", log.read_text())):
            if self.process.poll() is not None or time.monotonic() > deadline:
                self.kill()
                raise RuntimeError(f"The server did not start:\n{log.read_text()}")
            time.sleep(0.05)
        self.url, self.port = running[1], int(running[2])

    def kill(self):
        self.process.kill()
        self.process.wait()
