"""Build a student's program, run it on an exercise's cases, and find the smallest case that shows a failure."""

import hashlib
from collections import deque
from collections.abc import Callable, Generator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cache, lru_cache, partial
from itertools import islice
from typing import Generic

from webapp.checking.examiner import StudentProgram
from webapp.checking.exercise import RunnableExercise
from webapp.checking.fault_lines import LineSearch
from webapp.checking.runs import Case, CaseResult, Outcome
from webapp.checking.shrinking import shrink
from webapp.countdown import countdown
from webapp.formats import archives
from webapp.formats.archives import File
from webapp.formats.bad_input import refusing
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCE_ENDINGS
from webapp.formats.words import printable
from webapp.marking.intake.submissions import Submission
from webapp.marking.scoring.scheme import NEWEST_FORMULA
from webapp.marking.testing import contents, second_programs
from webapp.marking.testing.judging import ProgramJudge, earns_points, was_costly
from webapp.marking.testing.options import Options
from webapp.marking.testing.results import ProgramResult
from webapp.marking.testing.starters import TWO_PROGRAMS, has_two_programs, is_the_starter, without_unused_starter
from webapp.programs.finding import CannotRun
from webapp.programs.languages import language_of
from webapp.programs.program import BuiltProgram, build_program
from webapp.programs.running import CommandRunner, Limits
from webapp.resources import available_cpus

MAX_RUNS_AT_ONCE = 4
TEST_SECONDS = 8  # the budget for one program; shrinking runs for what is left of it
MIN_SHRINKING_SECONDS = 2
MAX_SHRINKING_RUNS, MAX_SHRINKING_RUNS_FOR_A_MARK = 1_000, 6

Progress = Callable[[str | CaseResult], None]
"""Shows the user a message, or the result of a case as soon as it is known."""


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
        self.seed = seed
        self.options, self.for_a_mark, self.examiner = options, for_a_mark, self.exercise.examiner(countdown)
        self._call_for = lru_cache(maxsize=40)(self.exercise.call)
        self.runner = self.builder = CommandRunner(None)
        self.show_progress: Progress = lambda _: None
        self.formula = NEWEST_FORMULA  # a folder with formula 1 is tested as its earlier work was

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
        renamed = self._with_first_names(submission)
        all_files = cache(renamed.files)  # so that its archives are opened once
        result = self._test_program(renamed.handed_in, all_files)
        given = submission.handed_in | renamed.handed_in
        return contents.with_warnings(result, given, all_files, self.exercise.name, self.options.required_files)

    def find_lines(self, submission: Submission, result: ProgramResult, show: Callable[[str], None]) -> LineSearch:
        """Search for the line at fault in a program that got this `result` from `test`."""
        from webapp.marking.lines.search import find_lines  # only a wrong program waits for this

        return find_lines(self, submission, result, show)

    def program_files(self, submission: Submission) -> Mapping[str, File]:
        """The files that `test` builds first. Archives are opened only if there is no source beside them."""
        submission = self._with_first_names(submission)
        given = submission.handed_in
        return self._without_unused_starter(given if _has_sources(given) else submission.files())

    def _with_first_names(self, submission: Submission) -> Submission:
        """Undo Canvas's numbering of files, as programs and `required_files` find a file by its name."""
        return submission.with_first_names(partial(language_of, languages=self.options.languages))

    def _without_unused_starter(self, files: Mapping[str, File]) -> Mapping[str, File]:
        """Leave out the starter of a language that wasn't used. The user's own commands may need every file."""
        if any(self.options.commands):
            return files
        return without_unused_starter(files, self.exercise.starters(), self.options.languages)

    def _test_program(self, given: Mapping[str, File], all_files: contents.GetFiles) -> ProgramResult:
        """Build and test the program in a student's work: the `given` files, or all with those in their archives.

        An archive beside source files may be an old copy or a library. It is opened only for a mark, and only if the
        source files earn nothing.
        """
        if not _has_sources(given):
            return self._build_and_test(all_files)
        result = self._build_and_test(lambda: given)
        has_archives = any(map(archives.has_archive_name, given))
        if self.for_a_mark and has_archives and not earns_points(self.exercise, result.cases):
            with_archives = self._build_and_test(all_files)
            return with_archives if earns_points(self.exercise, with_archives.cases) else result
        return result

    def _build_and_test(self, get_files: contents.GetFiles) -> ProgramResult:
        """Build a project's files and test the program. A project that can't be opened or built gets a result too."""
        warnings = []
        try:
            archives.refuse_if_too_many(list((files := get_files()).values()))
            files = self._without_unused_starter(files)
            warnings = self._about_other_programs(files)
            with build_program(
                files, self.options.commands, self.runner, self.builder, self.options.languages
            ) as built:
                command = printable(built.command_line(self._call_for(next(iter(self.cases.values())))))
                self.show_progress(f"Running: {command}")
                result = self._run_cases(built)
            result = self._unless_not_its_own_work(result, files)
            return result.model_copy(update={"command": command, "warnings": [*result.warnings, *warnings]})
        except CannotRun as failure:
            detail = "\n".join(map(printable, failure.message.split("\n")))
            return ProgramResult(status=failure.status, detail=detail, warnings=warnings)
        except Refusal as refusal:
            return ProgramResult(status="unreadable", detail=printable(str(refusal)))

    def _about_other_programs(self, files: Mapping[str, File]) -> list[str]:
        """Warn if the files hold a program that is not tested. With --run, the user has chosen the program."""
        if self.options.commands.run:
            return []
        if not self.options.commands.build and has_two_programs(files, self.options.languages):
            return [TWO_PROGRAMS]
        return second_programs.warnings_about(files, self.exercise.starters(), self.options.languages)

    def _unless_not_its_own_work(self, result: ProgramResult, files: Mapping[str, File]) -> ProgramResult:
        """Return the result, or one that says that the program is the starter or prints pasted output."""
        is_new_mark = self.for_a_mark and self.formula > 1
        if is_new_mark and (result.diagnosis == [self.examiner.starter_mistake] or self._is_the_starter(files)):
            return result.model_copy(update={"status": "starter", "detail": ""})
        is_pasted = self.examiner.prints_pasted_lines if self.formula > 1 else self.examiner.prints_pasted_output
        with suppress(CannotRun):
            has_one_case = len(result.cases) == 1 and not result.cases_not_run
            if has_one_case and (result.passes or is_new_mark) and is_pasted(files, self._build_and_run):
                return ProgramResult(status="pasted", only=result.only)
        return result

    def _is_the_starter(self, files: Mapping[str, File]) -> bool:
        """Whether the files hold only the starter. With --run, the program may be in a language that we don't know."""
        return not any(self.options.commands) and is_the_starter(
            files, self.exercise.starters(), self.options.languages
        )

    def times_out_again(self, submission: Submission, earlier: ProgramResult) -> bool:
        """Whether a program runs out of time again, on the first case on which it did so."""
        name = next(case.result.file for case in earlier.cases if case.status == "timeout")
        with suppress(CannotRun, Refusal, KeyError):  # then only a whole test can tell
            return self._build_and_run(self.program_files(submission), self.cases[name]).limit_exceeded == "timeout"
        return False

    def _build_and_run(self, files: Mapping[str, File], case: Case) -> Outcome:
        """Build a project's files, and run the program on one case. Raises CannotRun if the build fails."""
        with build_program(files, self.options.commands, self.runner, self.builder, self.options.languages) as built:
            return self.run(built, case)

    def run(self, built: BuiltProgram, case: Case) -> Outcome:
        """Run a built program on one case, within the limits."""
        call, limits = self._call_for(case), Limits(self.options.seconds)
        return built.run(call, limits._replace(output=max(limits.output, 4 * call.right_output_size)))

    def _outcomes(self, run: Callable[[Case], Outcome]) -> Generator[Outcome, None, None]:
        """Run a program on the cases, and yield the outcomes in their order. Close this to skip the remaining cases.

        Several run at once, except for a mark, where the CPUs are shared between students.
        """
        if self.for_a_mark:
            yield from map(run, self.cases.values())
            return
        waiting, at_once = iter(self.cases.values()), min(MAX_RUNS_AT_ONCE, available_cpus())
        with ThreadPoolExecutor(at_once) as pool:
            running = deque(pool.submit(run, case) for case in islice(waiting, at_once))
            while running:
                outcome = running.popleft().result()
                if not was_costly(outcome):  # or the user would wait for one more run that goes the same way
                    running.extend(pool.submit(run, case) for case in islice(waiting, 1))
                yield outcome

    def _run_cases(self, built: BuiltProgram) -> ProgramResult:
        """Run a built program on each case, and judge it."""
        program = StudentProgram(run := partial(self.run, built), built.source_matches)
        judge = ProgramJudge(self.exercise, self.examiner, program, self.options.required_outputs, self._call_for)
        shrinker = partial(self._shrink, run, countdown(TEST_SECONDS))
        with closing(self._outcomes(run)) as outcomes:
            runs = zip(self.cases.items(), outcomes, strict=True)
            is_patient = self.for_a_mark and self.formula > 1
            result = judge.judge_runs(
                runs, self.show_progress, shrinker, for_a_mark=self.for_a_mark, is_patient=is_patient
            )
        not_run = 0 if result.only else len(set(self.cases.values())) - len(result.cases)
        return result.model_copy(update={"cases_not_run": not_run})

    def _shrink(
        self,
        run: Callable[[Case], Outcome],
        budget_left: Callable[[], float],
        start: Case,
        failure: CaseResult,
        fails_alike: Callable[[Case, Outcome], CaseResult | None],
    ) -> tuple[Case, CaseResult]:
        """Return the smallest case found that fails as `start` does, with its result. That may be `start` itself."""

        def try_case(case: Case) -> tuple[Case, CaseResult] | None:
            return (case, result) if (result := fails_alike(case, run(case))) else None

        self.show_progress("Looking for the smallest config that fails…")
        max_runs = MAX_SHRINKING_RUNS
        if self.for_a_mark:
            max_runs = MAX_SHRINKING_RUNS_FOR_A_MARK if failure.status in ("fail", "crash") else 0
        runs, seconds_left = iter(range(max_runs)), countdown(max(MIN_SHRINKING_SECONDS, budget_left()))

        def may_go_on() -> bool:
            return next(runs, None) is not None and seconds_left() > 0

        return shrink(start, (start, failure), self.exercise.smaller, try_case, may_go_on)


def _has_sources(files: Mapping[str, File]) -> bool:
    """Whether there is a source among these files, outside any archive."""
    return any(path.endswith(SOURCE_ENDINGS) for path in files)
