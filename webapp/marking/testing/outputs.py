"""Judge a program that has two outputs: a file that it writes, and what it prints."""

from collections.abc import Callable, Iterator, Sequence
from functools import lru_cache
from typing import Generic

from webapp.checking.examiner import Examiner
from webapp.checking.runs import Case, CaseResult, JudgedRun, Outcome, Outputs
from webapp.checking.verdicts import Result

MISSING_OUTPUT = "missing-output"
_VERDICTS_KEPT = 40  # enough for both outputs of each of a program's cases


class OutputJudge(Generic[Case]):
    """Judges each output that an assignment requires. If it names none, either output will do.

    It keeps its verdicts, and the outputs with them, so make one for each program.
    """

    def __init__(self, examiner: Examiner[Case], outputs: Outputs, required: Sequence[str] = ()) -> None:
        self._outputs = outputs
        self._verdict: Callable[[str, Case, bytes], Result] = lru_cache(_VERDICTS_KEPT)(examiner.judge)
        self._required = [name for name in outputs.names if name in required]

    def judge(self, name: str, case: Case, outcome: Outcome) -> JudgedRun[Case]:
        """Judge a run by the first required output that is wrong. Without one, the file goes before what is printed."""
        found = [run for output in self._required if (run := self._find(output, name, case, outcome))]
        return min(found, key=lambda run: run.result.passes) if found else self._judge(name, case, outcome)

    def with_other_outputs(self, run: JudgedRun[Case], judged: CaseResult) -> CaseResult:
        """Complete a case's result with the required outputs that were not judged for it.

        If one output is right, the program works the answer out. So the other then costs only one aspect.
        """
        if not self._required:
            return judged
        aspect, result, status = self._outputs.aspect, judged.result, judged.status
        found = {output: self._find(output, result.file, run.case, run.outcome) for output in self._required}
        results = {output: each.result for output, each in found.items() if each}
        right = [output for output in results if results[output].passes]
        if right == self._required:
            return judged
        aspects, notes = result.aspects, result.notes
        missing = [self._describe_missing(output) for output in found if output not in results]
        if right and not run.outcome.limit_exceeded:
            aspects, notes = results[right[0]].aspects, [f"The {right[0]} is right.", *notes]
        if right or any(each.aspects.get(aspect) is False for each in results.values()):
            aspects = aspects | {aspect: False}
        elif missing and aspects.get(aspect):  # a run that was cut short may not have come to that output
            aspects = aspects | {aspect: False if status in ("pass", "fail") else None}
        if judged.passes:
            status, result = MISSING_OUTPUT, result.model_copy(update={"verdict": "mismatch", "message": missing[0]})
        result = result.model_copy(update={"aspects": aspects, "notes": notes})
        is_file_empty = self._outputs.written in self._required and not (run.outcome.written or b"").strip()
        lost = aspect if (missing or is_file_empty) and status in (MISSING_OUTPUT, "fail", "no-output") else ""
        return judged.model_copy(update={"status": status, "result": result, "aspect_of_missing_output": lost})

    def warnings(self, runs: Sequence[JudgedRun[Case]]) -> list[str]:
        """Name each required output that is missing. If none is required, tell of a right program's second output."""
        if self._required:
            ended_well = [run for run in runs if not (run.outcome.limit_exceeded or run.outcome.error_kind)]
            readable = [(run.result.file, run.case, run.outcome) for run in ended_well if run.result.format]
            return [
                self._describe_missing(output)
                for output in self._required
                if not all(self._find(output, *run) for run in readable)
            ]
        is_right = all(run.result.passes and not run.outcome.limit_exceeded for run in runs)
        fault = next(self._faults_of_second_output(runs), "") if is_right else ""
        return [f"{fault} This costs nothing, unless the assignment asks for both outputs."] if fault else []

    def _faults_of_second_output(self, runs: Sequence[JudgedRun[Case]]) -> Iterator[str]:
        """Yield a sentence for each run in which the output that was not judged is missing or wrong."""
        for case, outcome, result in runs:
            for output in (name for name in self._outputs.names if name != result.format):
                if not (other := self._find(output, result.file, case, outcome)):
                    yield self._describe_missing(output)
                elif not other.result.passes:
                    yield f"Its {output} is wrong for {result.file}. {other.result.whole_message}"

    def _find(self, output: str, name: str, case: Case, outcome: Outcome) -> JudgedRun[Case] | None:
        """Judge the output with this name. None if the program has no such output in the place where it belongs."""
        is_printed = output == self._outputs.printed
        is_there = bool(outcome.printed.strip()) if is_printed else outcome.written is not None
        if not is_there:
            return None
        run = self._judge(name, case, outcome._replace(judges_printed=is_printed))
        is_spoilt_file = not is_printed and run.result.format is None  # its judge says what is wrong with it
        return run if run.result.format == output or is_spoilt_file else None

    def _judge(self, name: str, case: Case, outcome: Outcome) -> JudgedRun[Case]:
        """Judge the output that the outcome chooses, for the case that has this name."""
        return JudgedRun(case, outcome, self._verdict(name, case, outcome.output_to_judge()))

    def _describe_missing(self, output: str) -> str:
        """Say that an output is missing, and where it belongs."""
        if output == self._outputs.printed:
            return f"It prints no {output}."
        return f"It writes no {output} to the file that it is given."
