"""Waitress, tuned for a class."""

import logging
import os
import time
from contextlib import suppress
from typing import Any

from flask import Flask
from waitress import wasyncore
from waitress.channel import HTTPChannel
from waitress.server import create_server

_LEFT_TO_THE_WORKER = 256 * 1024
_CROWD, _PAUSE_A_SOCKET = 50, 20e-6
_TUNING: dict[str, Any] = {
    "threads": 16,  # up to 12 may be busy with heavy requests
    "connection_limit": 480 if os.name == "nt" else 900,  # each browser keeps some open; the systems allow no more
    "channel_timeout": 20,
    "cleanup_interval": 5,
    "max_request_body_size": 100 * 1024 * 1024,
    "outbuf_high_watermark": 4 * _LEFT_TO_THE_WORKER,
}


class _Channel(HTTPChannel):
    def writable(self) -> bool:
        """A worker sends its own reply. Waitress would meanwhile spin over every connection."""
        waiting = self.total_outbufs_len > (_LEFT_TO_THE_WORKER if self.requests else 0)
        return waiting or self.will_close or self.close_when_flushed


class Server:
    def __init__(self, app: Flask, host: str, port: int) -> None:
        self._sockets: dict[int, Any] = {}
        self._waitress = create_server(app, map=self._sockets, host=host, port=port, **_TUNING)
        self.port = getattr(self._waitress, "effective_port", port)
        for listener in self._sockets.values():
            listener.channel_class = _Channel
        logging.getLogger("waitress.queue").setLevel(logging.ERROR)  # a short queue is normal, not a warning

    def run(self) -> None:
        """Each look at the sockets goes over them all, so in a crowd it pays to let a few events gather."""
        with suppress(KeyboardInterrupt):
            while True:
                wasyncore.loop(timeout=1, use_poll=True, map=self._sockets, count=1)
                if len(self._sockets) > _CROWD:
                    time.sleep(len(self._sockets) * _PAUSE_A_SOCKET)
        self._waitress.task_dispatcher.shutdown()
