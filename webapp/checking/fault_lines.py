"""What the search for the line at fault has found. Marks folders store it, so a new field needs a default."""

from pydantic import BaseModel

from webapp.formats.words import printable, shorten


class FaultLine(BaseModel, frozen=True):
    """A line of a student's source at which a small edit is proven to help."""

    file: str
    line: int
    text: str  # the line as the student wrote it
    fix: str  # the edit, as the lines of a diff: each begins with "- " or "+ ", or with two spaces if it stays


class LineSearch(BaseModel, frozen=True):
    """The end of one search."""

    outcome: str  # "found", "none" (no edit mends it), "timeout", or "skipped" (we can't search this program)
    lines: list[FaultLine] = []  # at most three
    needs_all: bool = False  # whether the program needs an edit at each line; if not, any one of them will do
    edits_tried: int = 0
    seconds: float = 0

    @property
    def is_one_slip(self) -> bool:
        """Whether one edit makes the program pass."""
        return bool(self.lines) and not self.needs_all


def as_one_line(code: str) -> str:
    """A line of a student's code as it may be printed: not too long, and without control codes."""
    return shorten(printable(code.rstrip().expandtabs(4)), 200)
