"""Readable error pages. For htmx the reply is the sentence alone, which the page shows in its banner."""

import errno
import re

from flask import Flask, current_app, make_response, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf.csrf import CSRFError
from sqlalchemy.exc import DatabaseError, InterfaceError, OperationalError
from sqlalchemy.exc import TimeoutError as PoolTimeout
from werkzeug.exceptions import HTTPException, SecurityError

from webapp.formats.decoding import MEGABYTE
from webapp.formats.problems import Refusal
from webapp.web.frame.replies import from_htmx

_PLAIN = {"Content-Type": "text/plain; charset=utf-8"}
_EXPLANATIONS = {
    403: ("Read-only", "This run is shared with you to look at. Take a copy to change it."),
    404: (
        "Nothing here",
        "There is no such page, or no such run of yours. A run opens only in the browser that started it, "
        "one that has joined it, or through a share link that has not been revoked.",
    ),
    405: ("That needs a button", "This address is for a form to post to; it can’t be opened by itself."),
    500: (
        "Something went wrong",
        "The server hit a fault, and wrote the details to its log. Your runs are safe. Please try again.",
    ),
}


def install(app: Flask) -> None:
    app.register_error_handler(CSRFError, _stale_page)
    app.register_error_handler(Refusal, lambda refusal: _page(422, "That can’t be done", str(refusal)))
    for trouble in (DatabaseError, InterfaceError, PoolTimeout):
        app.register_error_handler(trouble, _database_trouble)
    app.register_error_handler(OSError, _full_disk)
    app.register_error_handler(SecurityError, _unknown_host)
    app.register_error_handler(HTTPException, _http_error)


def _stale_page(_error: CSRFError) -> ResponseReturnValue:
    message = "This page no longer matches your browser’s cookie. Allow cookies, reload the page and try again."
    return _page(400, "Please reload", message)


def _unknown_host(_error: SecurityError) -> ResponseReturnValue:
    advice = "Behind a proxy, set GOLDFETCHERS_PUBLIC_URL to the address that visitors use."
    return f"This server does not answer to that host name. {advice}\n", 400, _PLAIN  # a page would build links on it


def _database_trouble(error: Exception) -> ResponseReturnValue:
    said = str(getattr(error, "orig", error)).lower()
    is_damaged = re.search("malformed|not a database|no such table|invalid page|relation .* does not exist", said)
    if not is_damaged and not isinstance(error, OperationalError | InterfaceError | PoolTimeout):
        raise error  # a fault of ours
    current_app.logger.error("The database failed: %s", said)
    if is_damaged:
        current_app.config["DATABASE_IS_DAMAGED"] = True  # for /healthz, whose own query may not meet the damage
        return _page(503, "The database is damaged", "The server’s database is damaged. Tell whoever runs it.")
    if "full" in said or "no space" in said:
        cause = "The server’s disk is full, so that could not be saved. Tell whoever runs it, or delete a run."
    elif "lock" in said or isinstance(error, PoolTimeout):
        cause = "The database is locked by other work, so that was not done. Try again in a moment."
    else:
        cause = "The database does not answer. Try again in a moment."
    return _page(503, "Not just now", f"{cause} Your runs are safe.")


def _full_disk(error: OSError) -> ResponseReturnValue:
    """For an upload or a download, which wait in temporary files."""
    if error.errno != errno.ENOSPC:
        raise error
    current_app.logger.error("There is no room for a temporary file.")
    message = "The server’s disk is full, so it has no room for that file. Tell whoever runs it. Your runs are safe."
    return _page(503, "Not just now", message)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    status = error.code or 500
    if status == 413:
        limit = (request.max_content_length or 0) // MEGABYTE
        return _page(413, "Too large", f"That upload is too large: this form takes at most {limit} MB in all.")
    heading = "Not just now" if status in (409, 429, 503) else error.name
    response = make_response(_page(status, *_EXPLANATIONS.get(status, (heading, error.description or ""))))
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _page(status: int, heading: str, message: str) -> ResponseReturnValue:
    if from_htmx():
        return message, status, _PLAIN
    return render_template("error.html", heading=heading, message=message), status
