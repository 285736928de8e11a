"""The verdict on an output that is not the expected one: is it valid, and if not, what is wrong with it?"""

from collections.abc import Iterator
from functools import cached_property

from webapp.checking.mistakes import Variant, replaced_rules
from webapp.checking.search import MistakeSearch
from webapp.checking.verdicts import Result
from webapp.exercises.gold.auditing.audit import Audit
from webapp.exercises.gold.auditing.excerpts import excerpt
from webapp.exercises.gold.auditing.expected_output import ExpectedOutput
from webapp.exercises.gold.auditing.own_run import own_run
from webapp.exercises.gold.auditing.patterns import patterns
from webapp.exercises.gold.explaining.diagnosis import Diagnosis, DiagnosisSearch, OutputMatcher
from webapp.exercises.gold.explaining.hints import add_rule_to_hint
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

ONLY_THE_PRINTING = "Your schedule is right; only the format is wrong."
_DAYS_AUDITED_PAST_THE_END = 250  # of a run that goes on and on
_LIKELY = (
    MistakeSearch.try_each_common,
    MistakeSearch.try_each_suspect,
    MistakeSearch.try_common_with_harmless,
    MistakeSearch.try_common_pairs,
    MistakeSearch.try_adding_common,
)


class Judging:
    def __init__(
        self, config: Config, last_day: int, output: Output, writer: ExpectedOutput, *, any_order: bool
    ) -> None:
        self._config, self._last_day, self._output, self._writer = config, last_day, output, writer
        self._any_order = any_order
        self.audit = Audit(config, writer.name_keys, any_order=any_order)
        self._choices: list[tuple[tuple[int, Keys], ...]] = []
        self._reading = self._read()

    def is_valid(self) -> bool:
        """It reads only as far as the first fault."""
        for _ in () if self.audit.faults else self._reading:
            if self.audit.faults:
                break
        return not self.audit.faults

    def mismatch(self, first_day: int) -> Result:
        output, diagnosis = self._output, self._diagnosis()
        if output.refusal and (not diagnosis or diagnosis.families() - {"printing"}):
            raise output.refusal
        return self.explained_by(diagnosis, first_day)

    def explained_by(self, diagnosis: Diagnosis | None, first_day: int) -> Result:
        """The result for a wrong output that has these mistakes."""
        self.is_valid()  # which finds the first fault
        output, hints = self._output, diagnosis.hints if diagnosis else {}
        audit = self._audit_of(diagnosis, first_day) if diagnosis else self._read_on()
        fault = audit.faults[0]
        aspects = audit.aspects()
        is_endless = diagnosis.stop.is_endless if diagnosis else self._looks_endless
        only_printing = list(+audit.broken) == ["format"] and audit.done_on is not None
        if diagnosis:
            only_printing = only_printing and diagnosis.families() == {"printing"}
        record = own_run(audit) if not diagnosis or "files" not in diagnosis.families() else None
        days = sorted({min(first_day, fault.day), fault.day})
        return Result(
            verdict="mismatch",
            headline=self._headline(is_endless=is_endless, only_printing=only_printing),
            message=fault.message,
            first_day=first_day,
            fault_day=fault.day,
            explanations=diagnosis.explanations if diagnosis else [],
            hints={code: add_rule_to_hint(hint, MISTAKES[code], self._config) for code, hint in hints.items()},
            patterns=[] if diagnosis else patterns(audit, aspects),
            aspects=aspects,
            own_run=record,
            excerpts=[excerpt(output, day, self._writer.text_of(day), self._last_day) for day in days],
        )

    def output_matcher(
        self, *, own_choices: bool = False, tidied: bool = False, budget: Budget | None = None
    ) -> OutputMatcher:
        """The output for a search, which may take its choice of dwarves and its wording as given."""
        given = (self._own_choice(),) if own_choices and self.has_own_choices() else ()
        tidy = self._tidied if tidied and self.is_untidy else None
        return OutputMatcher(self._writer.mistaken_outputs, self._output, self._last_day + 1, given, tidy, budget)

    def has_own_choices(self) -> bool:
        return self._any_order or self._read_on().picks_others

    @property
    def is_untidy(self) -> bool:
        return not self._output.strict and bool(self._tidied)

    def _own_choice(self) -> Variant:
        self._read_on()
        by_pot = self._any_order or self._config.pot_order != "listed"
        return variant_for_own_teams(
            tuple(self._writer.name_keys), tuple(self._choices), by_pot=by_pot, any_order=self._any_order
        )

    def _headline(self, *, is_endless: bool, only_printing: bool) -> str:
        if self._output.crash:
            return self._output.crash.sentence
        if is_endless:
            days = f"{len(self._output.days):,} days, where the right run ends on day {self._last_day}"
            return f"Your program doesn’t stop: its output goes on for {days}."
        return ONLY_THE_PRINTING if only_printing else ""

    @property
    def _looks_endless(self) -> bool:
        return not self._output.ending and len(self._output.days) > 5 * self._last_day + 100

    @cached_property
    def _tidied(self) -> OwnWording:
        return OwnWording(self._output, self._writer.spelt)

    def _written(self, keys: Keys) -> WrittenDay:
        written = self._output.format.read_day(keys)
        if written.problem and self._tidied and (tidy := self._tidied(keys)):
            problem, written = written.problem, self._output.format.read_day(tidy)
            written.problem = problem
        return written

    def _read(self) -> Iterator[None]:
        """Audits the output as it is written, a day at a time."""
        output, audit = self._output, self.audit
        for place, (keys, loose_keys) in enumerate(zip(output.days, output.loose_days, strict=True), 1):
            written = self._written(loose_keys)
            if place == len(output.days) and self._is_broken_off(written):
                break
            if written.problem:
                audit.note("format", written.problem)
            if not written.is_readable:
                if loose_keys and output.format.is_output_line(loose_keys[0]):
                    return
                continue  # a line between the rows
            faults = audit.broken.total()
            teams = [(pot, tuple(team)) for pot, team in written.departures if set(team) - {"null", "none"}]
            self._choices.append(tuple(teams))
            own = self._writer.keys(audit.follow(written))
            if faults or self._any_order:  # who waits is then no longer known
                keys, own = without_waiting_lines(keys), without_waiting_lines(own)
            if keys != own and faults == audit.broken.total():
                audit.note("format", self._set_out_differently(f"Day {audit.today} keeps the rules, but"))
            audit.today += 1
            yield
            if audit.faults and audit.today > 5 * self._last_day + _DAYS_AUDITED_PAST_THE_END:
                return
        self._judge_the_ending(audit, is_in_mid_day=audit.today < len(output.days))

    def _is_broken_off(self, written: WrittenDay) -> bool:
        """Whether the last day stops before its end."""
        output = self._output
        return not output.ending and written.vault is None and (output.is_cut_off or bool(output.format.ending))

    def _judge_the_ending(self, audit: Audit, *, is_in_mid_day: bool, is_endless: bool = False) -> None:
        output = self._output
        if audit.done_on is None and audit.has_just_filled_the_vault and not (is_in_mid_day or output.crash):
            audit.shown.add("ending")  # the wrong loads are charged to the vault, and not here again
        elif audit.done_on is None:
            message = f"The output stops before day {audit.today} is complete."
            if not output.crash and not (audit.faults or self._any_order):
                message += f" The run goes on to the end of day {self._last_day}, when the last coin is in the vault."
            if not (is_endless or self._looks_endless):
                audit.note("crash" if output.crash else "format" if is_in_mid_day else "ending", message)
            elif not audit.faults:  # in any order a team may be held back, but not for ever
                audit.note("ending", f"After {audit.today:,} days there are still coins to fetch.")
        elif output.ending != self._writer.ending and not (audit.faults or is_endless):
            message = self._set_out_differently("Every day is right, but the ending")
            audit.note("crash" if output.crash else "format", message, day=audit.today - 1)

    def _read_on(self) -> Audit:
        for _ in self._reading:
            pass
        return self.audit

    def _set_out_differently(self, subject: str) -> str:
        minded = " A strict check also minds spacing, letter case, and blank or extra lines."
        return f"{subject} is not written as expected.{minded if self._output.strict else ''}"

    def _diagnosis(self) -> Diagnosis | None:
        """The cheap and likely searches first. What is read off one output costs more, as no other shares it."""

        def diagnosing(*given: Variant) -> DiagnosisSearch:
            return DiagnosisSearch(
                self._writer.mistaken_outputs, self._output, lambda: self._tidied, self._last_day + 1, given
            )

        if found := (plain := diagnosing()).run_until_found(*_LIKELY):
            return found
        audit, names = self._read_on(), tuple(self._writer.name_keys)
        choices, own = tuple(self._choices), diagnosing(self._own_choice())
        inferred = [
            *variants_for_other_names(self._config, names, choices),
            *variants_for_other_trip_lengths(self._config, audit.trips),
        ]
        attempts = [
            (own, MistakeSearch.try_each_common),
            (own, MistakeSearch.try_adding_common),
            (plain, MistakeSearch.try_suspects_with_harmless),
            (own, MistakeSearch.try_each_suspect),
            *[(diagnosing(variant), MistakeSearch.try_each_common) for variant in inferred],
            (plain, MistakeSearch.try_adding_suspects),
            (own, MistakeSearch.try_adding_suspects),
        ]
        found_by = (
            each.run_until_found(stage) for each, stage in attempts if each is not own or self.has_own_choices()
        )
        return next(filter(None, found_by), None)

    def _audit_of(self, diagnosis: Diagnosis, first_day: int) -> Audit:
        """Of what the program did, which its printing may hide."""
        families, names, first_read = diagnosis.families(), self._writer.name_keys, self.audit.faults[0]
        audit = Audit(
            self._config, names, any_order=self._any_order, waiting_is="rest" if "rest" in families else "teams"
        )
        for written in diagnosis.days(self._config, names) if "files" not in families else ():
            audit.follow(written)
            audit.today += 1
            if audit.faults and audit.today > 5 * self._last_day + _DAYS_AUDITED_PAST_THE_END:
                break
        else:
            if "files" not in families:
                self._judge_the_ending(
                    audit, is_in_mid_day=diagnosis.stop.is_in_mid_day, is_endless=diagnosis.stop.is_endless
                )
        is_reworded = bool({"reword", "names"} & replaced_rules(diagnosis.variants).keys())
        if families & {"printing", "files"} or is_reworded or not audit.faults:
            day = first_read.day if self.audit.picks_others or self._any_order else first_day
            is_output_line = first_read.aspect == "format" and first_read.day == day
            message = first_read.message if is_output_line else self._set_out_differently(f"Day {day}")
            audit.note("format", message, day=day)
        return audit
