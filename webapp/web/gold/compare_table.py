"""Arrange a sweep's rows as a heat map and as a sorted table."""

from math import inf, log

from werkzeug.datastructures import MultiDict

from webapp.simulations.gold.config import Config
from webapp.simulations.gold.planning.sweep import FIXED_RULES, SweepRow, SweepValues, earliest
from webapp.simulations.gold.rules import DEFAULT_RULES, RULES
from webapp.web.frame.paging import Page

SHADES = 7
ROWS_A_PAGE = 25
COLUMNS = {rule: RULES[rule].label for rule in SweepValues._fields} | {"missions": "Trips", "last_day": "Last day"}


class Comparison:
    """A sweep's rows as the Compare page shows them. `fields` is the query, with the table's sort column and page."""

    def __init__(self, config: Config, grid: SweepValues, rows: list[SweepRow], fields: "MultiDict[str, str]") -> None:
        self.grid = grid
        self.columns = COLUMNS | ({"stolen": "Coins stolen"} if config.dragon_every else {})
        self.fixed_rules = [
            RULES[name].describe(value)
            for name in FIXED_RULES
            if (value := getattr(config, name)) != DEFAULT_RULES[name]
        ]
        self.cells = {row[:3]: row for row in rows}
        self.earliest = earliest(rows)
        self.latest = max(row.last_day or 0 for row in rows)
        self.best = [row for row in rows if row.last_day == self.earliest and not row.problem]

        self.descending = fields.get("sort", "").startswith("-")
        self.column = chosen if (chosen := fields.get("sort", "").lstrip("-")) in self.columns else "last_day"
        self.page = Page.nearest(fields.get("page", 1, type=int), ROWS_A_PAGE, len(rows))
        by_day = sorted(rows, key=lambda row: inf if row.last_day is None else row.last_day)
        runnable = [row for row in by_day if not row.problem]
        runnable.sort(key=lambda row: getattr(row, self.column), reverse=self.descending)
        self.rows = self.page.of([*runnable, *by_day[len(runnable) :]])

    def shade(self, day: int) -> int:
        """The heat map's colour number for a last day: 0 for the earliest, and higher for later days.

        The scale is logarithmic, so one very slow combination doesn't give all the others the same colour.
        """
        first = (self.earliest or 0) + 1
        return round((SHADES - 1) * log((day + 1) / first) / (log((self.latest + 1) / first) or 1))
