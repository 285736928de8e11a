"""Judge and diagnose the runs of one program. Nothing here starts a process, so the web server uses it too."""

from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cache, partial
from typing import Any, Generic

from webapp.checking.examiner import Examiner, FirstPart, ProgramDiagnosis, StudentProgram
from webapp.checking.exercise import RunnableExercise
from webapp.checking.runs import Call, Case, CaseResult, JudgedRun, Outcome, ProgramSummary
from webapp.formats.words import listing, printable
from webapp.marking.testing.outputs import MISSING_OUTPUT, OutputJudge
from webapp.marking.testing.results import UNCLEAR, ProgramResult, add_how_it_ended, status_messages, status_of_run

Show = Callable[[CaseResult], None]
"""Shows the user the result of a case as soon as it is known."""

Shrink = Callable[[Case, CaseResult, Callable[[Case, Outcome], CaseResult | None]], tuple[Case, CaseResult]]
"""Finds a smaller failing case. It takes a case, its result, and a function that judges a run that fails alike."""


class ProgramJudge(Generic[Case]):
    """Judges one program by its runs. The `examiner` is the exercise's, and may be shared by a whole class."""

    def __init__(
        self,
        exercise: RunnableExercise[Case],
        examiner: Examiner[Case],
        program: StudentProgram[Case],
        required_outputs: Sequence[str] = (),
        call_for: Callable[[Case], Call] | None = None,
    ) -> None:
        self._exercise, self._examiner, self._program = exercise, examiner, program
        self._call_for = call_for or cache(exercise.call)
        self._outputs = OutputJudge(examiner, exercise.outputs, required_outputs)

    def judge_runs(
        self,
        outcomes: Iterable[tuple[tuple[str, Case], Outcome]],
        show: Show = lambda _: None,
        shrink: Shrink[Case] | None = None,
        *,
        for_a_mark: bool = False,
        is_patient: bool = False,
    ) -> ProgramResult:
        """Judge what the program did on each named case, and diagnose it if any fails.

        A time-out ends the cases, unless it is `for_a_mark` and some aspect may still be right. If it
        `is_patient`, they also go on until at least two runs, and most of them, have timed out.
        """
        runs: list[JudgedRun[Case]] = []
        results: dict[Case, CaseResult] = {}
        for (name, case), outcome in outcomes:
            part = not runs and self._examiner.find_first_part(self._program, case, outcome, for_a_mark=for_a_mark)
            if part:
                return self._judge_first_part(part, outcome, show)
            runs.append(run := self._outputs.judge(name, case, outcome))
            self._examiner.refuse_if_unfair(run)
            results[case] = self._case_result(run)
            show(results[case])
            costly = sum(was_costly(each.outcome) for each in runs)
            may_go_on = for_a_mark and earns_points(self._exercise, list(results.values()))
            if was_costly(outcome) and not (may_go_on or (is_patient and costly <= max(1, len(runs) / 2))):
                break
        extras = {
            "has_extra_credit": self._examiner.earns_extra_credit(results),
            "warnings": self._outputs.warnings(runs),
        }
        return self._conclude(runs, list(results.values()), shrink).model_copy(update=extras)

    def judge_outputs(self, runs: Sequence[JudgedRun[Case]]) -> ProgramResult:
        """Diagnose single outputs, one for each case, where nothing else is known of the program."""
        return self._conclude(runs, [self._case_result(run) for run in runs])

    def judge_case(self, case: Case, outcome: Outcome) -> CaseResult:
        """Judge one run by itself, without a diagnosis of the program."""
        return self._case_result(self._outputs.judge("a config", case, outcome))

    def _conclude(
        self,
        runs: Sequence[JudgedRun[Case]],
        results: list[CaseResult],
        shrink: Shrink[Case] | None = None,
    ) -> ProgramResult:
        """Give a program one status for all its runs, and a diagnosis if it fails."""
        status = _status_of_program(runs, results)
        needs_advice = status == "ignores-config" and self._program.run  # the advice is about the options of `test`
        detail = self._examiner.advice_if_input_is_ignored if needs_advice else _describe_late_crash(runs)
        result = ProgramResult(status=status, detail=detail, cases=results)
        if status in ("pass", "ignores-config", MISSING_OUTPUT):
            return result
        return _with_doubts(self._add_diagnosis(result, runs, shrink))

    def _judge_first_part(self, part: FirstPart[Case], outcome: Outcome, show: Show) -> ProgramResult:
        """Judge what a program has printed as the answer to the assignment's first part."""
        outcome = outcome._replace(written=None)
        run = self._outputs.judge(part.case_name, part.case, outcome)
        show(case_result := self._case_result(run))
        result = ProgramResult(status=case_result.status, detail=part.detail, cases=[case_result], only=part.name)
        return result if result.passes else self._add_diagnosis(result, [run])

    def _case_result(self, run: JudgedRun[Case]) -> CaseResult:
        """Combine the verdict on a run's output with how the run ended."""
        status, call = status_of_run(run.outcome, run.result), self._call_for(run.case)
        result = self._examiner.adjust_result(run, status)
        if status not in ("pass", "fail", UNCLEAR):
            message = status_messages(self._exercise)[status]
            result = add_how_it_ended(result, run.outcome, status, message, call.output_file)
        return self._outputs.with_other_outputs(run, CaseResult(config=call.input_text, status=status, result=result))

    def _add_diagnosis(
        self,
        result: ProgramResult,
        runs: Sequence[JudgedRun[Case]],
        shrink: Shrink[Case] | None = None,
    ) -> ProgramResult:
        """Add the mistakes that fit all runs to a failing result, and one case as evidence.

        That case is made smaller only if `shrink` is given.
        """
        diagnosis = self._examiner.diagnose(self._program, runs)
        results = {run.case: self._case_result(diagnosis.explain(run) or run) for run in runs}
        summary = diagnosis.summarize(results)
        failed = {case: each for case, each in results.items() if each.status == result.status}
        case, smallest = self._choose_evidence(failed, summary)
        if shrink:
            case, smallest = shrink(case, smallest, partial(self._fails_alike, diagnosis, smallest))

        def reworded(each: CaseResult, meaning: str = "") -> CaseResult:
            return each.model_copy(update={"result": diagnosis.reword(each.result, summary), "meaning": meaning})

        return result.model_copy(
            update={
                "cases": [reworded(each) for each in results.values()],
                "smallest": reworded(smallest, self._exercise.describe(case)),
                "summary": diagnosis.reword(summary, summary),
                "broken_rules": self._examiner.broken_rules(runs, list(results.values()), summary),
            }
        )

    def _choose_evidence(self, failed: Mapping[Case, CaseResult], summary: ProgramSummary) -> tuple[Case, CaseResult]:
        """Choose the failing case to show: of those that show the most of the diagnosis, the smallest."""
        wanted = summary.explanations or _commonest_explanations(list(failed.values()))

        def count_mistakes_shown(case: Case) -> int:
            found = failed[case].result.explanations
            return max((len(codes) for codes in found if any(set(codes) <= set(each) for each in wanted)), default=0)

        case = min(failed, key=lambda case: (-count_mistakes_shown(case), self._exercise.size(case)))
        narrowed = _keep_explanations(failed[case], wanted)
        return case, narrowed if narrowed.result.explanations else failed[case]

    def _fails_alike(
        self, diagnosis: ProgramDiagnosis[Case], failure: CaseResult, case: Case, outcome: Outcome
    ) -> CaseResult | None:
        """Judge a run on a smaller case. None unless it has the status and the mistakes of the `failure`."""
        run = diagnosis.explain(self._outputs.judge("the smallest config", case, outcome))
        if not run or (result := self._case_result(run)).status != failure.status:
            return None
        result = _keep_explanations(result, failure.result.explanations)
        return result if result.result.explanations or not failure.result.explanations else None


def earns_points(exercise: RunnableExercise[Any], results: Sequence[CaseResult]) -> bool:
    """Whether there are any results, and at least one aspect is right in all of them."""
    return bool(results) and any(all(each.is_right_in(name) for each in results) for name in exercise.aspects)


def was_costly(outcome: Outcome) -> bool:
    """Whether a run broke a limit in a way that makes further runs slow or risky, as a time-out does."""
    return outcome.limit_exceeded not in ("", "left-processes", "too-much-output")


def _status_of_program(runs: Sequence[JudgedRun[Any]], results: Sequence[CaseResult]) -> str:
    """Choose one status for all of a program's runs. A crash or a broken limit goes before a wrong output.

    A missing output comes last, so that the other output is diagnosed.
    """
    if not (failures := [each.status for each in results if not each.passes]):
        return "pass"
    is_always_the_same = len({(run.outcome.written, run.outcome.printed) for run in runs}) == 1 < len(results)
    if is_always_the_same and set(failures) == {"fail"} and any(each.result.own_run or each.passes for each in results):
        return "ignores-config"
    return min(failures, key=lambda status: (status == MISSING_OUTPUT, status == UNCLEAR, status == "fail"))


def _with_doubts(result: ProgramResult) -> ProgramResult:
    """Give a program the status "unclear" if any points depend on output that we can't read."""
    if not result.doubts:
        return result
    detail = f"We can’t tell about {listing(result.doubts)}, so the automatic mark leaves out those points."
    return result.model_copy(update={"status": UNCLEAR, "detail": f"{detail}\n{result.detail}".strip()})


def _describe_late_crash(runs: Sequence[JudgedRun[Any]]) -> str:
    """Describe the first crash that came after a complete and right output. Empty if there was none."""
    for _, outcome, result in runs:
        if outcome.error_kind and status_of_run(outcome, result) == "pass" and (crash := outcome.find_crash()):
            return printable(f"Its output is complete, so this costs nothing. {crash.sentence}")
    return ""


def _commonest_explanations(results: Sequence[CaseResult]) -> list[tuple[str, ...]]:
    """Find the explanations that occur in the largest number of these results."""
    counts = Counter(codes for each in results for codes in each.result.explanations)
    return [codes for codes, times in counts.items() if times == max(counts.values())]


def _keep_explanations(case_result: CaseResult, wanted: list[tuple[str, ...]]) -> CaseResult:
    """Return a copy of the result with only those of its explanations that are among the `wanted`."""
    kept = [codes for codes in case_result.result.explanations if codes in wanted]
    return case_result.model_copy(update={"result": case_result.result.model_copy(update={"explanations": kept})})
