"""The verdict on a Gold Fetchers output."""

from collections.abc import Iterator
from functools import cache, cached_property
from itertools import islice
from typing import NamedTuple

from webapp.checking.search import Keys, Search
from webapp.checking.verdicts import Excerpt, Result, Row
from webapp.formats.mojibake import INTACT, MOJIBAKES, Mojibake
from webapp.formats.problems import Refusal, describe
from webapp.formats.words import count, listing, printable, shorten
from webapp.simulations.gold import engine
from webapp.simulations.gold.checking.audit import Audit
from webapp.simulations.gold.checking.layout import Layout, loose
from webapp.simulations.gold.checking.mistakes import CATALOGUE
from webapp.simulations.gold.checking.output import Output, keys_of
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.quick import last_day
from webapp.simulations.gold.rules import COURSE, Rules
from webapp.simulations.gold.schedule import Entry

_NAMES_TRIED = 50  # enough to tell how accents were garbled
_ROWS_SHOWN, _ROWS_BEFORE, _LONGEST_SHOWN = 14, 3, 240


class _Fault(NamedTuple):
    day: int
    message: str


class _Writer:
    """Writes days as an output does: in its layout, and with its spelling of the names."""

    def __init__(self, config: Config, layout: Layout, mojibake: Mojibake, strict: bool) -> None:
        self._config, self._layout, self._strict = config, layout, strict
        self.names = tuple(map(mojibake, config.dwarves))
        self.write_day = layout.day_writer(config.model_copy(update={"dwarves": self.names}))
        self.ending = keys_of(layout.ending, layout, strict=strict)
        self._latest: tuple[Entry | None, Keys] = None, ()
        self.search = Search(COURSE, CATALOGUE, self._play, self.ending)

    def keys(self, entry: Entry) -> Keys:
        """The search's candidates come in turn, and most have the same day as the one before."""
        if entry != self._latest[0]:
            self._latest = entry, keys_of(self.write_day(entry), self._layout, strict=self._strict)
        return self._latest[1]

    def _play(self, rules: Rules) -> Iterator[Keys]:
        return map(self.keys, engine.play(self._config, rules))


class GoldExercise:
    def __init__(self, config: Config, *, strict: bool = False) -> None:
        self.config, self.strict, self.last_day = config, strict, last_day(config)
        self._writer = cache(_Writer)  # a class's outputs share their search

    def judge(self, data: bytes) -> Result:
        output = Output(data, self.config, strict=self.strict)
        mojibake = self._mojibake_of(output)
        result = self._verdict(output, self._writer(self.config, output.layout.as_written(), mojibake, self.strict))
        return result.model_copy(update={"format": output.layout.name, "notes": self._notes(output, mojibake)})

    def _verdict(self, output: Output, writer: _Writer) -> Result:
        fit = writer.search.against_the_right_run(output)
        if fit.same:
            return Result(verdict="match", message=f"Every day is right, from day 0 to day {self.last_day}.")
        audit = Audit(self.config, [loose(name) for name in writer.names])
        fault = self._too_short(fit.first_day) if fit.cut_short else self._first_fault(output, writer, audit)
        if fault is None:
            idle = audit.never_worked()
            who = f"{listing(idle[:4], len(idle))} never worked" if idle else "Everyone worked"
            message = f"Other dwarves were picked, and every rule holds. {who}."
            return Result(verdict="valid", message=message, never_worked=idle)
        return Result(
            verdict="mismatch",
            message=fault.message,
            first_day=fit.first_day,
            explanations=writer.search.explanations(output, fit),
            excerpts=[self._excerpt(output, writer, day) for day in sorted({fit.first_day, fault.day})],
        )

    def _first_fault(self, output: Output, writer: _Writer, audit: Audit) -> _Fault | None:
        last_day, written = self.last_day, len(output.days)
        for day, keys, loose_keys in zip(range(last_day + 1), output.days, output.loose_days, strict=False):
            try:
                own = audit.follow(output.layout.read_day(loose_keys))
            except Refusal as broken_rule:
                return _Fault(day, str(broken_rule))
            if keys != writer.keys(own):
                return _Fault(day, self._set_out_differently(f"Day {day} keeps the rules, but"))
        if written > last_day + 1:
            return _Fault(last_day + 1, f"The last coin comes in on day {last_day}, but the output goes on after it.")
        if written <= last_day:
            return self._too_short(written)
        if output.ending != writer.ending:
            return _Fault(last_day, self._set_out_differently("Every day is right, but the ending"))
        return None

    def _set_out_differently(self, subject: str) -> str:
        minded = " A strict check also minds spacing, letter case, and blank or extra lines." if self.strict else ""
        return f"{subject} is not written as expected.{minded}"

    def _too_short(self, day: int) -> _Fault:
        end = f"The run goes on to the end of day {self.last_day}, when the last coin is in the vault."
        return _Fault(day, f"The output stops before day {day} is complete. {end}")

    def _excerpt(self, output: Output, writer: _Writer, day: int) -> Excerpt:
        last_day = self.last_day
        expected = "".join(map(writer.write_day, islice(engine.play(self.config), day, day + 1)))
        ends_here = day >= last_day and len(output.days) <= day + 1
        if ends_here or day > last_day:
            expected += output.layout.ending
        rows = output.layout.side_by_side(expected.split("\n")[:-1], *output.lines_of(day, with_ending=ends_here))
        first = next((index for index, row in enumerate(rows) if row.differs), 0)
        start = max(0, first - _ROWS_BEFORE) if len(rows) > _ROWS_SHOWN // 2 else 0
        shown = [
            Row(label, _shown(ours), _shown(theirs), differs)
            for label, ours, theirs, differs in rows[start : start + _ROWS_SHOWN]
        ]
        return Excerpt(day=day, rows=shown)

    def _mojibake_of(self, output: Output) -> Mojibake:
        """The one that accounts for most of the output's names. A console treats them all alike."""
        if output.names <= self._names:
            return INTACT
        return max(MOJIBAKES, key=lambda mojibake: len(output.names & self._accented_names[mojibake]))

    @cached_property
    def _names(self) -> set[str]:
        return set(map(loose, self.config.dwarves))

    @cached_property
    def _accented_names(self) -> dict[Mojibake, set[str]]:
        accented = [name for name in self.config.dwarves if not name.isascii()][:_NAMES_TRIED]
        plain = {loose(name) for name in self.config.dwarves if name.isascii()}
        return {mojibake: {loose(mojibake(name)) for name in accented} - plain for mojibake in MOJIBAKES}

    def _notes(self, output: Output, mojibake: Mojibake) -> list[str]:
        notes = []
        if mojibake is not INTACT:
            notes.append("The accents in the names are garbled, as consoles do that. It doesn’t count as a mistake.")
        if output.has_ellipses:
            notes.append("It has … for three dots, as when text is copied from a document. That doesn’t count.")
        if crash := next((line for line in output.around if "Exception" in line or "Traceback" in line), None):
            notes.append(f"The program seems to have crashed: {_shown(crash)}")
        elif output.around and not self.strict:
            lines = count(len(output.around), "line")
            notes.append(f"Left out: {lines} around the {output.layout.name}, such as {describe(output.around[0])}.")
        is_pre_union = any(key.startswith("assignedadwarf") for key in output.loose_days[0])
        if is_pre_union and (self.config.team_size, self.config.rest_days) != (1, 0):
            notes.append("This is the wording for single dwarves. Check it with a team size of 1 and 0 rest days.")
        return notes


def _shown(text: str) -> str:
    return printable(shorten(text, _LONGEST_SHOWN))
