"""The search for mistakes, on a simulation that it has never heard of: counting."""

from dataclasses import dataclass
from types import SimpleNamespace

import pytest

from webapp.checking.mistakes import STOPS_EARLY, Mistake
from webapp.checking.search import Search

DAYS = 200


@dataclass(frozen=True)
class Counting:
    start: int = 0
    step: int = 1


MISTAKES = [
    *[Mistake(f"from-{n}", "", "", "start", [lambda _, n=n: n]) for n in range(1, 26)],
    *[Mistake(f"by-{n}", "", "", "step", [lambda _, n=n: n]) for n in range(2, 27)],
    Mistake(STOPS_EARLY, "", ""),
]


def output(start=0, step=1, days=DAYS):
    return SimpleNamespace(days=[(str(start + step * n),) for n in range(days)], ending=(), is_cut_off=False, size=1)


def explained(search, written):
    return search.explanations(written, search.against_the_right_run(written))


@pytest.fixture
def played():
    return []


@pytest.fixture
def search(played):
    def play(rules):
        for day in output(rules.start, rules.step).days:
            played.append(day)
            yield day

    return Search(Counting(), MISTAKES, play, ending=())


@pytest.mark.parametrize(
    ("written", "explanations"),
    [
        (output(start=7), [("from-7",)]),
        (output(start=7, step=3), [("from-7", "by-3")]),
        (output(days=9), [(STOPS_EARLY,)]),
        (output(step=3, days=9), [("by-3", STOPS_EARLY)]),
        (output(start=99), []),
    ],
)
def test_only_what_gives_the_output_is_named(search, written, explanations):
    assert explained(search, written) == explanations


def test_a_candidate_is_dropped_at_its_first_differing_day_and_a_class_shares_what_was_played(search, played):
    explained(search, output(start=7, step=3))
    candidates = 1 + 50 + 25 * 25
    assert len(played) < candidates + 2 * 26 + DAYS
    played.clear()
    explained(search, output(start=7, step=3))
    assert played == []
