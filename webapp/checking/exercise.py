"""The interface that each exercise fills in. The commands and the check pages know an exercise only through it."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from typing import Any, Generic, TypeVar

from pydantic import BaseModel

from webapp.checking.mistakes import Catalogue
from webapp.checking.verdicts import Judge, Result

Settings = TypeVar("Settings", bound=BaseModel)

Countdown = Callable[[float], Callable[[], float]]
"""A clock, as an exercise has none of its own. It takes seconds, and returns a function that gives the seconds left."""


class Exercise(ABC, Generic[Settings]):
    """A programming task whose outputs can be checked.

    Its settings hold all that one output is judged against, such as the config. They are a frozen model that can be
    stored as JSON, so a job can compute a check later.
    """

    name: str
    settings_type: type[Settings]
    mistakes: Catalogue
    aspects: Mapping[str, str] = {}  # the parts of an output that earn marks, each with its description
    public_details: Sequence[str] = ()  # the keys of `Result.details` that JSON shows; tables show the first
    figure_title = "Day"  # the heading of the column that holds `figure`

    @abstractmethod
    def judge(self, settings: Settings, countdown: Countdown) -> Judge:
        """Make a judge for outputs with these settings. Use one for a whole class, as it remembers its searches."""

    def evidence(self, result: Result) -> Iterable[str]:
        """Extra lines for a terminal that show where an output is wrong."""
        return ()

    def figure(self, result: Result) -> int | None:
        """The one number that a table shows for a result, such as the first wrong day."""
        return result.details.get(self.public_details[0]) if self.public_details else result.first_day

    def as_json(self, result: Result) -> dict[str, Any]:
        """A result as `--json` prints it. Public details take the place of the keys about days and aspects."""
        whole = result.as_json()
        if not self.public_details:
            return whole
        details = {key: result.details.get(key) for key in self.public_details}
        common = {key: whole[key] for key in ("diagnosis", "pair", "message", "patterns", "notes", "student")}
        return {"file": result.file, "verdict": result.verdict} | details | common

    def table_rows(self, results: Sequence[Result], unchecked: Sequence[str] = ()) -> Iterator[Sequence[str | int]]:
        """The rows of a spreadsheet of verdicts: a header, one row for each result, and one for each unchecked file."""
        yield "file", "verdict", next(iter(self.public_details), "first_day"), "diagnosis", "message", "student"
        for result in results:
            figure = self.figure(result)
            cells = "" if figure is None else figure, result.diagnosis_in_codes, result.whole_message
            yield result.file, result.verdict, *cells, result.student or ""
        yield from ((name, "unchecked", "", "", "The check has not come to this file.", "") for name in unchecked)
