"""Judge the runs of a hatchery program that was given a plan's answers."""

import re
from collections import Counter
from collections.abc import Mapping, Sequence

from webapp.checking.examiner import Examiner, ProgramDiagnosis, StudentProgram
from webapp.checking.runs import CaseResult, JudgedRun, ProgramSummary
from webapp.checking.verdicts import Result
from webapp.exercises.hatchery.auditing.report import CAUSES_LEAD, CORRECTED_NOTE
from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.exercises.hatchery.matcher import is_within_a_penny
from webapp.exercises.hatchery.plans import play_plans
from webapp.exercises.hatchery.reading.amounts import AMOUNT_PATTERN, parse_balance
from webapp.exercises.hatchery.reading.ledger import Corrections
from webapp.exercises.hatchery.settings import HatcherySettings
from webapp.formats.amounts import pounds
from webapp.formats.decoding import decode
from webapp.simulations.hatchery.rules import Quarter

_LARGE_FIGURE = re.compile(rb"\d[,. ]?\d{3}")


class PlanJudge(HatcheryJudge):
    """Judges the console of a program that surely got the plan's orders, whatever its prompts seem to ask for."""

    def judge(self, data: bytes) -> Result:
        """Audit a console. If it is blamed for sales that are the right ones, audit it again with the real orders."""
        result = super().judge(data)
        if result.aspects["sales"] is not False:
            return result
        orders, right = {}, play_plans(self._config, self._plans).quarters
        for read, quarter, plan in zip(result.details.get("read", ()), right, self._plans, strict=False):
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
        """Audit one console. An aspect that it shows to be neither right nor wrong becomes a doubt."""
        result, right = super().judge(name, case, output), play_plans(case.config, case.plans).quarters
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
        doubts = [aspect for aspect, holds in aspects.items() if holds is None]
        return result.model_copy(update={"aspects": aspects, "doubts": doubts})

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
