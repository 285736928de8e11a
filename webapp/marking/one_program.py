"""Build a student's program, run it on an exercise's cases, and find the smallest case that shows a failure."""

import hashlib
from collections import Counter, deque
from collections.abc import Callable, Generator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import lru_cache, partial
from itertools import islice
from typing import Any, Generic

from webapp.checking.examiner import FirstPart, ProgramDiagnosis, StudentProgram
from webapp.checking.exercise import RunnableExercise
from webapp.checking.runs import Case, CaseResult, JudgedRun, Outcome, ProgramSummary
from webapp.checking.shrinking import shrink
from webapp.countdown import countdown
from webapp.formats import archives
from webapp.formats.archives import File
from webapp.formats.bad_input import refusing
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCE_ENDINGS
from webapp.formats.words import listing, printable
from webapp.marking import contents, handed_in
from webapp.marking.options import Options
from webapp.marking.outputs import MISSING_OUTPUT, OutputJudge
from webapp.marking.results import UNCLEAR, ProgramResult, add_how_it_ended, status_messages, status_of_run
from webapp.marking.submissions import Submission
from webapp.marking.supervision import supervised
from webapp.programs.finding import CannotRun
from webapp.programs.program import BuiltProgram, build_program
from webapp.programs.running import CommandRunner, Limits
from webapp.programs.sandbox import Sandbox
from webapp.resources import available_cpus

MAX_RUNS_AT_ONCE = 4
TEST_SECONDS = 8  # the budget for one program; shrinking runs for what is left of it
MIN_SHRINKING_SECONDS = 2
MAX_SHRINKING_RUNS, MAX_SHRINKING_RUNS_FOR_A_MARK = 1_000, 6

Progress = Callable[[str | CaseResult], None]
"""Shows the user a message, or the result of a case as soon as it is known."""


def run_own_program(
    exercise: RunnableExercise[Any],
    submission: Submission,
    options: Options,
    seed: int,
    show: Progress,
    *,
    for_a_mark: bool,
) -> ProgramResult:
    """Test the user's own program, in a sandbox if this machine has one. This is what the command `test` does."""
    show("Building…")
    tester = ProgramTester(exercise, options, seed, show, for_a_mark=for_a_mark)
    with supervised():
        sandbox = Sandbox.for_own_program()
        tester.runner, tester.show_progress = CommandRunner(None if sandbox.why_unavailable() else sandbox), show
        return tester.test(handed_in.in_memory(submission))


class ProgramTester(Generic[Case]):
    """Tests programs on one exercise's cases. Several threads may share it.

    If it is `for_a_mark`, it goes on after a time-out to see which aspects are right, and spends less on shrinking.
    """

    def __init__(
        self,
        exercise: RunnableExercise[Case],
        options: Options,
        seed: int,
        warn: Callable[[str], None],
        *,
        for_a_mark: bool,
    ) -> None:
        """Prepare the cases. Raises BadInput if the options have bad flags or configs."""
        self.exercise = options.applied_to(exercise)
        with refusing("The rules"):
            own_cases = {}
            for name, text in options.configs.items():
                with refusing(name):
                    own_cases[name] = self.exercise.read_case(text, warn)
            # Making the cases can take a second, so it goes on during the build.
            self._cases = ThreadPoolExecutor(1).submit(lambda: own_cases or self.exercise.cases(seed))
            if options.exercise_flags or options.assignment:
                self._cases.result()  # so that bad rules are refused before the build
        self.options, self.for_a_mark, self.examiner = options, for_a_mark, self.exercise.examiner(countdown)
        self._outputs = OutputJudge(self.examiner, self.exercise.outputs, options.required_outputs)
        self.runner = self.builder = CommandRunner(None)
        self.show_progress: Progress = lambda _: None
        self._call_for = lru_cache(maxsize=40)(self.exercise.call)

    @property
    def cases(self) -> Mapping[str, Case]:
        """The cases by their names. This waits until they are made."""
        return self._cases.result()

    def digest(self) -> str:
        """Hash all that decides a program's result, except the time limit. Marks folders store this hash."""
        cases = [self.exercise.case_key(case) for case in self.cases.values()]
        asked = self.options.assignment.tests_key() if self.options.assignment else []
        key = cases, *self.options.commands, *self.exercise.flags_key(), *asked
        return hashlib.sha256(repr(key).encode()).hexdigest()

    def test(self, submission: Submission) -> ProgramResult:
        """Build and test a student's work, and look at which files it has."""
        result = contents.with_missing_files(self._test_program(submission), submission, self.options.required_files)
        return contents.with_other_exercise(result, submission, self.exercise.name)

    def _test_program(self, submission: Submission) -> ProgramResult:
        """Build and test the program in a student's work.

        An archive beside source files may be an old copy or a library. It is opened only for a mark, and only if the
        source files earn nothing.
        """
        if not any(path.endswith(SOURCE_ENDINGS) for path in submission.handed_in):
            return self._build_and_test(submission.files)
        result = self._build_and_test(lambda: submission.handed_in)
        has_archives = any(map(archives.has_archive_name, submission.handed_in))
        if self.for_a_mark and has_archives and not self._earns_points(result.cases):
            with_archives = self._build_and_test(submission.files)
            return with_archives if self._earns_points(with_archives.cases) else result
        return result

    def _earns_points(self, results: Sequence[CaseResult]) -> bool:
        """Whether there are any results, and at least one aspect is right in all of them."""
        return bool(results) and any(all(each.is_right_in(name) for each in results) for name in self.exercise.aspects)

    def _build_and_test(self, get_files: Callable[[], Mapping[str, File]]) -> ProgramResult:
        """Build a project's files and test the program. A project that can't be opened or built gets a result too."""
        try:
            archives.refuse_if_too_many(list((files := get_files()).values()))
            with build_program(files, self.options.commands, self.runner, self.builder) as built:
                command = printable(built.command_line(self._call_for(next(iter(self.cases.values())))))
                self.show_progress(f"Running: {command}")
                result = self._run_cases(StudentProgram(partial(self._run, built), built.source_matches))
            with suppress(CannotRun):
                if (
                    result.passes
                    and len(result.cases) == 1
                    and self.examiner.prints_pasted_output(files, self._build_and_run)
                ):
                    result = ProgramResult(status="pasted", only=result.only)
            return result.model_copy(update={"command": command})
        except CannotRun as failure:
            return ProgramResult(status=failure.status, detail="\n".join(map(printable, failure.message.split("\n"))))
        except Refusal as refusal:
            return ProgramResult(status="unreadable", detail=printable(str(refusal)))

    def _build_and_run(self, files: Mapping[str, File], case: Case) -> Outcome:
        """Build a project's files, and run the program on one case. Raises CannotRun if the build fails."""
        with build_program(files, self.options.commands, self.runner, self.builder) as built:
            return self._run(built, case)

    def _run(self, built: BuiltProgram, case: Case) -> Outcome:
        """Run a built program on one case, within the limits."""
        call, limits = self._call_for(case), Limits(self.options.seconds)
        return built.run(call, limits._replace(output=max(limits.output, 4 * call.right_output_size)))

    def _outcomes(self, program: StudentProgram[Case]) -> Generator[Outcome, None, None]:
        """Run a program on the cases, and yield the outcomes in their order. Close this to skip the remaining cases.

        Several run at once, except for a mark, where the CPUs are shared between students.
        """
        if self.for_a_mark:
            yield from map(program.run, self.cases.values())
            return
        waiting, at_once = iter(self.cases.values()), min(MAX_RUNS_AT_ONCE, available_cpus())
        with ThreadPoolExecutor(at_once) as pool:
            running = deque(pool.submit(program.run, case) for case in islice(waiting, at_once))
            while running:
                outcome = running.popleft().result()
                if not _was_costly(outcome):  # or the user would wait for one more run that goes the same way
                    running.extend(pool.submit(program.run, case) for case in islice(waiting, 1))
                yield outcome

    def _run_cases(self, program: StudentProgram[Case]) -> ProgramResult:
        """Run a program on each case, judge its outputs, and diagnose it if any fails."""
        runs: list[JudgedRun[Case]] = []
        results: dict[Case, CaseResult] = {}
        seconds_left = countdown(TEST_SECONDS)
        with closing(self._outcomes(program)) as outcomes:
            for (name, case), outcome in zip(self.cases.items(), outcomes, strict=True):
                part = not runs and self.examiner.find_first_part(program, case, outcome, for_a_mark=self.for_a_mark)
                if part:
                    return self._test_first_part(program, part, outcome)
                runs.append(run := self._outputs.judge(name, case, outcome))
                self.examiner.refuse_if_unfair(run)
                results[case] = self._case_result(run)
                self.show_progress(results[case])
                if _was_costly(outcome) and not (self.for_a_mark and self._earns_points(list(results.values()))):
                    break
        status = _status_of_program(runs, list(results.values()))
        detail = self.examiner.advice_if_input_is_ignored if status == "ignores-config" else _describe_late_crash(runs)
        result = ProgramResult(
            status=status,
            detail=detail,
            cases=list(results.values()),
            has_extra_credit=self.examiner.earns_extra_credit(results),
            warnings=self._outputs.warnings(runs),
        )
        if status in ("pass", "ignores-config", MISSING_OUTPUT):
            return result
        return _with_doubts(self._add_diagnosis(result, program, runs, seconds_left))

    def _test_first_part(self, program: StudentProgram[Case], part: FirstPart[Case], outcome: Outcome) -> ProgramResult:
        """Judge what a program has printed as the answer to the assignment's first part."""
        outcome = outcome._replace(written=None)
        run = self._outputs.judge(part.case_name, part.case, outcome)
        self.show_progress(case_result := self._case_result(run))
        result = ProgramResult(status=case_result.status, detail=part.detail, cases=[case_result], only=part.name)
        return result if result.passes else self._add_diagnosis(result, program, [run])

    def _case_result(self, run: JudgedRun[Case]) -> CaseResult:
        """Combine the verdict on a run's output with how the run ended."""
        status, call = status_of_run(run.outcome, run.result), self._call_for(run.case)
        result = self.examiner.adjust_result(run, status)
        if status not in ("pass", "fail", UNCLEAR):
            message = status_messages(self.exercise)[status]
            result = add_how_it_ended(result, run.outcome, status, message, call.output_file)
        return self._outputs.with_other_outputs(run, CaseResult(config=call.input_text, status=status, result=result))

    def _add_diagnosis(
        self,
        result: ProgramResult,
        program: StudentProgram[Case],
        runs: list[JudgedRun[Case]],
        seconds_left: Callable[[], float] | None = None,
    ) -> ProgramResult:
        """Add the mistakes that fit all runs to a failing result, and one case as evidence.

        That case is shrunk only if `seconds_left` is given.
        """
        diagnosis = self.examiner.diagnose(program, runs)
        results = {run.case: self._case_result(diagnosis.explain(run) or run) for run in runs}
        summary = diagnosis.summarize(results)
        failed = {case: each for case, each in results.items() if each.status == result.status}
        case, smallest = self._choose_evidence(failed, summary)
        if seconds_left:
            seconds = max(MIN_SHRINKING_SECONDS, seconds_left())
            case, smallest = self._shrink(program, case, smallest, diagnosis, seconds)

        def reworded(each: CaseResult, meaning: str = "") -> CaseResult:
            return each.model_copy(update={"result": diagnosis.reword(each.result, summary), "meaning": meaning})

        return result.model_copy(
            update={
                "cases": [reworded(each) for each in results.values()],
                "smallest": reworded(smallest, self.exercise.describe(case)),
                "summary": diagnosis.reword(summary, summary),
            }
        )

    def _choose_evidence(self, failed: Mapping[Case, CaseResult], summary: ProgramSummary) -> tuple[Case, CaseResult]:
        """Choose the failing case to show: of those that show the most of the diagnosis, the smallest."""
        wanted = summary.explanations or _commonest_explanations(list(failed.values()))

        def count_mistakes_shown(case: Case) -> int:
            found = failed[case].result.explanations
            return max((len(codes) for codes in found if any(set(codes) <= set(each) for each in wanted)), default=0)

        case = min(failed, key=lambda case: (-count_mistakes_shown(case), self.exercise.size(case)))
        narrowed = _keep_explanations(failed[case], wanted)
        return case, narrowed if narrowed.result.explanations else failed[case]

    def _shrink(
        self,
        program: StudentProgram[Case],
        start: Case,
        failure: CaseResult,
        diagnosis: ProgramDiagnosis[Case],
        seconds: float,
    ) -> tuple[Case, CaseResult]:
        """Return the smallest case found that fails as `start` does, with its result. That may be `start` itself."""

        def try_case(case: Case) -> tuple[Case, CaseResult] | None:
            run = diagnosis.explain(self._outputs.judge("the smallest config", case, program.run(case)))
            if not run or (result := self._case_result(run)).status != failure.status:
                return None
            result = _keep_explanations(result, failure.result.explanations)
            return (case, result) if result.result.explanations or not failure.result.explanations else None

        self.show_progress("Looking for the smallest config that fails…")
        max_runs = MAX_SHRINKING_RUNS
        if self.for_a_mark:
            max_runs = MAX_SHRINKING_RUNS_FOR_A_MARK if failure.status in ("fail", "crash") else 0
        runs, seconds_left = iter(range(max_runs)), countdown(seconds)

        def may_go_on() -> bool:
            return next(runs, None) is not None and seconds_left() > 0

        return shrink(start, (start, failure), self.exercise.smaller, try_case, may_go_on)


def _was_costly(outcome: Outcome) -> bool:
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
