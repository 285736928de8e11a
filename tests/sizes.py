"""How much the tests try: a small sample by default, and everything with --full."""

from zlib import crc32

from hypothesis import settings

is_full = False  # conftest.py sets it, before any test file is loaded


def size(quick, full):
    """The first value by default, and the second with --full."""
    return full if is_full else quick


def examples(full, quick=25):
    """A decorator that sets how many examples Hypothesis tries."""
    return settings(max_examples=size(min(quick, full), full))


def some(cases, count):
    """All the cases with --full. By default `count` of them, evenly spread."""
    cases = list(cases)
    if is_full or len(cases) <= count:
        return cases
    return [cases[place * len(cases) // count] for place in range(count)]


def left_out(tests):
    """The cases of parametrized tests that their `sample` marker does not choose.

    `sample(look=["desktop"])` keeps the cases with those values. `sample(3)` keeps three, and always the same three.
    """
    groups = {}
    for test in tests:
        if marker := test.get_closest_marker("sample"):
            groups.setdefault((test.path, test.originalname), (marker, []))[1].append(test)
    return {test for marker, cases in groups.values() for test in set(cases) - set(_chosen(marker, cases))}


def _chosen(marker, cases):
    kept = [case for case in cases if all(case.callspec.params[name] in ours for name, ours in marker.kwargs.items())]
    # If none has those values, they were renamed or one case was asked for. The test must still run.
    shuffled = sorted(kept or cases, key=lambda case: crc32(case.name.encode()))
    return shuffled[: marker.args[0]] if marker.args else shuffled
