"""MCell's rule and board, as Golly reads them."""

from itertools import product

import pytest

from tests.simulations.life import oracle
from webapp.formats.problems import Refusal
from webapp.simulations.life.files.reading import read_pattern
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.world import World

STEPS = 11


def world_in(text):
    return read_pattern(text).load_into(World(Grid(100, 100)))[0]


def assert_runs_as_in_golly(text, folder):
    (path := folder / "pattern.mcl").write_text(text)
    world = world_in(text)
    for _ in range(STEPS):
        world = world.next()
    assert oracle.cropped(oracle.live(world)) == oracle.golly(path, STEPS, folder), text


@pytest.mark.parametrize(
    ("head", "rule"),
    [
        ("#GOLLY B36/S23", "B36/S23"),
        ("#GOLLY B36/S23\n#RULE 23/3", "B36/S23"),
        ("#RULE 23/3\n#GOLLY B36/S23", "B3/S23"),
        ("#RULE 23/36\n#BOARD 0x0\n#WRAP 1", "B36/S23"),
        ("#GOLLY B1357/S1357:P12,13", "B1357/S1357"),
    ],
)
def test_the_first_rule_counts_and_a_board_of_0x0_is_none(head, rule, tmp_path):
    text = f"#MCell 4.20\n{head}\n#L ..3A$.A..A$A...A$A..A$3A\n"
    assert str(world_in(text).rule) == rule
    assert_runs_as_in_golly(text, tmp_path)


def test_a_pattern_lies_on_its_board_where_golly_puts_it(tmp_path):
    """bgolly prints no positions. But under this rule a pattern soon meets the closed border, which shows its place."""
    for cells, board in product(["2A$A", ".A$2.A$3A", "4A$A$2A", "$2.2A$2.A", "2A3.$A$$"], ["9x9", "10x10", "11x12"]):
        assert_runs_as_in_golly(f"#MCell 4.20\n#RULE 1357/1357\n#BOARD {board}\n#WRAP 0\n#L {cells}\n", tmp_path)


def test_a_board_that_is_endless_one_way_is_refused_with_its_line():
    with pytest.raises(Refusal, match="Line 3: The grid"):
        read_pattern("#MCell 4.20\n#RULE 23/3\n#BOARD 0x9\n#L 2A\n")
