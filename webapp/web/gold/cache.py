"""A cache of the costly parts of a day's page: a class mostly watches the same company on the same days."""

from collections.abc import Sequence
from functools import partial
from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from flask import current_app, get_template_attribute

from webapp.simulations.gold import story
from webapp.simulations.gold.charts import Timeline
from webapp.simulations.gold.schedule import Day
from webapp.web.gold.stage import Stage
from webapp.web.gold.stored import Loaded
from webapp.web.gold.view import View

CACHE_BYTES = 40 * 1024 * 1024


class CachedDay(NamedTuple):
    """A day's HTML. It names no run or visitor, as its links are relative."""

    theatre: str
    below: str


def _key(loaded: Loaded, day: Day, view: View) -> object:
    return loaded.digest, day, view.day, tuple(view.choices.items()), view.sought, view.match


@cached(LRUCache(CACHE_BYTES, lambda drawn: 2 * sum(map(len, drawn))), key=_key, lock=Lock())
def cached_day(loaded: Loaded, day: Day, view: View) -> CachedDay:
    stage = Stage(loaded, day, view)
    parts = {"stage": stage, "story": story, "now": stage.now, "view": view, "company": stage.config}
    parts |= {
        "dwarf_url": view.picking("dwarf"),
        "pot_url": view.picking("pot"),
        "rows": partial(_rows, loaded.digest),
    }
    return CachedDay(
        *[current_app.jinja_env.get_template(f"gold/_{name}.html").render(parts) for name in CachedDay._fields]
    )


def _rows_key(digest: bytes, timeline: Timeline, pots: Sequence[int], dwarves: Sequence[int], *urls: str) -> object:
    return digest, timeline.schedule.by_manager, timeline.first, timeline.last, tuple(pots), tuple(dwarves), urls


@cached(LRUCache(CACHE_BYTES // 2, lambda rows: 2 * len(rows)), key=_rows_key, lock=Lock())
def _rows(_digest: bytes, *arguments: object) -> str:
    rows: str = get_template_attribute("gold/_charts.html", "timeline_rows")(*arguments)
    return rows
