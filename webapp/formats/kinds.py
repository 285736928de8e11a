"""Tell our kinds of file apart by their shape, so that one in the wrong place is refused by what it is."""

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
_REMARK = re.compile(r"sep=|#(?!life 1|\W{0,9}settings:.{0,99}=)", re.IGNORECASE)
_NUMBER = r"[+-]?\d++(?:\.\d*+)?(?:e[+-]?\d++)?"
_POSITION = (
    rf'(?>{_NUMBER}(?: *+, *+| ++){_NUMBER}(?: *+[;\t]|",|$)'
    rf"|{_NUMBER}\t{_NUMBER}(?:;|$))"  # a spreadsheet may have made tabs of the commas
    r'[\s;,"]*+'
)


class Sample(NamedTuple):
    """All that is looked at, however large the file."""

    head: str
    lines: list[str]  # the first that say something, without remarks or a spreadsheet's padding

    @classmethod
    def of(cls, text: str) -> "Sample":
        head = text[:_HEAD].lower()
        filled = (line[0].rstrip(SPACES + ';,"') for line in _FILLED_LINE.finditer(head))
        return cls(head, list(islice((line for line in filled if not _REMARK.match(line)), _LINES)))

    def opens_with(self, pattern: str) -> bool:
        return re.match(pattern, "\n".join(self.lines)) is not None

    def has_line(self, pattern: str) -> bool:
        return re.search(rf"^[ \t\"']*+(?:{pattern})", self.head, re.MULTILINE) is not None

    def has_key(self, keys: str) -> bool:
        """As a TOML key or table."""
        return self.has_line(rf"(?:{keys})[\"' \t]*+=|\[\[? *+(?:{keys}) *+[\].]")

    def rows(self) -> list[list[str]]:
        """Beside ; or a tab, a comma parts no cells."""
        cell = r'[^\s;"]+' if any(";" in line or "\t" in line for line in self.lines) else r'[^\s,"]+'
        return [re.findall(cell, line) for line in self.lines]


class Kind(NamedTuple):
    name: str
    fits: Callable[[Sample], bool]
    on_pages: str = ""  # what to do with it, if anything reads it
    in_commands: str = ""
    mistyped: str = ""  # how one may open when a slip makes it look like another kind
    is_loose: bool = False  # its reader takes files of other kinds without complaint
    assignment: str = ""  # the simulation whose check takes it


def _is_gold_config(sample: Sample) -> bool:
    count = r"[1-9]\d*+(?:[.,]0*+)?(?:[ \t;,\"]*+#.*+)?\n"
    in_course_format = sample.opens_with(rf"(?:.*+\n){{0,5}}?{count}{count}(?>.*?[^\W\d]).*+\n")
    return in_course_format or sample.has_key("team_size|dwarves|pots")


def _is_gold_report(sample: Sample) -> bool:
    row = rf'\d[\d.]*+"? *+[,;\t] *+"?(?:true|false|{"|".join(TRUE_BY_FALSE)})\b'
    # A company without pots has only a day and a vault.
    return sample.has_line(row) or sample.opens_with(r'0"?[,;\t]"?0(?>(?:\n\d++"?[,;\t]"?0)*)$')


def _is_hatchery_config(sample: Sample) -> bool:
    return sample.has_key("cash|fixed_cost|staff|supplies|suppliers|species") or sample.has_line(r"quarters *= *\d")


def _is_hatchery_plan(sample: Sample) -> bool:
    return sample.has_key("technicians|supplier|sell") or sample.has_line(r"\[\[quarters|quarters *= *\[\s*+[{\]]")


def _is_world(sample: Sample) -> bool:
    picture, points = r"(?>(?:!.*+\n)*)(?>(?:[.o*][.o* ]*+(?:\n|$))+)$", r"(?>(?:-?\d++ ++-?\d++(?:\n|$))+)$"
    if sample.has_line(r"#mcell|\[m2\]") or sample.opens_with(
        rf"#life 1|x *= *\d++\W*+y *=|[\dbo]*+[$][\dbo$\s]*+(?:!|$)|{picture}|{points}"
    ):
        return True
    rows = sample.rows()
    cells = {cell for row in rows for cell in row}
    if cells and all(re.fullmatch(r"true|false|[01]([.,]0*(e\+0+)?)?", cell) for cell in cells):
        return True
    # Any number but 0 is alive too, but two lines of such numbers are a rule or agents.
    return len(rows) > 2 and len(set(map(len, rows))) == 1 and all(re.fullmatch(_NUMBER, cell) for cell in cells)


def _is_rule(sample: Sample) -> bool:
    if sample.opens_with(r"(?:b\d*+/?s\d*+|s\d*+/?b\d*+|\d*+/\d*+)$"):
        return True
    return 0 < len(sample.lines) <= 2 and all(
        len(set(row)) == len(row) and all(re.fullmatch(r"[0-8](\.0*)?", cell) for cell in row) for row in sample.rows()
    )


def _is_agents(sample: Sample) -> bool:
    lines = [line for line in sample.lines if not line.startswith("#") or "settings:" not in line]
    if sample.lines and len(lines) <= 2 and all(re.fullmatch(f"(?>(?:{_POSITION})+)", line) for line in lines):
        return True
    return any(
        re.search(r"\b(?:sheep|wolf|wolves)\b", line) and re.search(r'\b\d+[ "]*+[,;\t][ "]*+\d+\b', line[:200])
        for line in lines[:2]
        if not line.startswith("!")
    )


def _download(name: str, *headers: str) -> Kind:
    """One of our CSV files that nothing reads, known by its first columns."""
    pattern = "|".join(headers).replace(",", r'"?[,;\t]"?')
    return Kind(name, lambda sample: sample.opens_with(pattern))


EXPORT = Kind(
    "an exported run",
    lambda sample: sample.opens_with(r"\{") and '"goldfetchers-run"' in sample.head,
    "use Import a run, under Your runs",
    "import it in the app, which `goldfetchers serve` starts",
)
GOLD_CONFIG = Kind(
    "a Gold Fetchers config",
    _is_gold_config,
    "load it on the Gold Fetchers page",
    "give it to `goldfetchers run` as CONFIG",
    mistyped=r"[1-9]\d*(?:\n\d+)*$",
    assignment="gold",
)
_TO_CHECK = "use Check my output", "give it to `goldfetchers check` as OUTPUT"
GOLD_REPORT = Kind("a Gold Fetchers report", _is_gold_report, *_TO_CHECK, is_loose=True, assignment="gold")
TRANSCRIPT = Kind(
    "a Gold Fetchers transcript", lambda sample: sample.has_line(r"simulating day \d"), *_TO_CHECK, assignment="gold"
)
HATCHERY_CONSOLE = Kind(
    "a hatchery program’s console",
    lambda sample: (
        sample.has_line(r"(?=.{0,200}\b(?:cash|balance)\b[^=\n]{0,40}\d)")
        and re.search(r"\bquarter\W{1,3}\d", sample.head) is not None
    ),
    "use Check my output, under Hatchery",
    "give it to `goldfetchers hatchery --check`",
    is_loose=True,
    assignment="hatchery",
)
HATCHERY_CONFIG = Kind(
    "a hatchery config",
    _is_hatchery_config,
    "load it on the Hatchery page",
    "give it to `goldfetchers hatchery` as CONFIG",
    assignment="hatchery",
)
HATCHERY_PLAN = Kind(
    "a hatchery plan",
    _is_hatchery_plan,
    "play it with the command “goldfetchers hatchery --plan”",
    "use `goldfetchers hatchery --plan`",
    assignment="hatchery",
)
WORLD = Kind(
    "a Life world",
    _is_world,
    "use Load world in Life",
    "give it to `goldfetchers life` as WORLD",
    is_loose=True,
    assignment="life",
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

# A file that fits several is called by the first, so those known only by their numbers come late.
KINDS = (
    EXPORT,
    Kind("a report as JSON", lambda sample: sample.opens_with(r'\{[^{]*?\b(?:last_day|final_cash|population)"')),
    Kind("a web page", lambda sample: sample.opens_with("<!doctype html|<html")),
    _download("a list of Gold Fetchers missions", "pot,left,returned"),
    _download("a comparison of Gold Fetchers rules", "team_size,rest_days,pot_order"),
    _download("a table of verdicts", "file,verdict,(?:first_|differing_)"),
    _download("a hatchery report", "quarter,opening_cash"),
    _download("a Life history", "step,cells,sheep"),
    _download("a game’s history", "event,what_happened", "turn,guess,colours", "roll,bet,stake"),
    TRANSCRIPT,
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
    """A file of ours, but not the kind that was asked for. It is worded for the pages."""

    def __init__(self, found: Kind, wanted: Kind) -> None:
        self.found, self.wanted = found, wanted
        super().__init__([Problem(self.sentence(found.on_pages))])

    def sentence(self, advice: str) -> str:
        return (
            f"This is {self.found.name}: {advice}." if advice else f"This is {self.found.name}, not {self.wanted.name}."
        )


class OfAnother(Refusal):
    """An output of the wrong kind. A verdict is shown by the pages and by the command, so it names no button."""

    def __init__(self, found: Kind, advice: str) -> None:
        self.found = found
        super().__init__([Problem(f"This is {found.name}: {advice}.")])


def kind_of(text: str) -> Kind | None:
    sample = Sample.of(text)
    return next((kind for kind in KINDS if kind.fits(sample)), None)


@contextmanager
def expecting(wanted: Kind, text: str) -> Iterator[None]:
    """Around a reader. A file that fits `wanted`, or fits no kind, is left to that reader and its refusals."""
    try:
        yield
    except Refusal:
        sample = Sample.of(text)
        if not (wanted.mistyped and sample.opens_with(wanted.mistyped)):
            _refuse_others(wanted, sample)
        raise
    if wanted.is_loose:
        _refuse_others(wanted, Sample.of(text))


def _refuse_others(wanted: Kind, sample: Sample) -> None:
    if not wanted.fits(sample) and (found := next((kind for kind in KINDS if kind.fits(sample)), None)):
        raise WrongKind(found, wanted) from None
