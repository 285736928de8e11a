"""The exercises: how a student's program for each simulation is called, judged and explained."""

from importlib import import_module
from typing import Any

from webapp.checking.exercise import Exercise, RunnableExercise

NAMES = "gold", "hatchery", "life"  # stored with checks, so they never change


def load(name: str) -> Exercise[Any]:
    """The exercise with this name. It is imported on first use, so that a command loads only its own."""
    if name not in NAMES:
        raise KeyError(name)
    exercise: Exercise[Any] = import_module(f"{__name__}.{name}.exercise").EXERCISE
    return exercise


def load_runnable(name: str) -> RunnableExercise[Any]:
    """The exercise with this name, for `test` and `grade`. Raises KeyError if its programs can't be run."""
    if not isinstance(exercise := load(name), RunnableExercise):
        raise KeyError(name)
    return exercise
