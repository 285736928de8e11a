import zlib
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulations.life.oracle import live, world_of
from webapp.simulations.life import pasture
from webapp.simulations.life.animals import SHEEP, WOLF, Agent, Habits
from webapp.simulations.life.rule import read_rule
from webapp.simulations.life.saved import read_untrusted_world
from webapp.simulations.life.world import World
from webapp.web.life.samples import SAMPLE_WORLDS

STILL = read_rule("B/S012345678")
PLACES = st.tuples(st.integers(0, 19), st.integers(0, 19))


def field(*agents, cells=(), looping=False, seed=0, **habits):
    return world_of(cells, rule=STILL, looping=looping, agents=agents, habits=Habits(**habits), seed=seed)


def after(world, steps):
    for _ in range(steps):
        world = world.next()
    return world


def apart(a, b, looping=False):
    return sum(min(gap, 20 - gap) if looping else gap for gap in (abs(a.x - b.x), abs(a.y - b.y)))


def test_a_sheep_eats_the_cell_under_it_before_the_cells_update():
    world = field(Agent(SHEEP, 5, 5, hunger=12), cells=[(4, 5), (5, 5), (6, 5)])
    assert (live(world.next()), world.next().agents[0].hunger) == ({(4, 5), (6, 5)}, 7)
    assert live(replace(world, rule=read_rule("Conway")).next()) == set()  # the blinker never turns


def test_of_two_sheep_on_one_cell_the_older_eats():
    world = field(Agent(SHEEP, 5, 5, hunger=9), Agent(SHEEP, 5, 5, hunger=9), cells=[(5, 5)])
    assert [sheep.hunger for sheep in world.next().agents] == [4, 10]


@pytest.mark.parametrize(("kind", "limit"), [(SHEEP, 30), (WOLF, 50)])
def test_an_agent_starves_when_its_hunger_reaches_the_limit(kind, limit):
    world = after(field(Agent(kind, 5, 5)), limit - 1)
    assert (len(world.agents), len(world.next().agents)) == (1, 0)


@pytest.mark.parametrize(
    ("looping", "reachable"), [(False, {(1, 0), (0, 1)}), (True, {(1, 0), (0, 1), (19, 0), (0, 19)})]
)
def test_the_border_holds_or_wraps_for_agents_too(looping, reachable):
    assert {
        field(Agent(SHEEP, 0, 0), looping=looping, seed=seed).next().agents[0][1:3] for seed in range(40)
    } == reachable


def test_a_sheep_that_is_eaten_does_not_act():
    world = field(Agent(WOLF, 4, 5, hunger=20), Agent(SHEEP, 5, 5), cells=[(5, 5)]).next()
    assert (world.agents, live(world)) == ((Agent(WOLF, 4, 5, hunger=0),), {(5, 5)})


@given(PLACES, st.lists(st.tuples(st.sampled_from([SHEEP, WOLF]), PLACES), min_size=1, max_size=6), st.booleans())
def test_a_wolf_goes_for_whom_a_search_of_all_pairs_finds(place, others, looping):
    wolf, others = Agent(WOLF, *place, hunger=3), [Agent(kind, *at) for kind, at in others]
    moved = field(wolf, *others, looping=looping, sight=8).next().agents[0]
    seen = [other for other in others if apart(wolf, other, looping) <= 8]
    sheep, wolves = ([apart(wolf, other, looping) for other in seen if other.kind == kind] for kind in (SHEEP, WOLF))
    nearest_sheep, nearest_wolf = min(sheep, default=99), min(wolves, default=99)
    hunts = sheep and (nearest_sheep <= nearest_wolf or nearest_wolf <= 2)
    assert moved.hunger == (0 if hunts and nearest_sheep <= 2 else 4)
    if hunts or 2 < nearest_wolf < 99:
        kind, distance = (SHEEP, nearest_sheep) if hunts else (WOLF, nearest_wolf)
        assert min(apart(moved, each, looping) for each in seen if each.kind == kind) == max(
            distance - 1, min(distance, 1)
        )


@pytest.mark.parametrize("seed", range(10))
def test_two_wolves_close_up_and_travel_together(seed):
    world, visited = after(field(Agent(WOLF, 4, 8), Agent(WOLF, 11, 10), seed=seed, looping=True), 5), set()
    for _ in range(40):
        world = world.next()
        visited.add(world.agents[0][1:3])
        assert apart(*world.agents, looping=True) <= 2
    assert len(visited) > 15


@given(st.lists(st.tuples(st.sampled_from([SHEEP, WOLF]), PLACES), max_size=30), st.booleans(), st.integers(0, 99))
def test_without_breeding_agents_only_dwindle_and_a_stored_world_goes_on_the_same(placed, looping, seed):
    world = field(*[Agent(kind, *at) for kind, at in placed], looping=looping, seed=seed)
    for _ in range(8):
        before, world = world, world.next()
        assert world.agents == World.from_bytes(before.to_bytes()).next().agents
        assert before.sheep - world.sheep == sum(agent.kind == WOLF and agent.hunger == 0 for agent in world.agents)
        assert all(0 <= agent.x < 20 and 0 <= agent.y < 20 for agent in world.agents)


def test_the_newborn_are_youngest_and_breeding_stops_at_the_limit(monkeypatch):
    monkeypatch.setattr(pasture, "MAX_AGENTS", 3)
    world = field(Agent(SHEEP, 1, 1), Agent(SHEEP, 9, 9), cells=[(1, 1), (9, 9)], sheep_breeding=100)
    assert world.next().agents[2:] == (Agent(SHEEP, 1, 1),)


@pytest.mark.full
def test_in_the_meadow_sheep_and_wolves_rise_and_fall_for_1000_steps():
    world, counts = SAMPLE_WORLDS["meadow"].world, []
    for _ in range(1_000):
        world = world.next()
        counts.append((world.sheep, world.wolves))
    for series in zip(*counts, strict=True):
        high, low = sorted(series)[650], sorted(series)[350]
        swings = "".join("+" if count > high else "-" if count < low else "" for count in series)
        assert (min(series) > 0, swings.count("+-") >= 3) == (True, True)


@pytest.mark.parametrize("hunger", [2**15, 2**16, 10**12])
def test_a_saved_world_opens_whatever_its_hunger(hunger):
    agents = Agent(SHEEP, 1, 1, 777), Agent(WOLF, 4, 5, 777), Agent(SHEEP, 5, 5), Agent(WOLF, 15, 15, 777)
    saved = zlib.decompress(field(*agents, cells=[(1, 1), (5, 5)], bite=1_000).to_bytes())
    world = read_untrusted_world(zlib.compress(saved.replace(b"777", b"%d" % hunger)))
    assert len(world.agents) == 4
    assert world.next().agents == (Agent(WOLF, 4, 5, hunger=0),)
