"""A run of each simulation, with moves in it."""

import secrets
from io import BytesIO

import pytest

from tests.visitor import fields_of, finished, page_of, text_of

SEED = 8_123_456_789_012_345_678


def gold(visitor):
    run = visitor.start("/gold/samples/copper-hill")
    visitor.post(f"{run}/move", {"revision": 0, "move": "to", "day": 6})
    return run


def gold_plan(visitor):
    run = visitor.start("/gold/samples/seven-dwarves")
    visitor.post(f"{run}/best")
    finished(visitor, f"{run}/best")
    return visitor.start(f"{run}/best/watch")


def gold_by_hand(visitor):
    """Taken over on day 5 of a company that changes, and not finished."""
    run = visitor.start(visitor.start("/gold/samples/the-union-arrives") + "/move", {"move": "take-over", "shown": 5})
    for revision, move in enumerate(["skip", "send 2 6", "skip", "skip"]):
        assert visitor.post(f"{run}/move", {"revision": revision, "move": move}).status_code == 200
    return run


def gold_changed(visitor):
    """A plan's past, and then the manager under other rules."""
    return visitor.start(f"{gold_plan(visitor)}/change?day=2", {"team_size": 2, "hire": "Ori", "let_go": "Thrór"})


def hatchery(visitor):
    run = visitor.start("/hatchery/seasons")
    for _ in range(2):
        page = visitor.post(f"{run}/move", fields_of(visitor.get(run), "#plan") | {"move": "suggest"})
        visitor.post(f"{run}/move", fields_of(page, "#plan") | {"move": "run"})
    return run


def life(visitor):
    """With an edit of every kind."""
    run = visitor.start("/life", {"size": "70x30", "seed": "7"})
    habits = fields_of(visitor.get(run), "#habits") | {"sheep_breeding": "20", "wolf_breeding": "20"}
    moves = [
        ("move", {"move": "clear"}),
        ("move", {"move": "random", "density": 40}),
        ("load", {"move": "agents", "file": (BytesIO(b"5,5;6,6;30,9;40,20\n9,9;60,25"), "agents.csv")}),
        ("move", habits),
        ("frames", {"move": "to", "target": 9}),
        ("move", {"move": "draw", "cells": "1,1 2,1 3,1"}),
        ("move", {"move": "sheep", "x": 69, "y": 29}),
        ("move", {"move": "border", "border": "looping"}),
        ("move", {"move": "rule", "rule": "HighLife"}),
        ("frames", {"move": "to", "target": 40}),
    ]
    page = visitor.get(run)
    for route, fields in moves:
        page = visitor.post(f"{run}/{route}", fields | fields_of(page, "#moves"))
        assert page.status_code == 200
    return run


def a_move(page):
    """What a browser sends for a legal move of any game."""
    rank = page_of(page).select_one("[name=rank]")
    balance = page_of(page).select_one("[data-stake]:has(+ #roll)")
    return fields_of(page, "form.felt") | {
        "guess": "1234",
        "stake": balance and balance["data-stake"],
        "rank": rank and rank["value"],
    }


def started(visitor, path, seed=SEED):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(secrets, "randbits", lambda _: seed)
        return visitor.start(path)


def game(path):
    def played_out(visitor):
        page = visitor.get(run := started(visitor, path))
        while "Game over" not in text_of(page, "#status"):
            page = visitor.post(f"{run}/move", a_move(page))
            assert page.status_code == 200
        return run

    return played_out


PLAYED = {
    "gold": gold,
    "gold plan": gold_plan,
    "gold by hand": gold_by_hand,
    "gold changed": gold_changed,
    "hatchery": hatchery,
    "life": life,
    **{name: game(f"/{name}") for name in ("mastermind", "go-fish", "over-under-7")},
}
_FORMATS = {"gold": ["csv"], "gold plan": ["csv"], "hatchery": ["csv"], "life": ["history", "rle", "agents"]}


def shown(visitor, run, name):
    """Where a run stands, and its reports."""
    reports = {kind: visitor.get(f"{run}/report?format={kind}").text for kind in _FORMATS.get(name, ["csv"])}
    return {"status": text_of(visitor.get(run), "#status"), **reports}
