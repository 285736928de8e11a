import subprocess
import sys

import numpy as np
import pytest

from tests.classes import SOLUTIONS, canvas, judged_class
from tests.exercises.gold.checks import zip_of
from tests.sizes import some
from webapp.checking.verdicts import check
from webapp.exercises.life.judge import LifeJudge
from webapp.exercises.life.mistakes import COMMON, MISTAKES, RARER
from webapp.exercises.life.model import LifeInput, LifeModel
from webapp.exercises.life.worlds import TEST_WORLDS
from webapp.formats.archives import File
from webapp.simulations.chance import Chance
from webapp.simulations.life.files.rle import write_rle
from webapp.simulations.life.files.sheets import write_world
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.rule import read_rule, rule_of
from webapp.simulations.life.world import BORDERS, World

SOURCE = (SOLUTIONS / "life_lists/life.py").read_text("utf-8")


def judged(output, world, steps=1):
    data = (output if isinstance(output, str) else "".join(write_world(World(Grid.of(output))))).encode()
    return check(LifeJudge(world, steps), File("out", len(data), lambda: data))


def task_of(test):
    return LifeInput(test.world.grid.cells(), test.world.rule, test.looping, test.steps)


def random_rule(chance):
    return rule_of(*[[count for count in range(9) if chance.between(0, 2) == 0] for _ in "bs"])


def test_the_right_program_is_the_engine():
    chance = Chance(2)
    for seed in range(60):
        grid = Grid.random_fill(chance.between(1, 9), chance.between(1, 9), 45, seed)
        world = World(grid, random_rule(chance), looping=seed % 2 == 0)
        assert np.array_equal(
            LifeModel().run(LifeInput(grid.cells(), world.rule, world.looping, 2)), world.next().next().grid.cells()
        )


@pytest.mark.parametrize(
    ("code", "test", "old", "new"),
    [
        (None, "2", "", ""),
        ("in-place", "1", "new_row.append(cell)", "new_row.append(cell); world[y][x] = cell"),
        ("in-place", "3", "new_row.append(cell)", "new_row.append(cell); world[y][x] = cell"),
        ("counts-itself", "1", "dx == 0 and dy == 0", "False"),
        ("other-border", "2", '"looping":', '"loop":'),
        ("wraps-one-way", "2", "ny = ny % height", "pass"),
        ("wraps-one-way", "1", "0 <= nx < width and 0 <= ny", "nx < width and ny"),
        ("edges-not-updated", "1", "new_row.append(cell)", "new_row.append(cell if 0 < x < 13 and 0 < y < 9 else 0)"),
        ("x-y-swapped", "1", "for row in world:", "for row in zip(*world):"),
        ("step-too-many", "3", "range(steps)", "range(steps + 1)"),
        ("step-too-few", "3", "range(steps)", "range(1, steps)"),
        ("birth-survival-swapped", "1", "if world[y][x] == 1:", "if world[y][x] == 0:"),
        ("other-rule", "3", "elif neighbours == 3", "elif neighbours >= 3"),
        ("other-rule", "4", "", ""),
    ],
)
def test_a_real_programs_bug_is_named(tmp_path, code, test, old, new):
    test = TEST_WORLDS[test]
    (tmp_path / "in").write_text("".join(write_world(test.world)))
    arguments = "in", "out", str(test.steps), BORDERS[test.looping]
    subprocess.run([sys.executable, "-c", SOURCE.replace(old, new), *arguments], cwd=tmp_path, check=True)
    result = judged((tmp_path / "out").read_text(), test.world, test.steps)
    assert (result.passes, result.diagnosis) == (not code, [code] if code else [])


def test_the_test_worlds_show_every_form_of_every_mistake_and_name_each_mistake(full):
    named = set()
    for way in some([*COMMON, *RARER], 20):
        results = (judged(LifeModel(**way.rules).run(task_of(it)), it.world, it.steps) for it in TEST_WORLDS.values())
        wrong = next(result for result in results if not result.passes)
        assert wrong.diagnosis, (way.mistake.code, way.detail)
        named |= {*wrong.diagnosis}
    if full:
        assert named >= MISTAKES.keys() - {"steps-lost"}


def test_any_rule_is_read_off_after_one_step():
    chance, world = Chance(5), TEST_WORLDS["1"].world
    for rule in (random_rule(chance) for _ in range(15)):
        result = judged(World(world.grid, rule).next().grid.cells(), world)
        assert result.hints["other-rule"].startswith(f"It follows {rule}, and not B3/S23")


def test_a_world_that_no_program_gave_is_not_explained_but_shown():
    world = World(Grid.random_fill(60, 50, 40, 1))
    cells = world.next().grid.cells().copy()
    cells[30, 40] ^= True
    result, before = judged(cells, world), world.grid.cells()[29:32, 39:42]
    assert (result.diagnosis, result.details["differing_cells"]) == ([], 1)
    grid, cell = result.details["grid"], result.details["cell"]
    assert grid["rows"][30 - grid["top"]][40 - grid["left"]] == "-+"[int(cells[30, 40])]
    assert (
        f"x = 40, y = 30 is {'alive' if before[1, 1] else 'dead'} and has {before.sum() - before[1, 1]} live"
        in cell["words"]
    )


def test_other_formats_are_checked_by_their_places_if_they_give_them():
    cells = np.zeros((9, 12), bool)
    cells[2, 1:4] = True
    world = World(Grid.of(cells), read_rule("Conway"))
    assert judged("".join(write_rle(world.next())), world).verdict == "match"
    assert (
        judged("".join(write_rle(World(Grid.of(np.roll(world.next().grid.cells(), 1))))), world).verdict == "mismatch"
    )
    assert [judged(text, world).verdict for text in ("o$o$o!", "3o!")] == ["match", "mismatch"]


FIRST, SECOND = TEST_WORLDS["1"].world, TEST_WORLDS["2"].world


@pytest.mark.parametrize(("signs", "gap"), [(".*", " "), (".#", ""), ("-X", " "), ("01", ";")])
@pytest.mark.parametrize("head", ["", "14;10\n"])
def test_a_world_is_read_in_a_programs_own_form(signs, gap, head):
    rows = [gap.join(signs[alive] for alive in row) for row in FIRST.next().grid.cells().tolist()]
    assert judged(head + "\n".join(rows), FIRST).verdict == "match"


def test_another_tests_result_is_said_to_be_so():
    assert "test world 2" in judged(SECOND.next().grid.cells(), FIRST).headline


def test_the_worlds_beside_a_students_output_are_passed_over():
    first, second, right, other = ("".join(write_world(it)) for it in (FIRST, SECOND, FIRST.next(), SECOND.next()))
    work = {
        "dori": {"w1.csv": first, "w2.csv": second, "out1.csv": right, "out2.csv": other},
        "nori": {"w1.csv": first, "out.csv": ""},
        "ori": {"w1.csv": first, "out.csv": first},
    }
    batches = judged_class(zip_of(canvas(work)), LifeJudge(FIRST, 1))
    assert [[each.verdict for each in batch] for batch in batches] == [["match"], ["unreadable"], ["mismatch"]]
