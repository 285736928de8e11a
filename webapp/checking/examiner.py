"""Judge and explain the runs of a program. An exercise may subclass both classes, to add what only it knows."""

import gc
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import lru_cache
from threading import RLock
from typing import Generic, NamedTuple

from webapp.checking.runs import Case, CaseResult, JudgedRun, Outcome, ProgramSummary
from webapp.checking.verdicts import Judge, Result, check
from webapp.formats.archives import File
from webapp.formats.words import listing

_MAX_JUDGES_KEPT = 40
_SHARED_LEADS = (  # for no explanation, one, and several
    "No known mistake shows in every config that fails.",
    "This shows in every config that fails.",
    "Each of these fits every config that fails; the configs can’t tell them apart.",
)


class StudentProgram(NamedTuple, Generic[Case]):
    """What an exercise may do with a built program. Exercises never start a process themselves.

    The defaults stand for a program of which we have only the outputs.
    """

    run: Callable[[Case], Outcome] | None = None
    source_matches: Callable[[str], bool] = lambda _: False  # whether a regular expression is found in its source


class FirstPart(NamedTuple, Generic[Case]):
    """An early part of an assignment, in which a program takes no input and prints the output for one case."""

    name: str  # completes "PASS for …"
    detail: str  # says what was checked, and what was not
    case_name: str
    case: Case


class ProgramDiagnosis(Generic[Case]):
    """The mistakes that explain all the runs of one failing program.

    This basic form names the mistakes that were found in every wrong output.
    """

    def __init__(self, aspects: Sequence[str]) -> None:
        self.aspects = aspects

    def explain(self, run: JudgedRun[Case]) -> JudgedRun[Case] | None:
        """Return the run with these mistakes named in its result. None if they don't give its output."""
        return run

    def summarize(self, results: Mapping[Case, CaseResult]) -> ProgramSummary:
        """Say what is wrong with the program over all its cases, of which at least one fails."""
        failed = [each.result for each in results.values() if not each.passes]
        first, *others = [each for each in failed if each.verdict != "unreadable"] or failed
        shared = [codes for codes in first.explanations if all(codes in other.explanations for other in others)]
        return ProgramSummary(
            verdict="mismatch",
            headline=first.headline if all(other.headline == first.headline for other in others) else "",
            message=describe_aspects(self.aspects, list(results.values())),
            explanations=shared,
            lead=_SHARED_LEADS[min(len(shared), 2)],
            hints=first.hints,
        )

    def reword(self, result: Result, summary: ProgramSummary) -> Result:
        """Make last changes to the wording of a result, or of the summary itself, before the student sees it."""
        return result


class Examiner(Generic[Case]):
    """Judges the runs of one program or of a whole class, from any thread. Get one from `RunnableExercise.examiner`."""

    advice_if_input_is_ignored = ""  # for a program that writes the same for every case
    starter_mistake = ""  # the code of a mistake which, if it explains everything, means that no work was done

    def __init__(
        self, make_judge: Callable[[Case], Judge], aspects: Iterable[str], *, aspects_have_own_cases: bool = False
    ) -> None:
        self.judge_for = lru_cache(_MAX_JUDGES_KEPT)(make_judge)
        self.aspects, self._aspects_have_own_cases = list(aspects), aspects_have_own_cases
        self.lock = RLock()  # hold it while using a judge, which shares its searches between outputs

    def judge(self, name: str, case: Case, output: bytes) -> Result:
        """Judge one output for the case that has this name."""
        with self.lock:
            return check(self.judge_for(case), File(name, len(output), lambda: output))

    def recognises(self, case: Case, result: Result) -> bool:
        """Whether a wrong output seems to be written for this case. By default, known mistakes must give exactly it."""
        return bool(result.explanations and not result.lead)

    def free_memory(self) -> None:
        """Drop the judges, with what they remember of earlier outputs. No result depends on that."""
        self.judge_for.cache_clear()
        gc.collect()  # a search is full of reference cycles

    def find_first_part(
        self, program: StudentProgram[Case], case: Case, outcome: Outcome, *, for_a_mark: bool
    ) -> FirstPart[Case] | None:
        """Decide, after a program's first run, whether to test only the assignment's first part. None tests all."""
        return None

    def refuse_if_unfair(self, run: JudgedRun[Case]) -> None:
        """Raise BadInput if a run fails because of how the test was set up, and not because of the program."""

    def adjust_result(self, run: JudgedRun[Case], status: str) -> Result:
        """Return the run's result, corrected for what its output alone can't show, such as that it was stopped."""
        return run.result

    def diagnose(self, program: StudentProgram[Case], runs: Sequence[JudgedRun[Case]]) -> ProgramDiagnosis[Case]:
        """Find the mistakes that explain all the runs of a program that fails."""
        return ProgramDiagnosis(self.aspects)

    def broken_rules(
        self, runs: Sequence[JudgedRun[Case]], results: Sequence[CaseResult], summary: ProgramSummary
    ) -> dict[str, list[str]]:
        """Name each rule that a failing program leaves out or breaks, with the aspects that this spoils.

        Such a rule costs as much as its first aspect, on every case, and its aspects cost nothing more. By default
        it is an aspect that is wrong more than once, where each aspect is tested by only a few cases of its own.
        """
        wrong = [it for it in self.aspects if sum(each.result.aspects.get(it) is False for each in results) > 1]
        return {f"the aspect “{aspect}”": [aspect] for aspect in wrong if self._aspects_have_own_cases}

    def earns_extra_credit(self, results: Mapping[Case, CaseResult]) -> bool:
        """Whether a program with these results has done the exercise's optional extra task."""
        return False

    def prints_pasted_output(
        self, files: Mapping[str, File], build_and_run: Callable[[Mapping[str, File], Case], Outcome]
    ) -> bool:
        """Whether a program that passes its only case just prints an answer that was pasted into its `files`."""
        return False

    def prints_pasted_lines(
        self, files: Mapping[str, File], build_and_run: Callable[[Mapping[str, File], Case], Outcome]
    ) -> bool:
        """Like `prints_pasted_output`, for new marks. It may look harder, and the program may fail its only case."""
        return self.prints_pasted_output(files, build_and_run)


def describe_aspects(aspects: Sequence[str], results: Sequence[CaseResult]) -> str:
    """List the wrong and the right aspects, as in "Wrong: rest (3 of 8 configs). Right: format and vault."."""
    failures = {aspect: sum(each.result.aspects.get(aspect) is False for each in results) for aspect in aspects}
    wrong = [aspect for aspect in aspects if failures[aspect]]
    if len(results) > 1:
        wrong = [f"{aspect} ({failures[aspect]} of {len(results)} configs)" for aspect in wrong]
    right = [aspect for aspect in aspects if all(each.is_right_in(aspect) for each in results)]
    return " ".join(f"{label}: {listing(names)}." for label, names in (("Wrong", wrong), ("Right", right)) if names)
