"""How bad input is reported: a Refusal, which lists the Problems in it."""

from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass

FieldPath = tuple[str | int, ...]
"""A place in a config, such as ("pots", 2, "days")."""

MAX_PROBLEMS = 20


@dataclass(frozen=True, slots=True)
class Problem:
    """One thing that is wrong with the input. `line` locates it in a file, and `path` in a form."""

    message: str
    line: int | None = None
    path: FieldPath = ()

    def __str__(self) -> str:
        return f"Line {self.line}: {self.message}" if self.line else self.message


class Refusal(Exception):
    """The error for input that we can't use. It lists the first few problems, and counts the others."""

    def __init__(self, problems: Iterable[Problem], unlisted: int = 0) -> None:
        by_line = sorted(problems, key=lambda problem: problem.line or 0)
        self.problems = by_line[:MAX_PROBLEMS]
        self.unlisted = unlisted + len(by_line) - len(self.problems)
        super().__init__("\n".join(self.sentences()))

    @classmethod
    def because(cls, message: str, line: int | None = None) -> "Refusal":
        """Make a refusal with one problem."""
        return cls([Problem(message, line)])

    def sentences(self) -> list[str]:
        """One sentence for each listed problem, and a last one that says how many more there are."""
        more = [f"...and {self.unlisted:,} more."] if self.unlisted else []
        return [*map(str, self.problems), *more]


@contextmanager
def as_refusal(line: int | None = None) -> Iterator[None]:
    """Turn a ValueError into a Refusal with the same message. Use it around the readers in `values`."""
    try:
        yield
    except ValueError as error:
        raise Refusal.because(str(error), line) from None


def expected(what: str, found: object) -> str:
    """Build the usual message for a bad value: Expected <what>, found <value>."""
    return f"Expected {what}, found {describe(found)}."


def describe(value: object) -> str:
    """Format a value for an error message: shortened, and with control codes escaped."""
    match value:
        case None | "":
            return "nothing"
        case bool():
            return str(value).lower()
        case list() | tuple():
            return "a list"
        case dict():
            return "a table"
        case str():
            shown = "".join(char if char.isprintable() else ascii(char)[1:-1] for char in value[:40])
            return f'"{shown}..."' if len(value) > 40 else f'"{shown}"'
        case _:
            return str(value)[:40]
