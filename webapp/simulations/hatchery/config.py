"""A hatchery's figures, and the one validation that files and the form share."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from fractions import Fraction
from typing import Annotated, Any

import tomli_w
from pydantic import BaseModel

from webapp.formats import fields, kinds
from webapp.formats.problems import FieldPath, Problem, Refusal, describe, expected
from webapp.formats.toml import TomlDocument
from webapp.formats.validation import LineFinder, no_line, validate
from webapp.simulations.hatchery.defaults import DEFAULTS
from webapp.simulations.hatchery.figures import MAX_QUARTERS, ByQuarter, Figure, Seasonal, Share

MAX_SPECIES, MAX_SUPPLIES, MAX_SUPPLIERS, MAX_TECHNICIANS = 12, 6, 4, 20
MAX_MONEY, MAX_PRICE, MAX_QUANTITY, MAX_DEMAND = 1_000_000_000, 100_000, 1_000_000, 100_000


class Supply(BaseModel, frozen=True, extra="forbid"):
    name: Annotated[str, fields.name("the supply's name")]
    unit: Annotated[str, fields.name("its unit")] = "kg"
    main: Annotated[Fraction, Figure("the main warehouse's capacity", MAX_QUANTITY)]
    auxiliary: Annotated[Fraction, Figure("the auxiliary warehouse's capacity", MAX_QUANTITY)]
    loss_percent: Annotated[Fraction, Figure("the loss in percent", 100, sign="%")]
    storage: Annotated[Fraction, Figure("the storage cost of a unit", MAX_PRICE, sign="£")]

    @property
    def capacity(self) -> Fraction:
        return self.main + self.auxiliary


class Species(BaseModel, frozen=True, extra="forbid"):
    name: Annotated[str, fields.name("the species' name")]
    needs: Annotated[
        dict[str, Annotated[Fraction, Figure("what one fish needs", MAX_QUANTITY)]],
        fields.table_of("supplies", MAX_SUPPLIES),
    ]
    days: Annotated[Fraction, Figure("the days of work for one fish", 1_000)]
    demand: Annotated[ByQuarter, Seasonal("the demand", MAX_DEMAND, whole=True)]
    price: Annotated[ByQuarter, Seasonal("the price", MAX_PRICE, sign="£")]


class Supplier(BaseModel, frozen=True, extra="forbid"):
    name: Annotated[str, fields.name("the supplier's name")]
    prices: Annotated[
        dict[str, Annotated[ByQuarter, Seasonal("the price of a unit", MAX_PRICE, sign="£")]],
        fields.table_of("prices", MAX_SUPPLIES),
    ]


class Staff(BaseModel, frozen=True, extra="forbid"):
    fewest: Annotated[int, Figure("the fewest technicians", MAX_TECHNICIANS, whole=True)] = 1
    most: Annotated[int, Figure("the most technicians", MAX_TECHNICIANS, low=1, whole=True)] = 5
    weekly_wage: Annotated[Fraction, Figure("the weekly wage", MAX_PRICE, sign="£")] = Fraction(500)
    paid_weeks: Annotated[Fraction, Figure("the weeks paid", 53)] = Fraction(12)
    working_weeks: Annotated[Fraction, Figure("the weeks worked", 53)] = Fraction(9)
    days_a_week: Annotated[Fraction, Figure("the days worked a week", 7)] = Fraction(5)
    specialist_time: Annotated[Fraction, Share("a specialist's share of the time", 1)] = Fraction(2, 3)

    @property
    def wage(self) -> Fraction:
        """For one technician and one quarter, like `days`."""
        return self.weekly_wage * self.paid_weeks

    @property
    def days(self) -> Fraction:
        return self.working_weeks * self.days_a_week


class Config(BaseModel, frozen=True, extra="forbid"):
    title: Annotated[str, fields.name("a title", optional=True)] = ""
    quarters: Annotated[int, Figure("the number of quarters", MAX_QUARTERS, low=1, whole=True)] = 8
    cash: Annotated[Fraction, Figure("the cash to start with", MAX_MONEY, sign="£")] = Fraction(10_000)
    fixed_cost: Annotated[Fraction, Figure("the fixed cost", MAX_MONEY, sign="£")] = Fraction(1_500)
    adviser: Annotated[bool, fields.boolean("the adviser")] = True
    staff: Staff = Staff()
    supplies: Annotated[tuple[Supply, ...], fields.list_of("supplies", MAX_SUPPLIES, fewest=1)]
    suppliers: Annotated[tuple[Supplier, ...], fields.list_of("suppliers", MAX_SUPPLIERS, fewest=1)]
    species: Annotated[tuple[Species, ...], fields.list_of("species", MAX_SPECIES, fewest=1)]


def make_config(draft: Mapping[str, object], line_of: LineFinder = no_line) -> Config:
    """What the draft leaves out is as in the course exercise. Every species and supplier then lists every supply."""
    config = validate(Config, {**DEFAULTS, **draft}, line_of)
    if faults := list(_contradictions(config, given=draft.keys())):
        raise Refusal(Problem(message, line_of(path), path) for path, message in faults)
    supplies = [supply.name for supply in config.supplies]

    def spelled_out(table: Mapping[str, Any]) -> dict[str, Any]:
        found = {name_key(name): figure for name, figure in table.items()}
        return {name: found.get(name_key(name), Fraction(0)) for name in supplies}

    species = tuple(each.model_copy(update={"needs": spelled_out(each.needs)}) for each in config.species)
    suppliers = tuple(each.model_copy(update={"prices": spelled_out(each.prices)}) for each in config.suppliers)
    return config.model_copy(update={"species": species, "suppliers": suppliers})


def _contradictions(config: Config, given: Iterable[str]) -> Iterator[tuple[FieldPath, str]]:
    if config.staff.fewest > config.staff.most:
        yield ("staff", "fewest"), expected(f"at most {config.staff.most}, the most technicians", config.staff.fewest)
    for kind in DEFAULTS:
        for place in repeats([each.name for each in getattr(config, kind)]):
            yield (kind, place, "name"), f"The name {describe(getattr(config, kind)[place].name)} is used twice."
    supplies = [supply.name for supply in config.supplies]
    known = set(map(name_key, supplies))
    for kind, key in (("species", "needs"), ("suppliers", "prices")):
        for place, each in enumerate(getattr(config, kind)):
            table = getattr(each, key)
            unknown = [name for name in table if name_key(name) not in known]
            unpriced = [name for name in supplies if key == "prices" and name_key(name) not in map(name_key, table)]
            if (unknown or unpriced) and kind not in given:
                yield ("supplies",), f"With other supplies than the usual three, list the {kind} too."
                break
            yield from (((kind, place, key, name), no_such("supply", name, supplies)) for name in unknown)
            if unpriced and not unknown:
                yield (kind, place, key), f"{each.name} needs a price for {unpriced[0]}."


def name_key(name: str) -> str:
    """Names are the same whatever their letter case and spacing."""
    return " ".join(unicodedata.normalize("NFC", name[:1_000]).casefold().split())


def repeats(names: Sequence[str]) -> list[int]:
    keys = [name_key(name) for name in names]
    return [place for place, key in enumerate(keys) if key in keys[:place]]


def no_such(kind: str, name: str, names: Sequence[str]) -> str:
    by_key = {name_key(known): known for known in names}
    meant = get_close_matches(name_key(name), by_key, n=1)
    advice = f'Did you mean "{by_key[meant[0]]}"?' if meant else f"Choose from {', '.join(names)}."
    return f"There is no {kind} called {describe(name)}. {advice}"


def read_config(text: str) -> Config:
    with kinds.expecting(kinds.HATCHERY_CONFIG, text):
        document = TomlDocument(text)
        if not document.values:
            raise Refusal.because("The file holds only comments and blank lines.")
        return make_config(document.values, document.line_of)


def write_config(config: Config) -> str:
    return tomli_w.dumps({key: value for key, value in config.model_dump().items() if value != ""})
