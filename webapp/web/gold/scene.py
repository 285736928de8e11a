"""The map of one day, with nothing that tells of a later day. It is for those who are asked to predict tomorrow."""

from threading import Condition
from typing import NamedTuple

from cachetools import LRUCache, cached
from flask import current_app

from webapp.formats.decoding import MEGABYTE
from webapp.simulations.gold import story
from webapp.simulations.gold.schedule import Day
from webapp.storage.store import Run
from webapp.web.gold.manual_runs import is_manual
from webapp.web.gold.stage import Stage
from webapp.web.gold.stored import load
from webapp.web.gold.view import View


class Scene(NamedTuple):
    """A day as it is shown. `map` and `words` are HTML that names no run or visitor."""

    day: Day
    rules: str
    status: str
    map: str
    words: str  # the picked dwarf or pot, and the day's events or the facts that a question needs


def _key(run: Run, day: Day, view: View, *, is_asking: bool) -> object:
    """The cache key of a scene."""
    return run.id, run.revision if is_manual(run) else None, day, tuple(view.choices.items()), is_asking


@cached(LRUCache(8 * MEGABYTE, lambda it: 1_000 + 2 * len(it.map + it.words)), key=_key, condition=Condition())
def scene_of(run: Run, day: Day, view: View, *, is_asking: bool) -> Scene:
    """Render a day of a run. While a question is open, the scene doesn't even say when a rest ends."""
    stage = Stage(load(run), day, view)
    stage.hides_end_of_rest = is_asking
    values = {"stage": stage, "now": stage.now, "view": view, "is_asking": is_asking}
    drawn = [current_app.jinja_env.get_template(f"gold/_scene{part}.html").render(values) for part in ("", "_words")]
    return Scene(day, story.describe_rules(stage.now.config), story.status(stage.now), *drawn)
