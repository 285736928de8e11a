"""A plan is what the player decides for one quarter. It comes from a form or from a plan file."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

import tomli_w
from pydantic import BaseModel, Field

from webapp.formats import fields
from webapp.formats.problems import FieldPath, Refusal, describe
from webapp.formats.toml import TomlDocument
from webapp.formats.validation import Fault, LineFinder, no_line, refuse_if_any, validate
from webapp.simulations.hatchery.config import (
    MAX_SPECIES,
    MAX_TECHNICIANS,
    Config,
    find_repeats,
    name_key,
    unknown_name_message,
)
from webapp.simulations.hatchery.figures import MAX_QUARTERS, Figure

_NAMES = "Ada Bo Cleo Dev Eli Fay Gus Hana Ivo Jo Kai Lena Milo Nia Otto Pia Quin Ravi Sol Tess Uma".split()


class Technician(BaseModel, frozen=True, extra="forbid"):
    """A member of the staff. `specialty` is the species that they raise faster, or "" for none."""

    name: Annotated[str, fields.name("the technician's name")]
    specialty: Annotated[str, fields.name("a species", optional=True)] = ""


class Plan(BaseModel, frozen=True, extra="forbid"):
    """The decisions for one quarter: the staff, how many of each species to sell, and the supplier.

    `technicians` is the whole staff, in the order they were hired.
    """

    technicians: Annotated[tuple[Technician, ...], fields.list_of("technicians", MAX_TECHNICIANS)]
    sell: Annotated[
        dict[str, Annotated[int, Figure("the number to sell", 1_000_000, whole=True)]],
        fields.table_of("species", MAX_SPECIES),
    ] = Field(default_factory=dict)
    supplier: Annotated[str, fields.name("the supplier's name")]


class _PlanFile(BaseModel, extra="forbid"):
    quarters: Annotated[tuple[Plan, ...], fields.list_of("quarters", MAX_QUARTERS, fewest=1)]


def make_plan(config: Config, draft: Mapping[str, object]) -> Plan:
    """Validate raw values and return a plan, with its names spelled as in the config. Raise a Refusal if invalid.

    This does not check that there is enough labour, supplies or demand for the plan.
    """
    return _resolve_names(config, validate(Plan, draft), no_line)


def read_plans(config: Config, document: TomlDocument) -> list[Plan]:
    """Read the plan of every quarter from a parsed plan file. Raise one Refusal with the problems of all quarters."""
    plans, problems = [], []
    for index, plan in enumerate(validate(_PlanFile, document.values, document.line_of).quarters):
        try:
            plans.append(_resolve_names(config, plan, line_finder_for_quarter(document, index)))
        except Refusal as refusal:
            problems += refusal.problems
    if problems:
        raise Refusal(problems)
    return plans


def line_finder_for_quarter(document: TomlDocument, index: int) -> LineFinder:
    """Make a function that finds the line in a plan file for a field of the quarter at `index`."""
    return lambda path: document.line_of(("quarters", index, *path))


def write_plans(plans: Sequence[Plan]) -> str:
    """Format the plans as the text of a TOML plan file."""
    return tomli_w.dumps({"quarters": [plan.model_dump(exclude_defaults=True) for plan in plans]})


def _resolve_names(config: Config, plan: Plan, line_of: LineFinder) -> Plan:
    """Return the plan with species and supplier spelled as in the config.

    Raise a Refusal for unknown or repeated names.
    """
    species = {name_key(each.name): each.name for each in config.species}
    suppliers = {name_key(each.name): each.name for each in config.suppliers}

    def find_faults() -> Iterator[Fault]:
        """Yield a field path and a message for each unknown or repeated name in the plan."""
        for index in find_repeats(names := [technician.name for technician in plan.technicians]):
            yield ("technicians", index, "name"), f"Two technicians are called {describe(names[index])}."
        mentions: dict[FieldPath, str] = {("sell", name): name for name in plan.sell}
        for index, technician in enumerate(plan.technicians):
            if technician.specialty:
                mentions["technicians", index, "specialty"] = technician.specialty
        for path, name in mentions.items():
            if name_key(name) not in species:
                yield path, unknown_name_message("species", name, list(species.values()))
        for index in find_repeats(listed := list(plan.sell)):
            yield ("sell", listed[index]), f"{describe(listed[index])} is listed twice."
        if name_key(plan.supplier) not in suppliers:
            yield ("supplier",), unknown_name_message("supplier", plan.supplier, list(suppliers.values()))

    refuse_if_any(find_faults(), line_of)
    return Plan(
        technicians=tuple(
            Technician(name=each.name, specialty=species.get(name_key(each.specialty), "")) for each in plan.technicians
        ),
        sell={species[name_key(name)]: units for name, units in plan.sell.items() if units},
        supplier=suppliers[name_key(plan.supplier)],
    )


def unused_name(taken: Sequence[str]) -> str:
    """Suggest a name for a new technician that is not among the `taken` names."""
    return next(name for name in _NAMES if name_key(name) not in map(name_key, taken))
