"""The simplest kind of exercise to write: one method judges the text of one output."""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial

from webapp.checking.crashes import without_trace
from webapp.checking.exercise import Countdown, RunnableExercise, Settings
from webapp.checking.mistakes import catalogue
from webapp.checking.verdicts import Judge, Result
from webapp.formats.decoding import decode
from webapp.formats.words import printable

_STATUS_MESSAGES = {
    "waits-for-input": "It reads more input than it is given. Stop reading at the end. In Java, make only one Scanner."
}


class TextExercise(RunnableExercise[Settings]):
    """An exercise whose programs print or write text. We decode it, and take care of a crash's stack trace."""

    mistakes = catalogue([])
    status_messages = _STATUS_MESSAGES

    @abstractmethod
    def judge_text(self, case: Settings, text: str) -> Result:
        """Judge what a program wrote for this case. Raise a Refusal if the text is no answer at all."""

    def judge(self, settings: Settings, countdown: Countdown) -> Judge:
        """Make a judge that calls `judge_text` for this case."""
        return _TextJudge(partial(self.judge_text, settings), tuple(self.aspects))


@dataclass
class _TextJudge:
    """Judges each output by itself, with a function of its text."""

    judge_text: Callable[[str], Result]
    aspects: Sequence[str]

    def judge(self, data: bytes) -> Result:
        """Judge the text without its stack trace. If it fails and has one, the headline names the crash."""
        text = decode(data, captured=True)
        crash, lines = without_trace(text, text.split("\n"))
        result = self.judge_text("\n".join(lines))
        headline = crash.sentence if crash and not result.passes else result.headline
        return result.model_copy(update={"headline": headline, "message": printable(result.message)})

    def together(self, results: list[Result]) -> list[Result]:
        """Return one student's results as they are."""
        return results
