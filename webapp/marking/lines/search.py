"""Search a failing program for the line at fault: try edits on a bench, and prove the best ones by an ordinary test."""

from collections.abc import Callable, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from functools import cached_property, partial
from math import inf
from operator import attrgetter
from threading import Lock
from typing import TYPE_CHECKING, Generic

from webapp.checking.examiner import StudentProgram
from webapp.checking.fault_lines import LineSearch
from webapp.checking.runs import Case
from webapp.countdown import countdown
from webapp.formats.archives import File
from webapp.formats.problems import Refusal
from webapp.formats.words import printable
from webapp.marking.intake.submissions import Submission
from webapp.marking.lines.checks import Checks
from webapp.marking.lines.hints import may_have_a_slip
from webapp.marking.lines.waiting import begin, in_time
from webapp.marking.testing.judging import ProgramJudge
from webapp.marking.testing.results import UNCLEAR, ProgramResult
from webapp.programs.finding import CannotRun, is_runner
from webapp.programs.machine import MachineFault
from webapp.programs.program import build_program
from webapp.programs.running import OutOfTime
from webapp.repair.bench import Bench, NoBench, Trial
from webapp.repair.benches import open_bench
from webapp.repair.edit import ECHO, Edit
from webapp.repair.edits import can_be_edited, edits_of, spelling_edits, syntax_edits, text_edits
from webapp.repair.lines import fault_lines
from webapp.repair.ranking import Clues, ranked
from webapp.repair.search import PASSES, Check, Clock, Sweep, passing, run_unedited
from webapp.resources import available_cpus

if TYPE_CHECKING:
    from webapp.marking.testing.one_program import ProgramTester

PYTHON_SECONDS, JAVA_SECONDS = 9.5, 29.0  # ending the bench takes a moment more
MAX_LINES = 3
_MAX_CPUS = 4
_SECONDS_BETWEEN_MESSAGES = 3
# Shares of the time: what is left when the first sweep ends, when the search for a second edit ends, and for the proof.
_AFTER_FIRST_SWEEP, _AFTER_PAIRS, _FOR_PROOF = 0.5, 0.27, 0.13
_LOOKING_ON = 0.15  # the share of the time for which the search may go on after its first mend is proven
_COSTLIEST_RIVAL = 2.5  # times the cost of the likeliest mend
_ONE_AT_A_TIME = Lock()  # so that no search gets less done because of another

Mend = tuple[Edit, ...]
"""Edits that make a program pass, if they are made one after the other."""


def find_lines(
    tester: "ProgramTester[Case]", submission: Submission, result: ProgramResult, show: Callable[[str], None]
) -> LineSearch:
    """Search the program that got this result from the tester."""
    if not may_have_a_slip(result) or result.status == UNCLEAR or result.only:
        return LineSearch(outcome="skipped")
    options = tester.options
    try:
        files = tester.program_files(submission)
        has_java = any(path.endswith(".java") and not is_runner(path) for path in files)
        seconds = JAVA_SECONDS if has_java and not result.command.startswith("py") else PYTHON_SECONDS
        with _ONE_AT_A_TIME:
            runner = tester.runner.until(seconds_left := countdown(seconds))
            with closing(open_bench(files, runner, _cpus(), options.commands, options.languages)) as bench:
                if not can_be_edited(bench.sources):
                    show("The program is too large for the search for the line at fault.")
                    return LineSearch(outcome="skipped")
                show("Looking for the line at fault…")
                return _Search(tester, files, result, bench, show, seconds, seconds_left).run()
    except OutOfTime:
        return LineSearch(outcome="timeout", seconds=seconds)
    except MachineFault:
        raise
    except (NoBench, CannotRun, Refusal):
        pass
    except Exception as error:  # a fault of ours must not cost the student the diagnosis
        show(f"The search for the line at fault failed: {printable(repr(error))}")
    return LineSearch(outcome="skipped")


def _cpus() -> int:
    """How many programs a search runs at once."""
    return min(_MAX_CPUS, available_cpus())


class _Search(Generic[Case]):
    """The search of one program. At the deadline, whatever is under way raises OutOfTime, and what is proven stays."""

    def __init__(
        self,
        tester: "ProgramTester[Case]",
        files: Mapping[str, File],
        result: ProgramResult,
        bench: Bench,
        show: Callable[[str], None],
        seconds: float,
        seconds_left: Clock,
    ) -> None:
        self._tester, self._files, self._result, self._bench, self._show = tester, files, result, bench, show
        self._exercise, self._sources = tester.exercise, bench.sources
        self._seconds, self._seconds_left = seconds, seconds_left
        self._runner, self._builder = tester.runner.until(seconds_left), tester.builder.until(seconds_left)
        self._next_message = countdown(_SECONDS_BETWEEN_MESSAGES)
        self._checks = Checks(self._exercise, tester.options.required_outputs, seconds_left)
        self._edits_tried, self._was_cut_short = 0, False
        self._proven: list[Mend] = []  # single edits at different lines, the likeliest first, or one longer mend
        self._looking_on: Clock = lambda: inf  # the time for more lines, once one is proven

    def run(self) -> LineSearch:
        """Search until a mend is proven, the edits run out, or the time does."""
        with suppress(OutOfTime):
            self._search(())
        place = attrgetter("file", "line")
        is_late = self._was_cut_short or self._seconds_left() <= 0
        return LineSearch(
            outcome="found" if self._proven else "timeout" if is_late else "none",
            lines=[line for mend in self._proven for line in sorted(fault_lines(self._sources, mend), key=place)],
            needs_all=any(len(mend) > 1 for mend in self._proven),
            edits_tried=self._edits_tried,
            seconds=round(self._seconds - self._seconds_left(), 1),
        )

    def _search(self, steps: Mend) -> None:
        """Search for mends that begin with `steps`. The bench has those steps made."""
        bench, sources, for_pairs = self._bench, self._bench.sources, self._until(_AFTER_PAIRS)
        passed, failed = self._whole_trials(is_unedited=not steps)
        if not failed or (steps and for_pairs() <= 0):
            return
        ways = self._checks.ways(passed, failed)
        edits = self._ranked_edits(passed, failed)
        if steps or self._tester.for_a_mark:  # an echo would be too many lines, or hide an edit that earns credit
            edits = [edit for edit in edits if edit.kind != ECHO]
        quick, *others = (Sweep(bench, [way(it) for it in (*failed, *passed)], self._count_trial) for way in ways)
        self._sweep(steps, quick, edits, _AFTER_PAIRS if steps else _AFTER_FIRST_SWEEP)
        if steps:
            return

        def try_the_other_singles() -> None:
            for sweep in quick, *others:
                if sweep is quick or not self._proven:
                    self._sweep((), sweep, sweep.untried(edits), _FOR_PROOF)

        if self._tester.for_a_mark:  # only a single edit earns credit, so no pair may be found in its place
            try_the_other_singles()
        if not self._proven and for_pairs() > 0 and (step := quick.best_step(for_pairs)):
            bench.use(step.applied_to(sources))
            self._search((step,))
            bench.use(sources)
        try_the_other_singles()

    def _whole_trials(self, *, is_unedited: bool) -> tuple[dict[Case, Trial], dict[Case, Trial]]:
        """Run the bench's program on each case. Return the trials that pass, and those that fail."""
        checks = {case: self._checks.by_judge(case) for case in self._cases}
        trials = {case: run_unedited(self._bench, check.probe, self._seconds_left) for case, check in checks.items()}
        self._checks.writes_file |= any(trial.written is not None for trial in trials.values())

        def passes(case: Case) -> bool:
            has_time = is_unedited or self._until(_AFTER_PAIRS)() > 0
            return has_time and checks[case].progress(trials[case]) == PASSES

        if all(map(passes, trials)):
            return trials, {}  # if it failed the test, that may be by chance, and any edit would seem to mend it
        known = {each.config for each in (*self._result.cases, self._result.smallest) if each and not each.passes}
        failed = {
            case: trial
            for case, trial in trials.items()
            if (is_unedited and checks[case].probe.call.input_text in known) or not passes(case)
        }
        return {case: trial for case, trial in trials.items() if case not in failed}, failed

    def _ranked_edits(self, passed: Mapping[Case, Trial], failed: Mapping[Case, Trial]) -> list[Edit]:
        """The edits of the bench's program, in the order that suits its first failure."""
        bench, checks, sources = self._bench, self._checks, self._bench.sources
        case, trial = next(iter(failed.items()))
        if trial.ending == "no-compile":
            return syntax_edits(sources, self._result.detail)
        edits = edits_of(sources, self._exercise.starters(), lambda: self._until(_AFTER_PAIRS)() > 0)
        edits += spelling_edits(sources, "\n".join(right.text for right in self._exercise.right_outputs(case)))
        edits += [edit for lines in checks.wrong_lines(case, trial) for edit in text_edits(sources, *lines)]
        clues = self._clues._replace(
            ran=bench.trace(checks.ways(passed, failed)[0](case).probe, self._seconds_left),
            ran_in_a_pass={
                line
                for each in list(passed)[-1:]
                for line in bench.trace(checks.by_judge(each).probe, self._seconds_left)
            },
            has_crashed=trial.ending == "crash",
        )
        return ranked(edits, sources, clues)

    def _sweep(self, steps: Mend, sweep: Sweep, edits: Sequence[Edit], share_to_leave: float) -> None:
        """Try edits, and prove each mend as soon as it is found. So only spare time goes into its rivals."""
        own_time, last_checks, sources = self._until(share_to_leave), self._last_checks, self._bench.sources

        def may_try() -> float:
            return min(own_time(), self._looking_on())

        for found in sweep.mends(list(filter(self._is_wanted, edits)), may_try, self._seconds_left, self._highest_cost):
            parts = [part for edit in found for part in edit.parts(sources)]  # one line of an echo may be enough
            if hopeful := list(filter(self._is_wanted, parts + found)):
                for edit in passing(self._bench, hopeful, last_checks(), self._seconds_left):
                    self._prove(edit, (*steps, *(edit.parts(sources) or [edit])))
        self._was_cut_short |= own_time() <= 0

    def _prove(self, edit: Edit, mend: Mend) -> None:
        """Keep the mend that this edit completes, if it is still wanted and passes the ordinary test."""
        if self._is_wanted(edit) and self._passes_the_test(mend):
            self._proven.append(mend)
            if len(self._proven) == 1:
                self._looking_on = countdown(_LOOKING_ON * self._seconds)

    def _highest_cost(self) -> float:
        """The most that an edit may cost, to be given beside those that are proven."""
        if not self._proven:
            return inf
        best = self._proven[0]
        return -inf if len(best) > 1 or len(self._proven) == MAX_LINES else _COSTLIEST_RIVAL * best[0].cost

    def _is_wanted(self, edit: Edit) -> bool:
        """Whether this edit would give the student another line, if it is proven."""
        given = {(mend[0].path, mend[0].line) for mend in self._proven}
        may_join = edit.kind != ECHO or not given
        return may_join and edit.cost <= self._highest_cost() and (edit.path, edit.line) not in given

    def _passes_the_test(self, mend: Mend) -> bool:
        """Whether the mended program passes each of the test's cases, when it is built and run as any other."""
        tester, options = self._tester, self._tester.options
        judge = ProgramJudge(self._exercise, tester.examiner, StudentProgram(), options.required_outputs)
        files = self._files_with(mend)
        with (
            suppress(CannotRun),
            build_program(files, options.commands, self._runner, self._builder, options.languages) as built,
        ):

            def passes(case: Case) -> bool:
                return in_time(partial(judge.judge_case, case, tester.run(built, case)), self._seconds_left).passes

            with ThreadPoolExecutor(_cpus()) as pool:
                return all(pool.map(passes, tester.cases.values()))
        return False

    def _files_with(self, mend: Mend) -> dict[str, File]:
        """A copy of the student's files, with these edits made."""
        sources, files = self._sources, dict(self._files)
        for edit in mend:
            sources = edit.applied_to(sources)
            path = min((path for path in files if f"/{path}".endswith(f"/{edit.path}")), key=len)
            data = sources[edit.path].encode()
            files[path] = File(files[path].name, len(data), data.__bytes__)
        return files

    @cached_property
    def _cases(self) -> list[Case]:
        """The test's cases and the smallest failing one, the smallest first."""
        cases = list(self._tester.cases.values())
        if smallest := self._result.smallest:
            with suppress(Refusal):
                case = self._exercise.read_case(smallest.config, lambda _: None)
                cases += [case] if self._exercise.call(case).input_text == smallest.config else []
        return sorted(dict.fromkeys(cases), key=self._exercise.size)

    @cached_property
    def _last_checks(self) -> Callable[[], list[Check]]:
        """Waits for the judge's checks on the test's cases and on fresh ones, which catch an edit that fits by chance.

        Making the cases can take a second, which a late mend doesn't have. So it goes on during the first sweep.
        """

        def make() -> list[Check]:
            cases = (case for step in (1, 2) for case in self._exercise.cases(self._tester.seed + step).values())
            return [self._checks.by_judge(case) for case in dict.fromkeys([*self._cases, *cases])]

        return begin(make, self._seconds_left)

    @cached_property
    def _clues(self) -> Clues:
        """What the diagnosis and the starter say about where the fault is."""
        result, mistakes = self._result, self._exercise.mistakes
        families = [mistakes[code].family for code in result.diagnosis if code in mistakes]
        aspects = [name for name in self._exercise.aspects if not result.is_right_in(name)]
        starter = {line.strip() for text in self._exercise.starters().values() for line in text.split("\n")}
        return Clues(" ".join([*result.diagnosis, *(families or aspects)]), {it for it in starter if len(it) > 12})

    def _until(self, share_left: float) -> Clock:
        """A clock that runs out when this share of the search's time is left."""
        return lambda: self._seconds_left() - share_left * self._seconds

    def _count_trial(self) -> None:
        """Count an edit that was tried, and show the count now and then."""
        self._edits_tried += 1
        if self._next_message() <= 0:
            self._show(f"Tried {self._edits_tried:,} small changes…")
            self._next_message = countdown(_SECONDS_BETWEEN_MESSAGES)
