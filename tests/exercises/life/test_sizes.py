"""The test worlds in the size of a student's own grid."""

import subprocess
from hashlib import sha256
from itertools import product

import numpy as np
import pytest

from tests.benchmarks.broken import SOLUTIONS, build, read_sources
from tests.exercises.life.test_checking import judged
from tests.exercises.life.test_own_grid import as_text
from tests.sizes import some
from webapp.exercises.life.grids import at_top_left
from webapp.exercises.life.mistakes import COMMON, RARER
from webapp.exercises.life.model import LifeInput, LifeModel
from webapp.exercises.life.worlds import SMALL_SIZE, TEST_WORLDS
from webapp.simulations.life.files.sheets import write_world
from webapp.simulations.life.rule import read_rule
from webapp.simulations.life.world import BORDERS

FIRST, FOURTH = TEST_WORLDS["1"], TEST_WORLDS["4"]
each_test = pytest.mark.parametrize("test", TEST_WORLDS.values(), ids=TEST_WORLDS)


def saved(test, size, grid=None, **mistakes):
    """What a program with this grid and these mistakes saves for the test world in this size."""
    task = LifeInput(test.sized(size).grid.cells(), test.world.rule, test.looping, test.steps, grid and grid[::-1])
    return LifeModel(**mistakes).run(task)


def verdict_on(save, test, size):
    return judged(save if isinstance(save, str) else as_text(save), test.sized(size), test.steps)


@each_test
@pytest.mark.parametrize("size", [(10, 10), (10, 1000), (86, 70), (1000, 1000)])
def test_cells_live_in_the_corners_and_all_along_the_edges(test, size):
    cells = test.sized(size).grid.cells()
    assert cells.shape == size[::-1]
    for side in (np.rot90(cells, turns) for turns in range(4)):
        assert side[0, 0]
        assert all(side[:2, start : start + 10].any() for start in range(side.shape[1] - 9))


def test_the_files_of_a_size_never_change():
    sizes = (10, 10), SMALL_SIZE, (86, 70), (100, 100)
    text = "".join(line for test in TEST_WORLDS.values() for size in sizes for line in write_world(test.sized(size)))
    assert sha256(text.encode()).hexdigest()[:16] == "8d51efddf2171d1c"


@pytest.mark.parametrize("size", [(86, 70), (10, 10), (15, 11), (100, 100), (600, 600)], ids=str)
@pytest.mark.sample(1)
def test_every_form_of_every_mistake_shows_and_is_named(size):
    rights = {test: saved(test, size) for test in TEST_WORLDS.values()}
    for way in some([*COMMON, *RARER], 10)[:: 1 if size[0] <= 100 else 7]:
        saves = ((test, saved(test, size, **way.rules)) for test in rights)
        for result in (verdict_on(save, it, size) for it, save in saves if not np.array_equal(save, rights[it])):
            assert result.verdict == "mismatch", way.detail
            if way.mistake.code in result.diagnosis:
                break
        else:
            pytest.fail(f"No test world names this: {way.detail}")


@pytest.mark.full
def test_no_small_size_hides_a_mistake():
    for size in product(range(10, 17), repeat=2):
        rights = {test: saved(test, size) for test in TEST_WORLDS.values()}
        for way in (*COMMON, *RARER):
            assert not all(np.array_equal(saved(it, size, **way.rules), rights[it]) for it in rights), (
                size,
                way.detail,
            )


@pytest.mark.parametrize("order", ["rows", "columns"])
@pytest.mark.full
def test_updating_in_place_is_named_after_four_steps_on_a_large_grid(order):
    test, size = TEST_WORLDS["3"], (600, 600)
    assert verdict_on(saved(test, size, in_place=order), test, size).diagnosis == ["in-place"]


def test_a_mistake_is_named_only_if_it_gives_the_middle_of_the_save_too():
    save = saved(FIRST, (100, 100), skipped=(0, 1, 0, 0))
    assert verdict_on(save, FIRST, (100, 100)).diagnosis == ["edges-not-updated"]
    save[35, 35] = True
    result = verdict_on(save, FIRST, (100, 100))
    assert (result.verdict, result.diagnosis, result.notes) == ("mismatch", [], [])


@pytest.mark.parametrize("size", [(100, 100), (86, 70), (10, 10)], ids=str)
def test_the_bugs_of_real_programs_are_named(size):
    assert verdict_on(saved(FIRST, size).T, FIRST, size).diagnosis == ["x-y-swapped"]
    save = saved(FOURTH, size, rule=lambda _: read_rule("B36/S236"))
    assert verdict_on(save, FOURTH, size).hints["other-rule"].startswith("It follows B36/S236, and not B36/S23")


@pytest.mark.parametrize(
    ("text", "line"),
    [("null\n" * 100, 1), ("0;1;0\n1;1;0\nnull\nnull\n", 3), ("null0;1;0\nnull1;1;0\n", 1), ("0;1\n1;null\n", 2)],
)
def test_null_in_a_save_is_explained(text, line):
    result = verdict_on(text, FIRST, (100, 100))
    assert result.verdict == "unreadable"
    assert result.message.startswith(f"Line {line}: The save has “null” where cells should be. Java")


def test_a_large_save_without_line_ends_is_named():
    text = as_text(saved(FIRST, (100, 100))).replace("\n", "")
    assert verdict_on(text, FIRST, (100, 100)).diagnosis == ["rows-miswritten"]


@each_test
@pytest.mark.parametrize(
    ("named", "loaded", "grid"),
    [
        ((100, 100), SMALL_SIZE, None),
        ((100, 100), SMALL_SIZE, (100, 100)),
        ((100, 100), SMALL_SIZE, (86, 70)),
        ((100, 100), (86, 70), None),
        ((100, 100), (86, 70), (100, 100)),
        ((100, 100), (10, 10), None),
        ((86, 70), (120, 110), None),
        ((150, 150), (100, 100), (150, 150)),
        (SMALL_SIZE, (100, 100), None),
    ],
    ids=str,
)
@pytest.mark.sample(9)
def test_a_world_of_another_size_is_recognised(test, named, loaded, grid):
    result = verdict_on(saved(test, loaded, grid), test, named)
    assert result.verdict == "match"
    assert f"in the size {loaded[0]}x{loaded[1]} better than in {named[0]}x{named[1]}" in result.notes[0]
    assert ("may not show" in " ".join(result.notes)) == bool(grid)
    assert "x-y-swapped" in verdict_on(saved(test, loaded, grid).T, test, named).diagnosis


@each_test
@pytest.mark.parametrize(
    ("named", "loaded"), [((86, 70), (100, 100)), ((100, 100), (100, 100)), ((86, 70), (600, 600))]
)
def test_a_world_that_did_not_fit_the_grid_gets_advice_and_no_verdict(test, named, loaded):
    result = verdict_on(saved(test, loaded, (86, 70)), test, named)
    assert (result.verdict, "a test world of 86x70." in result.message) == ("unreadable", True)


def test_an_unknown_mistake_is_shown_against_the_world_that_was_loaded():
    save = saved(FIRST, SMALL_SIZE, (100, 100))
    save[3, 3] ^= True
    assert verdict_on(save, FIRST, (100, 100)).details["differing_cells"] == 1


@pytest.mark.parametrize("test", [FIRST, TEST_WORLDS["2"]], ids=["1", "2"])
def test_an_unknown_mistake_that_kills_most_cells_is_judged_in_the_named_size(test):
    save = saved(test, (86, 70))
    save[1:] = False
    result = verdict_on(save, test, (86, 70))
    assert (result.verdict, result.notes) == ("mismatch", [])


def test_another_tests_result_and_a_start_are_known_in_the_size_of_the_save():
    assert verdict_on(saved(FOURTH, (86, 70)), FIRST, (100, 100)).details["other_test"] == "4"
    start = at_top_left(FOURTH.sized((30, 20)).grid.cells(), (40, 40))
    assert verdict_on(start, FIRST, (30, 20)).details["is_a_start"]


@pytest.mark.parametrize("solution", ["life_lists", "life_points", "life_tally", "life_kept_aside"])
@pytest.mark.full
def test_right_programs_pass(solution, tmp_path):
    (command,) = build([read_sources(SOLUTIONS / solution)], tmp_path / "built")
    for test, size in product(list(TEST_WORLDS.values())[:3], [(100, 100), (86, 70)]):
        (tmp_path / "in").write_text("".join(write_world(test.sized(size))))
        subprocess.run([*command, "in", "out", str(test.steps), BORDERS[test.looping]], cwd=tmp_path, check=True)
        result = verdict_on((tmp_path / "out").read_text(), test, size)
        assert (result.verdict, result.notes) == ("match", [])
