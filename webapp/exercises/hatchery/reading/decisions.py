"""Settle a quarter's decisions. A student's corrections count first, then the console, and then the plan."""

import re
from collections import Counter
from collections.abc import Iterator, Sequence

from webapp.exercises.hatchery.reading import vocabulary as words
from webapp.exercises.hatchery.reading.amounts_printed import PrintedAmounts
from webapp.exercises.hatchery.reading.ledger import Corrections
from webapp.exercises.hatchery.reading.lines import Line, first_menu_number
from webapp.exercises.hatchery.reading.orders import Order, Sales
from webapp.exercises.hatchery.reading.staff import Staff
from webapp.exercises.hatchery.reading.vocabulary import Names
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.plan import Plan

_GLUED_ANSWER = re.compile(r"(?i)(?<=[a-z])\.? ?(\d)$")
_MENU_ITEM = re.compile(r"\W*\w\s?[).:=\]-]")
_LINES_AFTER_A_MENU = 2


def decide_staff(
    config: Config, read: Staff, plan: Plan | None, corrections: Corrections, printed: PrintedAmounts
) -> tuple[dict[str, str | None], bool]:
    """Return each technician's specialty by their name, and whether their number is sure."""
    staff = read.specialties
    is_sure = read.is_sure or bool(printed.figures_near(float(config.staff.days * len(staff))))
    if plan and (not staff or (len(staff) == len(plan.technicians) and None in staff.values())):
        staff = {each.name: each.specialty for each in plan.technicians}
    if plan and len(staff) == len(plan.technicians):
        is_sure = True
    if corrections.technicians is not None or corrections.specialists:
        hired = len(staff) if corrections.technicians is None else corrections.technicians
        specialists = Counter({**Counter(filter(None, staff.values())), **corrections.specialists})
        specialties = [*specialists.elements(), *[""] * hired][:hired]
        return {f"Technician {number}": each for number, each in enumerate(specialties, 1)}, True
    return staff, is_sure and 0 < len(staff) <= config.staff.most


def decide_suppliers(
    config: Config, lines: Sequence[Line], names: Names, plan: Plan | None, corrections: Corrections
) -> tuple[list[str], int | None]:
    """Return the supplier of each supply, or none if that is not known, and the line where the choice was made."""
    named = [(line.suppliers[0].name, line.number) for line in lines if len(line.suppliers) == 1]
    chosen = list(_typed_suppliers(lines, names)) or (named[:1] if len(dict(named)) == 1 else [])
    suppliers, line = [name for name, _ in chosen], chosen[0][1] if chosen else None
    if corrections.supplier:
        suppliers = [corrections.supplier]
    elif plan and not suppliers:
        suppliers = [plan.supplier]
    if len(set(suppliers)) == 1:
        return suppliers[:1] * len(config.supplies), line
    return suppliers if len(suppliers) == len(config.supplies) else [], line


def correct_orders(config: Config, readings: list[Sales], corrections: Corrections) -> list[Sales]:
    """Put the corrected numbers into each reading of a quarter's orders."""
    if not (corrections.sold or corrections.refused):
        return readings
    return [reading._replace(orders=_corrected(config, reading, corrections)) for reading in readings]


def _corrected(config: Config, sales: Sales, corrections: Corrections) -> tuple[Order, ...]:
    orders = []
    for name in (each.name for each in config.species):
        its = [each for each in sales.orders if each.species == name]
        if name in corrections.sold or name in corrections.refused:
            sold, line = corrections.sold.get(name, sales.sold.get(name, 0)), its[0].line if its else None
            refused = corrections.refused.get(name, sales.refused.get(name, 0))
            its = [Order(name, 0 if refused == sold else refused, 0, line), Order(name, sold, sold, line)]
        orders += [each for each in its if each.asked or each.sold]
    return tuple(sorted(orders, key=lambda each: each.line or 0) if all(each.line for each in orders) else orders)


def _typed_suppliers(lines: Sequence[Line], names: Names) -> Iterator[tuple[str, int]]:
    """Yield each supplier that was typed, with its line. The answer may follow a menu, or be glued to its last name."""
    first, lines_to_go = first_menu_number(lines, names.names), 0
    for line in lines:
        ends_a_menu = any(each.name == names.names[-1] for each in line.suppliers)
        lines_to_go = _LINES_AFTER_A_MENU + 1 if ends_a_menu else lines_to_go - 1
        is_asked = re.search(r"(?i)vend|supplier|buy from", line.question or line.text)
        if lines_to_go <= 0 and not (is_asked and line.question):
            continue
        glued = _GLUED_ANSWER.search(line.text) if line.suppliers or is_asked else None
        *prompt, last_word = line.text.lower().split()
        repeated = last_word if len(line.suppliers) > 1 and last_word in prompt else ""  # "slippery or scaly scaly"
        answer = line.answer or (glued[1] if glued else repeated)
        is_menu_item = len(line.suppliers) == 1 and _MENU_ITEM.match(line.text)
        is_a_cost = words.A_COST.search(line.question or line.text) and len(line.suppliers) < 2
        offered = [each.name for each in line.suppliers if each.end <= line.text.find("?")]
        if len(offered) == 1 and answer.lower() in ("y", "yes", "n", "no") and len(names.names) == 2:
            is_taken = answer.lower()[0] == "y"  # "Buy from Slippery Lakes?"
            answer = next(name for name in names.names if (name in offered) == is_taken)
        if answer == "1" and first is None:  # without a menu that we can read, it may be the first or the second
            continue
        if answer and not (is_menu_item or is_a_cost) and (name := names.typed(answer, 0 if answer == "0" else first)):
            lines_to_go = 0
            yield name, line.number
