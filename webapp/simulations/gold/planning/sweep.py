"""A sweep: the manager's last day under every combination of some team sizes, rest days and pot orders.

The company's other rules apply to every combination.
"""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from itertools import islice, product
from math import prod
from typing import Any, NamedTuple

from webapp.formats import spreadsheet, values
from webapp.formats.problems import Problem, Refusal, expected
from webapp.formats.words import count
from webapp.simulations.gold.config import Config, engine_size_problem
from webapp.simulations.gold.rules import POT_ORDERS, RULES, PotOrder
from webapp.simulations.gold.schedule import Day
from webapp.simulations.gold.shortcut import last_day, simulate

MAX_COMBINATIONS = 1_000
MAX_SWEPT_MISSIONS = 50_000_000
_LONGEST_LIST = 5_000  # characters


class SweepValues(NamedTuple):
    """The values of each rule that a sweep tries."""

    team_size: Sequence[int]
    rest_days: Sequence[int]
    pot_order: Sequence[PotOrder]

    @property
    def combinations(self) -> int:
        """The number of combinations of the rules' values."""
        return prod(map(len, self))


class SweepRow(NamedTuple):
    """The result of a sweep for one combination of rules."""

    team_size: int
    rest_days: int
    pot_order: PotOrder
    last_day: Day | None
    missions: int
    problem: str  # why it can't run
    stolen: int = 0  # the coins that a dragon took


FIXED_RULES = [name for name in RULES if name not in (*SweepValues._fields, "crew")]
"""The rules that affect the last day, and have one value in all of a sweep's combinations."""


def usual_grid(config: Config) -> dict[str, str]:
    """The default lists of the sweep command, as text: teams of 1 to 7, 0 to 2 rest days, and every pot order.

    The company's own team size and rest days are always included.
    """
    largest = min(len(config.dwarves), 7)
    sizes, rests = [f"1-{largest}" if largest > 1 else "1"], ["0-2"]
    if config.team_size > largest:
        sizes.append(str(config.team_size))
    if config.rest_days > 2:
        rests.append(str(config.rest_days))
    return {"team_size": ", ".join(sizes), "rest_days": ", ".join(rests), "pot_order": ",".join(POT_ORDERS)}


def nearby_grid(config: Config) -> dict[str, str]:
    """The default lists of the Compare page, as text: team sizes within one of the company's, and every pot order."""
    sizes = range(max(1, config.team_size - 1), min(len(config.dwarves), config.team_size + 1) + 1)
    return {
        "team_size": ", ".join(map(str, sizes)),
        "rest_days": str(config.rest_days),
        "pot_order": ",".join(POT_ORDERS),
    }


def read_grid(config: Config, typed: Mapping[str, str | None]) -> SweepValues:
    """Parse a typed list for each rule, such as "1-3, 5". A rule without a list keeps the company's value.

    Raises a Refusal if a list is invalid or the sweep would be too large.
    """
    readers: dict[str, Callable[[str], Sequence[Any]]] = {
        "team_size": lambda item: _parse_range(item, "a team size", *RULES["team_size"].limits),
        "rest_days": lambda item: _parse_range(item, "rest days", *RULES["rest_days"].limits),
        "pot_order": lambda item: [values.choice(item, "a pot order", POT_ORDERS)],
    }
    lists, problems = [], []
    for rule, read in readers.items():
        text = typed.get(rule)
        try:
            lists.append(_parse_list(str(getattr(config, rule)) if text is None else text, read))
        except ValueError as error:
            problems.append(Problem(str(error), path=(rule,)))
    if problems:
        raise Refusal(problems)
    grid = SweepValues(sorted(lists[0]), sorted(lists[1]), lists[2])
    if grid.combinations > MAX_COMBINATIONS:
        raise Refusal.because(f"Expected at most {MAX_COMBINATIONS:,} combinations, found {grid.combinations:,}.")
    if (missions := missions_in(config, grid)) > MAX_SWEPT_MISSIONS:
        raise Refusal.because(
            f"Expected at most {MAX_SWEPT_MISSIONS:,} missions in all, found {missions:,}. Compare fewer combinations."
        )
    return grid


def _parse_list(text: str, read: Callable[[str], Sequence[Any]]) -> list[Any]:
    """Split a typed list into items, and collect the values that `read` gives for each, without duplicates."""
    if len(text) > _LONGEST_LIST:
        raise ValueError(expected(f"a list of at most {_LONGEST_LIST:,} characters", text))
    if grouped := re.search(r"\d+,0\d\d\b", text):
        raise ValueError(expected("a number in plain digits, or a space after a comma in a list", grouped[0]))
    items = re.findall(r"[^\s,;]+", re.sub(r"\s*(?:-|–|\.\.|\bto\b)\s*", "-", " ".join(text.split())))
    return list(dict.fromkeys(value for item in items or [""] for value in read(item)))


def _parse_range(item: str, what: str, low: int, high: int) -> range:
    """Parse a number, or a range such as "1-7", within `low` and `high`. `what` names the value in an error."""
    ends = re.fullmatch(r"(\d+)-(\d+)", item)
    first, last = (values.whole_number(end, what, low, high) for end in (ends.groups() if ends else (item, item)))
    if first > last:
        raise ValueError(expected("a range that rises, such as 1-7", item))
    return range(first, last + 1)


def missions_in(config: Config, grid: SweepValues) -> int:
    """Count the missions that a sweep has to simulate, over all its combinations. A dragon may leave fewer."""
    sized = [config.model_copy(update={"team_size": size}) for size in grid.team_size]
    over_all_sizes = sum(sum(each.trips()) for each in sized if not _why_it_cannot_run(each))
    return over_all_sizes * len(grid.rest_days) * len(grid.pot_order)


def sweep(config: Config, grid: SweepValues, first: int = 0) -> Iterator[SweepRow]:
    """Run the company under each combination of the grid and yield its row, skipping the `first` combinations."""
    for size, rest, order in islice(product(grid.team_size, grid.rest_days, grid.pot_order), first, None):
        variant = config.model_copy(update={"team_size": size, "rest_days": rest, "pot_order": order})
        problem = _why_it_cannot_run(variant)
        if variant.dragon_every and not problem:
            run = simulate(variant)
            yield SweepRow(size, rest, order, run.last_day, len(run), problem, len(run.thefts))
        else:
            yield SweepRow(size, rest, order, None if problem else last_day(variant), sum(variant.trips()), problem)


def _why_it_cannot_run(config: Config) -> str:
    """A message if the company has too few dwarves for a team or is too large to run, or else an empty string."""
    if not config.team_count:
        return f"can't run: the roster has only {count(len(config.dwarves), 'dwarf')}"
    if sum(config.trips()) > config.max_missions:
        return f"can't run: more than {config.max_missions:,} missions"
    if config.needs_engine and engine_size_problem(config):
        return "can't run: too many coins for teams of this size"
    return ""


def earliest(rows: Sequence[SweepRow]) -> Day | None:
    """The earliest last day among the rows, or None if none of them can run."""
    return min((row.last_day for row in rows if row.last_day is not None), default=None)


def figures_of(config: Config) -> tuple[str, ...]:
    """The fields of a row that are this company's results. The stolen coins are one only if it has a dragon."""
    return ("last_day", "missions", "stolen") if config.dragon_every else ("last_day", "missions")


def csv_lines(config: Config, rows: Sequence[SweepRow], left: Sequence[tuple[object, ...]] = ()) -> Iterator[str]:
    """Format a sweep's rows as CSV lines, with the best marked. `left` lists the combinations not yet tried."""
    best, mark = earliest(rows), "best so far" if left else "best"
    figures = figures_of(config)
    blanks = [""] * len(figures)
    table: list[Sequence[object]] = [(*SweepValues._fields, *figures, "note")]
    for row in rows:
        cells = blanks if row.problem else [getattr(row, name) for name in figures]
        table.append((*row[:3], *cells, row.problem or (mark if row.last_day == best else "")))
    return spreadsheet.csv_lines(table + [(*rules, *blanks, "not compared") for rules in left])
