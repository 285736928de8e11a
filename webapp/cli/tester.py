"""Runs a Gold Fetchers program on configs, judges what it writes, and shrinks a failure."""

import gc
import re
from collections.abc import Callable, Mapping
from concurrent.futures import Future
from dataclasses import dataclass, field
from functools import lru_cache, partial
from threading import Lock

from webapp.checking.crashes import Crash, without_trace
from webapp.checking.marks import STATUSES, Case, Tested, likeliest_explanations
from webapp.checking.shrinking import shrunk
from webapp.checking.submissions import SOURCES, Submission
from webapp.checking.verdicts import Result, check
from webapp.countdown import countdown
from webapp.formats import archives
from webapp.formats.archives import File
from webapp.formats.problems import Refusal
from webapp.formats.words import listing, printable, shorten
from webapp.programs.finding import CannotRun
from webapp.programs.program import OUTPUT, Attempt, Commands, Program, built
from webapp.programs.running import Limits, Runner
from webapp.simulations.gold.checking import suite
from webapp.simulations.gold.checking.audit import ASPECTS
from webapp.simulations.gold.checking.exercise import GoldExercise
from webapp.simulations.gold.checking.mistakes import MISTAKES
from webapp.simulations.gold.config import Config, with_rules
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.quick import simulate
from webapp.simulations.gold.reports import transcript

TEST_SECONDS, LEAST_SHRINKING_SECONDS = 8, 2  # shrinking gets what the configs leave
SHRINKING_RUNS_FOR_A_MARK = 6
TAKES_NO_CONFIG = "It takes no config, as in the course’s first part, so it is checked against the course’s example."

_JUDGED_OF_AN_ENDLESS_RUN = 200_000  # bytes
_READS_A_FILE = r"\bargs\s*\[\s*\w|\bargv\b|\bargparse\b|\bFile(?:Reader|InputStream|s\.)|\bnew\s+File\b|\bopen\("


@dataclass
class Tester:
    """A student's own test stops at a time-out and shrinks for longer. One `for_a_mark` sees what else holds."""

    drawing: Future[dict[str, Config]]  # a second's work, which goes on during the build
    commands: Commands
    seconds: float
    rules: Mapping[str, str]
    any_order: bool
    for_a_mark: bool
    runner: Runner = field(default_factory=partial(Runner, None))
    builder: Runner = field(default_factory=partial(Runner, None))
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
            with built(files, self.commands, self.runner, self.builder) as program:
                self.say(f"Running: {printable(program.shown)}")
                return self._test(program).model_copy(update={"command": printable(program.shown)})
        except CannotRun as failure:
            return Tested(status=failure.status, detail="\n".join(map(printable, failure.message.split("\n"))))
        except Refusal as refusal:
            return Tested(status="unreadable", detail=printable(str(refusal)))

    def _test(self, program: Program) -> Tested:
        cases: dict[Config, Case] = {}
        written, late_crash, seconds_left = set(), "", countdown(TEST_SECONDS)
        for name, config in self.configs.items():
            attempt = self._run(program, config)
            if not cases and self._takes_no_config(program, attempt):
                return self._without_a_config(attempt)
            written.add((attempt.output, attempt.printed))
            cases[config] = case = self._case(name, config, attempt)
            self.say(case)
            if case.passes and attempt.mishap and not late_crash and (crash := _errors_of(attempt)[1]):
                late_crash = printable(f"Its output is complete, so this costs nothing. {crash.sentence}")
            has_lost_all = not any(all(each.holds(aspect) for each in cases.values()) for aspect in ASPECTS)
            if attempt.trouble not in ("", "left-processes", "too-much-output") and (
                has_lost_all or not self.for_a_mark
            ):
                break
        failed = {config: case for config, case in cases.items() if not case.passes}
        tested = Tested(
            status="pass", detail=late_crash, cases=list(cases.values()), has_extra_credit=_has_extra_credit(cases)
        )
        if not failed:
            return tested
        statuses = [case.status for case in failed.values()]
        if (
            len(written) == 1 < len(cases)
            and set(statuses) == {"fail"}
            and any(case.result.own_run or case.passes for case in cases.values())
        ):
            return tested.model_copy(update={"status": "ignores-config"})
        status = next((status for status in statuses if status != "fail"), "fail")
        alike = {config: case for config, case in failed.items() if case.status == status}
        smallest = self._smallest(program, alike, max(LEAST_SHRINKING_SECONDS, seconds_left()))
        return tested.model_copy(update={"status": status, "smallest": smallest})

    def _takes_no_config(self, program: Program, attempt: Attempt) -> bool:
        """For a mark, only where the first part is what was set."""
        if self.for_a_mark and self.rules != suite.SINGLE_DWARVES:
            return False
        if attempt.output is not None or attempt.trouble or not attempt.printed or program.mentions(_READS_A_FILE):
            return False
        other = with_rules(suite.example(), pots=[{"coins": 1, "days": 1}])
        return other not in self.configs.values() and self._run(program, other).printed == attempt.printed

    def _without_a_config(self, attempt: Attempt) -> Tested:
        """The example may be there with single dwarves or with teams."""
        has_teams = re.search(rb"(?i)\bteam\b", attempt.printed)
        config = with_rules(suite.example(), **(self.rules or ({} if has_teams else suite.SINGLE_DWARVES)))
        self.say(case := self._case(suite.EXAMPLE, config, attempt))
        return Tested(status=case.status, detail=TAKES_NO_CONFIG, cases=[case], smallest=None if case.passes else case)

    def _smallest(self, program: Program, failed: dict[Config, Case], seconds: float) -> Case:
        """A smaller config counts only if it fails for the same reason."""
        likeliest = likeliest_explanations(list(failed.values()))
        codes = {code for each in likeliest for code in each}

        def if_alike(case: Case) -> Case | None:
            its_codes = {code for each in case.result.explanations for code in each}
            return case if case.status == status and (not codes or codes & its_codes) else None

        def attempt(config: Config) -> Case | None:
            return if_alike(self._case("the smallest config", config, self._run(program, config)))

        status = next(iter(failed.values())).status
        start = min((config for config, case in failed.items() if if_alike(case)), key=suite.bulk)
        self.say("Looking for the smallest config that fails…")
        seconds_left = countdown(seconds)
        runs = iter(range(SHRINKING_RUNS_FOR_A_MARK * (status in ("fail", "crash")) if self.for_a_mark else 1_000))
        smaller = partial(suite.smaller, keeps_team_size="team_size" in self.rules)
        case = shrunk(
            start, failed[start], smaller, attempt, lambda: next(runs, None) is not None and seconds_left() > 0
        )
        shared = [each for each in case.result.explanations if each in likeliest] or case.result.explanations
        return case.model_copy(update={"result": case.result.model_copy(update={"explanations": shared})})

    def _prepare(self, config: Config) -> tuple[GoldExercise, Limits]:
        limits, right_size = Limits(self.seconds), sum(map(len, transcript.lines(simulate(config))))
        exercise = GoldExercise(config, any_order=(lambda _: countdown(0.1)) if self.any_order else None)
        return exercise, limits._replace(output=max(limits.output, 4 * right_size))

    def _run(self, program: Program, config: Config) -> Attempt:
        return program.run(write_course_format(config), self._prepared(config)[1])

    def _case(self, name: str, config: Config, attempt: Attempt) -> Case:
        def judged(data: bytes) -> Result:
            with self._judging:
                return check(self._prepared(config)[0], File(name, len(data), lambda: data))

        result = judged(_to_judge(attempt))
        if attempt.printed and any(MISTAKES[code].family == "files" for code in result.diagnosis):
            # The file is spoilt, but what was printed still shows the run.
            shown = {aspect: holds for aspect, holds in judged(attempt.printed).aspects.items() if holds is not None}
            result = result.model_copy(update={"aspects": result.aspects | shown | {"format": False}})
        status = _status(attempt, result)
        if status not in ("pass", "fail"):
            result = _with_trouble(result, status, attempt)
        return Case(config=write_course_format(config), status=status, result=result)


def _has_extra_credit(cases: Mapping[Config, Case]) -> bool:
    return any(
        case.passes and case.result.never_worked == [] and suite.leaves_one_idle(config)
        for config, case in cases.items()
    )


def _errors_of(attempt: Attempt) -> tuple[str, Crash | None]:
    errors = attempt.errors[:20_000].decode(errors="replace")
    return errors, without_trace(errors, errors.split("\n"))[0]


def _to_judge(attempt: Attempt) -> bytes:
    """The file, or else what was printed. A file is also empty when the program never got to close it."""
    has_stopped_short = attempt.trouble or attempt.mishap
    data = attempt.printed if attempt.output is None or (has_stopped_short and not attempt.output) else attempt.output
    if attempt.trouble:
        return data[:_JUDGED_OF_AN_ENDLESS_RUN] if attempt.trouble == "too-much-output" else data
    errors, crash = _errors_of(attempt)
    has_crashed = crash and (attempt.mishap or not data.strip())
    return data + errors.encode() if has_crashed else data


def _status(attempt: Attempt, result: Result) -> str:
    if attempt.trouble or result.passes:
        return attempt.trouble or "pass"
    if attempt.mishap not in ("", "crash") or "crashed" in result.headline:
        return attempt.mishap or "crash"
    if result.verdict == "unreadable":
        return attempt.mishap or ("no-output" if attempt.output is None else "fail")
    return "fail"


def _with_trouble(result: Result, status: str, attempt: Attempt) -> Result:
    """Being stopped is not a mistake in the loop of days, and no run that was stopped has ended rightly."""
    changes: dict[str, object] = {}
    if attempt.trouble or result.verdict == "unreadable":
        changes["explanations"] = [
            codes for codes in result.explanations if not {"stops-early", "file-empty"} & {*codes}
        ]
    if attempt.trouble and status != "left-processes":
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
