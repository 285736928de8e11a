"""The hatchery's part of a kit: the handout, the starters, and a right console for each example."""

import json
from collections.abc import Iterator
from fractions import Fraction
from functools import partial
from math import ceil, floor
from typing import NamedTuple

from webapp.checking.runs import RightOutput
from webapp.exercises.hatchery.model import HatcheryModel, Shop, starting_state
from webapp.exercises.hatchery.plans import decisions_to_type, play_plans
from webapp.exercises.hatchery.settings import HatcherySettings
from webapp.formats.amounts import as_number, rounded
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.figures import in_quarter
from webapp.simulations.hatchery.plan import Plan
from webapp.simulations.hatchery.rules import Limit, Quarter, Sale
from webapp.templating import render_folder, render_markdown


class Order(NamedTuple):
    """An order for one species, with the working that decides whether it fits."""

    sale: Sale  # it has no units if the order is refused
    asked: int
    labour: Limit
    exceeded: list[Limit]


def write_handout(example: HatcherySettings) -> str:
    """Write the task as Markdown, with the example's config and the working of its quarters."""
    config, plans = example.config, example.plans
    played = zip(play_plans(config, plans).quarters, plans, decisions_to_type(config, plans), strict=False)
    figures = [each for it in config.species for each in (it.demand, it.price)]
    figures += [each for it in config.suppliers for each in it.prices.values()]
    return render_markdown(
        "hatchery/handout.md",
        config=config,
        has_seasons=any(len(each) > 1 for each in figures),
        in_quarter=in_quarter,
        quarters=[(quarter, typed.staff, list(_orders(quarter, plan))) for quarter, plan, typed in played],
        answers="\n".join(map(str, example.answers())),
        console=right_console(example).text,
    )


def starter_files(config: Config) -> dict[str, str]:
    """Write the starters, with the config's figures in them."""
    return render_folder(
        "hatchery/starter",
        config=config,
        number=as_number,
        numbers=lambda figures: ", ".join(str(as_number(each)) for each in figures),
        java_text=json.dumps,  # only ASCII, as javac reads a file in the system's encoding
        python_text=partial(json.dumps, ensure_ascii=False),
    )


def right_console(case: HatcherySettings) -> RightOutput:
    """Write what a right program may print. Its facts are each quarter's closing cash, and a bankruptcy."""
    quarters = play_plans(case.config, case.plans).quarters
    text = "\n".join("".join(f"{line}\n" for line in _lines(*each)) for each in zip(quarters, case.plans, strict=False))
    return RightOutput("console.txt", text, facts=[fact for quarter in quarters for fact in _facts(quarter)])


def _orders(quarter: Quarter, plan: Plan) -> Iterator[Order]:
    """Yield the orders of the plan that was typed for a quarter, without those for no fish."""
    config, specialties = quarter.config, [each.specialty for each in plan.technicians]
    shop = Shop(HatcheryModel(), config, quarter.number, specialties, starting_state(config).stocks)
    for species, sale in zip(config.species, quarter.sales, strict=True):
        if asked := plan.sell.get(species.name, 0):
            limits = list(shop.limits(species, asked))
            yield Order(sale, asked, dict(limits)["labour"], [limit for _, limit in limits if limit.is_exceeded])
            shop.sell(species, sale.units)


def _lines(quarter: Quarter, plan: Plan) -> Iterator[str]:
    """Yield a quarter's lines of the console."""
    yield f"Quarter {quarter.number}"
    for each in plan.technicians:
        yield f"Technician {each.name}" + (f", specialist in {each.specialty}" if each.specialty else "")
    for sale in quarter.sales:
        asked = plan.sell.get(sale.species, 0)
        yield f"{sale.species}: ordered {asked}, sold {sale.units}" + (" (refused)" if asked > sale.units else "")
    yield f"Revenue: {rounded(quarter.revenue)}"
    for label, kind in ("Wages", "wage"), ("Fixed cost", "fixed cost"), ("Storage", "storage"):
        yield f"{label}: {rounded(quarter.paid(kind))}"
    if quarter.reaches_restocking:
        yield f"Restocking from {plan.supplier}: {rounded(quarter.paid('restocking'))}"
    yield f"Closing cash: {rounded(quarter.closing_cash)}"
    if quarter.bankruptcy:
        yield "The hatchery is bankrupt."


def _facts(quarter: Quarter) -> Iterator[tuple[str, str]]:
    """Yield what the kit's runners look for in a quarter. A bankruptcy may be printed before its cash."""
    subject = f"the closing cash of quarter {quarter.number} ({rounded(quarter.closing_cash)})"
    cash = _amount_pattern(quarter.closing_cash)
    if not quarter.bankruptcy:
        yield subject, cash
        return
    yield subject, rf"{cash}|(?=bankrupt[\s\S]{{0,2000}}?{cash})"
    next_heading = rf"\bquarter\W{{0,3}}{quarter.number + 1}\b"
    yield f'the word "bankrupt" in quarter {quarter.number}, as the last one', rf"bankrupt(?![\s\S]*{next_heading})"


def _amount_pattern(amount: Fraction) -> str:
    """Make a regular expression for an amount without its sign, rounded up or down, with any country's separators."""
    forms = []
    for pence in sorted({floor(abs(amount) * 100), ceil(abs(amount) * 100)}):
        whole, decimals = f"{pence // 100:,}".replace(",", r"\D?"), f"{pence % 100:02}"
        forms.append(f"{whole}[.,]{decimals}")
        if decimals[1] == "0":  # the last zeros may be left out
            forms.append(rf"{whole}[.,]{decimals[0]}(?!\d)" + (rf"|{whole}(?![.,]?\d)" if decimals == "00" else ""))
    return rf"(?<!\d)(?<!\d[.,])(?:{'|'.join(forms)})"
