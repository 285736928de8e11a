"""CSRF protection and the headers that every reply carries."""

from flask import Flask, Response, request
from flask_wtf import CSRFProtect

from webapp.web.frame.replies import from_htmx

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; object-src 'none'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}


def install(app: Flask) -> None:
    """Make the app require a CSRF token with each post, and add the security headers to each response."""
    CSRFProtect(app)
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
