"""Judge an output that is not the expected one: does it keep the rules, and if not, which mistakes does it have?"""

from collections.abc import Iterator
from functools import cached_property
from typing import NamedTuple

from webapp.checking.mistakes import Variant, replaced_rules
from webapp.checking.search import MistakeSearch, Stage
from webapp.checking.verdicts import Result
from webapp.exercises.gold.auditing.audit import Audit
from webapp.exercises.gold.auditing.excerpts import excerpt
from webapp.exercises.gold.auditing.expected_output import ExpectedOutput
from webapp.exercises.gold.auditing.own_run import own_run
from webapp.exercises.gold.auditing.patterns import patterns
from webapp.exercises.gold.explaining.diagnosis import Diagnosis, DiagnosisSearch, OutputMatcher
from webapp.exercises.gold.explaining.hints import add_rule_to_hint
from webapp.exercises.gold.explaining.lacking_rules import try_lacking, try_lacking_with_more
from webapp.exercises.gold.explaining.matcher import Budget
from webapp.exercises.gold.explaining.variants_from_output import (
    variant_for_own_teams,
    variants_for_other_names,
    variants_for_other_trip_lengths,
)
from webapp.exercises.gold.mistakes import MISTAKES
from webapp.exercises.gold.reading.output import Output
from webapp.exercises.gold.reading.output_format import Keys, WrittenDay
from webapp.exercises.gold.reading.own_wording import OwnWording
from webapp.exercises.gold.reading.transcript import without_waiting_lines
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.schedule import Entry

ONLY_THE_PRINTING = "Your schedule is right; only the format is wrong."
_DAYS_AUDITED_PAST_THE_END = 250  # for a run that never ends


class Allowances(NamedTuple):
    """What a search accepts in an output as it is: its own choice of dwarves, and its own wording."""

    own_teams: bool = False
    own_wording: bool = False


class OutputReview:
    """The audit and the diagnosis of one output. Each is done only as far as it is needed."""

    def __init__(
        self, config: Config, last_day: int, output: Output, expected: ExpectedOutput, *, any_order: bool
    ) -> None:
        self._config, self._last_day, self._output, self._expected = config, last_day, output, expected
        self._any_order = any_order
        self.audit = Audit(config, expected.name_keys, any_order=any_order)
        self._teams_by_day: list[tuple[tuple[int, Keys], ...]] = []
        self._audit_steps = self._audit_days()

    def is_valid(self) -> bool:
        """Tell whether the output keeps every rule. The audit stops at the first fault."""
        for _ in () if self.audit.faults else self._audit_steps:
            if self.audit.faults:
                break
        return not self.audit.faults

    def mismatch(self, first_day: int) -> Result:
        """Diagnose a wrong output and return its result. `first_day` is the first day that is not as expected.

        Raises the output's Refusal if it looks like neither format and mistakes in printing don't explain that.
        """
        output, diagnosis = self._output, self._diagnose()
        if output.refusal and (not diagnosis or diagnosis.families() - {"printing"}):
            raise output.refusal
        return self.explained_by(diagnosis, first_day)

    def explained_by(self, diagnosis: Diagnosis | None, first_day: int) -> Result:
        """Build the result for a wrong output from its diagnosis, or from its audit alone if there is no diagnosis."""
        self.is_valid()  # audits up to the first fault
        output, hints = self._output, diagnosis.hints if diagnosis else {}
        audit = self._audit_diagnosed_run(diagnosis, first_day) if diagnosis else self._finish_audit()
        fault = audit.faults[0]
        aspects = audit.aspects()
        is_endless = diagnosis.stop.is_endless if diagnosis else self._looks_endless
        only_printing = list(+audit.broken) == ["format"] and audit.done_on is not None
        if diagnosis:
            only_printing = only_printing and diagnosis.families() == {"printing"}
        record = own_run(audit) if not diagnosis or "files" not in diagnosis.families() else None
        days, message = sorted({min(first_day, fault.day), fault.day}), fault.message
        if self._config.dragon_every and fault.day < first_day:  # a report doesn't show a theft on its own day
            days, message = [first_day], f"{message} The output first shows a difference on day {first_day}."
        return Result(
            verdict="mismatch",
            headline=self._headline(is_endless=is_endless, only_printing=only_printing),
            message=message,
            first_day=first_day,
            fault_day=fault.day,
            explanations=diagnosis.explanations if diagnosis else [],
            hints={code: add_rule_to_hint(hint, MISTAKES[code], self._config) for code, hint in hints.items()},
            patterns=[] if diagnosis else patterns(audit, aspects),
            aspects=aspects,
            own_run=record,
            excerpts=[excerpt(output, day, self._expected.text_of(day), self._last_day) for day in days],
        )

    def output_matcher(self, allowances: Allowances, budget: Budget | None = None) -> OutputMatcher:
        """Make the object that compares this output with programs that have mistakes."""
        given = (self._own_teams_variant(),) if allowances.own_teams and self.has_own_teams() else ()
        wording = self._wording if allowances.own_wording and self.has_own_wording() else None
        return OutputMatcher(self._expected.mistaken_outputs, self._output, self._last_day + 1, given, wording, budget)

    def has_own_teams(self) -> bool:
        """Tell whether the output picks other dwarves than the course's manager would, or any order is allowed."""
        return self._any_order or self._finish_audit().picks_others

    def has_own_wording(self) -> bool:
        """Tell whether the output has reworded or extra lines. In a strict check the answer is always no."""
        return not self._output.strict and bool(self._wording)

    def _own_teams_variant(self) -> Variant:
        """Make the harmless variant that picks the same dwarves as this output."""
        self._finish_audit()
        by_pot = self._any_order or self._config.pot_order != "listed"
        return variant_for_own_teams(
            tuple(self._expected.name_keys), tuple(self._teams_by_day), by_pot=by_pot, any_order=self._any_order
        )

    def _headline(self, *, is_endless: bool, only_printing: bool) -> str:
        """Write the sentence that is shown first: about a crash, an endless run or a fault only in format. Else ""."""
        if self._output.crash:
            return self._output.crash.sentence
        if is_endless:
            days = f"{len(self._output.days):,} days, where the right run ends on day {self._last_day}"
            return f"Your program doesn’t stop: its output goes on for {days}."
        return ONLY_THE_PRINTING if only_printing else ""

    @property
    def _looks_endless(self) -> bool:
        """Whether the output has no ending and is many times longer than the right one."""
        return not self._output.ending and len(self._output.days) > 5 * self._last_day + 100

    @cached_property
    def _wording(self) -> OwnWording:
        """The lines that this output words differently or adds."""
        return OwnWording(self._output, self._expected.spelt)

    def _read_day(self, keys: Keys) -> WrittenDay:
        """Parse one day of the output. If it has a problem, note that, and parse it again in the course's wording."""
        written = self._output.format.read_day(keys)
        if written.problem and self._wording and (standard := self._wording.standardize(keys)):
            problem, written = written.problem, self._output.format.read_day(standard)
            written.problem = problem
        return written

    def _audit_days(self) -> Iterator[None]:
        """Audit the output as it is written, and yield after each day so that the caller can pause."""
        output, audit = self._output, self.audit
        for place, (keys, loose_keys) in enumerate(zip(output.days, output.loose_days, strict=True), 1):
            written = self._read_day(loose_keys)
            if place == len(output.days) and self._is_unfinished(written):
                break
            if written.problem:
                audit.note("format", written.problem)
            if not written.is_readable:
                if loose_keys and output.format.is_output_line(loose_keys[0]):
                    return
                continue  # a line between the rows
            faults = audit.broken.total()
            teams = [(pot, tuple(team)) for pot, team in written.departures if set(team) - {"null", "none"}]
            self._teams_by_day.append(tuple(teams))
            entry = audit.follow(written)
            if faults == audit.broken.total() and not self._is_written_as(keys, entry):
                audit.note("format", self._format_message(f"Day {audit.today} keeps the rules, but"))
            audit.today += 1
            yield
            if audit.faults and audit.today > 5 * self._last_day + _DAYS_AUDITED_PAST_THE_END:
                return
        self._audit_ending(audit, is_in_mid_day=audit.today < len(output.days))

    def _is_written_as(self, keys: Keys, entry: Entry) -> bool:
        """Tell whether a day's lines are exactly what the course would write for this entry."""
        expected = self._expected.keys(entry)
        if keys == expected:
            return True
        may_wait_anywhere = bool(self.audit.faults) or self._any_order  # then we can't know which pots should wait
        return may_wait_anywhere and without_waiting_lines(keys) == without_waiting_lines(expected)

    def _is_unfinished(self, written: WrittenDay) -> bool:
        """Tell whether the output breaks off in the middle of this day, which is its last."""
        output = self._output
        return not output.ending and written.vault is None and (output.is_cut_off or bool(output.format.ending))

    def _audit_ending(self, audit: Audit, *, is_in_mid_day: bool, is_endless: bool = False) -> None:
        """Note a fault in the audit if the output stops too early, or if its closing line is wrong."""
        output = self._output
        if audit.done_on is None and audit.has_just_filled_the_vault and not (is_in_mid_day or output.crash):
            audit.shown.add("ending")  # the wrong loads already count against the vault
        elif audit.done_on is None:
            message = f"The output stops before day {audit.today} is complete."
            if not output.crash and not (audit.faults or self._any_order):
                end = "no coin is left to fetch" if self._config.dragon_every else "the last coin is in the vault"
                message += f" The run goes on to the end of day {self._last_day}, when {end}."
            if not (is_endless or self._looks_endless):
                audit.note("crash" if output.crash else "format" if is_in_mid_day else "ending", message)
            elif not audit.faults:  # in any order a team may be held back, but not for ever
                audit.note("ending", f"After {audit.today:,} days there are still coins to fetch.")
        elif output.ending != self._expected.ending and not (audit.faults or is_endless):
            message = self._format_message("Every day is right, but the ending")
            audit.note("crash" if output.crash else "format", message, day=audit.today - 1)

    def _finish_audit(self) -> Audit:
        """Audit the remaining days of the output, and return the audit."""
        for _ in self._audit_steps:
            pass
        return self.audit

    def _format_message(self, subject: str) -> str:
        """Write the message that `subject`, such as "Day 3", is not written as expected."""
        if_strict = " A strict check also minds spacing, letter case, and blank or extra lines."
        return f"{subject} is not written as expected.{if_strict if self._output.strict else ''}"

    def _diagnose(self) -> Diagnosis | None:
        """Search for the mistakes that give this output. Return None if no known mistakes do.

        The likely stages come first. Searches with the output's own teams, names or trip lengths come later, because
        they can't share their work with other outputs.
        """

        def new_search(*given: Variant) -> DiagnosisSearch:
            """Start a search in which every program has the given variants."""
            return DiagnosisSearch(
                self._expected.mistaken_outputs, self._output, lambda: self._wording, self._last_day + 1, given
            )

        further_rules = self._expected.mistaken_outputs.further_rules
        likely_stages = (
            MistakeSearch.try_each_common,
            try_lacking(further_rules),
            MistakeSearch.try_each_suspect,
            MistakeSearch.try_common_with_harmless,
            MistakeSearch.try_common_pairs,
            MistakeSearch.try_adding_common,
        )
        if found := (plain := new_search()).run_until_found(*likely_stages):
            return found
        audit, names = self._finish_audit(), tuple(self._expected.name_keys)
        teams_by_day, own = tuple(self._teams_by_day), new_search(self._own_teams_variant())
        from_output = [
            *variants_for_other_names(self._config, names, teams_by_day),
            *variants_for_other_trip_lengths(self._config, audit.trips),
        ]
        attempts: list[tuple[DiagnosisSearch, Stage]] = [
            (own, MistakeSearch.try_each_common),
            (own, try_lacking(further_rules)),
            (own, MistakeSearch.try_adding_common),
            (plain, MistakeSearch.try_suspects_with_harmless),
            (own, MistakeSearch.try_each_suspect),
            *[(new_search(variant), MistakeSearch.try_each_common) for variant in from_output],
            (plain, try_lacking_with_more(further_rules)),
            (plain, MistakeSearch.try_adding_suspects),
            (own, MistakeSearch.try_adding_suspects),
        ]
        found_by = (each.run_until_found(stage) for each, stage in attempts if each is not own or self.has_own_teams())
        return next(filter(None, found_by), None)

    def _audit_diagnosed_run(self, diagnosis: Diagnosis, first_day: int) -> Audit:
        """Audit the run that the diagnosed program played, which mistakes in printing may hide in its output."""
        families, names, first_read = diagnosis.families(), self._expected.name_keys, self.audit.faults[0]
        audit = Audit(
            self._config, names, any_order=self._any_order, waiting_is="rest" if "rest" in families else "teams"
        )
        for written in (
            diagnosis.played_days(self._expected.mistaken_outputs.runs, names) if "files" not in families else ()
        ):
            audit.follow(written)
            audit.today += 1
            if audit.faults and audit.today > 5 * self._last_day + _DAYS_AUDITED_PAST_THE_END:
                break
        else:
            if "files" not in families:
                self._audit_ending(
                    audit, is_in_mid_day=diagnosis.stop.is_in_mid_day, is_endless=diagnosis.stop.is_endless
                )
        is_reworded = bool({"reword", "names"} & replaced_rules(diagnosis.variants).keys())
        if families & {"printing", "files"} or is_reworded or not audit.faults:
            day = first_read.day if self.audit.picks_others or self._any_order else first_day
            is_format_fault = first_read.aspect == "format" and first_read.day == day
            message = first_read.message if is_format_fault else self._format_message(f"Day {day}")
            audit.note("format", message, day=day)
        return audit
