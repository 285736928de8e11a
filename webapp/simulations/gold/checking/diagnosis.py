"""Which mistakes give exactly this output?"""

from collections.abc import Iterator
from itertools import tee
from typing import Literal, NamedTuple

from webapp.simulations.gold.checking import mistaken_run
from webapp.simulations.gold.checking.layout import Keys, Layout
from webapp.simulations.gold.checking.mistaken_run import Codes
from webapp.simulations.gold.checking.mistakes import STOPS_EARLY
from webapp.simulations.gold.checking.output import Output, keys_of
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.daybook import daybook
from webapp.simulations.gold.schedule import Schedule

_LONGEST_KEPT = 200_000  # characters of output; the runs that a longer one is held against would fill the memory


class Fit(NamedTuple):
    kind: Literal["same", "cut short", "different"]
    first_day: int  # the first that differs


class Rivals:
    """The right run and the mistaken ones, in one layout and spelling. A class's outputs share their days."""

    def __init__(self, schedule: Schedule, spelled: Config, layout: Layout, *, strict: bool) -> None:
        self._schedule, self._layout, self._strict = schedule, layout, strict
        self.spelled, self.write_day = spelled, layout.day_writer(spelled)
        self.ending = self.keys_of(layout.ending)
        self._played: dict[Codes, Iterator[Keys]] = {}

    def keys_of(self, text: str) -> Keys:
        return keys_of(text, self._layout, strict=self._strict)

    def explanations(self, output: Output) -> list[Codes]:
        """Every single mistake that fits, else every pair."""
        fits = {codes: self._kinds(output, codes) for codes in [(), *mistaken_run.singles()]}
        if "cut short" in fits.pop(()):
            fits[STOPS_EARLY,] = {"same"}
        if alone := [codes for codes in fits if "same" in fits[codes]]:
            return alone
        both = [codes for codes in mistaken_run.pairs() if "same" in self._kinds(output, codes)]
        return both + [(*codes, STOPS_EARLY) for codes in fits if "cut short" in fits[codes]]

    def _kinds(self, output: Output, codes: Codes) -> set[str]:
        return {self.fit(output, way).kind for way in mistaken_run.ways_to_play(codes)}

    def fit(self, output: Output, codes: Codes = ()) -> Fit:
        """How the output stands to the run with these mistakes. The run is played only as far as they agree."""
        ours, last = self._days(codes, keep=output.size <= _LONGEST_KEPT), len(output.days) - 1
        for day, theirs in enumerate(output.days):
            expected = next(ours, ())
            if theirs != expected:
                stops_here = day == last and not output.ending and _begins(expected, theirs, output.is_cut_off)
                return Fit("cut short" if stops_here else "different", day)
        ends_rightly = output.ending == self.ending
        is_cut = _begins(self.ending, output.ending, output.is_cut_off)
        if next(ours, None) is not None:
            return Fit("cut short" if ends_rightly or is_cut else "different", last + 1)
        return Fit("same" if ends_rightly else "cut short" if is_cut else "different", last)

    def _days(self, codes: Codes, *, keep: bool) -> Iterator[Keys]:
        days = self._played.get(codes) if keep else None
        if days is None:
            entries = mistaken_run.play(self._schedule.config, codes) if codes else daybook(self._schedule)
            days = map(self.keys_of, map(self.write_day, entries))
        if keep:
            self._played[codes], days = tee(days)
        return days


def _begins(whole: Keys, start: Keys, mid_line: bool) -> bool:
    return whole[: len(start)] == start or (mid_line and "\n".join(whole).startswith("\n".join(start)))
