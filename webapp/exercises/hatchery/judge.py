"""Judges what a student's hatchery program printed: line by line if it shows a ledger, or else by its cash alone."""

from collections.abc import Mapping, Sequence

from webapp.checking.crashes import refuse_if_not_built, without_trace
from webapp.checking.verdicts import Result
from webapp.exercises.hatchery.auditing.audit import audit
from webapp.exercises.hatchery.auditing.findings import ASPECTS
from webapp.exercises.hatchery.auditing.report import crash_result, ledger_result
from webapp.exercises.hatchery.auditing.suspects import Suspects
from webapp.exercises.hatchery.cash_judge import CashJudge, judge_by_the_likeliest_plan
from webapp.exercises.hatchery.reading.closing_cash import keep_last_run
from webapp.exercises.hatchery.reading.console import read_ledger
from webapp.exercises.hatchery.reading.ledger import Corrections, Ledger
from webapp.formats import kinds
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.simulations.hatchery.config import Config, make_config
from webapp.simulations.hatchery.plan import Plan

# A console with lines such as "cash = 5" begins as these do. It differs from them in having a closing cash.
_KINDS_LIKE_CONSOLES = kinds.GOLD_CONFIG, kinds.HATCHERY_CONFIG, kinds.HATCHERY_PLAN
_SEVERAL_RUNS = "It goes through quarter 1 more than once, and only the last time is checked."
_OTHER_ORDERS = "Its orders are not those of the plan, so it is judged on its own decisions."


class HatcheryJudge:
    """Judges the outputs of programs with one config. `plans` are the typed decisions, or none for any game."""

    aspects: Sequence[str] = tuple(ASPECTS)

    def __init__(self, config: Config, plans: Sequence[Plan]) -> None:
        self._config, self._plans, self._suspects = config, plans, Suspects(config)
        self._cash_judge = CashJudge(config, plans) if plans else None

    def judge(self, data: bytes) -> Result:
        """Judge a console, or a typed list of each quarter's cash."""
        refuse_if_not_built(text := decode(data, captured=True))
        return self.judge_text(text, {})

    def judge_text(self, text: str, corrections: Mapping[int, Corrections]) -> Result:
        """Judge the last run in a text, with a student's corrections by the number of their quarter."""
        last_run, has_earlier_runs = keep_last_run(text)
        result = self._judge_run(last_run, text, corrections)
        return result.model_copy(update={"notes": [_SEVERAL_RUNS, *result.notes]}) if has_earlier_runs else result

    def together(self, results: list[Result]) -> list[Result]:
        """Filter one student's results: if some file is a program's output, drop the others, such as a price list."""
        consoles = [each for each in results if each.passes or each.explanations or each.details.get("is_a_console")]
        return consoles if consoles and results[0].student is not None else results

    def _judge_run(self, text: str, console: str, corrections: Mapping[int, Corrections]) -> Result:
        """Judge the text of one run. The result keeps the whole `console`, in which the lines have the same numbers."""
        crash, lines = without_trace(text, text.split("\n"))
        kind = None if crash else _kind_if_not_an_output(text)
        may_be_a_console = not kind or kind in _KINDS_LIKE_CONSOLES
        ledger = read_ledger(self._config, lines if may_be_a_console else [], self._plans, corrections)
        if kind and not any(quarter.closing for quarter in ledger.quarters):
            raise kinds.NotAnOutput(kind, "neither a hatchery’s console nor its cash")
        if not ledger.quarters or ledger.has_only_cash:
            if self._cash_judge:
                return self._cash_judge.judge("\n".join(lines), crash)
            if crash:
                return crash_result(crash)
            if self._config == make_config({}) and (result := judge_by_the_likeliest_plan(text)):
                return result
            raise Refusal.because(
                f"It shows no {'sales or payments' if ledger.quarters else 'quarters, such as “Quarter 1”'}. Give all "
                "that the program printed. If it prints only its cash, type one of our plans into it, and choose that."
            )
        audited = ledger_result(self._config, ledger, list(audit(self._suspects, ledger)), console, crash, corrections)
        if self._plans and not ledger.has_a_plan:
            return audited.model_copy(update={"notes": [_OTHER_ORDERS, *audited.notes]})
        return audited if audited.passes or crash or corrections else self._second_opinion(audited, ledger, text)

    def _second_opinion(self, audited: Result, ledger: Ledger, text: str) -> Result:
        """Compare the cash with the plan's, for a console whose audit didn't pass.

        Cash that is right in every quarter outweighs a line that we may have misread. Wrong cash settles an audit that
        can't tell, if the program had the plan's orders.
        """
        if not self._cash_judge:
            return audited
        try:
            is_right = self._cash_judge.is_surely_right(text)
            needs_a_verdict = audited.verdict == "unreadable" and self._has_the_plans_orders(ledger)
            is_better = (is_right and audited.aspects["ending"] is not False) or needs_a_verdict
            return self._cash_judge.judge(text, None) if is_better else audited
        except Refusal:
            return audited

    def _has_the_plans_orders(self, ledger: Ledger) -> bool:
        orders = [quarter.sales.orders if quarter.sales else () for quarter in ledger.quarters]
        asked = [{each.species: each.asked for each in reversed(its) if not each.is_implied} for its in orders]
        is_shown = any(each.line for its in orders for each in its) or not any(asked)
        return is_shown and all(its == plan.sell for its, plan in zip(asked, self._plans, strict=False))


def _kind_if_not_an_output(text: str) -> kinds.Kind | None:
    """The kind of file that a text begins as, unless that is a console or a list of figures. Refuses source code."""
    if "input(" in text or "System.out" in text:
        raise Refusal.because("This is the program’s source code. Run it, and check what it prints.")
    kind = kinds.kind_of(text)
    is_figures = kind in (kinds.RULE, kinds.AGENTS) or (
        kind is kinds.WORLD and any(map(text.count, "23456789")) and not {*"$!#"} & {*text}
    )
    return None if is_figures or kinds.HATCHERY_CONSOLE.fits(kinds.FileStart.of(text)) else kind
