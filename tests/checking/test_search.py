"""The search for mistakes, on a simulation that it has never heard of: counting."""

from itertools import takewhile
from operator import eq

import pytest

from webapp.checking.mistakes import Mistake, Unlikely, Variant, replaced_rules
from webapp.checking.search import Fit, TooMuchWork, find_explanations

DAYS = 20
MISTAKES = [
    *[Mistake(f"from-{n}", "", "", "", Variant(start=n)) for n in range(1, 26)],
    *[Mistake(f"by-{n}", "", "", "", Variant(step=n)) for n in range(2, 27)],
    *[Mistake(f"skips-{n}", "", "", "", Variant(skipped=n)) for n in range(3, 9)],
    Mistake("from-7-too", "", "", "", Unlikely(start=7)),
]


def counted(start=0, step=1, skipped=None, days=DAYS):
    return [start + step * day for day in range(days) if day != skipped]


class Counting:
    common = harmless = ()

    def __init__(self, output, most=10**6):
        self.output, self.tried, self.most = output, 0, most

    def fit(self, variants):
        self.tried += 1
        if self.tried > self.most:
            raise TooMuchWork
        written = counted(**replaced_rules(variants))
        reach = len(list(takewhile(bool, map(eq, written, self.output))))
        return Fit(reach, written == self.output, reach == len(self.output) < len(written))

    def suspects(self, variants, fit):
        return [variant for mistake in MISTAKES for variant in mistake.variants]


def explained(matcher):
    return [
        (*[variant.mistake.code for variant in variants], *["cut"] * is_cut)
        for variants, is_cut in find_explanations(matcher)
    ]


@pytest.mark.parametrize(
    ("written", "found"),
    [
        (counted(), [()]),
        (counted(start=7), [("from-7",)]),
        (counted(start=8, step=3), [("from-8", "by-3")]),
        (counted(start=8, step=3, skipped=5), [("from-8", "by-3", "skips-5")]),
        (counted(days=9), [("cut",)]),
        (counted(step=3, days=9), [("by-3", "cut")]),
        (counted(start=99), []),
    ],
)
def test_only_what_gives_the_output_is_named(written, found):
    assert explained(Counting(written)) == found


def test_the_work_grows_with_the_mistakes_and_not_with_their_pairs():
    matcher = Counting(counted(start=8, step=3, skipped=5))
    assert explained(matcher)
    assert matcher.tried < 4 * len(MISTAKES)


def test_a_search_that_is_too_much_work_keeps_what_it_has_found():
    assert explained(Counting(counted(start=2), most=5)) == [("from-2",)]
    assert explained(Counting(counted(start=20), most=5)) == []
