"""The editor's form. It only carries the typed text; `make_config` validates it."""

from collections.abc import Iterable
from typing import Any, NamedTuple

from wtforms import FieldList, Form, FormField, SelectChoice, SelectField, StringField

from webapp.formats.problems import FieldPath, Refusal
from webapp.formats.words import printable, shorten
from webapp.simulations.hatchery.config import MAX_SPECIES, MAX_SUPPLIERS, MAX_SUPPLIES, Config
from webapp.simulations.hatchery.figures import FormText

Typed = dict[str, Any]
"""A config as text, with a species' needs and a supplier's prices listed in the order of the supplies."""

MAX_ROWS = {"supplies": MAX_SUPPLIES, "suppliers": MAX_SUPPLIERS, "species": MAX_SPECIES}
BY_SUPPLY = {"species": "needs", "suppliers": "prices"}
_ROW_NOUNS = {"supplies": "Supply", "suppliers": "Supplier", "species": "Species"}


class FieldProblem(NamedTuple):
    """A problem as the form shows it: where it is, and what is wrong."""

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


class ConfigForm(Form):
    """The editor's form, with a text field for each setting of a config."""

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


def config_as_text(config: Config) -> Typed:
    """Convert a config to the texts that fill the form's fields."""

    def to_text(value: Any, key: str = "") -> Any:
        """Convert a value of the config, and all values nested in it, to the text for the form."""
        if key in BY_SUPPLY.values():
            return [to_text(figure) for figure in value.values()]
        if isinstance(value, dict):
            return {key: to_text(item, key) for key, item in value.items()}
        if key in MAX_ROWS:
            return [to_text(row) for row in value]
        return "; ".join(map(str, value)) if isinstance(value, list) else str(value)

    return dict(to_text(config.model_dump()))


def fit_rows_to_supplies(typed: Typed) -> Typed:
    """Pad or cut each species' needs and each supplier's prices to one entry per supply. Changes `typed` in place."""
    for kind, key in BY_SUPPLY.items():
        for row in typed[kind]:
            row[key] = [*row[key], *[""] * MAX_SUPPLIES][: len(typed["supplies"])]
    return typed


def as_raw_config(typed: Typed) -> dict[str, Any]:
    """Convert the form's texts to the raw settings that `make_config` takes. An empty need becomes 0."""
    names = [supply["name"] or "" for supply in typed["supplies"]]

    def key_by_supply_name(figures: Iterable[object]) -> dict[str, object]:
        return dict(zip(names, figures, strict=True))

    def as_form_text(text: str | None) -> FormText:
        return FormText(text or "")

    species = [
        {
            **row,
            "needs": key_by_supply_name(need or 0 for need in row["needs"]),
            "demand": as_form_text(row["demand"]),
            "price": as_form_text(row["price"]),
        }
        for row in typed["species"]
    ]
    suppliers = [{**row, "prices": key_by_supply_name(map(as_form_text, row["prices"]))} for row in typed["suppliers"]]
    return {**typed, "species": species, "suppliers": suppliers}


def problems_by_field(form: ConfigForm, refusal: Refusal) -> dict[str, FieldProblem]:
    """Return the refusal's problems, keyed by the name of the form field that each belongs to."""
    supplies = [supply["name"] or "" for supply in form.supplies.data]
    faults = {}
    for problem in refusal.problems:
        path = problem.path
        box = (*path[:3], supplies.index(path[3])) if len(path) == 4 and path[3] in supplies else path
        faults["-".join(map(str, box))] = FieldProblem(_describe_field(form, path), problem.message)
    return faults


def _describe_field(form: ConfigForm, path: FieldPath) -> str:
    """Name a field for an error message: a setting by its label, or a row as in "Species 1 (Clef Fins), Salt"."""
    match path:
        case (str(kind), int(position), *inside):
            name = _shorten_name(form[kind].data[position]["name"])
            row = f"{_ROW_NOUNS[kind]} {position + 1}" + (f" ({name})" if name else "")
            return f"{row}, {_shorten_name(str(inside[1])) or 'the new supply'}" if len(inside) == 2 else row
        case ("staff", str(setting)):
            return str(form.staff[setting].label.text)
        case (str(setting),):
            return str(form[setting].label.text)
    return ""


def _shorten_name(name: str | None) -> str:
    """Make a typed name safe to show in a message: printable, and at most 40 characters."""
    return printable(shorten((name or "").strip(), 40))


def add_row(typed: Typed, kind: str) -> None:
    """Add an empty row to "supplies", "suppliers" or "species", unless that list is full."""
    if len(typed[kind]) < MAX_ROWS[kind]:
        typed[kind].append({"name": "", "unit": "kg"} if kind == "supplies" else {"name": "", BY_SUPPLY[kind]: []})


def remove_row(typed: Typed, kind: str, index: int) -> None:
    """Remove a row from "supplies", "suppliers" or "species". A supply's needs and prices are removed with it."""
    del typed[kind][index : index + 1]
    for other, key in BY_SUPPLY.items() if kind == "supplies" else ():
        for row in typed[other]:
            del row[key][index : index + 1]
