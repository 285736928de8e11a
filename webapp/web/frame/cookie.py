"""Flask's signed cookie, read only once: a browser sends the same one with click after click."""

from threading import Lock
from typing import Any

from cachetools import TTLCache
from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface


class RememberedCookies(SecureCookieSessionInterface):
    def __init__(self) -> None:
        self._read: TTLCache[str, dict[str, Any]] = TTLCache(2_000, ttl=3_600)
        self._lock = Lock()

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        with self._lock:
            content = self._read.get(cookie)
        if content:
            return self.session_class(content)
        session = super().open_session(app, request)
        if session and "_flashes" not in session:  # a list, which its requests would share
            with self._lock:
                self._read[cookie] = dict(session)
        return session
