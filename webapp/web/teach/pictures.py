"""The examples that the pages draw under an assignment's rules: Gold Fetchers' seven dwarves, and a Life world."""

from dataclasses import replace
from functools import lru_cache

from webapp.exercises.gold import suite
from webapp.exercises.gold.exercise import GoldExercise
from webapp.exercises.life.exercise import LifeExercise
from webapp.exercises.life.worlds import SMALL_SIZE, TEST_WORLDS
from webapp.formats.problems import Refusal
from webapp.kits.examples import Task
from webapp.simulations.gold.charts import Timeline
from webapp.simulations.gold.config import with_rules
from webapp.simulations.gold.schedule import Schedule
from webapp.simulations.gold.shortcut import simulate

_MAX_TIMELINE_DAYS = 60
_LIFE_STEPS = 3


def gold_example(task: Task) -> Schedule | None:
    """The run of the kit's first example. None for another exercise, or if the rules allow no example."""
    if not isinstance(task.exercise, GoldExercise):
        return None
    try:
        return _simulate_example(task.assignment.seed, **task.exercise.rules)
    except Refusal:
        return None


@lru_cache(maxsize=64)
def _simulate_example(seed: int, **rules: str) -> Schedule:
    """Run the course's example under these rules. If it has too few dwarves for a team, run the seed's first config."""
    try:
        return simulate(with_rules(suite.example(), **rules))
    except Refusal:
        return simulate(next(iter(suite.configs(seed, rules).values())))


def gold_timelines(task: Task) -> list[Timeline]:
    """The example's timeline under the assignment's rules, and under the course's if they differ, on one scale."""
    if (own := gold_example(task)) is None:
        return []
    course = simulate(suite.example())
    runs = {} if own.config == course.config else {"Your rules": own}
    if own.config.dwarves == course.config.dwarves:  # two companies can't be compared
        runs["The course’s rules"] = course
    last = min(max(each.last_day for each in runs.values()) + 1, _MAX_TIMELINE_DAYS)
    return [Timeline(schedule, 0, last, title) for title, schedule in runs.items()]


def life_steps(task: Task) -> list[list[str]]:
    """A small test world and its next steps, each as rows in which O is alive. Empty for another exercise."""
    if not isinstance(task.exercise, LifeExercise):
        return []
    worlds = [replace(next(iter(TEST_WORLDS.values())).sized(SMALL_SIZE), rule=task.exercise.rules.rule)]
    for _ in range(_LIFE_STEPS):
        worlds.append(worlds[-1].next())
    return [["".join("O" if alive else "." for alive in row) for row in world.grid.cells()] for world in worlds]
