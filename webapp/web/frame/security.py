"""CSRF protection and the headers that every reply carries."""

from hashlib import sha256
from threading import Lock
from typing import Any

from cachetools import LRUCache
from flask import Flask, Response, g, request, session
from flask_wtf import CSRFProtect

from webapp.web.frame.replies import from_htmx

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


class _CachedCSRF(CSRFProtect):  # type: ignore[misc]
    """Flask-WTF's check, but a form's token that has passed for a session is not checked again. Tokens never expire."""

    def __init__(self, app: Flask) -> None:
        super().__init__(app)
        self._passed: LRUCache[str, bytes] = LRUCache(2_000)  # a token's digest, by the secret in its session
        self._lock = Lock()

    def protect(self, *arguments: Any, **options: Any) -> None:
        """Raise CSRFError if this request needs a token and has no right one."""
        if request.method != "POST" or not (token := request.form.get("csrf_token")):
            super().protect(*arguments, **options)
            return
        secret, digest = session.get("csrf_token", ""), sha256(token.encode()).digest()
        with self._lock:
            if self._passed.get(secret) == digest:
                return
        super().protect(*arguments, **options)
        if g.get("csrf_valid"):
            with self._lock:
                self._passed[secret] = digest


def install(app: Flask) -> None:
    """Make the app require a CSRF token with each post, and add the security headers to each response."""
    _CachedCSRF(app)
    app.after_request(_add_headers)


def _add_headers(response: Response) -> Response:
    """Add the security headers to a response and, unless it is a static file, say how it may be cached."""
    response.headers.update(_HEADERS)
    if request.endpoint != "static":
        # Pages are private, and the Back button must show a run's current state. But a page that answered a post
        # can't be fetched again, so the browser may keep that one for the Back button.
        is_a_form = request.method == "POST" and not from_htmx()
        response.headers["Cache-Control"] = "private, no-cache" if is_a_form else "no-store"
    return response
