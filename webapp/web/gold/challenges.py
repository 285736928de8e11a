"""The challenge pages: the twelve named challenges, and further ones that are generated from a level and a seed."""

import re
import secrets

from flask import Blueprint, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.formats import values
from webapp.formats.problems import Refusal
from webapp.simulations.gold.challenges import LEVELS, NUMBERED, Challenge, from_seed, numbered_challenge
from webapp.simulations.gold.manual_play import Past
from webapp.simulations.gold.shortcut import last_day
from webapp.web.frame.inheritance import CHALLENGE
from webapp.web.frame.replies import go_to
from webapp.web.frame.visitor import owner, store
from webapp.web.gold.manual_moves import solved, start_manual_run

_NUMBERS = range(1, len(NUMBERED) + 1)

blueprint = Blueprint("challenges", __name__)


@blueprint.route("/challenges", methods=["GET", "POST"])
def listed() -> ResponseReturnValue:
    """Show the list of challenges. On a POST, redirect to the challenge for the posted level and seed."""
    if request.method == "GET":
        return _page("gold/challenges.html", [*map(numbered_challenge, _NUMBERS)])
    typed_seed = request.form.get("seed", "").strip()
    try:
        level = values.whole_number(request.form.get("level"), "a level", 1, len(LEVELS))
        seed = values.whole_number(typed_seed or 100 + secrets.randbelow(100_000), "a seed", 0, values.MAX_SEED)
    except ValueError as error:
        return _page("gold/challenges.html", [*map(numbered_challenge, _NUMBERS)], Refusal.because(str(error))), 422
    return go_to(url_for(".show", key=f"{level}-{seed}"))


@blueprint.get("/challenges/<key>")
def show(key: str) -> str:
    """Show one challenge's company and goal."""
    return _page("gold/challenge.html", [find_challenge(key)])


@blueprint.post("/challenges/<key>")
def start(key: str) -> ResponseReturnValue:
    """Create a run in which the visitor plays this challenge by hand, and redirect to it."""
    found = find_challenge(key)
    record = {"key": found.key, "best_day": found.best_day}
    return start_manual_run(found.config.title, found.config, Past(day=0, manager_until=0), {CHALLENGE: record})


def find_challenge(key: str) -> Challenge:
    """Find a challenge by its key, which is a number from 1 to 12 or `level-seed`. Aborts with 404 if there is none."""
    if key in map(str, _NUMBERS):
        return numbered_challenge(int(key))
    level, seed = map(int, (re.fullmatch("([0-9])-([0-9]{1,9})", key) or abort(404)).groups())
    return from_seed(level, seed) if level in LEVELS else abort(404)


def _page(template: str, challenges: list[Challenge], refusal: Refusal | None = None) -> str:
    """Render a page of challenges, marking those that this visitor has solved."""
    record = store().achievements(owner())
    marks = {
        each.key: words
        for each in challenges
        for words, with_hints in (("Solved with hints", True), ("Solved", False))
        if solved(each.key, with_hints=with_hints) in record
    }
    return render_template(
        template, challenges=challenges, marks=marks, levels=LEVELS, last_day=last_day, refusal=refusal
    )
