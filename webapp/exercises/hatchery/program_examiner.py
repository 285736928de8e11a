"""Judge the runs of a hatchery program that was given a plan's answers."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import cached_property
from typing import cast

from webapp.checking.examiner import Examiner, ProgramDiagnosis, StudentProgram
from webapp.checking.runs import CaseResult, JudgedRun, ProgramSummary
from webapp.checking.verdicts import Result
from webapp.exercises.hatchery.auditing.report import CAUSES_LEAD, CORRECTED_NOTE
from webapp.exercises.hatchery.changed_figures import with_the_courses_figures
from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.exercises.hatchery.matcher import is_within_a_penny
from webapp.exercises.hatchery.plans import play_plans
from webapp.exercises.hatchery.reading.amounts import AMOUNT_PATTERN, parse_balance
from webapp.exercises.hatchery.reading.ledger import Corrections
from webapp.exercises.hatchery.settings import HatcherySettings
from webapp.formats.amounts import pounds
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.rules import Quarter

_LARGE_FIGURE = re.compile(rb"\d[,. ]?\d{3}")


class PlanJudge(HatcheryJudge):
    """Judges the console of a program that surely got the plan's orders, whatever its prompts seem to ask for."""

    @cached_property
    def right_quarters(self) -> Sequence[Quarter]:
        """The quarters as a right program plays them."""
        return play_plans(self._config, self._plans).quarters

    def judge(self, data: bytes) -> Result:
        """Audit a console. If it is blamed for sales that are the right ones, audit it again with the real orders."""
        result = super().judge(data)
        if result.aspects["sales"] is not False:
            return result
        orders = {}
        for read, quarter, plan in zip(result.details.get("read", ()), self.right_quarters, self._plans, strict=False):
            if Counter(read.get("sold")) == Counter(quarter.plan.sell):
                refused = {it.species: plan.sell.get(it.species, 0) - it.units for it in quarter.sales}
                orders[quarter.number] = Corrections(refused=refused)
        if not orders:
            return result
        again = self.judge_text(decode(data, captured=True), orders)
        notes = [note for note in again.notes if not note.startswith(CORRECTED_NOTE)]
        return again.model_copy(update={"notes": notes, "format": None}) if again.aspects["sales"] else result


class HatcheryExaminer(Examiner[HatcherySettings]):
    """Adds to the audit what a mark needs: that the answers were followed, and the aspects that are in doubt."""

    def judge(self, name: str, case: HatcherySettings, output: bytes) -> Result:
        """Audit one console. An aspect that we can't read in it becomes a doubt."""
        result, right = super().judge(name, case, output), cast(PlanJudge, self.judge_for(case)).right_quarters
        missing = _first_cash_missing(output, right)
        if result.passes:
            return _for_other_decisions(result, missing) if missing else result
        if not (missing or right[-1].bankruptcy or result.aspects["ending"] is False):  # so we misread a line
            message = "The cash is right in every quarter."
            return Result(file=result.file, verdict="match", message=message, aspects=dict.fromkeys(self.aspects, True))
        if not (result.details or _LARGE_FIGURE.search(output)):
            return result  # it is no ledger in any wording
        aspects = dict(result.aspects)
        if not right[0].reaches_restocking and aspects["restocking"] is None:
            aspects["restocking"] = True  # this case doesn't test it
        if all(aspects.values()):  # the fault belongs to no aspect that we can name
            aspects = dict.fromkeys(aspects)
        doubts = [] if _is_read_in_full(result) else [aspect for aspect, holds in aspects.items() if holds is None]
        return result.model_copy(update={"aspects": aspects, "doubts": doubts})

    def broken_rules(
        self, runs: Sequence[JudgedRun[HatcherySettings]], results: Sequence[CaseResult], summary: ProgramSummary
    ) -> dict[str, list[str]]:
        """Name the assignment's figures that were left as the course has them, if that explains all wrong consoles."""
        failed = [run for run in runs if not run.result.passes]
        spoilt = [aspect for aspect in self.aspects if not all(each.is_right_in(aspect) for each in results)]
        for figures, config in with_the_courses_figures(runs[0].case.config) if failed and spoilt else ():
            with suppress(Refusal):  # the plans may not fit those figures
                if all(self._is_right_with(config, run) for run in failed):
                    return dict.fromkeys(figures, spoilt)
        return {}

    def _is_right_with(self, config: Config, run: JudgedRun[HatcherySettings]) -> bool:
        """Whether a run's console would be right with these figures. Raises a Refusal if its plans can't be played."""
        case = run.case.model_copy(update={"config": config})
        return self.judge(run.result.file, case, run.outcome.output_to_judge()).passes

    def recognises(self, case: HatcherySettings, result: Result) -> bool:
        """Whether a wrong console shows the plan's quarters, each with its number of technicians and its sales."""
        if not (read := result.details.get("read")):
            return super().recognises(case, result)
        right = cast(PlanJudge, self.judge_for(case)).right_quarters
        shown = [(each.get("technicians"), Counter(each.get("sold"))) for each in read]
        return shown == [(len(each.plan.technicians), Counter(each.plan.sell)) for each in right]

    def diagnose(
        self, program: StudentProgram[HatcherySettings], runs: Sequence[JudgedRun[HatcherySettings]]
    ) -> ProgramDiagnosis[HatcherySettings]:
        """Name the causes of the wrong lines in all runs."""
        return _EveryCause(self.aspects)


class _EveryCause(ProgramDiagnosis[HatcherySettings]):
    """Each plan reaches other rules, so a mistake need not show in every wrong output."""

    def summarize(self, results: Mapping[HatcherySettings, CaseResult]) -> ProgramSummary:
        """Name every cause that was found, unless one explanation is shared by all wrong outputs."""
        summary, hints = super().summarize(results), dict[str, str]()
        for result in (each.result for each in results.values()):
            hints |= {code: hint for code, hint in result.hints.items() if code in result.diagnosis}
        if summary.explanations or not hints:
            return summary
        return summary.model_copy(update={"explanations": [tuple(hints)], "hints": hints, "lead": CAUSES_LEAD})


def _is_read_in_full(result: Result) -> bool:
    """Whether a wrong ledger has no unclear line, and we know what each wrong line is about.

    Then only the program's own fault can hide an aspect: it is bankrupt before it ever restocks, or it pays nothing
    for a restocking that should make it bankrupt. A person could read no more from that output.
    """
    faults = [row for row in result.details.get("lines", ()) if row["status"] in ("wrong", "unclear")]
    return bool(faults) and all(
        row["status"] == "wrong" and (row["aspect"] or "goes-on-unpaid" in row["causes"]) for row in faults
    )


def _first_cash_missing(output: bytes, right: Sequence[Quarter]) -> Quarter | None:
    """Look for each quarter's right closing cash in turn, whatever the words around it. Return the first not found.

    A quarter that ends in bankruptcy is left out, as its cash needn't be printed.
    """
    figures = (parse_balance(found, 0, "").cash for found in AMOUNT_PATTERN.finditer(output.decode(errors="replace")))
    for quarter in (each for each in right if not each.bankruptcy):
        if not any(is_within_a_penny(figure, quarter.closing_cash) for figure in figures):
            return quarter
    return None


def _for_other_decisions(result: Result, quarter: Quarter) -> Result:
    """Fail a ledger that keeps the rules, but for other decisions than those that the program was given."""
    message = (
        f"Its ledger adds up, but with these answers quarter {quarter.number} ends with "
        f"{pounds(quarter.closing_cash)}. Read them in the given order, and refuse all of an order that doesn’t fit."
    )
    aspects = {aspect: aspect != "sales" for aspect in result.aspects}
    return result.model_copy(update={"verdict": "mismatch", "message": message, "aspects": aspects})
