"""Recognise each kind of file by its content, so that we can tell a user who picked the wrong file what it is."""

import re
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from itertools import islice
from typing import NamedTuple

from webapp.formats.problems import Problem, Refusal
from webapp.formats.spreadsheet import TRUE_BY_FALSE
from webapp.formats.values import SPACES

_HEAD = 250_000  # characters, enough for two lines of the most agents
_LINES = 12

_FILLED_LINE = re.compile(rf'[^{SPACES};,"].*')
_COMMENT = re.compile(r"sep=|#(?!life 1|\W{0,9}settings:.{0,99}=)", re.IGNORECASE)
_NUMBER = r"[+-]?\d++(?:\.\d*+)?(?:e[+-]?\d++)?"
_POSITION = (
    rf'(?>{_NUMBER}(?: *+, *+| ++){_NUMBER}(?: *+[;\t]|",|$)'
    rf"|{_NUMBER}\t{_NUMBER}(?:;|$))"  # a spreadsheet may have made tabs of the commas
    r'[\s;,"]*+'
)


class FileStart(NamedTuple):
    """The beginning of a file, in lower case. We look no further, however large the file is."""

    head: str
    lines: list[str]  # the first lines that have content, without comments or a spreadsheet's empty cells

    @classmethod
    def of(cls, text: str) -> "FileStart":
        """Take the beginning of `text`."""
        head = text[:_HEAD].lower()
        filled = (line[0].rstrip(SPACES + ';,"') for line in _FILLED_LINE.finditer(head))
        return cls(head, list(islice((line for line in filled if not _COMMENT.match(line)), _LINES)))

    def opens_with(self, pattern: str) -> bool:
        """Whether the first lines match the regular expression."""
        return re.match(pattern, "\n".join(self.lines)) is not None

    def has_line(self, pattern: str) -> bool:
        """Whether any line begins with the regular expression, after spaces or quotes."""
        return re.search(rf"^[ \t\"']*+(?:{pattern})", self.head, re.MULTILINE) is not None

    def has_key(self, keys: str) -> bool:
        """Whether there is a TOML key or table with one of these names, which are separated by |."""
        return self.has_line(rf"(?:{keys})[\"' \t]*+=|\[\[? *+(?:{keys}) *+[\].]")

    def rows(self) -> list[list[str]]:
        """The first lines, split into cells. If there is any semicolon or tab, commas don't separate cells."""
        cell = r'[^\s;"]+' if any(";" in line or "\t" in line for line in self.lines) else r'[^\s,"]+'
        return [re.findall(cell, line) for line in self.lines]


class Kind(NamedTuple):
    """A kind of file: its name, how to recognise it, and where the user should take it."""

    name: str
    fits: Callable[[FileStart], bool]
    advice_on_pages: str = ""  # where to take such a file; empty if nothing reads it
    advice_in_commands: str = ""
    mistyped: str = ""  # a pattern for the start of such a file when a typing error makes it look like another kind
    is_loose: bool = False  # its reader would accept files of other kinds, so check the kind even after success
    exercise: str = ""  # the name of the exercise whose check takes it


def _is_gold_config(start: FileStart) -> bool:
    """Whether the file looks like a Gold Fetchers config, in the course's format or in TOML."""
    count = r"[1-9]\d*+(?:[.,]0*+)?(?:[ \t;,\"]*+#.*+)?\n"
    in_course_format = start.opens_with(rf"(?:.*+\n){{0,5}}?{count}{count}(?>.*?[^\W\d]).*+\n")
    return in_course_format or start.has_key("team_size|dwarves|pots")


def _is_gold_report(start: FileStart) -> bool:
    """Whether the file looks like the course's CSV report of a Gold Fetchers run."""
    row = rf'\d[\d.]*+"? *+[,;\t] *+"?(?:true|false|{"|".join(TRUE_BY_FALSE)})\b'
    # A company without pots has only a day and a vault.
    return start.has_line(row) or start.opens_with(r'0"?[,;\t]"?0(?>(?:\n\d++"?[,;\t]"?0)*)$')


def _is_hatchery_config(start: FileStart) -> bool:
    return start.has_key("cash|fixed_cost|staff|supplies|suppliers|species") or start.has_line(r"quarters *= *\d")


def _is_hatchery_plan(start: FileStart) -> bool:
    return start.has_key("technicians|supplier|sell") or start.has_line(r"\[\[quarters|quarters *= *\[\s*+[{\]]")


def _is_world(start: FileStart) -> bool:
    """Whether the file looks like a Life world: a pattern file, or a grid of cells."""
    picture, points = r"(?>(?:!.*+\n)*)(?>(?:[.o*][.o* ]*+(?:\n|$))+)$", r"(?>(?:-?\d++ ++-?\d++(?:\n|$))+)$"
    if start.has_line(r"#mcell|\[m2\]") or start.opens_with(
        rf"#life 1|x *= *\d++\W*+y *=|[\dbo]*+[$][\dbo$\s]*+(?:!|$)|{picture}|{points}"
    ):
        return True
    rows = start.rows()
    cells = {cell for row in rows for cell in row}
    if cells and all(re.fullmatch(r"true|false|[01]([.,]0*(e\+0+)?)?", cell) for cell in cells):
        return True
    # Any number but 0 is alive too, but two lines of such numbers are a rule or agents.
    return len(rows) > 2 and len(set(map(len, rows))) == 1 and all(re.fullmatch(_NUMBER, cell) for cell in cells)


def _is_rule(start: FileStart) -> bool:
    """Whether the file looks like a Life rule: B3/S23, or two lines of neighbour counts."""
    if start.opens_with(r"(?:b\d*+/?s\d*+|s\d*+/?b\d*+|\d*+/\d*+)$"):
        return True
    return 0 < len(start.lines) <= 2 and all(
        len(set(row)) == len(row) and all(re.fullmatch(r"[0-8](\.0*)?", cell) for cell in row) for row in start.rows()
    )


def _is_agents(start: FileStart) -> bool:
    """Whether the file looks like a list of the positions of Life's sheep and wolves."""
    lines = [line for line in start.lines if not line.startswith("#") or "settings:" not in line]
    if start.lines and len(lines) <= 2 and all(re.fullmatch(f"(?>(?:{_POSITION})+)", line) for line in lines):
        return True
    return any(
        re.search(r"\b(?:sheep|wolf|wolves)\b", line) and re.search(r'\b\d+[ "]*+[,;\t][ "]*+\d+\b', line[:200])
        for line in lines[:2]
        if not line.startswith("!")
    )


def _csv_download(name: str, *headers: str) -> Kind:
    """Define the Kind of a CSV file that we write but never read. It is recognised by its first column names."""
    pattern = "|".join(headers).replace(",", r'"?[,;\t]"?')
    return Kind(name, lambda start: start.opens_with(pattern))


EXPORT = Kind(
    "an exported run",
    lambda start: start.opens_with(r"\{") and '"goldfetchers-run"' in start.head,
    "use Import a run, under Your runs",
    "import it in the app, which `goldfetchers serve` starts",
)
ASSIGNMENT = Kind(
    "an assignment file",
    lambda start: start.has_key("exercise|required_files") or start.has_line(r"\[ *(?:rules|marks) *\]"),
    "give it to the command “goldfetchers test --assignment”",
    "give it to --assignment",
)
GOLD_CONFIG = Kind(
    "a Gold Fetchers config",
    _is_gold_config,
    "load it on the Gold Fetchers page",
    "give it to `goldfetchers run` as CONFIG",
    mistyped=r"[1-9]\d*(?:\n\d+)*$",
    exercise="gold",
)
_TO_CHECK = "use Check my output", "give it to `goldfetchers check` as OUTPUT"
GOLD_REPORT = Kind("a Gold Fetchers report", _is_gold_report, *_TO_CHECK, is_loose=True, exercise="gold")
TRANSCRIPT = Kind(
    "a Gold Fetchers transcript", lambda start: start.has_line(r"simulating day \d"), *_TO_CHECK, exercise="gold"
)
HATCHERY_CONSOLE = Kind(
    "a hatchery program’s console",
    lambda start: (
        start.has_line(r"(?=.{0,200}\b(?:cash|balance)\b[^=\n]{0,40}\d)")
        and re.search(r"\bquarter\W{1,3}\d", start.head) is not None
    ),
    "use Check my output, under Hatchery",
    "give it to `goldfetchers hatchery --check`",
    is_loose=True,
    exercise="hatchery",
)
HATCHERY_CONFIG = Kind(
    "a hatchery config",
    _is_hatchery_config,
    "load it on the Hatchery page",
    "give it to `goldfetchers hatchery` as CONFIG",
    exercise="hatchery",
)
HATCHERY_PLAN = Kind(
    "a hatchery plan",
    _is_hatchery_plan,
    "play it with the command “goldfetchers hatchery --plan”",
    "use `goldfetchers hatchery --plan`",
    exercise="hatchery",
)
WORLD = Kind(
    "a Life world",
    _is_world,
    "use Load world in Life",
    "give it to `goldfetchers life` as WORLD",
    is_loose=True,
    exercise="life",
)
RULE = Kind(
    "a rule file",
    _is_rule,
    "use Load rule in Life",
    "use --rule with `goldfetchers life`",
    mistyped=r"(?=[^2-9]*+[2-9])(?:[\d; \n]{1,60}|(?:\d\b[, \n]*+){1,30})$",
    is_loose=True,
)
AGENTS = Kind(
    "an agents file",
    _is_agents,
    "use Load agents in Life",
    "use --agents with `goldfetchers life`",
    mistyped=r"(?=[^2-9]*+[2-9])\d++,\d",
    is_loose=True,
)

# A file that fits several kinds gets the first. So kinds that hold only numbers come last.
KINDS = (
    EXPORT,
    Kind("a report as JSON", lambda start: start.opens_with(r'\{[^{]*?\b(?:last_day|final_cash|population)"')),
    Kind("a web page", lambda start: start.opens_with("<!doctype html|<html")),
    _csv_download("a list of Gold Fetchers missions", "pot,left,returned"),
    _csv_download("a comparison of Gold Fetchers rules", "team_size,rest_days,pot_order"),
    _csv_download("a table of verdicts", "file,verdict,(?:first_|differing_)"),
    _csv_download("a hatchery report", "quarter,opening_cash"),
    _csv_download("a Life history", "step,cells,sheep"),
    _csv_download("a game’s history", "event,what_happened", "turn,guess,colours", "roll,bet,stake"),
    TRANSCRIPT,
    ASSIGNMENT,
    HATCHERY_PLAN,
    HATCHERY_CONFIG,
    HATCHERY_CONSOLE,
    GOLD_CONFIG,
    AGENTS,
    RULE,
    WORLD,
    GOLD_REPORT,
)


class WrongKind(Refusal):
    """The refusal of a file that we recognise, but that is not the kind asked for. Its message suits the pages."""

    def __init__(self, found: Kind, wanted: Kind) -> None:
        self.found, self.wanted = found, wanted
        super().__init__([Problem(self.sentence(found.advice_on_pages))])

    def sentence(self, advice: str) -> str:
        """The message: what the file is, and the `advice` on where to take it."""
        return (
            f"This is {self.found.name}: {advice}." if advice else f"This is {self.found.name}, not {self.wanted.name}."
        )


class NotAnOutput(Refusal):
    """The refusal of a file that was handed in as a program's output, but is another kind of file.

    Both the pages and the commands show this message, so it names no button.
    """

    def __init__(self, found: Kind, advice: str) -> None:
        self.found = found
        super().__init__([Problem(f"This is {found.name}: {advice}.")])


def kind_of(text: str) -> Kind | None:
    """The first kind of file that the text looks like, or None."""
    start = FileStart.of(text)
    return next((kind for kind in KINDS if kind.fits(start)), None)


@contextmanager
def expecting(wanted: Kind, text: str) -> Iterator[None]:
    """Wrap the reading of a file, and raise WrongKind if the file is clearly another kind than `wanted`.

    If the file looks like `wanted`, or like nothing that we know, the reader's own result or refusal stands.
    """
    try:
        yield
    except Refusal:
        start = FileStart.of(text)
        if not (wanted.mistyped and start.opens_with(wanted.mistyped)):
            _refuse_others(wanted, start)
        raise
    if wanted.is_loose:
        _refuse_others(wanted, FileStart.of(text))


def _refuse_others(wanted: Kind, start: FileStart) -> None:
    """Raise WrongKind if the file doesn't look like `wanted` and does look like another kind."""
    if sum(map(len, start.lines)) <= 1:  # one digit could be a rule or a world, but that is only chance
        return
    if not wanted.fits(start) and (found := next((kind for kind in KINDS if kind.fits(start)), None)):
        raise WrongKind(found, wanted) from None
