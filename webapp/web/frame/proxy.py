"""Decides which host names the app answers to: a public address behind a reverse proxy, or only this computer's."""

from collections.abc import Iterable
from functools import lru_cache
from ipaddress import ip_address
from urllib.parse import urlsplit
from wsgiref.types import StartResponse, WSGIEnvironment

from flask import Flask, request
from werkzeug.exceptions import SecurityError

LOOPBACK_NAMES = ("localhost", "127.0.0.1", "[::1]")


@lru_cache(maxsize=8)  # every request asks
def is_loopback(host: str) -> bool:
    """Whether a host name or IP address always means this computer, as localhost and 127.0.0.1 do."""
    try:
        return ip_address(host).is_loopback
    except ValueError:
        return f".{host.lower().removesuffix('.')}".endswith(".localhost")


def refuse_other_hosts() -> None:
    """Raise SecurityError unless the request's host name is a loopback one.

    Without this, any web page could reach the app through a name of its own that points at this computer. Flask's
    TRUSTED_HOSTS can't do the job, because it can't hold an IPv6 address.
    """
    if not is_asked_by_loopback_name():
        raise SecurityError


def is_asked_by_loopback_name() -> bool:
    """Whether the request's address names this computer in a way that no other computer can use."""
    return is_loopback(request.host.rpartition("]")[0][1:] or request.host.partition(":")[0])


def install(app: Flask, public_url: str) -> None:
    """Make the app work behind a reverse proxy, at `public_url`.

    The scheme, host and path prefix all come from that address, so no forwarded header has to be trusted.
    """
    url, inner = urlsplit(public_url), app.wsgi_app
    prefix = url.path.rstrip("/")
    app.config.update(
        TRUSTED_HOSTS=[url.hostname, *LOOPBACK_NAMES],
        SESSION_COOKIE_SECURE=url.scheme == "https",
        SESSION_COOKIE_PATH=prefix or "/",
    )

    def with_public_address(environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """Rewrite a request as if it had come straight to the public address, and pass it to the app."""
        path = environ.get("SCRIPT_NAME", "") + environ.get("PATH_INFO", "")
        if path == prefix or path.startswith(f"{prefix}/"):  # some proxies have stripped it already
            path = path.removeprefix(prefix)
        environ.update({"SCRIPT_NAME": prefix, "PATH_INFO": path or "/"})
        environ["wsgi.url_scheme"] = url.scheme
        if environ.get("HTTP_HOST", "").lower().rsplit(":", 1)[0] in (url.hostname, *LOOPBACK_NAMES):
            environ["HTTP_HOST"] = url.netloc.lower()
        return inner(environ, start_response)

    app.wsgi_app = with_public_address  # type: ignore[method-assign]
