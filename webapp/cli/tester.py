"""Runs a Gold Fetchers program on configs, judges what it writes, and shrinks a failure."""

import gc
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from contextlib import suppress
from dataclasses import dataclass, field
from functools import lru_cache, partial
from threading import Lock
from typing import NamedTuple

from webapp.checking.crashes import Crash, without_trace
from webapp.checking.shrinking import shrunk
from webapp.checking.verdicts import Result, check
from webapp.cli import first_part, unsaid_rules
from webapp.countdown import countdown
from webapp.exercises.gold import suite
from webapp.exercises.gold.auditing.audit import ASPECTS
from webapp.exercises.gold.explaining.across_configs import JointDiagnosis, JudgedOutput, diagnose_jointly
from webapp.exercises.gold.explaining.hints import add_names_to_hint
from webapp.exercises.gold.explaining.summary import summarize
from webapp.exercises.gold.judge import GoldJudge
from webapp.exercises.gold.judging import ONLY_THE_PRINTING
from webapp.exercises.gold.mistakes import MISTAKES
from webapp.formats import archives
from webapp.formats.archives import File
from webapp.formats.decoding import Empty
from webapp.formats.problems import Refusal
from webapp.formats.source_files import SOURCES
from webapp.formats.words import listing, printable, shorten
from webapp.marking.marks import STATUSES, Case, Summary, Tested, likeliest_explanations
from webapp.marking.submissions import Submission
from webapp.programs.finding import CannotRun
from webapp.programs.program import OUTPUT, BuiltProgram, Commands, ProgramResult, build_program
from webapp.programs.running import CommandRunner, Limits
from webapp.simulations.gold.config import Config, with_rules
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.reports import transcript
from webapp.simulations.gold.shortcut import simulate
from webapp.simulations.time_limit import SecondsLeft

TEST_SECONDS, LEAST_SHRINKING_SECONDS = 8, 2  # shrinking gets what the configs leave
SHRINKING_RUNS_FOR_A_MARK = 6

_JUDGED_OF_AN_ENDLESS_RUN = 200_000  # bytes


class _Run(NamedTuple):
    """A run on one config. Its `result` is that of the output alone, whatever else befell the run."""

    config: Config
    attempt: ProgramResult
    result: Result


@dataclass
class Tester:
    """A student's own test stops at a time-out and shrinks for longer. One `for_a_mark` sees what else holds."""

    drawing: Future[dict[str, Config]]  # a second's work, which goes on during the build
    commands: Commands
    seconds: float
    rules: Mapping[str, str]
    any_order: bool
    for_a_mark: bool
    stage: str | None = None  # None leaves it to the program, unless it is for a mark
    runner: CommandRunner = field(default_factory=partial(CommandRunner, None))
    builder: CommandRunner = field(default_factory=partial(CommandRunner, None))
    say: Callable[[str | Case], None] = lambda news: None

    def __post_init__(self) -> None:
        self._judging = Lock()  # an exercise shares its search between outputs, and so between threads
        self._prepared = lru_cache(maxsize=40)(self._prepare)

    @property
    def configs(self) -> dict[str, Config]:
        return self.drawing.result()

    def forget(self) -> None:
        """What the search has kept of earlier programs. No result depends on it."""
        self._prepared.cache_clear()
        gc.collect()  # it is full of cycles

    def test(self, submission: Submission) -> Tested:
        """A ZIP beside sources may be an old copy or a library. For a mark it may also be the program."""
        if not any(path.endswith(SOURCES) for path in submission.handed_in):
            return self._build_and_test(submission.files)
        tested = self._build_and_test(lambda: submission.handed_in)
        has_zips = any(path.lower().endswith(".zip") for path in submission.handed_in)
        if self.for_a_mark and has_zips and not any(map(tested.holds, ASPECTS)):
            opened = self._build_and_test(submission.files)
            return opened if any(map(opened.holds, ASPECTS)) else tested
        return tested

    def _build_and_test(self, its_files: Callable[[], Mapping[str, File]]) -> Tested:
        try:
            archives.refuse_if_too_many(list((files := its_files()).values()))
            with build_program(files, self.commands, self.runner, self.builder) as program:
                self.say(f"Running: {printable(program.display_command)}")
                tested = self._test(program).model_copy(update={"command": printable(program.display_command)})
            if tested.passes and len(tested.cases) == 1 and self._prints_pasted_days(files):
                return Tested(status="pasted", command=tested.command, only=tested.only)
            return tested
        except CannotRun as failure:
            return Tested(status=failure.status, detail="\n".join(map(printable, failure.message.split("\n"))))
        except Refusal as refusal:
            return Tested(status="unreadable", detail=printable(str(refusal)))

    def _prints_pasted_days(self, files: Mapping[str, File]) -> bool:
        if not (marked := first_part.with_pasted_days_marked(files)):
            return False
        with suppress(CannotRun), build_program(marked, self.commands, self.runner, self.builder) as program:
            return first_part.MARKED_LINE in self._attempt(program, suite.example()).printed
        return False

    def _test(self, program: BuiltProgram) -> Tested:
        runs: list[_Run] = []
        cases: dict[Config, Case] = {}
        late_crash, seconds_left = "", countdown(TEST_SECONDS)
        for name, config in self.configs.items():
            attempt = self._attempt(program, config)
            if not cases and self._takes_no_config(program, attempt):
                return self._without_a_config(program, attempt)
            runs.append(run := self._judged(name, config, attempt))
            judge = partial(self._checked, name, data=_to_judge(attempt))
            unsaid_rules.refuse_to_blame(run.result, config, self.rules, judge)
            cases[config] = case = self._case(run)
            self.say(case)
            if case.passes and attempt.error_kind and not late_crash and (crash := _errors_of(attempt)[1]):
                late_crash = printable(f"Its output is complete, so this costs nothing. {crash.sentence}")
            has_lost_all = not any(all(each.holds(aspect) for each in cases.values()) for aspect in ASPECTS)
            if attempt.limit_exceeded not in ("", "left-processes", "too-much-output") and (
                has_lost_all or not self.for_a_mark
            ):
                break
        tested = Tested(
            status="pass", detail=late_crash, cases=list(cases.values()), has_extra_credit=_has_extra_credit(cases)
        )
        if not (statuses := [case.status for case in cases.values() if not case.passes]):
            return tested
        if (
            len({(run.attempt.output, run.attempt.printed) for run in runs}) == 1 < len(cases)
            and set(statuses) == {"fail"}
            and any(case.result.own_run or case.passes for case in cases.values())
        ):
            detail = first_part.IF_IT_IS_LAB_8 if self.stage is None else ""
            return tested.model_copy(update={"status": "ignores-config", "detail": detail})
        status = next((status for status in statuses if status != "fail"), "fail")
        return self._diagnosed(tested.model_copy(update={"status": status}), program, runs, seconds_left)

    def _takes_no_config(self, program: BuiltProgram, attempt: ProgramResult) -> bool:
        """Whether to check only what it prints for the example. For a mark, that must be what was set."""
        if self.stage:
            return self.stage == "teams"
        if self.for_a_mark and self.rules != suite.SINGLE_DWARVES:
            return False
        if attempt.output is not None or attempt.limit_exceeded or not attempt.printed:
            return False
        if program.source_matches(first_part.READS_A_FILE):
            return False
        other = with_rules(suite.example(), pots=[{"coins": 1, "days": 1}])
        return other not in self.configs.values() and self._attempt(program, other).printed == attempt.printed

    def _without_a_config(self, program: BuiltProgram, attempt: ProgramResult) -> Tested:
        config = with_rules(suite.example(), **self.rules)
        run = self._judged(suite.EXAMPLE, config, attempt._replace(output=None))
        self.say(case := self._case(run))
        only, detail = first_part.what_was_checked(self.rules)
        tested = Tested(status=case.status, detail=detail, cases=[case], only=only)
        return tested if case.passes else self._diagnosed(tested, program, [run])

    def _diagnosed(
        self, tested: Tested, program: BuiltProgram, runs: list[_Run], seconds_left: SecondsLeft | None = None
    ) -> Tested:
        """Add what fits all the runs, and one config as evidence. That is shrunk if there are `seconds_left`."""
        joint = self._joint(runs)
        cases = {run.config: self._case(self._explained(run, joint) or run) for run in runs}
        summary = summarize(cases, joint)
        failed = {config: case for config, case in cases.items() if case.status == tested.status}
        config, case = _best_evidence(failed, summary)
        if seconds_left:
            config, case = self._shrunk(program, config, case, joint, max(LEAST_SHRINKING_SECONDS, seconds_left()))
        smallest = case.model_copy(update={"meaning": suite.in_words(config)})
        worded = partial(_worded_for, program=program, summary=summary)
        return tested.model_copy(
            update={
                "cases": [case.model_copy(update={"result": worded(case.result)}) for case in cases.values()],
                "smallest": smallest.model_copy(update={"result": worded(smallest.result)}),
                "summary": worded(summary),
            }
        )

    def _joint(self, runs: list[_Run]) -> JointDiagnosis | None:
        """An empty output says nothing for or against a mistake. No mistake gives one that can't be read at all."""
        outputs = []
        with self._judging:
            try:
                for run in runs:
                    with suppress(Empty):
                        outputs.append(self._output_of(run))
            except Refusal:
                return None
            return diagnose_jointly(outputs)

    def _explained(self, run: _Run, joint: JointDiagnosis | None) -> _Run | None:
        """The run with the mistakes that fit all. None if those don't give its output."""
        if not joint or run.result.verdict != "mismatch":
            return run
        with self._judging:
            result = joint.explain(self._output_of(run))
        return run._replace(result=result) if result else None

    def _output_of(self, run: _Run) -> JudgedOutput:
        return JudgedOutput(self._prepared(run.config)[0].judging(_to_judge(run.attempt)), run.result)

    def _shrunk(
        self, program: BuiltProgram, start: Config, first: Case, joint: JointDiagnosis | None, seconds: float
    ) -> tuple[Config, Case]:
        """A smaller config counts only if it fails for the same reason."""

        def attempt(config: Config) -> tuple[Config, Case] | None:
            run = self._explained(self._judged("the smallest config", config, self._attempt(program, config)), joint)
            if not run or (case := self._case(run)).status != first.status:
                return None
            case = _narrowed(case, first.result.explanations)
            return (config, case) if case.result.explanations or not first.result.explanations else None

        self.say("Looking for the smallest config that fails…")
        seconds_left, can_shrink = countdown(seconds), first.status in ("fail", "crash")
        runs = iter(range((SHRINKING_RUNS_FOR_A_MARK if can_shrink else 0) if self.for_a_mark else 1_000))
        smaller = partial(suite.smaller, keeps_team_size="team_size" in self.rules)
        return shrunk(
            start, (start, first), smaller, attempt, lambda: next(runs, None) is not None and seconds_left() > 0
        )

    def _prepare(self, config: Config) -> tuple[GoldJudge, Limits]:
        limits, right_size = Limits(self.seconds), sum(map(len, transcript.lines(simulate(config))))
        exercise = GoldJudge(config, any_order=(lambda _: countdown(0.1)) if self.any_order else None)
        return exercise, limits._replace(output=max(limits.output, 4 * right_size))

    def _attempt(self, program: BuiltProgram, config: Config) -> ProgramResult:
        return program.run(write_course_format(config), self._prepared(config)[1])

    def _judged(self, name: str, config: Config, attempt: ProgramResult) -> _Run:
        return _Run(config, attempt, self._checked(name, config, _to_judge(attempt)))

    def _checked(self, name: str, config: Config, data: bytes) -> Result:
        with self._judging:
            return check(self._prepared(config)[0], File(name, len(data), lambda: data))

    def _case(self, run: _Run) -> Case:
        config, attempt, result = run
        if attempt.printed and any(MISTAKES[code].family == "files" for code in result.diagnosis):
            # The file is spoilt, but what was printed still shows the run.
            printed = self._checked(result.file, config, attempt.printed)
            shown = {aspect: holds for aspect, holds in printed.aspects.items() if holds is not None}
            result = result.model_copy(update={"aspects": result.aspects | shown | {"format": False}})
        status = _status(attempt, result)
        if status not in ("pass", "fail"):
            result = _with_trouble(result, status, attempt)
        return Case(config=write_course_format(config), status=status, result=result)


def _best_evidence(failed: Mapping[Config, Case], summary: Summary) -> tuple[Config, Case]:
    """The smallest of the configs that show the most of the diagnosis, or else of what fits the most configs."""
    wanted = summary.explanations or likeliest_explanations(list(failed.values()))

    def shown(config: Config) -> int:
        its = failed[config].result.explanations
        return max((len(codes) for codes in its if any(set(codes) <= set(each) for each in wanted)), default=0)

    config = min(failed, key=lambda config: (-shown(config), suite.bulk(config)))
    narrowed = _narrowed(failed[config], wanted)
    return config, narrowed if narrowed.result.explanations else failed[config]


def _narrowed(case: Case, explanations: list[tuple[str, ...]]) -> Case:
    shared = [codes for codes in case.result.explanations if codes in explanations]
    return case.model_copy(update={"result": case.result.model_copy(update={"explanations": shared})})


def _worded_for(result: Result, program: BuiltProgram, summary: Summary) -> Result:
    """Add the program's own names to the hints. Call the schedule right only if it is so for every config."""
    hints = {
        code: add_names_to_hint(hint, lambda name: program.source_matches(rf"\b{name}\b"))
        for code, hint in result.hints.items()
    }
    is_too_kind = result.headline == ONLY_THE_PRINTING != summary.headline
    return result.model_copy(update={"hints": hints, "headline": "" if is_too_kind else result.headline})


def _has_extra_credit(cases: Mapping[Config, Case]) -> bool:
    return any(
        case.passes and case.result.never_worked == [] and suite.leaves_one_idle(config)
        for config, case in cases.items()
    )


def _errors_of(attempt: ProgramResult) -> tuple[str, Crash | None]:
    errors = attempt.errors[:20_000].decode(errors="replace")
    return errors, without_trace(errors, errors.split("\n"))[0]


def _to_judge(attempt: ProgramResult) -> bytes:
    """The file, or else what was printed. A file is also empty when the program never got to close it."""
    has_stopped_short = attempt.limit_exceeded or attempt.error_kind
    data = attempt.printed if attempt.output is None or (has_stopped_short and not attempt.output) else attempt.output
    if attempt.limit_exceeded:
        return data[:_JUDGED_OF_AN_ENDLESS_RUN] if attempt.limit_exceeded == "too-much-output" else data
    errors, crash = _errors_of(attempt)
    has_crashed = crash and (attempt.error_kind or not data.strip())
    return data + errors.encode() if has_crashed else data


def _status(attempt: ProgramResult, result: Result) -> str:
    if attempt.limit_exceeded or result.passes:
        return attempt.limit_exceeded or "pass"
    if attempt.error_kind not in ("", "crash") or "crashed" in result.headline:
        return attempt.error_kind or "crash"
    if result.verdict == "unreadable":
        return attempt.error_kind or ("no-output" if attempt.output is None else "fail")
    return "fail"


def _with_trouble(result: Result, status: str, attempt: ProgramResult) -> Result:
    """Being stopped is not a mistake in the loop of days, and no run that was stopped has ended rightly."""
    changes: dict[str, object] = {}
    if attempt.limit_exceeded or result.verdict == "unreadable":
        changes["explanations"] = [
            codes for codes in result.explanations if not {"stops-early", "file-empty"} & {*codes}
        ]
    if attempt.limit_exceeded and status != "left-processes":
        changes["aspects"] = result.aspects | {"ending": False}
    if result.verdict == "unreadable":
        said = shorten(" ".join(attempt.errors[:1_000].decode(errors="replace").split()), 300)
        made = f" It made {listing(attempt.other_files)}, but was asked for {OUTPUT}." * bool(attempt.other_files)
        found = result.message if (attempt.output or attempt.printed).strip() else "It wrote nothing."
        changes["message"] = printable(found + made * (status == "no-output") + f" It said: {said}" * bool(said))
    elif result.passes:
        changes |= {"verdict": "mismatch", "message": "Its output was right by then."}
    if status != "crash" or not result.headline:
        changes["headline"] = f"{STATUSES[status]} {result.headline * ('crashed' in result.headline)}".strip()
    return result.model_copy(update=changes)
