"""Many visitors at once, from one process, on loopback."""

import asyncio
import re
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

    async def send(self, path, fields=None, more_headers=()):
        self.streams = self.streams or await asyncio.open_connection("127.0.0.1", self.port)
        reader, writer = self.streams
        body = urlencode({"csrf_token": self.client.token, **fields}) if fields else ""
        lines = [f"{'POST' if body else 'GET'} {path} HTTP/1.1", "Host: localhost", "HX-Request: 1", *more_headers]
        lines += [f"Cookie: {self.client.cookie}", "Content-Type: application/x-www-form-urlencoded"]
        writer.write("\r\n".join([*lines, f"Content-Length: {len(body)}", "", body]).encode())
        async with asyncio.timeout(120):
            head = (await reader.readuntil(b"\r\n\r\n")).lower()
            length = re.search(rb"content-length: (\d+)", head)
            return Reply(int(head[9:12]), head, await reader.readexactly(int(length[1])) if length else b"")

    def close(self):
        if self.streams:
            self.streams[1].close()


def all_at_once(visits):
    async def everyone():
        return await asyncio.gather(*visits)

    return asyncio.run(everyone())
