"""A game's report as JSON, CSV or a self-contained page. Amounts are rounded only here."""

import json
from collections.abc import Iterator
from fractions import Fraction
from typing import Any

from webapp.formats.amounts import as_number, pounds, rounded
from webapp.formats.words import agree, listing
from webapp.simulations.charts import LineChart
from webapp.simulations.hatchery.adviser import BestPlay
from webapp.simulations.hatchery.game import Game, bankruptcy_in_words
from webapp.simulations.hatchery.rules import Quarter, total
from webapp.templating import report_environment

MONEY_COLUMNS = ("opening_cash", "sales", "wages", "fixed_cost", "storage", "restocking", "profit", "closing_cash")

Advised = list[int] | None  # the quarters in which the adviser was asked, if that is known


def money(quarter: Quarter) -> dict[str, Fraction]:
    """Return a quarter's amounts, keyed by `MONEY_COLUMNS`. Only charged payments count, so they always add up."""
    paid = [quarter.paid(kind) for kind in ("wage", "fixed cost", "storage", "restocking")]
    amounts = [quarter.opening_cash, quarter.revenue, *paid, quarter.profit, quarter.closing_cash]
    return dict(zip(MONEY_COLUMNS, amounts, strict=True))


def ledger_amounts(quarter: Quarter) -> list[Fraction]:
    """List the opening cash, each sale and each payment (negative) of a quarter. They add up to the closing cash."""
    sales = [sale.units * sale.price for sale in quarter.sales]
    return [quarter.opening_cash, *sales, *[-payment.amount for payment, _ in quarter.ledger]]


def cash_chart(game: Game, best: BestPlay | None) -> LineChart:
    """Make the chart of the cash after each quarter, with the best play as a second line if it is given."""

    def cash_by_quarter(each: Game) -> list[float]:
        return [float(each.config.cash), *[float(quarter.closing_cash) for quarter in each.quarters]]

    return LineChart(cash_by_quarter(game), cash_by_quarter(best.game) if best else (), moves=game.config.quarters)


def compare_with_best(game: Game, best: BestPlay) -> str:
    """Say in a sentence how the best play ends, compared with this game."""
    name = "Best play" if best.proven else "The best play found (not proven)"
    if best.game.bankrupt_in:
        return f"{name} goes bankrupt in quarter {best.game.bankrupt_in}."
    gap = best.game.cash - game.cash
    verdict = f"{pounds(gap)} more than you" if gap > 0 else "just as you do" if gap == 0 else "less than you"
    return f"{name} ends with {pounds(best.game.cash)}: {verdict}."


def advice_in_words(game: Game, advised: Advised) -> str:
    """Say in a sentence whether the adviser was used, and in which quarters."""
    if not game.config.adviser:
        return "The adviser was turned off."
    if advised:
        numbers = listing([str(number) for number in advised])
        return f"The adviser was used in {agree(len(advised), 'quarter', 'quarters')} {numbers}."
    return "Whether the adviser was used is not recorded." if advised is None else "The adviser was not used."


def as_json(game: Game, best: BestPlay | None = None, advised: Advised = None) -> str:
    """Format a game's report as JSON text."""
    report: dict[str, Any] = {
        "finished": game.is_over,
        "final_cash": _format_money(game.cash),
        "bankrupt_in": game.bankrupt_in,
        "bankruptcy": None,
        "adviser": {"allowed": game.config.adviser, "used_in": advised},
    }
    if game.quarters and (bankruptcy := game.quarters[-1].bankruptcy):
        report["bankruptcy"] = {"payment": bankruptcy.label, "short_by": _format_money(bankruptcy.short_by)}
    if best:
        report["best_play"] = {"final_cash": _format_money(best.game.cash), "proven": best.proven}
    report["quarters"] = [_quarter_json(quarter) for quarter in game.quarters]
    return json.dumps(report, ensure_ascii=False, indent=2) + "\n"


def _quarter_json(quarter: Quarter) -> dict[str, Any]:
    """Return one quarter's plan, money and supplies for the JSON report."""
    supplies = {
        flow.supply.name: {
            "used": as_number(flow.used),
            "lost": as_number(flow.lost) if quarter.reaches_restocking else 0,
            "bought": 0 if quarter.bankruptcy else as_number(flow.bought),
            "stock": as_number(total(quarter.closing_stock(flow))),
        }
        for flow in quarter.flows
    }
    amounts = {column: _format_money(amount) for column, amount in money(quarter).items()}
    return {"quarter": quarter.number, **quarter.plan.model_dump(), **amounts, "supplies": supplies}


def csv_rows(game: Game) -> Iterator[list[object]]:
    """Yield the rows of a game's CSV report: a header, and one row for each quarter."""
    sold = [f"sold {each.name}" for each in game.config.species]
    yield ["quarter", *MONEY_COLUMNS, "technicians", "supplier", *sold, "bankruptcy"]
    for quarter in game.quarters:
        staff, units = "; ".join(each.name for each in quarter.plan.technicians), [sale.units for sale in quarter.sales]
        amounts = map(rounded, money(quarter).values())
        yield [quarter.number, *amounts, staff, quarter.plan.supplier, *units, bankruptcy_in_words(quarter)]


def template_variables(game: Game, best: BestPlay | None, advised: Advised) -> dict[str, object]:
    """Return the template variables that both the run page and the HTML report need."""
    return {
        "game": game,
        "chart": cash_chart(game, best),
        "comparison": compare_with_best(game, best) if best else "",
        "advice_used": advice_in_words(game, advised),
        "money": money,
        "ledger_amounts": ledger_amounts,
        "bankruptcy_in_words": bankruptcy_in_words,
    }


def as_html(game: Game, best: BestPlay | None, title: str, advised: Advised = None) -> str:
    """Render a game's report as one self-contained HTML page."""
    template = report_environment().get_template("hatchery/report.html")
    return template.render(title=title, **template_variables(game, best, advised))


def _format_money(amount: Fraction) -> str:
    """Format an amount with two decimals, such as "9618.63"."""
    return str(rounded(amount))
