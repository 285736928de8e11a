"""Give the verdict on a Gold Fetchers output."""

import re
from collections.abc import Callable, Iterator, Sequence
from functools import cache, cached_property, lru_cache, partial

from webapp.checking.verdicts import Result
from webapp.exercises.gold.auditing.audit import ASPECTS, Audit
from webapp.exercises.gold.auditing.expected_output import ExpectedOutput
from webapp.exercises.gold.auditing.own_run import own_run
from webapp.exercises.gold.explaining.mistaken_outputs import RunCache
from webapp.exercises.gold.explaining.report_and_transcript import cross_check
from webapp.exercises.gold.mistakes.files import FILE_EMPTY
from webapp.exercises.gold.output_review import OutputReview
from webapp.exercises.gold.reading.output import Output, decode_output
from webapp.exercises.gold.reading.output_format import CELL_BREAK, loose_key
from webapp.formats.decoding import Empty
from webapp.formats.mojibake import INTACT, MOJIBAKES, Mojibake
from webapp.formats.problems import describe
from webapp.formats.words import agree, count, listing
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.planning.best import Best, improvements
from webapp.simulations.gold.reports.transcript import DAY_OFF, THEFT, has_starter_rules
from webapp.simulations.gold.shortcut import last_day, simulate
from webapp.simulations.time_limit import SecondsLeft

BEST_SECONDS = 3
_LONGEST_CACHED = 100_000  # bytes or characters
_NAMES_TRIED = 50  # enough to tell how accents were garbled


class GoldJudge:
    """Judges reports and transcripts against one config. Use one judge for a whole class, as it caches its work.

    If `any_order` is given, any schedule that keeps the union's rules is accepted. It is a function that starts a
    countdown, which limits the search for the best schedule.
    """

    aspects: Sequence[str] = ASPECTS

    def __init__(
        self, config: Config, *, strict: bool = False, any_order: Callable[[float], SecondsLeft] | None = None
    ) -> None:
        self.config, self.strict, self.last_day, self._any_order = config, strict, last_day(config), any_order
        # The outputs of a class share the expected output and the runs of the search.
        self._expected_output = cache(partial(ExpectedOutput, RunCache(config), self.last_day))
        # Many students write the same file, or the same text in another encoding.
        self._decode_cached = lru_cache(maxsize=100)(decode_output)
        self._judge_cached = lru_cache(maxsize=100)(self._judge)

    def judge(self, data: bytes) -> Result:
        """Return the verdict on one output. Raise a Refusal if it can't be read as a report or a transcript."""
        try:
            text = (self._decode_cached if len(data) <= _LONGEST_CACHED else decode_output)(data)
        except Empty as empty:
            aspects = dict.fromkeys(ASPECTS)
            return Result(verdict="unreadable", message=str(empty), explanations=[(FILE_EMPTY.code,)], aspects=aspects)
        return (self._judge_cached if len(text) <= _LONGEST_CACHED else self._judge)(text)

    def together(self, results: list[Result]) -> list[Result]:
        """Improve the results of one student's report and transcript by comparing them with each other."""
        return cross_check(results)

    def review(self, data: bytes) -> OutputReview:
        """Read an output so that it can be diagnosed together with others. Raise a Refusal if it can't be read."""
        output = Output(decode_output(data), self.config, strict=self.strict)
        return self._start_review(
            output, self._expected_output(output.format.standard_form(), self._detect_mojibake(output), self.strict)
        )

    def _start_review(self, output: Output, expected: ExpectedOutput) -> OutputReview:
        """Set up the audit and the diagnosis of an output, with this judge's settings."""
        return OutputReview(self.config, self.last_day, output, expected, any_order=self._any_order is not None)

    def _judge(self, text: str) -> Result:
        """Return the verdict on an output's text, with its format and the notes for the student."""
        output = Output(text, self.config, strict=self.strict)
        mojibake = self._detect_mojibake(output)
        result = self._verdict(output, self._expected_output(output.format.standard_form(), mojibake, self.strict))
        notes = self._notes(output, mojibake, passes=result.passes)
        return result.model_copy(update={"format": output.format.name, "notes": [*result.notes, *notes]})

    def _verdict(self, output: Output, expected: ExpectedOutput) -> Result:
        """Decide whether an output matches the expected one, is another valid run, or is wrong."""
        first_day = expected.first_differing_day(output)
        if first_day is None:
            message = f"Every day is right, from day 0 to day {self.last_day}.{self._compare_with_best(self.last_day)}"
            return Result(verdict="match", message=message, aspects=dict.fromkeys(ASPECTS, True))
        review = self._start_review(output, expected)
        return self._valid_result(review.audit) if review.is_valid() else review.mismatch(first_day)

    def _valid_result(self, audit: Audit) -> Result:
        """Build the result for an output that keeps every rule, but is not the expected one."""

        def names(dwarves: list[int]) -> str:
            """List the first few of these dwarves by name, for a sentence."""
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
            message=f"{other}, and every rule holds. {who}.{self._compare_with_best(audit.today - 1)}",
            never_worked=[self.config.dwarves[dwarf] for dwarf in idle],
            notes=notes,
            aspects=audit.aspects(),
            own_run=own_run(audit),
        )

    @cached_property
    def _workers(self) -> set[int]:
        """The dwarves who make at least one trip in the right run."""
        return {dwarf for dwarf, missions in enumerate(simulate(self.config).by_dwarf) if missions}

    def _compare_with_best(self, day: int) -> str:
        """Write a sentence that compares this last day with the best schedule's. It is empty without `any_order`."""
        if not self._any_order:
            return ""
        if self.config.dragon_every:
            return f" It ends on day {day}. Best possible can’t follow a dragon, so that is not compared with the best."
        best = min(day, self._best.last_day)
        words = "the best possible" if best == self._best.lower_bound else "the best that we found"
        return f" It ends on day {day}, " + (f"which is {words}." if day == best else f"and {words} is day {best}.")

    @cached_property
    def _best(self) -> Best:
        """The shortest schedule that can be found in a few seconds."""
        assert self._any_order
        *_, best = improvements(self.config, self._any_order(BEST_SECONDS))
        return best

    def _detect_mojibake(self, output: Output) -> Mojibake:
        """Detect how a console garbled the accents in the output's names: the way that explains the most names."""
        if output.names <= self._names:
            return INTACT
        return max(MOJIBAKES, key=lambda mojibake: len(output.names & self._accented_names[mojibake]))

    @cached_property
    def _names(self) -> set[str]:
        """The comparison keys of the config's names."""
        return set(map(loose_key, self.config.dwarves))

    @cached_property
    def _accented_names(self) -> dict[Mojibake, set[str]]:
        """For each way of garbling accents, the comparison keys that the config's accented names would have."""
        accented = [name for name in self.config.dwarves if not name.isascii()][:_NAMES_TRIED]
        plain = {loose_key(name) for name in self.config.dwarves if name.isascii()}
        return {mojibake: {loose_key(mojibake(name)) for name in accented} - plain for mojibake in MOJIBAKES}

    def _notes(self, output: Output, mojibake: Mojibake, *, passes: bool) -> list[str]:
        """Write the notes about what the check forgave or left out, and about likely mix-ups if the output fails."""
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
        return notes if passes else [*notes, *self._notes_on_mix_ups(output)]

    def _notes_on_mix_ups(self, output: Output) -> Iterator[str]:
        """Yield a note for each sign that the settings or the copied text are wrong, and not the program."""
        first_day, pots = output.loose_days[0], len(self.config.pots)
        is_pre_union = any(
            key.startswith("assignedadwarf") or key.count(CELL_BREAK) == 2 * pots + 1 for key in first_day
        )
        if is_pre_union and self.config.team_size > 1:
            yield (
                f"This has single dwarves, as the starter does, but the team size here is {self.config.team_size}. "
                "To check the starter itself, use the rules --team-size 1 --rest-days 0."
            )
        if any(key.startswith("assignedateam") for key in first_day) and has_starter_rules(self.config):
            yield (
                "This has teams, but it was checked for single dwarves. For Lab 8 or Lab 9, untick “Single dwarves”, "
                "or leave out --team-size and --rest-days."
            )
        if output.format.name == "transcript":
            yield from self._notes_on_rules_not_given(output)
            if first_day and re.fullmatch(r"simulatingday(?:[2-9]|\d\d+)", first_day[0]):
                yield "It begins in the middle of the run. A console keeps only its last lines: save all to a file."
            if output.keys.count("simulatingday0") == output.keys.count(loose_key(output.format.ending).strip()) > 1:
                yield "It holds more than one run. Clear the console or the box, and check one."

    def _notes_on_rules_not_given(self, output: Output) -> Iterator[str]:
        """Yield a note if a transcript has the line of a further rule that it was not checked for."""
        for rule, what, line in (("day_off_every", "a day off", DAY_OFF), ("dragon_every", "a dragon", THEFT)):
            start = loose_key(line.partition("{")[0]).strip()
            if not getattr(self.config, rule) and any(key.startswith(start) for key in set(output.keys)):
                yield (
                    f"This has {what}, but it was checked without that rule. Set it under “My assignment has further "
                    f"rules”, or pass --{rule.replace('_', '-')}."
                )
