"""Saves of programs with a fixed grid, which load our world at its top left. The saves' causes are model-labelled."""

import json
from pathlib import Path
from random import Random

import numpy as np
import pytest

from tests.simulations.life import oracle
from tests.visitor import finished, page_of, text_of
from webapp.checking.verdicts import check
from webapp.exercises.life.judge import LifeJudge
from webapp.exercises.life.mistakes import COMMON, RARER
from webapp.exercises.life.model import LifeInput, LifeModel
from webapp.exercises.life.worlds import TEST_WORLDS
from webapp.formats.archives import File
from webapp.resources import SAMPLES
from webapp.simulations.life.rule import read_rule

SAVES = Path(__file__).parent / "saves"
FIRST = TEST_WORLDS["1"]


def played(test, width, height, **changes):
    """The rows that a right program with this grid saves, by the plain oracle."""
    settings = {"rule": test.world.rule, "looping": test.looping} | changes
    cells = {(x, y) for x, y in oracle.live(test.world) if x < width and y < height}
    for _ in range(test.steps):
        cells = oracle.next_cells(oracle.world_of(cells, width, height, **settings))
    return np.array([[(x, y) in cells for x in range(width)] for y in range(height)])


def as_text(rows, signs="01", gap=";"):
    return "".join(gap.join(signs[alive] for alive in row) + "\n" for row in rows.tolist())


def judged(save, test=FIRST, steps=None):
    data = (save if isinstance(save, str) else as_text(save)).encode()
    return check(LifeJudge(test.world, steps or test.steps), File("out", len(data), lambda: data))


def grids(how_many):
    chance = Random(1)
    return [(15, 10), (14, 11), (86, 70), *[(chance.randint(15, 70), chance.randint(11, 70)) for _ in range(how_many)]]


@pytest.mark.parametrize(
    ("name", "verdict", "diagnosis", "words"),
    [
        ("right-on-a-larger-grid.world1.csv", "match", [], "its own grid of 20x20"),
        ("transposed-on-a-larger-grid.world1.csv", "mismatch", ["x-y-swapped"], "its own grid of 20x20"),
        ("other-rule-on-a-larger-grid.world4.csv", "mismatch", ["other-rule"], "It follows B36/S236"),
    ],
)
def test_the_page_and_the_command_judge_a_save_on_its_grid(visitor, goldfetchers, name, verdict, diagnosis, words):
    test, save = TEST_WORLDS[name[-5]], SAVES / name
    page = finished(visitor, visitor.start("/life/check", {"test": test.number, "text": save.read_text()}))
    assert text_of(page, "#status").startswith(verdict)
    assert [code.text for code in page_of(page).select(".diagnosis h3 code")] == diagnosis
    assert words in text_of(page, "#work")
    world = SAMPLES / f"life/test_world_{test.number}.csv"
    done = goldfetchers("life", world, "--steps", 1, "--rule", test.rule, "--check", save, "--json")
    assert [(each["verdict"], each["diagnosis"]) for each in json.loads(done.stdout)] == [(verdict, diagnosis)]


@pytest.mark.parametrize("test", TEST_WORLDS.values(), ids=TEST_WORLDS)
@pytest.mark.sample(1)
def test_a_right_save_passes_on_any_grid_and_a_wrong_one_is_named(test, full):
    for width, height in grids(30 if full else 2):
        right = played(test, width, height)
        assert judged(right, test).verdict == "match"
        assert judged(played(test, width, height, looping=not test.looping), test).diagnosis[0] == "other-border"
        assert "x-y-swapped" in judged(right.T, test).diagnosis
        assert "mirrored" in judged(right[::-1], test).diagnosis
        assert "other-rule" in judged(played(test, width, height, rule=read_rule("B36/S236")), test).diagnosis


def test_one_wrong_cell_anywhere_on_the_grid_fails(full):
    chance = Random(2)
    for width, height in grids(20) if full else [(86, 70)]:
        save, x, y = played(FIRST, width, height), chance.randrange(width), chance.randrange(height)
        save[y, x] ^= True
        result = judged(save)
        cell = result.details["cell"]
        assert (result.verdict, result.details["differing_cells"], cell["x"], cell["y"]) == ("mismatch", 1, x, y)


def test_a_mistaken_program_passes_only_if_its_save_is_the_right_one(full):
    right = played(FIRST, 60, 50)
    task = LifeInput(FIRST.world.grid.cells(), FIRST.world.rule, looping=False, steps=1, grid=right.shape)
    for way in (*COMMON, *RARER)[:: 1 if full else 9]:
        save = LifeModel(**way.rules).run(task)
        result = judged(save)
        # A dead line more or less at the far edge is a right save of another grid.
        assert result.passes == (len(save) >= 10 and np.array_equal(save, played(FIRST, *save.shape[::-1]))), way.detail
        assert result.passes or result.diagnosis or len(save) == 1, way.detail


def test_a_mistake_is_named_on_a_very_large_grid():
    save = np.pad(played(FIRST, 20, 20, rule=read_rule("B36/S236")), (0, 980))
    assert judged(save).hints["other-rule"].startswith("It follows B36/S236")


@pytest.mark.parametrize("test", TEST_WORLDS.values(), ids=TEST_WORLDS)
def test_dead_lines_beside_a_world_that_was_updated_alone_still_fail(test):
    result = judged(np.pad(played(test, 14, 10), (0, 9)), test)
    assert (result.verdict, "rows-miswritten" in result.diagnosis) == ("mismatch", True)


def test_rows_of_different_lengths_are_no_grid():
    result = judged(as_text(played(FIRST, 20, 20)).removesuffix("\n") + ";0")
    assert (result.verdict, "rows differ in length" in result.message) == ("mismatch", True)


@pytest.mark.parametrize("size", [(10, 10), (12, 30), (30, 8), (10, 14)])
def test_a_grid_that_is_too_small_gets_no_verdict(size):
    result = judged(played(FIRST, *size))
    assert (result.verdict, result.diagnosis) == ("unreadable", [])
    assert f"this save is {size[0]}x{size[1]}, which is too small" in result.message


def test_a_lost_line_is_still_named():
    result = judged(played(FIRST, 14, 10)[:-1])
    assert (result.verdict, result.diagnosis) == ("mismatch", ["line-lost"])


@pytest.mark.parametrize("size", [(14, 10), (25, 20)])
@pytest.mark.parametrize(("signs", "gap"), [("01", ";"), (".#", ""), ("-X", " ")])
@pytest.mark.parametrize("has_its_size", [False, True])
def test_a_blank_line_is_no_row(size, signs, gap, has_its_size):
    rows = as_text(played(FIRST, *size), signs, gap).splitlines()
    lines = [f"{size[0]} {size[1]}" if has_its_size else "", "", *rows[:3], "", " ", *rows[3:7], "", *rows[7:], ""]
    assert judged("\n".join(lines)).verdict == "match"


def test_another_tests_result_is_known_on_a_larger_grid():
    assert judged(played(TEST_WORLDS["3"], 30, 20)).details["other_test"] == "3"


def test_a_grid_that_would_take_too_long_is_refused():
    result = judged("x = 1, y = 1, rule = B3/S23:P4096,4096\no!", steps=15_000)
    assert (result.verdict, "steps can be checked" in result.message) == ("unreadable", True)
