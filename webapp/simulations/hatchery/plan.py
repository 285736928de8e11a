"""What the player decides for one quarter, from a form or a plan file."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Annotated

import tomli_w
from pydantic import BaseModel, Field

from webapp.formats import fields
from webapp.formats.problems import FieldPath, Problem, Refusal, describe
from webapp.formats.toml import TomlDocument
from webapp.formats.validation import LineFinder, no_line, validate
from webapp.simulations.hatchery.config import MAX_SPECIES, MAX_TECHNICIANS, Config, name_key, no_such, repeats
from webapp.simulations.hatchery.figures import MAX_QUARTERS, Figure

_NAMES = "Ada Bo Cleo Dev Eli Fay Gus Hana Ivo Jo Kai Lena Milo Nia Otto Pia Quin Ravi Sol Tess Uma".split()


class Technician(BaseModel, frozen=True, extra="forbid"):
    name: Annotated[str, fields.name("the technician's name")]
    specialty: Annotated[str, fields.name("a species", optional=True)] = ""


class Plan(BaseModel, frozen=True, extra="forbid"):
    """`technicians` is the whole staff, in the order they were hired."""

    technicians: Annotated[tuple[Technician, ...], fields.list_of("technicians", MAX_TECHNICIANS)]
    sell: Annotated[
        dict[str, Annotated[int, Figure("the number to sell", 1_000_000, whole=True)]],
        fields.table_of("species", MAX_SPECIES),
    ] = Field(default_factory=dict)
    supplier: Annotated[str, fields.name("the supplier's name")]


class _PlanFile(BaseModel, extra="forbid"):
    quarters: Annotated[tuple[Plan, ...], fields.list_of("quarters", MAX_QUARTERS, fewest=1)]


def make_plan(config: Config, draft: Mapping[str, object]) -> Plan:
    """A plan whose names are spelt as in the config. Whether it fits is for the rules to say."""
    return _named(config, validate(Plan, draft, no_line), no_line)


def read_plans(config: Config, document: TomlDocument) -> list[Plan]:
    plans, problems = [], []
    for place, plan in enumerate(validate(_PlanFile, document.values, document.line_of).quarters):
        try:
            plans.append(_named(config, plan, lines_of_quarter(document, place)))
        except Refusal as refusal:
            problems += refusal.problems
    if problems:
        raise Refusal(problems)
    return plans


def lines_of_quarter(document: TomlDocument, place: int) -> LineFinder:
    return lambda path: document.line_of(("quarters", place, *path))


def write_plans(plans: Sequence[Plan]) -> str:
    return tomli_w.dumps({"quarters": [plan.model_dump(exclude_defaults=True) for plan in plans]})


def _named(config: Config, plan: Plan, line_of: LineFinder) -> Plan:
    species = {name_key(each.name): each.name for each in config.species}
    suppliers = {name_key(each.name): each.name for each in config.suppliers}

    def faults() -> Iterator[tuple[FieldPath, str]]:
        for place in repeats([technician.name for technician in plan.technicians]):
            yield (
                ("technicians", place, "name"),
                f"Two technicians are called {describe(plan.technicians[place].name)}.",
            )
        mentions: dict[FieldPath, str] = {("sell", name): name for name in plan.sell}
        mentions |= {
            ("technicians", n, "specialty"): t.specialty for n, t in enumerate(plan.technicians) if t.specialty
        }
        for path, name in mentions.items():
            if name_key(name) not in species:
                yield path, no_such("species", name, list(species.values()))
        for place in repeats(listed := list(plan.sell)):
            yield ("sell", listed[place]), f"{describe(listed[place])} is listed twice."
        if name_key(plan.supplier) not in suppliers:
            yield ("supplier",), no_such("supplier", plan.supplier, list(suppliers.values()))

    if problems := [Problem(message, line_of(path), path) for path, message in faults()]:
        raise Refusal(problems)
    return Plan(
        technicians=tuple(
            Technician(name=each.name, specialty=species.get(name_key(each.specialty), "")) for each in plan.technicians
        ),
        sell={species[name_key(name)]: units for name, units in plan.sell.items() if units},
        supplier=suppliers[name_key(plan.supplier)],
    )


def fresh_name(taken: Sequence[str]) -> str:
    """A name to offer for a new technician."""
    return next(name for name in _NAMES if name_key(name) not in map(name_key, taken))
