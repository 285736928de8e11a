"""Test the user's own program, and then search it for the line at fault. This is what the command `test` does."""

import signal
from typing import Any

from webapp.checking.exercise import RunnableExercise
from webapp.formats.bad_input import BadInput, Interrupted
from webapp.marking.intake import handed_in
from webapp.marking.intake.submissions import Submission
from webapp.marking.lines.hints import may_have_a_slip
from webapp.marking.testing.one_program import ProgramTester, Progress
from webapp.marking.testing.options import Options
from webapp.marking.testing.results import ProgramResult
from webapp.marking.testing.supervision import supervised
from webapp.programs.running import CommandRunner
from webapp.programs.sandbox import Sandbox


class OwnProgram:
    """The user's own program. It runs in a sandbox if this machine has one."""

    def __init__(
        self,
        exercise: RunnableExercise[Any],
        submission: Submission,
        options: Options,
        seed: int,
        show: Progress,
        *,
        for_a_mark: bool,
    ) -> None:
        show("Building…")
        self._tester = ProgramTester(exercise, options, seed, show, for_a_mark=for_a_mark)
        self._tester.show_progress = self._show = show
        self._submission = submission

    def test(self) -> ProgramResult:
        """Build and test the program."""
        with supervised():
            sandbox = Sandbox.for_own_program()
            self._tester.runner = CommandRunner(None if sandbox.why_unavailable() else sandbox)
            self._submission = handed_in.in_memory(self._submission)  # so that a search gets the files that were tested
            return self._tester.test(self._submission)

    def with_lines(self, result: ProgramResult) -> ProgramResult:
        """Add a search for the line at fault to the result of `test`. Ctrl+C or a failure ends only the search."""
        if not may_have_a_slip(result):
            return result
        try:
            with supervised():
                search = self._tester.find_lines(self._submission, result, self._show)
            return result.model_copy(update={"line_search": search})
        except Interrupted as interruption:
            if interruption.signal_number != signal.SIGINT:
                raise
            self._show("The search for the line at fault was stopped.")
        except BadInput as failure:
            self._show(f"The search for the line at fault failed. {failure}")
        return result
