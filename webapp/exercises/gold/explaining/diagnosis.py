"""The mistakes that give one output, with the output's own choice of dwarves and its own wording if need be."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from webapp.checking.mistakes import Variants
from webapp.checking.search import Explanation, Fit, MistakeSearch
from webapp.exercises.gold.explaining.beginner_program import play
from webapp.exercises.gold.explaining.matcher import (
    Budget,
    MistakenOutputs,
    Stop,
    Target,
    TextMatcher,
    printing_with,
    rules_with,
)
from webapp.exercises.gold.mistakes import COMMONEST, CRASH, HARMLESS, MISTAKES
from webapp.exercises.gold.mistakes.order import IN_MID_DAY, ONLY_THE_LAST_LINE, STOPS_EARLY
from webapp.exercises.gold.reading.output import Output
from webapp.exercises.gold.reading.output_format import WrittenDay, strict_key
from webapp.exercises.gold.reading.own_wording import OwnWording
from webapp.simulations.gold.config import Config

_OBJECT = re.compile(r"dwarf\w{0,20}@[\da-f]{5,8}|<__main__\.\w{1,30}objectat0x[\da-f]{1,16}>")
_PLACES = {code: place for place, code in enumerate(MISTAKES)}
_ENDLESS_AFTER = 10  # days past the right run's last


class Diagnosis(NamedTuple):
    """`ways` and `stop` are those of the first explanation."""

    explanations: list[tuple[str, ...]]
    hints: dict[str, str]
    variants: Variants
    stop: Stop
    unlikeliness: tuple[int, ...]

    def families(self) -> set[str]:
        return {MISTAKES[code].family for codes in self.explanations for code in codes}

    @property
    def logic_variants(self) -> Variants:
        return tuple(variant for variant in self.variants if variant.mistake.family not in ("printing", "files"))

    def days(self, config: Config, names: Sequence[str]) -> Iterator[WrittenDay]:
        """What the program did, as it would be written without the mistakes in printing."""
        day_number = printing_with(self.variants).day_number
        for day in islice(play(config, rules_with(self.logic_variants)), self.stop.days):
            yield WrittenDay(
                day_number(day.number),
                [pot for pot, _, _ in day.returns],
                {pot: ("", coins) for pot, _, coins in day.returns},
                [(pot, [names[dwarf] for dwarf in team]) for pot, team, has_left in day.visits if has_left],
                day.vault,
            )


class OutputMatcher:
    """An output that programs with mistakes are compared with. What is `given` is part of each of those programs."""

    def __init__(
        self,
        programs: MistakenOutputs,
        output: Output,
        right_days: int,
        given: Variants = (),
        tidied: OwnWording | None = None,
        budget: Budget | None = None,
    ) -> None:
        self.given, self._output, self._untidiness = given, output, tidied.examples() if tidied else {}
        keys: Iterable[str] = tidied(output.keys) if tidied else output.keys[output.body.start : output.body.stop]
        text = "\n".join([*(map(strict_key, output.lines) if output.strict else filter(None, keys)), ""])
        text = _OBJECT.sub("@", text) if "@" in text or "<" in text else text
        may_be_endless = not output.ending and len(output.days) > right_days + _ENDLESS_AFTER
        target = Target(text, len(output.days), output.is_cut_off, bool(output.crash), may_be_endless)
        self.matcher = TextMatcher(programs, target, right_days, budget)
        self._fits: dict[Variants, Fit] = {}

    @property
    def is_blank(self) -> bool:
        return not (self.matcher.target.text or self._output.crash)

    def fit(self, variants: Variants) -> Fit:
        if variants not in self._fits:
            self._fits[variants] = Fit(0) if self.is_blank else self.matcher.fit((*self.given, *variants))
        return self._fits[variants]

    def diagnosis(self, found: Iterable[Explanation]) -> Diagnosis | None:
        """The likeliest of these explanations, in words."""
        stops, untidiness = self.matcher.stops, _with_examples(self._untidiness)
        worded = [
            (hints, each) for each in found if (hints := _hints(each, stops[each.variants], self._output) | untidiness)
        ]
        if not worded:
            return None
        likeliest = min(_unlikeliness(*pair) for pair in worded)
        best = [pair for pair in worded if _unlikeliness(*pair) == likeliest]
        best.sort(key=lambda pair: sorted(map(_PLACES.__getitem__, pair[0])))
        in_order = [tuple(sorted(hints, key=display_order)) for hints, _ in best]
        hints = {code: hint for hints, _ in reversed(best) for code, hint in hints.items()}
        return Diagnosis(
            list(dict.fromkeys(in_order)), hints, best[0][1].variants, stops[best[0][1].variants], likeliest
        )


class DiagnosisSearch:
    """The search for one output's mistakes, which can be taken up again with further stages."""

    def __init__(
        self,
        programs: MistakenOutputs,
        output: Output,
        tidying: Callable[[], OwnWording],
        right_days: int,
        given: Variants = (),
    ) -> None:
        self._witness = partial(OutputMatcher, programs, output, right_days, given)
        self._tidying, self._strict = tidying, output.strict
        self._searches: dict[OwnWording | None, tuple[OutputMatcher, MistakeSearch]] = {}

    def run_until_found(self, *stages: Callable[[MistakeSearch], None]) -> Diagnosis | None:
        """The output as it is, and else as it is once its wording is tidied."""
        found = self._run_until_found(stages, None)
        if not self._strict and (not found or STOPS_EARLY.code in found.hints) and (tidied := self._tidying()):
            return self._run_until_found(stages, tidied) or found
        return found

    def _run_until_found(
        self, stages: Sequence[Callable[[MistakeSearch], None]], tidied: OwnWording | None
    ) -> Diagnosis | None:
        if tidied not in self._searches:
            witness = self._witness(tidied)
            self._searches[tidied] = witness, MistakeSearch(witness.matcher, witness.given)
        witness, search = self._searches[tidied]
        return None if witness.is_blank else witness.diagnosis(search.run_until_found(*stages))


def _unlikeliness(hints: dict[str, str], explanation: Explanation) -> tuple[int, ...]:
    return len(hints), sum(variant.is_unlikely for variant in explanation.variants), len(hints.keys() - COMMONEST)


def display_order(code: str) -> tuple[bool, bool, int]:
    return code != CRASH.code, code == STOPS_EARLY.code, _PLACES[code]


def _hints(explanation: Explanation, stop: Stop, output: Output) -> dict[str, str]:
    hints: dict[str, str] = {}
    for variant in reversed(explanation.variants):
        if (mistake := variant.mistake) is not HARMLESS:
            hints[mistake.code] = f"{variant.detail} {hints.get(mistake.code, mistake.hint)}".strip()
    if output.crash:
        hints[CRASH.code] = _crash_hint(output, stop)
    elif explanation.is_cut_short:
        is_in_a_line = stop.is_in_mid_day or (output.is_cut_off and output.body.stop < len(output.keys))
        hints[STOPS_EARLY.code] = (
            ONLY_THE_LAST_LINE if stop.is_done else IN_MID_DAY if is_in_a_line else STOPS_EARLY.hint
        )
    return hints


def _with_examples(examples: dict[str, str]) -> dict[str, str]:
    return {code: f"{example} {MISTAKES[code].hint}" for code, example in examples.items()}


def _crash_hint(output: Output, stop: Stop) -> str:
    assert output.crash
    exception, has_begun = output.crash.exception, stop.days > 0 or stop.is_in_mid_day
    usual = ""
    if exception in ("InputMismatchException", "NumberFormatException"):
        usual = (
            "Most often nextInt() has left the end of its line behind, and the next nextLine() reads that as an empty "
            "name. Call nextLine() once more after the number of dwarves. Check also how often each loop reads."
        )
    elif exception == "NullPointerException" and has_begun:
        usual = (
            "A pot without a team holds null, and so do the empty places of a team that is too small. Test for that "
            "in the code that frees a team, and wherever else you use a team or its members."
        )
    elif exception == "NullPointerException":
        usual = "An array of objects starts full of null: each dwarf and each pot needs its own new."
    return f"{output.crash.meaning or CRASH.hint} {usual}".strip()
