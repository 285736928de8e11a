"""The exercises: how a student's program for each simulation is called, judged and explained."""

from importlib import import_module
from typing import Any

from webapp.checking.exercise import Exercise

NAMES = "gold", "hatchery", "life"  # stored with checks, so they never change


def load(name: str) -> Exercise[Any]:
    """The exercise with this name. It is imported only now, so that a command loads no exercise but its own."""
    if name not in NAMES:
        raise KeyError(name)
    exercise: Exercise[Any] = import_module(f"{__name__}.{name}.exercise").EXERCISE
    return exercise
