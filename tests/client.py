"""A visitor who talks to the real server over loopback, on one connection."""

import re
from http.client import HTTPConnection
from io import BytesIO
from urllib.parse import urlencode

from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart


class Client:
    def __init__(self, port):
        self.cookie = self.token = ""
        self.connect(port)
        self.token = re.search(rb'name="csrf_token" value="(.*?)"', self.send("/").body)[1].decode()

    def connect(self, port):
        self.connection = HTTPConnection("127.0.0.1", port, timeout=60)

    def send(self, path, fields=None, *, htmx=False):
        """A GET, or with `fields` a POST."""
        headers = {"Cookie": self.cookie, "Content-Type": "application/x-www-form-urlencoded"}
        body = None if fields is None else urlencode({"csrf_token": self.token, **fields}, doseq=True)
        self.connection.request("POST" if body else "GET", path, body, headers | ({"HX-Request": "1"} if htmx else {}))
        reply = self.connection.getresponse()
        reply.body = reply.read()
        self.cookie = reply.getheader("Set-Cookie", self.cookie).partition(";")[0]
        return reply

    def upload(self, path, fields, name, data):
        file = FileStorage(BytesIO(data), "class.zip")
        boundary, body = encode_multipart({"csrf_token": self.token, **fields, name: file})
        headers = {"Cookie": self.cookie, "Content-Type": f"multipart/form-data; boundary={boundary}"}
        self.connection.request("POST", path, body, headers)
        reply = self.connection.getresponse()
        reply.body = reply.read()
        return reply

    def start(self, path, fields=None):
        return self.send(path, fields or {}).getheader("Location")


class Watcher:
    """Clicks through a sample's run."""

    def __init__(self, client, sample):
        self.client, self.revision = client, 0
        self.run = client.start(f"/gold/samples/{sample}")

    def click(self, move="next", **fields):
        reply = self.client.send(f"{self.run}/move", {"revision": self.revision, "move": move, **fields}, htmx=True)
        assert reply.status == 200, reply.body
        assert b'data-notice=""' in reply.body  # or the move was taken for a stale one
        self.revision += 1
        return reply
