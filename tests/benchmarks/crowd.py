"""Many visitors at once, from one process, on loopback."""

import asyncio
import re
from http.client import HTTPConnection
from types import SimpleNamespace
from typing import NamedTuple
from urllib.parse import urlencode


class Reply(NamedTuple):
    status: int
    head: bytes
    body: bytes


class Browser:
    """A `Client`'s cookie on a connection that stays open."""

    def __init__(self, client):
        self.client, self.port, self.streams = client, client.connection.port, None
        client.connection.close()

    @classmethod
    def new(cls, port):
        """One that has never been here. It takes its cookie and its token from the pages that it gets."""
        return cls(SimpleNamespace(connection=HTTPConnection("127.0.0.1", port), cookie="", token=""))

    async def send(self, path, fields=None, more_headers=(), *, htmx=True):
        if not self.streams or self.streams[0].at_eof():
            self.streams = await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        body = urlencode({"csrf_token": self.client.token, **fields}) if fields else ""
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", "Host: localhost", *more_headers]
        lines += ["HX-Request: 1"] if htmx else []
        lines += [f"Cookie: {self.client.cookie}", "Content-Type: application/x-www-form-urlencoded"]
        writer.write("\r\n".join([*lines, f"Content-Length: {len(body)}", "", body]).encode())
        async with asyncio.timeout(120):
            head = await reader.readuntil(b"\r\n\r\n")
            length = re.search(rb"(?i)content-length: (\d+)", head)
            content = await reader.readexactly(int(length[1])) if length else b""
        if not htmx and (cookie := re.search(rb"(?i)set-cookie: ([^;]+)", head)):
            self.client.cookie = cookie[1].decode()
        if not self.client.token and (token := re.search(rb'name="csrf_token" value="(.*?)"', content)):
            self.client.token = token[1].decode()
        return Reply(int(head[9:12]), head.lower(), content)

    def close(self):
        if self.streams:
            self.streams[1].close()


def all_at_once(visits):
    async def everyone():
        return await asyncio.gather(*visits)

    return asyncio.run(everyone())
