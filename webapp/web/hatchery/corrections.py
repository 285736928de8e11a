"""Read the form in which a student corrects what we have read from one quarter of their console."""

import re
from typing import Any

from flask import abort, request

from webapp.checking.verdicts import Result
from webapp.exercises.hatchery.reading.ledger import Corrections
from webapp.formats import amounts, values
from webapp.formats.problems import Refusal, as_refusal
from webapp.simulations.hatchery.config import MAX_MONEY, MAX_QUANTITY, MAX_TECHNICIANS, Config

AMOUNTS = {
    "revenue": "Revenue",
    "wages": "Wages",
    "fixed_cost": "The fixed cost",
    "storage": "Storage",
    "restocking": "Restocking",
    "cash": "Closing cash",
}
_BY_SPECIES = {"specialists": MAX_TECHNICIANS, "refused": MAX_QUANTITY, "sold": MAX_QUANTITY}


def posted_corrections(config: Config, result: Result) -> dict[int, Corrections]:
    """A result's corrections by quarter, with those that the form adds. Raises a Refusal for a bad figure.

    Only a field that differs from what the page showed is a correction, so the other figures can still follow from it.
    """
    corrections = {int(number): each for number, each in result.details["corrections"].items()}
    number = request.form.get("part", 0, type=int)
    if not 1 <= number <= len(result.details["read"]):
        abort(400, "The console has no such quarter.")
    if "forget" in request.form:
        corrections.pop(number, None)
    else:
        stored = corrections.get(number, {})
        with as_refusal():
            changed = _changed_fields(config, Corrections(**result.details["read"][number - 1]), Corrections(**stored))
        earlier = _without_emptied_boxes(config, stored)
        if not changed and earlier == stored:
            raise Refusal.because(f"No figure of quarter {number} was changed.")
        corrections[number] = earlier | {
            key: earlier.get(key, {}) | value if isinstance(value, dict) else value for key, value in changed.items()
        }
    return {number: Corrections(**each) for number, each in corrections.items() if each}


def _without_emptied_boxes(config: Config, earlier: dict[str, Any]) -> dict[str, Any]:
    """A quarter's earlier corrections, without those whose box is posted empty. We then read that figure again."""
    emptied = {name for name, text in request.form.items() if not text.strip()}
    kept = {"amounts": {part: amount for part, amount in earlier.get("amounts", {}).items() if part not in emptied}}
    for key in _BY_SPECIES:
        boxes = _boxes_by_species(config, key)
        kept[key] = {name: number for name, number in earlier.get(key, {}).items() if boxes[name] not in emptied}
    return {key: value for key, value in (earlier | kept).items() if key not in emptied and value != {}}


def _boxes_by_species(config: Config, key: str) -> dict[str, str]:
    """The name of each species' box in one column of the form."""
    return {each.name: f"{key}-{position}" for position, each in enumerate(config.species)}


def _changed_fields(config: Config, shown: Corrections, earlier: Corrections) -> dict[str, Any]:
    """The posted fields that differ from those `shown`. Raises ValueError for one that is not a number in its range.

    An empty box for a species means 0, unless it held one of the `earlier` corrections.
    """
    form, posted = request.form, dict[str, Any]()
    if form.get("technicians", "").strip():
        posted["technicians"] = values.whole_number(form["technicians"], "the technicians", 0, MAX_TECHNICIANS)
    if form.get("supplier") in [each.name for each in config.suppliers]:
        posted["supplier"] = form["supplier"]
    posted["is_bankrupt"] = "is_bankrupt" in form
    changed = {key: value for key, value in posted.items() if value != getattr(shown, key)}
    for key, most in _BY_SPECIES.items():
        typed = {name: form.get(box, "").strip() for name, box in _boxes_by_species(config, key).items()}
        typed = {name: text or "0" for name, text in typed.items() if text or name not in getattr(earlier, key)}
        numbers = {name: values.whole_number(text, f"a number for {name}", 0, most) for name, text in typed.items()}
        changed[key] = {name: number for name, number in numbers.items() if number != getattr(shown, key).get(name, 0)}
    as_shown = {part: f"{amount:.2f}" for part, amount in shown.amounts.items()}  # these may be out of any range
    money = {
        part: _read_money(text, part)
        for part in AMOUNTS
        if (text := form.get(part, "").strip()) not in ("", as_shown.get(part))
    }
    changed["amounts"] = {part: amount for part, amount in money.items() if amount != shown.amounts.get(part)}
    return {key: value for key, value in changed.items() if value != {}}


def _read_money(text: str, part: str) -> float:
    """Read the amount for one of AMOUNTS. Only the cash may be below zero."""
    digits = re.sub(r"(\.\d{4})\d+", r"\1", text.replace("£", "").strip())  # a console may print a long float
    is_negative = part == "cash" and digits.startswith(("-", "−"))
    amount = float(amounts.amount(digits[1:] if is_negative else digits, AMOUNTS[part].lower(), 0, MAX_MONEY * 1_000))
    return -amount if is_negative else amount
