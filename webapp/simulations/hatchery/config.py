"""A hatchery's config, and the validation that config files and the editor's form share."""

import unicodedata
from collections.abc import Iterable, Iterator, Mapping, Sequence
from difflib import get_close_matches
from fractions import Fraction
from typing import Annotated, Any

import tomli_w
from pydantic import BaseModel

from webapp.formats import fields, kinds
from webapp.formats.problems import Refusal, describe, expected
from webapp.formats.toml import TomlDocument
from webapp.formats.validation import Fault, LineFinder, no_line, refuse_if_any, validate
from webapp.simulations.hatchery.defaults import DEFAULTS
from webapp.simulations.hatchery.figures import MAX_QUARTERS, ByQuarter, Figure, Seasonal, Share

MAX_SPECIES, MAX_SUPPLIES, MAX_SUPPLIERS, MAX_TECHNICIANS = 12, 6, 4, 20
MAX_MONEY, MAX_PRICE, MAX_QUANTITY, MAX_DEMAND = 1_000_000_000, 100_000, 1_000_000, 100_000


class Supply(BaseModel, frozen=True, extra="forbid"):
    """Something that fish need, such as feed. It is kept in a main and an auxiliary warehouse."""

    name: Annotated[str, fields.name("the supply's name")]
    unit: Annotated[str, fields.name("its unit")] = "kg"
    main: Annotated[Fraction, Figure("the main warehouse's capacity", MAX_QUANTITY)]
    auxiliary: Annotated[Fraction, Figure("the auxiliary warehouse's capacity", MAX_QUANTITY)]
    loss_percent: Annotated[Fraction, Figure("the loss in percent", 100, sign="%")]
    storage: Annotated[Fraction, Figure("the storage cost of a unit", MAX_PRICE, sign="£")]

    @property
    def capacity(self) -> Fraction:
        """How much of this supply both warehouses hold together."""
        return self.main + self.auxiliary


class Species(BaseModel, frozen=True, extra="forbid"):
    """A kind of fish: the supplies and work that one fish needs, and its demand and price in each quarter."""

    name: Annotated[str, fields.name("the species' name")]
    needs: Annotated[
        dict[str, Annotated[Fraction, Figure("what one fish needs", MAX_QUANTITY)]],
        fields.table_of("supplies", MAX_SUPPLIES),
    ]
    days: Annotated[Fraction, Figure("the days of work for one fish", 1_000)]
    demand: Annotated[ByQuarter, Seasonal("the demand", MAX_DEMAND, whole=True)]
    price: Annotated[ByQuarter, Seasonal("the price", MAX_PRICE, sign="£")]


class Supplier(BaseModel, frozen=True, extra="forbid"):
    """A seller of supplies, with a price for each supply."""

    name: Annotated[str, fields.name("the supplier's name")]
    prices: Annotated[
        dict[str, Annotated[ByQuarter, Seasonal("the price of a unit", MAX_PRICE, sign="£")]],
        fields.table_of("prices", MAX_SUPPLIES),
    ]


class Staff(BaseModel, frozen=True, extra="forbid"):
    """The limits on the number of technicians, and each technician's pay and working time."""

    fewest: Annotated[int, Figure("the fewest technicians", MAX_TECHNICIANS, whole=True)] = 1
    most: Annotated[int, Figure("the most technicians", MAX_TECHNICIANS, low=1, whole=True)] = 5
    weekly_wage: Annotated[Fraction, Figure("the weekly wage", MAX_PRICE, sign="£")] = Fraction(500)
    paid_weeks: Annotated[Fraction, Figure("the weeks paid", 53)] = Fraction(12)
    working_weeks: Annotated[Fraction, Figure("the weeks worked", 53)] = Fraction(9)
    days_a_week: Annotated[Fraction, Figure("the days worked a week", 7)] = Fraction(5)
    specialist_time: Annotated[Fraction, Share("a specialist's share of the time", 1)] = Fraction(2, 3)

    @property
    def wage(self) -> Fraction:
        """What one technician is paid in a quarter."""
        return self.weekly_wage * self.paid_weeks

    @property
    def days(self) -> Fraction:
        """How many days one technician works in a quarter."""
        return self.working_weeks * self.days_a_week


class Config(BaseModel, frozen=True, extra="forbid"):
    """All the settings of a hatchery. Create one with `make_config`, which also checks the names."""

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
    """Validate raw settings and return a config, or raise a Refusal. Missing settings get the course's values.

    In the result, every species and every supplier lists every supply.
    """
    config = validate(Config, {**DEFAULTS, **draft}, line_of)
    refuse_if_any(_find_contradictions(config, given=draft.keys()), line_of)
    supplies = [supply.name for supply in config.supplies]

    def with_every_supply(table: Mapping[str, Any]) -> dict[str, Any]:
        """Return the table keyed by every supply's exact name, with 0 for a supply that it lacks."""
        found = {name_key(name): figure for name, figure in table.items()}
        return {name: found.get(name_key(name), Fraction(0)) for name in supplies}

    species = tuple(each.model_copy(update={"needs": with_every_supply(each.needs)}) for each in config.species)
    suppliers = tuple(each.model_copy(update={"prices": with_every_supply(each.prices)}) for each in config.suppliers)
    return config.model_copy(update={"species": species, "suppliers": suppliers})


def _find_contradictions(config: Config, given: Iterable[str]) -> Iterator[Fault]:
    """Yield a field path and a message for each conflict between settings, such as a repeated or unknown name.

    `given` holds the top-level keys that the user wrote.
    """
    if config.staff.fewest > config.staff.most:
        yield ("staff", "fewest"), expected(f"at most {config.staff.most}, the most technicians", config.staff.fewest)
    for kind in DEFAULTS:
        for index in find_repeats([each.name for each in getattr(config, kind)]):
            yield (kind, index, "name"), f"The name {describe(getattr(config, kind)[index].name)} is used twice."
    supplies = [supply.name for supply in config.supplies]
    known = set(map(name_key, supplies))
    for kind, key in (("species", "needs"), ("suppliers", "prices")):
        for index, each in enumerate(getattr(config, kind)):
            table = getattr(each, key)
            unknown = [name for name in table if name_key(name) not in known]
            unpriced = [name for name in supplies if key == "prices" and name_key(name) not in map(name_key, table)]
            if (unknown or unpriced) and kind not in given:
                yield ("supplies",), f"If you change the usual three supplies, list the {kind} too."
                break
            yield from (((kind, index, key, name), unknown_name_message("supply", name, supplies)) for name in unknown)
            if unpriced and not unknown:
                yield (kind, index, key), f"{each.name} needs a price for {unpriced[0]}."


def name_key(name: str) -> str:
    """Normalize a name for comparison, so that letter case and spacing do not matter."""
    return " ".join(unicodedata.normalize("NFC", name[:1_000]).casefold().split())


def find_repeats(names: Sequence[str]) -> list[int]:
    """Return the indexes of the names that already appear earlier in the list, ignoring case and spacing."""
    keys = [name_key(name) for name in names]
    return [index for index, key in enumerate(keys) if key in keys[:index]]


def unknown_name_message(kind: str, name: str, names: Sequence[str]) -> str:
    """Return an error message for an unknown name, with the most similar known name or a list of them all."""
    by_key = {name_key(known): known for known in names}
    meant = get_close_matches(name_key(name), by_key, n=1)
    advice = f'Did you mean "{by_key[meant[0]]}"?' if meant else f"Choose from {', '.join(names)}."
    return f"There is no {kind} called {describe(name)}. {advice}"


def read_config(text: str) -> Config:
    """Parse and validate the TOML text of a config file. Raise a Refusal that gives the line of each problem."""
    with kinds.expecting(kinds.HATCHERY_CONFIG, text):
        document = TomlDocument(text)
        if not document.values:
            raise Refusal.because("The file holds only comments and blank lines.")
        return make_config(document.values, document.line_of)


def write_config(config: Config) -> str:
    """Format a config as the text of a TOML file."""
    return tomli_w.dumps({key: value for key, value in config.model_dump().items() if value != ""})
