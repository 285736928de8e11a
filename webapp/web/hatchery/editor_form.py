"""The form that edits every figure. It only carries what was typed; the config's own validation reads it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from wtforms import FieldList, Form, FormField, SelectChoice, SelectField, StringField

from webapp.formats.problems import FieldPath, Refusal
from webapp.formats.words import printable, shorten
from webapp.simulations.hatchery.config import MAX_SPECIES, MAX_SUPPLIERS, MAX_SUPPLIES, Config
from webapp.simulations.hatchery.figures import FormText

Typed = dict[str, Any]
"""A config as text, with a species' needs and a supplier's prices listed in the order of the supplies."""

MOST_ROWS = {"supplies": MAX_SUPPLIES, "suppliers": MAX_SUPPLIERS, "species": MAX_SPECIES}
BY_SUPPLY = {"species": "needs", "suppliers": "prices"}
_ROW_NOUNS = {"supplies": "Supply", "suppliers": "Supplier", "species": "Species"}


class Fault(NamedTuple):
    """A problem as the form shows it."""

    place: str  # the row or the setting in words, if the problem has one
    message: str


class _StaffForm(Form):
    fewest = StringField("Fewest technicians")
    most = StringField("Most technicians")
    weekly_wage = StringField("Weekly wage £")
    paid_weeks = StringField("Weeks paid")
    working_weeks = StringField("Weeks worked")
    days_a_week = StringField("Days a week")
    specialist_time = StringField("A specialist’s time")


class _SupplyForm(Form):
    name = StringField("Supply")
    unit = StringField("Unit")
    main = StringField("Main warehouse")
    auxiliary = StringField("Auxiliary warehouse")
    loss_percent = StringField("Loss a quarter %")
    storage = StringField("Storage £ a unit")


class _SupplierForm(Form):
    name = StringField("Supplier")
    prices = FieldList(StringField(), max_entries=MAX_SUPPLIES)


class _SpeciesForm(Form):
    name = StringField("Species")
    needs = FieldList(StringField(), max_entries=MAX_SUPPLIES)
    days = StringField("Days of work")
    demand = StringField("Demand")
    price = StringField("Price £")


class FiguresForm(Form):
    title = StringField("Title")
    quarters = StringField("Quarters")
    cash = StringField("Cash at the start £")
    fixed_cost = StringField("Fixed cost a quarter £")
    adviser = SelectField(
        "The adviser", choices=[SelectChoice("True", "On"), SelectChoice("False", "Off")], default="True"
    )
    staff = FormField(_StaffForm)
    supplies = FieldList(FormField(_SupplyForm), max_entries=MAX_SUPPLIES)
    suppliers = FieldList(FormField(_SupplierForm), max_entries=MAX_SUPPLIERS)
    species = FieldList(FormField(_SpeciesForm), max_entries=MAX_SPECIES)


def typed_out(config: Config) -> Typed:
    def text(value: Any, key: str = "") -> Any:
        if key in BY_SUPPLY.values():
            return [text(figure) for figure in value.values()]
        if isinstance(value, dict):
            return {key: text(item, key) for key, item in value.items()}
        if key in MOST_ROWS:
            return [text(row) for row in value]
        return "; ".join(map(str, value)) if isinstance(value, list) else str(value)

    return dict(text(config.model_dump()))


def squared(typed: Typed) -> Typed:
    """With one figure for each supply in every row."""
    for kind, key in BY_SUPPLY.items():
        for row in typed[kind]:
            row[key] = [*row[key], *[""] * MAX_SUPPLIES][: len(typed["supplies"])]
    return typed


def as_draft(typed: Typed) -> dict[str, Any]:
    """An empty need is none."""
    names = [supply["name"] or "" for supply in typed["supplies"]]

    def by_supply(figures: Iterable[object]) -> dict[str, object]:
        return dict(zip(names, figures, strict=True))

    def seasonal(text: str | None) -> FormText:
        return FormText(text or "")

    species = [
        {
            **row,
            "needs": by_supply(need or 0 for need in row["needs"]),
            "demand": seasonal(row["demand"]),
            "price": seasonal(row["price"]),
        }
        for row in typed["species"]
    ]
    suppliers = [{**row, "prices": by_supply(map(seasonal, row["prices"]))} for row in typed["suppliers"]]
    return {**typed, "species": species, "suppliers": suppliers}


def faults_by_box(form: FiguresForm, refusal: Refusal) -> dict[str, Fault]:
    """The refusal's problems, by the name of the box that each is in."""
    supplies = [supply["name"] or "" for supply in form.supplies.data]
    faults = {}
    for problem in refusal.problems:
        path = problem.path
        box = (*path[:3], supplies.index(path[3])) if len(path) == 4 and path[3] in supplies else path
        faults["-".join(map(str, box))] = Fault(_place(form, path), problem.message)
    return faults


def _place(form: FiguresForm, path: FieldPath) -> str:
    """Name a setting by its label, or a row as in "Species 1 (Clef Fins), Salt". The message names the figure."""
    match path:
        case (str(kind), int(position), *inside):
            name = _as_label(form[kind].data[position]["name"])
            row = f"{_ROW_NOUNS[kind]} {position + 1}" + (f" ({name})" if name else "")
            return f"{row}, {_as_label(str(inside[1])) or 'the new supply'}" if len(inside) == 2 else row
        case ("staff", str(setting)):
            return str(form.staff[setting].label.text)
        case (str(setting),):
            return str(form[setting].label.text)
    return ""


def _as_label(name: str | None) -> str:
    return printable(shorten((name or "").strip(), 40))


def add_row(typed: Typed, kind: str) -> None:
    if len(typed[kind]) < MOST_ROWS[kind]:
        typed[kind].append({"name": "", "unit": "kg"} if kind == "supplies" else {"name": "", BY_SUPPLY[kind]: []})


def remove_row(typed: Typed, kind: str, place: int) -> None:
    del typed[kind][place : place + 1]
    for other, key in BY_SUPPLY.items() if kind == "supplies" else ():
        for row in typed[other]:
            del row[key][place : place + 1]
