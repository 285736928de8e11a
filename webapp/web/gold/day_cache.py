"""Render one day of a run's page, with caches, as the students of a class mostly watch the same company and days."""

from collections.abc import Sequence
from threading import Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached
from flask import current_app, get_template_attribute

from webapp.simulations.gold.charts import Timeline
from webapp.simulations.gold.schedule import Day
from webapp.web.gold.orders_panel import OrdersPanel
from webapp.web.gold.stage import Stage
from webapp.web.gold.stored import Loaded
from webapp.web.gold.view import View

CACHE_BYTES = 12 * 1024 * 1024  # each


class RenderedDay(NamedTuple):
    """The HTML of one day: the `theatre` (controls, map and side panel) and the charts `below` it.

    It names no run or visitor, as its links are relative, so visitors can share it.
    """

    theatre: str
    below: str


def _key(loaded: Loaded, day: Day, view: View) -> object:
    """The cache key of a rendered day: the run's config, the day, and what the visitor has picked or searched for."""
    return loaded.digest, day, view.day, tuple(view.choices.items()), view.search_text, view.match


def render_day(loaded: Loaded, day: Day, view: View, panel: OrdersPanel | None = None) -> RenderedDay:
    """Render the map, side panel and charts of one day. `cached_day` is the cached form of this function."""

    def rows(timeline: Timeline, *arguments: Any) -> str:
        """Render a timeline's rows. They are cached unless the timeline can change with the player's moves."""
        is_settled = panel is None or timeline.schedule.by_manager
        return (_rows if is_settled else _rows.__wrapped__)(loaded.digest, timeline, *arguments)

    stage = Stage(loaded, day, view, panel)
    parts = {"stage": stage, "now": stage.now, "view": view, "rows": rows}
    return RenderedDay(
        *[current_app.jinja_env.get_template(f"gold/_{name}.html").render(parts) for name in RenderedDay._fields]
    )


cached_day = cached(LRUCache(CACHE_BYTES, lambda drawn: 2 * sum(map(len, drawn))), key=_key, lock=Lock())(render_day)


@cached(LRUCache(CACHE_BYTES, lambda changes: 500 + 2 * len(changes)), key=_key, lock=Lock())
def cached_day_update(loaded: Loaded, day: Day, view: View) -> str:
    """Render only the parts of the page that differ from the day before. Empty if the whole stage must be replaced."""
    stage = Stage(loaded, day, view)
    return str(get_template_attribute("gold/_today.html", "changes")(stage)) if stage.has_yesterdays_layout else ""


def _rows_key(digest: bytes, timeline: Timeline, pots: Sequence[int], dwarves: Sequence[int], *urls: str) -> object:
    """The cache key of a timeline's rows: the run's config, the days, pots and dwarves shown, and the links."""
    return digest, timeline.schedule.by_manager, timeline.first, timeline.last, tuple(pots), tuple(dwarves), urls


@cached(LRUCache(CACHE_BYTES, lambda rows: 2 * len(rows)), key=_rows_key, lock=Lock())
def _rows(_digest: bytes, *arguments: object) -> str:
    """Render a timeline's rows, with a cache. `_digest` is used only in the cache key."""
    rows: str = get_template_attribute("gold/_charts.html", "timeline_rows")(*arguments)
    return rows
