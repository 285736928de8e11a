"""What an exercise adds to the check pages: its form, and the way from that form to the exercise's settings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from itertools import chain
from typing import Any, ClassVar, Generic, NamedTuple, TypeVar

from flask import abort, request
from pydantic import BaseModel

from webapp.checking.verdicts import Result
from webapp.formats.problems import Refusal
from webapp.storage.store import Run
from webapp.web.frame.uploads import file_name

Options = TypeVar("Options", bound=BaseModel)
Uploads = list[tuple[str, bytes]]  # each one's name and content


class Subject(NamedTuple):
    """What outputs are checked against, and the runs that can keep the check."""

    options: BaseModel  # stored with the check
    settings: Mapping[str, BaseModel]  # the exercise's settings for each test of a pack, or only one, at ""
    cost: float  # roughly the seconds that judging a few small outputs takes
    new_run: Callable[[], Run]  # creates a run that can keep the check
    picked_run: Run | None = None  # the run that the visitor chose
    similar_runs: Callable[[], Sequence[Run]] = list  # finds other runs that can keep the check


class CheckPage(ABC, Generic[Options]):
    """One exercise's part of the check pages. An instance serves one request.

    Its options are what the visitor chose in the form. Together with a run, they give the exercise's settings.
    The exercise's folder of templates has `_head.html`, `_check_form.html` and `_verdict.html`.
    """

    name: ClassVar[str]  # of the exercise, and of its simulation
    title: ClassVar[str]
    introduction: ClassVar[str]
    stylesheets: ClassVar[Sequence[str]] = ()
    scripts: ClassVar[Sequence[str]] = ()
    has_narrow_form: ClassVar[bool] = False  # whether a run's form fits beside the verdict
    options_type: type[Options]

    @abstractmethod
    def read_form(self) -> tuple[Subject, Uploads]:
        """Read the posted form. Raises a Refusal if it can't be used."""

    @abstractmethod
    def subject_of(self, run: Run, options: Options, uploads: Uploads) -> Subject:
        """What late uploads are checked against, for a run whose check has these options."""

    @abstractmethod
    def context(self, run: Run | None, options: Options | None) -> dict[str, Any]:
        """The variables that this exercise's templates need. `options` are those of the run's check."""

    def posted_tab(self) -> str:
        """The id of the run whose Check tab the form was posted from, or "" for the general page."""
        return request.form.get("run", "")

    def page_instead(self, run: Run) -> str | None:
        """A page to show in place of the Check tab, for a run that outputs can't be checked against."""
        return None

    def corrected(self, run: Run, options: Options, result: Result) -> Result:
        """Judge an output again, with the posted corrections to what was read from it. May raise a Refusal."""
        abort(400, "Nothing in this check can be corrected.")

    def order_shown_together(self, results: Sequence[Result]) -> Sequence[int]:
        """The numbers of one person's results, from 1, to show in full on one page. Empty to show a table."""
        return ()


def posted_uploads(pasted: Mapping[str, str | None]) -> Uploads:
    """The posted output files, and then each pasted text under its name. Raises a Refusal if there are none."""
    chosen = chain(*map(request.files.getlist, ("output", "pack_output")))
    uploads = [(file_name(file), file.read()) for file in chosen if file]
    uploads += [(name, text.encode()) for name, text in pasted.items() if text and text.strip()]
    if not uploads:
        raise Refusal.because("Choose or paste what the program wrote.")
    return uploads
