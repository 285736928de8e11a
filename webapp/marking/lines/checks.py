"""Decide how far an edited program gets on a case: quickly by the right text, or by the exercise's judge."""

import re
from collections.abc import Callable, Mapping, Sequence
from functools import cache, partial
from itertools import zip_longest
from os.path import commonprefix
from typing import Generic

from webapp.checking.examiner import StudentProgram
from webapp.checking.exercise import RunnableExercise
from webapp.checking.runs import Case, Outcome, RightOutput
from webapp.marking.lines.waiting import in_time
from webapp.marking.testing.judging import ProgramJudge
from webapp.repair.bench import Probe, Trial
from webapp.repair.search import PASSES, Check, Clock

_NUMBER = re.compile(r"\d+")
_NEARLY = 0.99  # the most progress that a trial can make without passing
_SHARED_START = 8  # characters; an output that has fewer in common with the right one may have a banner


class Checks(Generic[Case]):
    """Makes the checks for the edits of one program. One that needs the judge raises OutOfTime at the deadline."""

    def __init__(self, exercise: RunnableExercise[Case], required_outputs: Sequence[str], seconds_left: Clock) -> None:
        self._seconds_left = seconds_left
        hasty_examiner = exercise.examiner(lambda _: lambda: 0)  # it has no time to look for mistakes
        self._judge = ProgramJudge(exercise, hasty_examiner, StudentProgram(), required_outputs)
        self._call_for, self._right_outputs = cache(exercise.call), cache(exercise.right_outputs)
        self._prints_too = exercise.outputs.printed in required_outputs
        self._verdicts: dict[int, float] = {}  # by the hash of a case and its outputs
        self.writes_file = False  # whether the program is judged by its file, which an edit then must not drop

    def by_judge(self, case: Case) -> Check:
        """The check that takes whole outputs to the exercise's judge. It accepts all that `test` does."""
        call = self._call_for(case)
        size = max(call.right_output_size, sum(len(right.text) for right in self._right_outputs(case)))
        return Check(Probe(call, None, None, 4 * size + 50_000), partial(self._progress_by_judge, case))

    def by_text(self, case: Case) -> Check:
        """The check that compares with the right text, or looks for its facts. It may refuse a right output."""
        rights = self._judged_outputs(case)
        texts = {right.is_printed: right.text for right in rights if not right.facts}
        probe = self.by_judge(case).probe._replace(printed=texts.get(True), written=texts.get(False))
        wanted = [(right, _squeezed(right.text)) for right in rights]

        def progress(trial: Trial) -> float:
            shares = [_share_right(right, text, _output(trial, right)) for right, text in wanted]
            return _unless_cut_short(trial, sum(shares) / len(shares))

        return Check(probe, progress)

    def by_numbers(self, case: Case) -> Check:
        """The check that asks the judge only if the right text's numbers are all there, in their order.

        That is far quicker, and still allows other words, other names and extra lines.
        """
        wanted = [(right, _NUMBER.findall(right.text)) for right in self._judged_outputs(case)]

        def progress(trial: Trial) -> float:
            share = min(_share_in_order(numbers, _NUMBER.findall(_output(trial, right))) for right, numbers in wanted)
            return _unless_cut_short(trial, (share + (share == PASSES and self._progress_by_judge(case, trial))) / 2)

        return Check(self.by_judge(case).probe, progress)

    def ways(self, passed: Mapping[Case, Trial], failed: Mapping[Case, Trial]) -> list[Callable[[Case], Check]]:
        """Choose the kinds of check that suit a program with these whole trials, the one to try first in front."""
        if not (rights := self._judged_outputs(next(iter(failed)))):
            return [self.by_judge]
        is_silent = not passed and all(trial.ending != "ended" and not trial.printed for trial in failed.values())
        if is_silent and not self.writes_file and len(self._right_outputs(next(iter(failed)))) > 1:
            return [self.by_judge]  # it stops too early to show which output it gives
        if all(self.by_text(case).progress(trial) == PASSES for case, trial in passed.items()):
            is_like_the_text = bool(passed) or any(self._starts_right(case, trial) for case, trial in failed.items())
        else:  # the bug itself may have led to another right answer
            is_like_the_text = any(self.by_text(case).progress(trial) == PASSES for case, trial in passed.items())
        has_numbers = not any(right.facts for right in rights) and all(
            self.by_numbers(case).progress(trial) == PASSES for case, trial in passed.items()
        )
        loose = self.by_numbers if has_numbers else self.by_judge
        return [self.by_text, loose] if is_like_the_text else [loose, self.by_text]

    def _starts_right(self, case: Case, trial: Trial) -> bool:
        """Whether each output, as far as there is any, begins as the right text does."""
        starts = [(it, _squeezed(_output(trial, it))[:_SHARED_START]) for it in self._judged_outputs(case)]
        return all(right.facts or _squeezed(right.text).startswith(start) for right, start in starts)

    def wrong_lines(self, case: Case, trial: Trial) -> list[tuple[str, str]]:
        """The first line of each output that is not as in the right text: the expected one, and the one found."""
        wrong = []
        for right in self._judged_outputs(case):
            lines = (filter(str.strip, text.splitlines()) for text in (right.text, _output(trial, right)))
            pairs = zip_longest(*lines, fillvalue="")
            wrong += [(expected, found) for expected, found in pairs if _squeezed(expected) != _squeezed(found)][:1]
        return wrong

    def _judged_outputs(self, case: Case) -> list[RightOutput]:
        """The right outputs that this program is judged by."""
        rights = self._right_outputs(case)
        if len(rights) == 1:
            return list(rights)
        return [it for it in rights if it.is_printed != self.writes_file or (it.is_printed and self._prints_too)]

    def _progress_by_judge(self, case: Case, trial: Trial) -> float:
        """Judge a trial. One that fails gets the share of the aspects that are right."""
        if trial.ending != "ended" or (self.writes_file and not trial.written):
            return _unless_cut_short(trial, 0)
        rights = self._judged_outputs(case)
        if rights and all(_output(trial, right) == right.text for right in rights):
            return PASSES
        if (key := hash((case, trial.printed, trial.written))) not in self._verdicts:
            outcome = Outcome("", "", trial.written, trial.printed, b"", [])
            judged = in_time(partial(self._judge.judge_case, case, outcome), self._seconds_left)
            aspects = judged.result.aspects.values()
            self._verdicts[key] = PASSES if judged.passes else (1 + sum(map(bool, aspects))) / (2 + len(aspects))
        return self._verdicts[key]


def _unless_cut_short(trial: Trial, progress: float) -> float:
    """Lower the progress of a trial that did not come to its end."""
    if trial.ending == "no-compile":
        return -1
    return progress if trial.ending == "ended" and progress == PASSES else progress * _NEARLY


def _share_right(right: RightOutput, squeezed_right: str, found: str) -> float:
    """How much of an output is right, up to its first wrong character or missing fact."""
    if not right.facts:
        found = _squeezed(found)
        return (
            PASSES
            if found == squeezed_right
            else len(commonprefix([found, squeezed_right])) / (len(squeezed_right) + 1)  # noqa: RUF071
        )
    position = 0
    for number, (_, pattern) in enumerate(right.facts):
        if not (match := re.compile(pattern, re.IGNORECASE | re.MULTILINE).search(found, position)):
            return number / len(right.facts)
        position = match.end()
    return PASSES


def _share_in_order(wanted: Sequence[str], found: Sequence[str]) -> float:
    """How many of the wanted items are found in their order, up to the first that is not."""
    rest = iter(found)
    return next((number / len(wanted) for number, item in enumerate(wanted) if item not in rest), PASSES)


def _output(trial: Trial, right: RightOutput) -> str:
    """The output of a trial that stands for this right one."""
    return (trial.printed if right.is_printed else trial.written or b"").decode(errors="replace")


def _squeezed(text: str) -> str:
    """A text as a bench compares it: without white space, and in lower case."""
    return "".join(text.lower().split())
