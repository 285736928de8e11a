"""The verdict on a Gold Fetchers output."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial

from webapp.checking.verdicts import Result
from webapp.exercises.gold.auditing.audit import ASPECTS, Audit
from webapp.exercises.gold.auditing.expected_output import ExpectedOutput
from webapp.exercises.gold.auditing.own_run import own_run
from webapp.exercises.gold.explaining.matcher import RunCache
from webapp.exercises.gold.explaining.report_and_transcript import cross_check
from webapp.exercises.gold.judging import Judging
from webapp.exercises.gold.mistakes.files import FILE_EMPTY
from webapp.exercises.gold.reading.output import Output, decode_output
from webapp.exercises.gold.reading.output_format import CELL_BREAK, loose_key
from webapp.formats.decoding import Empty
from webapp.formats.mojibake import INTACT, MOJIBAKES, Mojibake
from webapp.formats.problems import describe
from webapp.formats.words import agree, count, listing
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.planning.best import Best, improvements
from webapp.simulations.gold.reports.transcript import is_before_the_union
from webapp.simulations.gold.shortcut import last_day, simulate
from webapp.simulations.time_limit import SecondsLeft

BEST_SECONDS = 3
_LONGEST_REMEMBERED = 100_000  # characters
_NAMES_TRIED = 50  # enough to tell how accents were garbled


class GoldJudge:
    aspects: Sequence[str] = ASPECTS

    def __init__(
        self, config: Config, *, strict: bool = False, any_order: Callable[[float], SecondsLeft] | None = None
    ) -> None:
        """`any_order` accepts any schedule that keeps the union's rules. It is the clock for finding the best one."""
        self.config, self.strict, self.last_day, self._any_order = config, strict, last_day(config), any_order
        self._writer = cache(
            partial(ExpectedOutput, RunCache(config), self.last_day)
        )  # a class's outputs share their search
        self._remembered = lru_cache(maxsize=100)(self._judge)  # all who are right write the same

    def judge(self, data: bytes) -> Result:
        try:
            text = decode_output(data)
        except Empty as empty:
            aspects = dict.fromkeys(ASPECTS)
            return Result(verdict="unreadable", message=str(empty), explanations=[(FILE_EMPTY.code,)], aspects=aspects)
        return (self._remembered if len(text) <= _LONGEST_REMEMBERED else self._judge)(text)

    def together(self, results: list[Result]) -> list[Result]:
        return cross_check(results)

    def judging(self, data: bytes) -> Judging:
        """An output, ready to be explained beside others. Raises a Refusal if it can't be read."""
        output = Output(decode_output(data), self.config, strict=self.strict)
        return self._judging(output, self._writer(output.format.standard(), self._mojibake_of(output), self.strict))

    def _judging(self, output: Output, writer: ExpectedOutput) -> Judging:
        return Judging(self.config, self.last_day, output, writer, any_order=self._any_order is not None)

    def _judge(self, text: str) -> Result:
        output = Output(text, self.config, strict=self.strict)
        mojibake = self._mojibake_of(output)
        result = self._verdict(output, self._writer(output.format.standard(), mojibake, self.strict))
        notes = self._notes(output, mojibake, passes=result.passes)
        return result.model_copy(update={"format": output.format.name, "notes": [*result.notes, *notes]})

    def _verdict(self, output: Output, writer: ExpectedOutput) -> Result:
        first_day = writer.first_differing_day(output)
        if first_day is None:
            message = f"Every day is right, from day 0 to day {self.last_day}.{self._beside_the_best(self.last_day)}"
            return Result(verdict="match", message=message, aspects=dict.fromkeys(ASPECTS, True))
        judging = self._judging(output, writer)
        return self._valid(judging.audit) if judging.is_valid() else judging.mismatch(first_day)

    def _valid(self, audit: Audit) -> Result:
        def names(dwarves: list[int]) -> str:
            return listing([self.config.dwarves[dwarf] for dwarf in dwarves[:4]], len(dwarves))

        idle, notes = audit.never_worked(), []
        if left_out := [dwarf for dwarf in idle if dwarf in self._workers]:
            notes.append(
                f"Warning: {names(left_out)} never worked, but {agree(len(left_out), 'does', 'do')} under the course’s "
                "manager. If you didn’t mean that, look for a loop over the dwarves that skips some, such as one that "
                "starts at 1."
            )
        elif (
            not self._any_order
            and audit.picks_others
            and (stuck := [dwarf for dwarf in idle if dwarf in audit.in_short_teams])
        ):
            notes.append(
                f"For the extra credit everyone must work. {names(stuck)} {agree(len(stuck), 'was', 'were')} ready "
                "for a team that was too small, and never picked. Check that the dwarves of such a team are freed."
            )
        other = "It is another schedule" if self._any_order else "Other dwarves were picked"
        who = f"{names(idle)} never worked" if idle else "Everyone worked"
        return Result(
            verdict="valid",
            message=f"{other}, and every rule holds. {who}.{self._beside_the_best(audit.today - 1)}",
            never_worked=[self.config.dwarves[dwarf] for dwarf in idle],
            notes=notes,
            aspects=audit.aspects(),
            own_run=own_run(audit),
        )

    @cached_property
    def _workers(self) -> set[int]:
        return {dwarf for dwarf, missions in enumerate(simulate(self.config).by_dwarf) if missions}

    def _beside_the_best(self, day: int) -> str:
        if not self._any_order:
            return ""
        best = min(day, self._best.last_day)
        words = "the best possible" if best == self._best.lower_bound else "the best that we found"
        return f" It ends on day {day}, " + (f"which is {words}." if day == best else f"and {words} is day {best}.")

    @cached_property
    def _best(self) -> Best:
        assert self._any_order
        *_, best = improvements(self.config, self._any_order(BEST_SECONDS))
        return best

    def _mojibake_of(self, output: Output) -> Mojibake:
        """The one that accounts for most of the output's names. A console treats them all alike."""
        if output.names <= self._names:
            return INTACT
        return max(MOJIBAKES, key=lambda mojibake: len(output.names & self._accented_names[mojibake]))

    @cached_property
    def _names(self) -> set[str]:
        return set(map(loose_key, self.config.dwarves))

    @cached_property
    def _accented_names(self) -> dict[Mojibake, set[str]]:
        accented = [name for name in self.config.dwarves if not name.isascii()][:_NAMES_TRIED]
        plain = {loose_key(name) for name in self.config.dwarves if name.isascii()}
        return {mojibake: {loose_key(mojibake(name)) for name in accented} - plain for mojibake in MOJIBAKES}

    def _notes(self, output: Output, mojibake: Mojibake, *, passes: bool) -> list[str]:
        notes = []
        if mojibake is not INTACT:
            notes.append("The accents in the names are garbled, as consoles do that. It doesn’t count as a mistake.")
        if output.has_ellipses:
            notes.append("It has … for three dots, as when text is copied from a document. That doesn’t count.")
        if output.crash and passes:
            notes.append(f"{output.crash.sentence} Its output was complete by then.")
        if output.surrounding_lines and not self.strict and not output.refusal:
            lines = count(len(output.surrounding_lines), "line")
            notes.append(
                f"Left out: {lines} around the {output.format.name}, such as {describe(output.surrounding_lines[0])}."
            )
        return notes if passes else [*notes, *self._mix_ups(output)]

    def _mix_ups(self, output: Output) -> Iterator[str]:
        """What may be wrong with the check, and not with the program."""
        first_day, pots = output.loose_days[0], len(self.config.pots)
        is_pre_union = any(
            key.startswith("assignedadwarf") or key.count(CELL_BREAK) == 2 * pots + 1 for key in first_day
        )
        if is_pre_union and self.config.team_size > 1:
            yield (
                "This has single dwarves, as the course’s starter does. Lab 8 and Lab 9 need teams. To check the "
                "starter itself, tick “Single dwarves”, or pass --team-size 1 --rest-days 0."
            )
        if any(key.startswith("assignedateam") for key in first_day) and is_before_the_union(self.config):
            yield (
                "This has teams, but it was checked for single dwarves. For Lab 8 or Lab 9, untick “Single dwarves”, "
                "or leave out --team-size and --rest-days."
            )
        if output.format.name == "transcript":
            if first_day and re.fullmatch(r"simulatingday(?:[2-9]|\d\d+)", first_day[0]):
                yield "It begins in the middle of the run. A console keeps only its last lines: save all to a file."
            if output.keys.count("simulatingday0") == output.keys.count(loose_key(output.format.ending).strip()) > 1:
                yield "It holds more than one run. Clear the console or the box, and check one."
