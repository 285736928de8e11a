import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulations.life import oracle
from tests.simulations.life.oracle import live, world_of, worlds
from tests.sizes import examples
from webapp.simulations.life import census, checkpoints, grid
from webapp.simulations.life.animals import Agent
from webapp.simulations.life.files.rle import write_rle
from webapp.simulations.life.logic import formula_for
from webapp.simulations.life.rule import read_rule, rule_of
from webapp.simulations.life.world import World

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}


@given(worlds(), st.sampled_from([5, 13, 20_000]))
def test_a_step_is_the_oracles_however_the_grid_is_cut_into_strips(world, strip_words):
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(grid, "_STRIP_WORDS", strip_words * 3)
        for _ in range(2):
            before, expected = live(world), oracle.next_cells(world)
            after = world.next()
            assert (live(after), after.grid.population, live(world)) == (expected, len(expected), before)
            world = after


@examples(400)
@given(oracle.COUNTS, oracle.COUNTS)
def test_any_rules_formula_gives_the_rule(birth, survival):
    cases = [(alive, count) for alive in (0, 1) for count in range(9)]
    planes = np.array([[alive, *[(count + alive) >> bit & 1 for bit in range(4)]] for alive, count in cases], np.uint64)
    outcomes = formula_for(rule_of(birth, survival)).evaluate(list(planes.T)) & np.uint64(1)
    assert outcomes.tolist() == [count in (survival if alive else birth) for alive, count in cases]


# Golly only imitates rules with B0, by inverting every other step.
@examples(60)
@given(world=worlds(st.sets(st.integers(1, 8)), heights=st.integers(3, 70)), steps=st.integers(1, 25))
def test_golly_reads_our_rle_and_comes_to_the_same_cells(tmp_path, world, steps):
    (tmp_path / "ours.rle").write_text("".join(write_rle(world)))
    for _ in range(steps):
        world = world.next()
    assert oracle.cropped(live(world)) == oracle.golly(tmp_path / "ours.rle", steps, tmp_path)


@given(worlds())
def test_a_stored_world_is_the_same_world(world):
    again = World.from_bytes(world.to_bytes())
    assert (again.facts(), live(again.next())) == (world.facts(), live(world.next()))


@pytest.mark.parametrize("typed", ["B36/S23", "b36s23", "S23/B36", "23/36", " B63 / S32 ", "highlife", "High Life"])
def test_a_rule_in_any_spelling(typed):
    assert str(read_rule(typed)) == "B36/S23"


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ("B2/S34H", "hexagonal"),
        ("B2-a/S12", "non-totalistic"),
        ("345/2/4", "more than two states"),
        ("LifeHistory", "more than two states"),
        ("B3/S23V", "von Neumann"),
        ("R5,C0,M1,S34..58,B34..45,NM", "Larger than Life"),
        ("B39/S23", "counts from 0 to 8"),
        ("B3/S29", "counts from 0 to 8"),
        ("Langtons-Loops", '"Langtons-Loops"'),
        ("", "nothing"),
    ],
)
def test_other_rules_are_refused_by_name(typed, cause):
    with pytest.raises(ValueError, match=cause):
        read_rule(typed)


@pytest.mark.parametrize(
    ("world", "steps", "fate"),
    [
        (world_of([]), 0, "It is empty."),
        (world_of([(3, 3)]), 1, "It has died out."),
        (world_of([(3, 3), (3, 4), (4, 3)]), 1, ""),
        (world_of([(3, 3), (3, 4), (4, 3)]), 2, "It has settled."),
        (world_of(GLIDER, looping=True), 79, ""),
        (world_of(GLIDER, looping=True), 200, "It is periodic: it repeats every 80 steps."),
        (world_of([], rule=read_rule("B0/S")), 2, "It is periodic: it repeats every 2 steps."),
        (world_of([], agents=(Agent(0, 1, 1),)), 5, ""),
    ],
)
def test_a_worlds_fate(world, steps, fate):
    records = census.make_record(world)
    for _ in range(steps):
        world = world.next()
        records += census.make_record(world)
    assert census.describe_fate(world, np.frombuffer(records, census.RECORD)) == fate


@pytest.mark.parametrize("size", [2_000, 2_500_000])
def test_checkpoints_stay_bounded_and_are_close_together_near_the_step_shown(size):
    kept = []
    for shown in range(0, 100_001, 200):
        kept = checkpoints.steps_to_keep(dict.fromkeys([*kept, shown], size), shown)
    assert len(kept) <= checkpoints.MAX_CHECKPOINTS
    assert len(kept) * size <= checkpoints.MAX_BYTES
    assert kept[-1] == 100_000
    assert size > 2_000 or (kept[-4:] == [99_400, 99_600, 99_800, 100_000] and kept[1] < 50_000)
