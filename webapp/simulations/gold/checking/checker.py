"""Give each output its verdict."""

from functools import cached_property
from itertools import islice
from typing import Any, NamedTuple

from webapp.formats.archives import File
from webapp.formats.garbling import GARBLINGS, UNGARBLED, Garbling
from webapp.formats.problems import Refusal, describe
from webapp.formats.words import count, listing, printable, shorten
from webapp.simulations.gold.checking.audit import Audit, BrokenRule
from webapp.simulations.gold.checking.diagnosis import Rivals
from webapp.simulations.gold.checking.layout import Layout, Malformed, Row, loose
from webapp.simulations.gold.checking.output import Output
from webapp.simulations.gold.checking.result import Excerpt, Result
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.daybook import daybook
from webapp.simulations.gold.rules import simulate

_NAMES_TRIED = 50  # enough to tell how accents were garbled
_ROWS_SHOWN, _ROWS_BEFORE, _LONGEST_SHOWN = 14, 3, 240


class _Fault(NamedTuple):
    day: int
    message: str


class Checker:
    def __init__(self, config: Config, *, strict: bool = False) -> None:
        self.config, self.strict = config, strict
        self.schedule = simulate(config)
        self._rivals: dict[tuple[Layout, Garbling], Rivals] = {}

    def check(self, file: File) -> Result:
        name = shorten(printable(file.name), 1_000)
        try:
            output = Output(file.read(), self.config, strict=self.strict)
        except Refusal as refusal:
            return Result(file=name, verdict="unreadable", message=str(refusal))
        garbling = self._garbling_of(output)
        judged = self._judge(output, self._rivals_of(output.layout.as_written(), garbling))
        return Result(file=name, format=output.layout.name, notes=self._notes(output, garbling), **judged)

    def _judge(self, output: Output, rivals: Rivals) -> dict[str, Any]:
        fit = rivals.fit(output)
        if fit.kind == "same":
            return {"verdict": "match", "message": f"Every day is right, from day 0 to day {self.schedule.last_day}."}
        audit = Audit(self.config, [loose(name) for name in rivals.spelled.dwarves])
        fault = self._too_short(fit.first_day) if fit.kind == "cut short" else self._first_fault(output, rivals, audit)
        if fault is None:
            idle = audit.never_worked()
            who = f"{listing(idle[:4], len(idle))} never worked" if idle else "Everyone worked"
            message = f"Other dwarves were picked, and every rule holds. {who}."
            return {"verdict": "valid", "message": message, "never_worked": idle}
        return {
            "verdict": "mismatch",
            "message": fault.message,
            "first_day": fit.first_day,
            "explanations": rivals.explanations(output),
            "excerpts": [self._excerpt(output, rivals, day) for day in sorted({fit.first_day, fault.day})],
        }

    def _first_fault(self, output: Output, rivals: Rivals, audit: Audit) -> _Fault | None:
        last_day, written = self.schedule.last_day, len(output.days)
        for keys, loose_keys, right in zip(output.days, output.loose_days, daybook(self.schedule), strict=False):
            try:
                own = audit.follow(output.layout.read_day(loose_keys), right)
            except (BrokenRule, Malformed) as broken:
                return _Fault(right.day, str(broken))
            if keys != rivals.keys_of(rivals.write_day(own)):
                return _Fault(right.day, self._set_out_differently(f"Day {right.day} keeps the rules, but"))
        if written > last_day + 1:
            return _Fault(last_day + 1, f"The last coin comes in on day {last_day}, but the output goes on after it.")
        if written <= last_day:
            return self._too_short(written)
        if output.ending != rivals.ending:
            return _Fault(last_day, self._set_out_differently("Every day is right, but the ending"))
        return None

    def _set_out_differently(self, subject: str) -> str:
        minded = " A strict check also minds spacing, letter case, and blank or extra lines." if self.strict else ""
        return f"{subject} is not written as expected.{minded}"

    def _too_short(self, day: int) -> _Fault:
        end = f"The run goes on to the end of day {self.schedule.last_day}, when the last coin is in the vault."
        return _Fault(day, f"The output stops before day {day} is complete. {end}")

    def _excerpt(self, output: Output, rivals: Rivals, day: int) -> Excerpt:
        last_day = self.schedule.last_day
        expected = "".join(map(rivals.write_day, islice(daybook(self.schedule), day, day + 1)))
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

    def _garbling_of(self, output: Output) -> Garbling:
        """The one that accounts for most of the output's names. A console treats them all alike."""
        if output.names <= self._names:
            return UNGARBLED
        return max(GARBLINGS, key=lambda garbling: len(output.names & self._accented_names[garbling]))

    @cached_property
    def _names(self) -> set[str]:
        return set(map(loose, self.config.dwarves))

    @cached_property
    def _accented_names(self) -> dict[Garbling, set[str]]:
        accented = [name for name in self.config.dwarves if not name.isascii()][:_NAMES_TRIED]
        plain = {loose(name) for name in self.config.dwarves if name.isascii()}
        return {garbling: {loose(garbling(name)) for name in accented} - plain for garbling in GARBLINGS}

    def _rivals_of(self, layout: Layout, garbling: Garbling) -> Rivals:
        if (layout, garbling) not in self._rivals:
            spelled = self.config.model_copy(update={"dwarves": tuple(map(garbling, self.config.dwarves))})
            self._rivals[layout, garbling] = Rivals(self.schedule, spelled, layout, strict=self.strict)
        return self._rivals[layout, garbling]

    def _notes(self, output: Output, garbling: Garbling) -> list[str]:
        notes = []
        if garbling is not UNGARBLED:
            notes.append("The accents in the names are garbled, as consoles do that. It doesn’t count as a mistake.")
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
