"""A cache of the costly parts of a day's page: a class mostly watches the same company on the same days."""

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
    """A day's HTML. It names no run or visitor, as its links are relative."""

    theatre: str
    below: str


def _key(loaded: Loaded, day: Day, view: View) -> object:
    return loaded.digest, day, view.day, tuple(view.choices.items()), view.search_text, view.match


def render_day(loaded: Loaded, day: Day, view: View, panel: OrdersPanel | None = None) -> RenderedDay:
    def rows(timeline: Timeline, *arguments: Any) -> str:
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
    """Since the day before. Empty if the page needs the whole stage."""
    stage = Stage(loaded, day, view)
    return str(get_template_attribute("gold/_today.html", "changes")(stage)) if stage.has_yesterdays_layout else ""


def _rows_key(digest: bytes, timeline: Timeline, pots: Sequence[int], dwarves: Sequence[int], *urls: str) -> object:
    return digest, timeline.schedule.by_manager, timeline.first, timeline.last, tuple(pots), tuple(dwarves), urls


@cached(LRUCache(CACHE_BYTES, lambda rows: 2 * len(rows)), key=_rows_key, lock=Lock())
def _rows(_digest: bytes, *arguments: object) -> str:
    rows: str = get_template_attribute("gold/_charts.html", "timeline_rows")(*arguments)
    return rows
