"""What a file or a random field brings into a world doesn't depend on what was done there before."""

from io import BytesIO

import pytest

from tests.web.life.test_timeline import Page
from webapp.simulations.life.animals import Habits
from webapp.simulations.life.files.writing import FORMATS
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.world import World


def load(page, kind, text):
    return page.send("load", kind, file=(BytesIO(text.encode()), "file.csv"))


def test_agents_that_are_saved_with_the_default_settings_bring_them_along(visitor):
    plain, meadow = Page(visitor), Page(visitor, "/life/samples/meadow")
    plain.send("move", "sheep", x=1, y=1)
    kept = load(meadow, "agents", plain.saved("agents"))
    assert (kept["frames"][0]["habits"]["sight"], "keeps its own" in kept["notice"]) == (3, True)
    changed = load(meadow, "agents", plain.saved("animals"))
    assert (changed["frames"][0]["habits"], "now apply" in changed["notice"]) == (Habits().model_dump(), True)


@pytest.mark.parametrize("kind", ["agents", "animals"])
def test_an_agents_file_without_agents_is_no_rule(visitor, kind):
    page = Page(visitor)
    assert isinstance(load(page, "rule", page.saved(kind)), str)
    assert page.saved("rule") == "2;3\n3\n"


@pytest.mark.parametrize(
    ("text", "line", "word"),
    [("1,Ann,70", 1, "Ann"), ("1;0;Zoë\n2;1;Bo", 1, "Zoë"), ("0;1\n# two\n1;0\nnull\n", 4, "null")],
)
def test_a_table_with_words_is_no_world(visitor, text, line, word):
    assert (
        load(Page(visitor), "world", text)
        == f'Line {line}: Expected a cell of a world, such as 0 or 1, found "{word}".'
    )


def field(number):
    return "".join(FORMATS["csv"].write(World(Grid.random_fill(12, 12, 40, 5 << 32 | number))))


@pytest.mark.parametrize(
    ("moves", "number"),
    [
        ("", 0),
        ("random", 1),
        ("draw undo", 0),
        ("random draw draw undo undo", 1),
        ("draw undo redo", 1),
        ("draw undo redo undo copy", 0),
        ("random copy", 1),
    ],
)
def test_a_seed_gives_the_same_fields_whatever_was_undone(visitor, moves, number):
    page = Page(visitor, size="12", seed="5")
    for move in moves.split():
        if move == "copy":
            page.run = visitor.start(f"{page.run}/copy")
        else:
            page.send("move", move, cells="1,1", density=40)
    page.send("move", "random", density=40)
    assert page.saved("csv") == field(number)
