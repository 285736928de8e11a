"""Read a whole console into a ledger, one quarter after another."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import replace

from webapp.exercises.hatchery.reading import vocabulary as words
from webapp.exercises.hatchery.reading.amounts_printed import PENNY, PrintedAmounts, has_pence, is_near
from webapp.exercises.hatchery.reading.cash import CashFinder, line_of_bankruptcy
from webapp.exercises.hatchery.reading.cash_flow import CashFlow
from webapp.exercises.hatchery.reading.decisions import correct_orders, decide_staff, decide_suppliers
from webapp.exercises.hatchery.reading.expectations import Expectations
from webapp.exercises.hatchery.reading.ledger import PARTS, Amount, Corrections, Decisions, Ledger, LedgerQuarter
from webapp.exercises.hatchery.reading.lines import Figure, Line, LineReader, first_menu_number, shows_typing
from webapp.exercises.hatchery.reading.order_lines import OrderLines
from webapp.exercises.hatchery.reading.orders import list_readings
from webapp.exercises.hatchery.reading.quarters import split_into_quarters
from webapp.exercises.hatchery.reading.sales_choice import SalesChoice
from webapp.exercises.hatchery.reading.staff import Staff, read_staff
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.figures import MAX_QUARTERS
from webapp.simulations.hatchery.plan import Plan

_LARGE = 1_000  # a larger figure with pence is nearly always money
_WHOLE_POUNDS = 1.01
_MAX_CASH_FIGURES = 40  # of one quarter
_NEVER = 10**9  # a line number after all others


def read_ledger(
    config: Config, texts: Sequence[str], plans: Sequence[Plan], corrections: Mapping[int, Corrections]
) -> Ledger:
    """Read a console's lines. `plans`, if there are any, supply what it doesn't show, unless it had other orders."""
    reader = _ConsoleReader(config, texts, plans)
    for number in range(1, min(len(reader.console.quarters), MAX_QUARTERS) + 1):
        reader.read_quarter(number, corrections.get(number, Corrections()))
        if plans and not reader.follows_the_plan:
            return read_ledger(config, texts, (), corrections)
    shows_pence = any(each.closing and has_pence(each.closing.value) for each in reader.quarters)
    tolerance = PENNY if shows_pence else reader.tolerance
    return Ledger(reader.quarters, bool(plans), reader.quarters_asked, reader.has_only_cash, tolerance)


class _ConsoleReader:
    """Holds what carries over from one quarter of a console to the next."""

    def __init__(self, config: Config, texts: Sequence[str], plans: Sequence[Plan]) -> None:
        self._config, self._plans, self._names = config, plans, LineReader(config)
        lines = list(self._names.read(texts))
        self._shows_typing = shows_typing(lines)
        if plans and not self._shows_typing:  # what follows a prompt is then only the program's next words
            lines = [replace(line, question="", answer="") for line in lines]
        self.console = split_into_quarters(lines)
        self._cash = CashFinder(lines, self.console.quarters, float(config.cash))
        balances = [each.digits for each in self._cash.find(lines) if each.value != config.cash]
        balances += [it.digits for line in lines for it in line.figures if it.value % 1 and it.value > _LARGE]
        has_decimals = not balances or any(re.search(r"\.|,\d\d?$", each) for each in balances)
        self._first_number = first_menu_number(lines, self._names.species.names)
        self.tolerance = PENNY if has_decimals else _WHOLE_POUNDS
        self.quarters_asked = len(plans) or self.console.quarters_asked
        self.follows_the_plan = bool(plans)
        self.quarters: list[LedgerQuarter] = []
        self.has_only_cash, self._asks_for_orders, self._staff = True, False, Staff({})

    def read_quarter(self, number: int, corrections: Corrections) -> None:
        """Read the next quarter, and add it to `quarters`."""
        config, lines = self._config, self.console.quarters[number - 1]
        plan = self._plans[number - 1] if number <= len(self._plans) else None
        early = [line for line in self.console.preamble if line.answer and number == 1]  # some programs hire first
        self._staff, about_staff = read_staff([*early, *lines], self._staff, self._names.species, self._first_number)
        orders = OrderLines(config, number, [it for it in lines if it.number not in about_staff], self._names.species)
        self._asks_for_orders |= orders.asks

        restocking = [line for line in lines if line.number > orders.last_line and _is_about_restocking(line)]
        restocking_start, cash = restocking[0].number if restocking else _NEVER, self._cash.find(lines)
        printed = PrintedAmounts(lines, cash, orders.last_line, restocking_start)
        follows_plan = plan and not self._shows_typing
        decisions = Decisions(
            *decide_staff(config, Staff({}) if follows_plan else self._staff, plan, corrections, printed),
            *decide_suppliers(config, () if follows_plan else lines, self._names.suppliers, plan, corrections),
        )
        bought_at = decisions.supplier_line or next((line.number for line in restocking if line.suppliers), 0)
        bought_at = max(bought_at, orders.last_line)
        later = [line for line in lines if line.number >= restocking_start]
        ends_early = number == len(self.console.quarters) < (self.quarters_asked or 0)
        quarter = LedgerQuarter(
            number,
            lines[0].number,
            printed,
            decisions,
            opening=self._opening_cash(),
            closing=self._closing_cash(number, cash, orders.last_line, bought_at, corrections),
            bankruptcy_line=self._line_of_bankruptcy(number, orders.last_line, corrections),
            cannot_restock=any(words.CANNOT_PAY.search(it.text) for it in later),
            may_give_up=ends_early or any(words.GIVING_UP.search(it.text) for it in later),
            follows_a_shortfall=any(each.cannot_restock or not each.has_restocked for each in self.quarters[-1:]),
            amounts={},
        )
        chooses_itself = self._shows_typing and orders.shows_orders and not self._asks_for_orders
        readings = list_readings(orders, plan.sell if plan else None, chooses_itself=chooses_itself)
        is_shown = orders.shows_orders or (orders.asks and self._shows_typing)
        opening, expected = quarter.opening.value if quarter.opening else 0, Expectations(config, number, decisions)
        cash = [each for each in cash[-_MAX_CASH_FIGURES:] if not is_near(each.signed, opening)]
        choice = SalesChoice(quarter, expected, corrections, [each.signed for each in cash], self.tolerance)
        choice.choose(correct_orders(config, readings, corrections), plan, is_shown=is_shown)
        CashFlow(quarter, expected, corrections, cash, bought_at if restocking else None, self.tolerance).fill_in()

        if plan and self._shows_typing and orders.typed and orders.typed != plan.sell:
            self.follows_the_plan = False
        self.quarters.append(quarter)
        if orders.shows_numbers or any(printed.candidates(part) for part in PARTS):
            self.has_only_cash = False

    def _opening_cash(self) -> Amount | None:
        """The next quarter's opening cash: the last closing cash, or else what the last quarter's amounts come to."""
        if not self.quarters:
            return Amount(float(self._config.cash))
        last = self.quarters[-1]
        if last.closing or not last.opening or len(last.amounts) < len(PARTS):
            return last.closing and last.closing._replace(is_sure=last.adds_up or last.closing.source == "corrected")
        revenue, *costs = (last.amounts[part].value for part in PARTS)
        return Amount(last.opening.value + revenue - sum(costs), None, "cash", is_sure=False)

    def _closing_cash(
        self, number: int, cash: Sequence[Figure], sales_end: int, bought_at: int, corrections: Corrections
    ) -> Amount | None:
        """A quarter's last cash figure. If that comes before the supplier is chosen, the next one is better."""
        if "cash" in corrections.amounts:
            return Amount(corrections.amounts["cash"], None, "corrected")
        opening, last = self._opening_cash(), cash[-1] if cash and cash[-1].line >= sales_end else None
        bankrupt_at = self._line_of_bankruptcy(number, sales_end, corrections)
        if debts := [each for each in cash if each.line == bankrupt_at and each.signed < 0]:
            last = debts[-1]  # a summary of earlier quarters may follow it
        elif last and opening and is_near(last.signed, opening.value) and not bankrupt_at:
            last = None
        if not last or (last.signed >= 0 and (last.line < bought_at or bought_at == sales_end)):
            is_last = number == len(self.console.quarters)
            later = self.console.ending if is_last else self.console.quarters[number]
            last = (self._cash.final_cash if is_last else self._cash.cash_at_start)(later) or last
        return Amount(last.signed, last.line) if last else None

    def _line_of_bankruptcy(self, number: int, sales_end: int, corrections: Corrections) -> int | None:
        """The line in which the program says that it is bankrupt, if this quarter is its last."""
        lines = [*self.console.quarters[number - 1], *self.console.ending]
        if number < len(self.console.quarters) or corrections.is_bankrupt is False:
            return None
        found = line_of_bankruptcy([line for line in lines if line.number >= sales_end])
        return found or (lines[-1].number if corrections.is_bankrupt else None)


def _is_about_restocking(line: Line) -> bool:
    """Whether a line is about choosing a supplier or buying, and not about the cash before that."""
    is_named = words.TOPICS["restocking"].search(line.text) and not re.search(r"(?i)before|pre-?rest", line.text)
    return bool(line.suppliers or is_named)
