"""Caches the contents of session cookies, because a browser sends the same cookie with click after click."""

from threading import Lock
from typing import Any

from cachetools import TTLCache
from flask import Flask, Request
from flask.sessions import SecureCookieSession, SecureCookieSessionInterface


class CachedSessions(SecureCookieSessionInterface):
    """Flask's signed-cookie sessions, but each cookie's signature is checked only once an hour."""

    def __init__(self) -> None:
        self._contents: TTLCache[str, dict[str, Any]] = TTLCache(2_000, ttl=3_600)
        self._lock = Lock()

    def open_session(self, app: Flask, request: Request) -> SecureCookieSession | None:
        """Return the session in the request's cookie, from the cache if this cookie has been seen before."""
        cookie = request.cookies.get(self.get_cookie_name(app), "")
        with self._lock:
            content = self._contents.get(cookie)
        if content:
            return self.session_class(content)
        session = super().open_session(app, request)
        if session and "_flashes" not in session:  # that is a list, which requests must not share
            with self._lock:
                self._contents[cookie] = dict(session)
        return session
