"""The costly parts of a day's page, drawn once: a class mostly watches the same company on the same days."""

from threading import Lock
from typing import NamedTuple

from cachetools import LRUCache, cached
from flask import current_app

from webapp.simulations.gold import story
from webapp.simulations.gold.schedule import Day
from webapp.web.gold.stage import Stage
from webapp.web.gold.stored import Computed
from webapp.web.gold.view import View

CACHE_BYTES = 40 * 1024 * 1024


class Pictures(NamedTuple):
    """Nothing in them names a run or a visitor: their links are relative."""

    theatre: str
    below: str


def _key(computed: Computed, day: Day, view: View) -> object:
    return computed.digest, day, view.day, tuple(view.choices.items()), view.not_found


@cached(LRUCache(CACHE_BYTES, lambda drawn: 2 * sum(map(len, drawn))), key=_key, lock=Lock())
def pictures(computed: Computed, day: Day, view: View) -> Pictures:
    stage = Stage(computed, day, view)
    parts = {"stage": stage, "story": story, "now": stage.now, "view": view, "company": stage.config}
    parts |= {"dwarf_url": view.picking("dwarf"), "pot_url": view.picking("pot")}
    return Pictures(
        *[current_app.jinja_env.get_template(f"gold/_{name}.html").render(parts) for name in Pictures._fields]
    )
