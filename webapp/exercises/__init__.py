"""The exercises: how a student's program is called, judged and explained.

Each is an entry point in the group `goldfetchers.exercises`, whether it is ours or comes from another package.
"""

import tomllib
from functools import cache
from importlib.metadata import EntryPoint, distribution, entry_points
from typing import Any

from webapp.checking.exercise import Exercise, RunnableExercise
from webapp.formats.bad_input import BadInput
from webapp.resources import IS_CHECKOUT, PROJECT_FILE

GROUP = "goldfetchers.exercises"
_OUR_PACKAGE = "goldfetchers"


def names() -> list[str]:
    """The names of all exercises: ours, and then those of other packages. No exercise is imported for this."""
    return list(dict.fromkeys([*_ours(), *sorted(each.name for each in _plug_ins())]))


def load(name: str) -> Exercise[Any]:
    """The exercise with this name. It is imported on first use, so that a command loads only its own.

    Raises KeyError if there is none, and BadInput if another package's exercise can't be used.
    """
    exercise: Exercise[Any] = _ours()[name].load() if is_ours(name) else _load_plug_in(name)
    return exercise


def load_runnable(name: str) -> RunnableExercise[Any]:
    """The exercise with this name, for `test` and `grade`. Raises KeyError if its programs can't be run."""
    if not isinstance(exercise := load(name), RunnableExercise):
        raise KeyError(name)
    return exercise


@cache
def _ours() -> dict[str, EntryPoint]:
    """Our own entry points. A checkout reads them from its pyproject.toml, as its metadata may be old or missing."""
    if not IS_CHECKOUT:
        return {each.name: each for each in distribution(_OUR_PACKAGE).entry_points.select(group=GROUP)}
    declared = tomllib.loads(PROJECT_FILE.read_text(encoding="utf-8"))["project"]["entry-points"][GROUP]
    return {name: EntryPoint(name, value, GROUP) for name, value in declared.items()}


def is_ours(name: str) -> bool:
    """Whether an exercise comes with Gold Fetchers, and not from another package."""
    return name in _ours()


def _plug_ins() -> list[EntryPoint]:
    """The entry points of the other installed packages."""
    return [each for each in entry_points(group=GROUP) if _package_of(each) != _OUR_PACKAGE]


def _package_of(entry: EntryPoint) -> str:
    """The name of the package that declares an entry point."""
    return entry.dist.name if entry.dist else ""


def _load_plug_in(name: str) -> RunnableExercise[Any]:
    """Import another package's exercise, and make sure that it can be used."""
    if not (found := [each for each in _plug_ins() if each.name == name]):
        raise KeyError(name)
    subject = f"The exercise {name}, from {' and '.join(sorted(map(_package_of, found)))},"
    if found[1:]:
        raise BadInput(f"{subject} is installed more than once. Keep only one of these packages.")
    try:
        exercise = found[0].load()
    except Exception as error:  # importing runs that package's code, which may fail in any way
        raise BadInput(f"{subject} can’t be loaded. {type(error).__name__}: {error}") from error
    if not isinstance(exercise, RunnableExercise):
        raise BadInput(f"{subject} must be an instance of RunnableExercise, and {found[0].value} is not.")
    if getattr(exercise, "name", None) != name or not exercise.aspects:
        raise BadInput(f'{subject} needs name = "{name}" and at least one aspect.')
    return exercise
