"""Kinds of reply that every simulation makes."""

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

_NOT_IN_FILE_NAMES = re.compile(r'[\x00-\x1f\x7f/\\:*?"<>|%\u202a-\u202e\u2066-\u2069]')
_LONGEST_STEM_BYTES = 200  # file systems stop at 255


def from_htmx() -> bool:
    return "HX-Request" in request.headers


def go_to(url: str) -> BaseResponse:
    """After a post, send the browser to another page."""
    return Response(headers={"HX-Redirect": url}) if from_htmx() else redirect(url, 303)


def go_back(otherwise: str, within: str = "", anchor: str = "") -> BaseResponse:
    """After a post, return to the page that it came from, if that is one of ours whose path begins as `within`."""
    referrer = urlsplit(request.referrer or "")
    path = referrer.path.removeprefix(request.script_root)
    is_ours = (request.referrer or "").startswith(request.url_root) and referrer.path.startswith(within)
    if not is_ours or path.startswith("//") or not current_app.url_map.bind("").test(path, "GET"):
        return go_to(otherwise + anchor)
    return go_to(urlunsplit(("", "", referrer.path, referrer.query, "")) + anchor)


def format_asked(*choices: str) -> str:
    """The `?format=` of a download. The first choice is the default."""
    with as_refusal():
        return values.choice(request.args.get("format", choices[0]), "a format", choices)


def download(chunks: Iterable[bytes], title: str, ending: str, media_type: str) -> Response:
    """A file named after `title`, in any script, with a plain name for clients that need one."""
    stem = _NOT_IN_FILE_NAMES.sub("_", title).encode()[:_LONGEST_STEM_BYTES].decode(errors="ignore").strip(" .")
    plain = unicodedata.normalize("NFKD", stem).encode("ascii", "ignore").decode()
    plain = _NOT_IN_FILE_NAMES.sub("_", plain).strip(" .")
    names = {"filename": (plain or "run") + ending}
    if plain != stem:
        names["filename*"] = "UTF-8''" + quote(stem + ending, safe="")
    if media_type == "text/csv" and "excel" in request.args:  # without the mark, Excel doesn't read UTF-8
        chunks = chain([BOM_UTF8], chunks)
    response = Response(chunks, mimetype=media_type)
    response.headers.set("Content-Disposition", "attachment", **names)
    return response


def download_csv(rows: Iterable[Iterable[object]], title: str, ending: str = ".csv") -> Response:
    return download(utf8_chunks(csv_lines(rows)), title, ending, "text/csv")


def send(file: IO[bytes], response: Response) -> Response:
    """With this file after its body so far. It is closed in the end, however long its reader stalls."""
    start = response.get_data()

    def chunks() -> Iterator[bytes]:
        yield start
        with suppress(ValueError):  # it has been closed
            yield from iter(partial(file.read, CHUNK_BYTES), b"")

    response.response, response.content_length = chunks(), len(start) + file.seek(0, SEEK_END)
    file.seek(0)
    time_limit = Timer(DOWNLOAD_SECONDS, file.close)
    time_limit.daemon = True
    time_limit.start()
    response.call_on_close(time_limit.cancel)
    response.call_on_close(file.close)
    return response
