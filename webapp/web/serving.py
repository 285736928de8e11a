"""Waitress, tuned for a class."""

import os
from typing import Any

from flask import Flask
from waitress.channel import HTTPChannel
from waitress.server import create_server

_LEFT_TO_THE_WORKER = 256 * 1024
_TUNING: dict[str, Any] = {
    "threads": 16,  # up to 12 may be busy with heavy requests
    "connection_limit": 480 if os.name == "nt" else 900,  # each browser keeps some open; the systems allow no more
    "asyncore_use_poll": True,
    "channel_timeout": 20,
    "cleanup_interval": 5,
    "max_request_body_size": 100 * 1024 * 1024,
    "outbuf_high_watermark": 4 * _LEFT_TO_THE_WORKER,
}


class _Channel(HTTPChannel):
    def writable(self) -> bool:
        """A worker sends its own reply. Waitress would spin over every connection meanwhile, holding the interpreter."""
        waiting = self.total_outbufs_len > (_LEFT_TO_THE_WORKER if self.requests else 0)
        return waiting or self.will_close or self.close_when_flushed


def server_for(app: Flask, host: str, port: int) -> Any:
    listeners: dict[int, Any] = {}
    server = create_server(app, map=listeners, host=host, port=port, **_TUNING)
    for listener in listeners.values():
        listener.channel_class = _Channel
    return server
