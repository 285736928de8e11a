"""Turn a student's readme and sources into highlighted listings for the teacher."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from pathlib import PurePosixPath
from typing import NamedTuple

import pygments
from markupsafe import Markup
from pygments.formatters import HtmlFormatter
from pygments.lexer import Lexer
from pygments.lexers import TextLexer, find_lexer_class_for_filename

from webapp.checking.fault_lines import LineSearch
from webapp.marking.pages.student_texts import is_readme
from webapp.marking.testing.starters import code_of, codes_of

MAX_LINES = 1_500
MAX_CHARACTERS = 60_000
MAX_HIGHLIGHTED = 40_000  # characters; some lexers take quadratic time on text that is no program
_FORMATTER = HtmlFormatter(nowrap=True)


class Listing(NamedTuple):
    """One file as the teacher's page shows it."""

    path: str
    text: str  # without the end of a very long file
    line_count: int  # of the whole file
    is_cut: bool
    is_starter: bool  # whether it is one of the kit's starter files, apart from comments and white space


def listings(texts: Mapping[str, str], starters: Mapping[str, str]) -> list[Listing]:
    """List a student's files in reading order: the readme, their own sources, and the unchanged starter files."""
    unchanged, found = codes_of(starters) - {""}, []
    for path, text in texts.items():
        lines = text.rstrip().split("\n")
        shown = "\n".join(lines[:MAX_LINES])[:MAX_CHARACTERS]
        found.append(Listing(path, shown, len(lines), shown != text.rstrip(), code_of(path, text) in unchanged))
    return sorted(found, key=lambda each: (each.is_starter, not is_readme(each.path), each.path.casefold()))


def anchors_of(search: LineSearch | None, files: Iterable[Listing]) -> dict[tuple[str, int], str]:
    """An id for each line at fault that the listings show, by its file and number."""
    shown = {listing.path: listing.text.count("\n") + 1 for listing in files}
    places = [
        (line.file, line.line) for line in (search.lines if search else ()) if line.line <= shown.get(line.file, 0)
    ]
    return {place: f"fault-{number}" for number, place in enumerate(places, 1)}


def highlighted_lines(listing: Listing) -> list[Markup]:
    """The HTML of each line of a listing, with Pygments' classes. The student's text is escaped."""
    lexer = _lexer_for(PurePosixPath(listing.path).suffix.lower() if len(listing.text) <= MAX_HIGHLIGHTED else "")
    html = pygments.highlight(listing.text, lexer, _FORMATTER)
    return [Markup(line) for line in html.removesuffix("\n").split("\n")]


@lru_cache(maxsize=50)
def _lexer_for(ending: str) -> Lexer:
    """The lexer for files with this ending, or else one for plain text. It keeps blank lines at the top."""
    return (find_lexer_class_for_filename(f"file{ending}") or TextLexer)(stripnl=False)
