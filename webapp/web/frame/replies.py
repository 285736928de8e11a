"""Redirects and downloads, which every simulation's pages use."""

import re
import unicodedata
from codecs import BOM_UTF8
from collections.abc import Iterable, Iterator
from contextlib import suppress
from functools import partial
from itertools import chain
from os import SEEK_END
from threading import Timer
from typing import IO
from urllib.parse import quote, urlsplit, urlunsplit

from flask import Response, current_app, redirect, request
from werkzeug import Response as BaseResponse

from webapp.formats import values
from webapp.formats.problems import as_refusal
from webapp.formats.spreadsheet import csv_lines
from webapp.formats.streaming import CHUNK_BYTES, utf8_chunks

DOWNLOAD_SECONDS = 1_800
PLAIN_TEXT = {"Content-Type": "text/plain; charset=utf-8"}

_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|%\u202a-\u202e\u2066-\u2069]')
_LONGEST_STEM_BYTES = 200  # file systems stop at 255


def from_htmx() -> bool:
    """Whether htmx made this request, so that the reply should be a part of a page."""
    return "HX-Request" in request.headers


def go_to(url: str) -> BaseResponse:
    """Redirect the browser to `url` after a post, whether htmx or a plain form made it."""
    return Response(headers={"HX-Redirect": url}) if from_htmx() else redirect(url, 303)


def go_back(fallback: str, within: str = "", anchor: str = "") -> BaseResponse:
    """Redirect the browser to the page that it posted from, or to `fallback` if that is not one of our pages.

    The page's path must start with `within`. `anchor` is added to either address.
    """
    referrer = urlsplit(request.referrer or "")
    path = referrer.path.removeprefix(request.script_root)
    is_ours = (request.referrer or "").startswith(request.url_root) and referrer.path.startswith(within)
    if not is_ours or path.startswith("//") or not current_app.url_map.bind("").test(path, "GET"):
        return go_to(fallback + anchor)
    return go_to(urlunsplit(("", "", referrer.path, referrer.query, "")) + anchor)


def requested_format(*choices: str) -> str:
    """Read the `?format=` of a download. The first choice is the default, and an unknown one raises a Refusal."""
    with as_refusal():
        return values.choice(request.args.get("format", choices[0]), "a format", choices)


def download(chunks: Iterable[bytes], title: str, ending: str, media_type: str) -> Response:
    """Make a response that the browser saves as a file, named `title` plus `ending`.

    Unsafe characters in the title are replaced, and an ASCII name is added for clients that need one.
    """
    stem = _NOT_IN_FILE_NAMES.sub("_", title).encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore").strip(" .")
    plain = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    plain = _NOT_IN_FILE_NAMES.sub("_", plain).strip(" .")
    names = {"filename": (plain or "run") + ending}
    if plain != stem:
        names["filename*"] = "UTF-8''" + quote(stem + ending, safe="")
    if media_type == "text/csv" and "excel" in request.args:  # without a byte order mark, Excel doesn't read UTF-8
        chunks = chain([BOM_UTF8], chunks)
    response = Response(chunks, mimetype=media_type)
    response.headers.set("Content-Disposition", "attachment", **names)
    return response


def download_csv(rows: Iterable[Iterable[object]], title: str, ending: str = ".csv") -> Response:
    """Make a response that the browser saves as a CSV file of these rows, named `title` plus `ending`."""
    return download(utf8_chunks(csv_lines(rows)), title, ending, "text/csv")


def attach_file(file: IO[bytes], response: Response) -> Response:
    """Add an open file's contents to the end of the response's body, and return the response.

    The file is closed when it has been sent, or after DOWNLOAD_SECONDS if the reader is too slow.
    """
    start = response.get_data()

    def chunks() -> Iterator[bytes]:
        """Yield the body that the response had, and then the file's contents."""
        yield start
        with suppress(ValueError):  # the time limit has closed the file
            yield from iter(partial(file.read, CHUNK_BYTES), b"")

    response.response, response.content_length = chunks(), len(start) + file.seek(0, SEEK_END)
    file.seek(0)
    time_limit = Timer(DOWNLOAD_SECONDS, file.close)
    time_limit.daemon = True
    time_limit.start()
    response.call_on_close(time_limit.cancel)
    response.call_on_close(file.close)
    return response
