"""Turns errors into readable pages. For htmx the reply is only the message, which the page shows in its banner."""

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
from webapp.web.frame.replies import PLAIN_TEXT, from_htmx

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
    """Register the app's handlers for refusals, HTTP errors, database errors and a full disk."""
    app.register_error_handler(CSRFError, _csrf_error)
    app.register_error_handler(Refusal, lambda refusal: _error_page(422, "That can’t be done", str(refusal)))
    for error_class in (DatabaseError, InterfaceError, PoolTimeout):
        app.register_error_handler(error_class, _database_error)
    app.register_error_handler(OSError, _full_disk)
    app.register_error_handler(SecurityError, _unknown_host)
    app.register_error_handler(HTTPException, _http_error)


def _csrf_error(_error: CSRFError) -> ResponseReturnValue:
    """Answer a post whose CSRF token is missing or wrong, by asking the visitor to reload the page."""
    message = "This page no longer matches your browser’s cookie. Allow cookies, reload the page and try again."
    return _error_page(400, "Please reload", message)


def _unknown_host(_error: SecurityError) -> ResponseReturnValue:
    """Answer a request that used a host name which this server does not accept."""
    advice = "Behind a proxy, set GOLDFETCHERS_PUBLIC_URL to the address that visitors use."
    return (
        f"This server does not answer to that host name. {advice}\n",
        400,
        PLAIN_TEXT,
    )  # a page would put that name in its links


def _database_error(error: Exception) -> ResponseReturnValue:
    """Answer 503 with the cause, if the database is damaged, full, locked or down. Raise any other error again."""
    text = str(getattr(error, "orig", error)).lower()
    is_damaged = re.search("malformed|not a database|no such table|invalid page|relation .* does not exist", text)
    if not is_damaged and not isinstance(error, OperationalError | InterfaceError | PoolTimeout):
        raise error  # a bug in our code
    current_app.logger.error("The database failed: %s", text)
    if is_damaged:
        current_app.config["DATABASE_IS_DAMAGED"] = True  # for /healthz, whose own query may not find the damage
        return _error_page(503, "The database is damaged", "The server’s database is damaged. Tell whoever runs it.")
    if "full" in text or "no space" in text:
        cause = "The server’s disk is full, so that could not be saved. Tell whoever runs it, or delete a run."
    elif "lock" in text or isinstance(error, PoolTimeout):
        cause = "The database is locked by other work, so that was not done. Try again in a moment."
    else:
        cause = "The database does not answer. Try again in a moment."
    return _error_page(503, "Not just now", f"{cause} Your runs are safe.")


def _full_disk(error: OSError) -> ResponseReturnValue:
    """Answer 503 if there is no room for an upload's or download's temporary file. Raise any other error again."""
    if error.errno != errno.ENOSPC:
        raise error
    current_app.logger.error("There is no room for a temporary file.")
    message = "The server’s disk is full, so it has no room for that file. Tell whoever runs it. Your runs are safe."
    return _error_page(503, "Not just now", message)


def _http_error(error: HTTPException) -> ResponseReturnValue:
    """Answer an HTTP error, such as 404, with a page that explains it in our own words."""
    status = error.code or 500
    if status == 413:
        limit = (request.max_content_length or 0) // MEGABYTE
        return _error_page(413, "Too large", f"That upload is too large: this form takes at most {limit} MB in all.")
    heading = "Not just now" if status in (409, 429, 503) else error.name
    response = make_response(_error_page(status, *_EXPLANATIONS.get(status, (heading, error.description or ""))))
    response.headers.extend(header for header in error.get_headers() if header[0] != "Content-Type")
    return response


def _error_page(status: int, heading: str, message: str) -> ResponseReturnValue:
    """Render an error as a whole page, or as only its message for htmx."""
    if from_htmx():
        return message, status, PLAIN_TEXT
    return render_template("error.html", heading=heading, message=message), status
