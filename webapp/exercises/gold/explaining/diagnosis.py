"""Find the mistakes that give one output, and write their hints."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import partial
from itertools import islice
from typing import NamedTuple

from webapp.checking.mistakes import Variants, hints_for
from webapp.checking.search import Explanation, Fit, MistakeSearch, Stage, keep_lowest
from webapp.exercises.gold.explaining.matcher import Budget, Stop, Target, TextMatcher
from webapp.exercises.gold.explaining.mistaken_outputs import MistakenOutputs, RunCache, printing_with
from webapp.exercises.gold.mistakes import CRASH, HARMLESS, MISTAKES, unlikeliness
from webapp.exercises.gold.mistakes.order import IN_MID_DAY, ONLY_THE_LAST_LINE, STOPS_EARLY
from webapp.exercises.gold.reading.output import Output
from webapp.exercises.gold.reading.output_format import WrittenDay, strict_key
from webapp.exercises.gold.reading.own_wording import OwnWording

_PRINTED_OBJECT = re.compile(r"dwarf\w{0,20}@[\da-f]{5,8}|<__main__\.\w{1,30}objectat0x[\da-f]{1,16}>")
_CATALOGUE_INDEX = {code: place for place, code in enumerate(MISTAKES)}
_ENDLESS_AFTER = 10  # days past the right run's last


class Diagnosis(NamedTuple):
    """The likeliest explanations of an output. Each is the codes of mistakes that together give that output.

    `variants` and `stop` belong to the first explanation.
    """

    explanations: list[tuple[str, ...]]
    hints: dict[str, str]
    variants: Variants
    stop: Stop

    def families(self) -> set[str]:
        """Collect the families, such as "rest" or "printing", of all mistakes in the explanations."""
        return {MISTAKES[code].family for codes in self.explanations for code in codes}

    def played_days(self, runs: RunCache, names: Sequence[str]) -> Iterator[WrittenDay]:
        """Yield the days that the diagnosed program played, as they would read without its mistakes in printing."""
        day_number, days = printing_with(self.variants).day_number, self.stop.whole_days
        of_logic = tuple(variant for variant in self.variants if variant.mistake.family not in ("printing", "files"))
        for day, _ in islice(runs.days(of_logic, keep=runs.has_room_for(days)), days):
            yield WrittenDay(
                day_number(day.number),
                [pot for pot, _, _ in day.returns],
                {pot: ("", coins) for pot, _, coins in day.returns},
                [(pot, [names[dwarf] for dwarf in team]) for pot, team, has_left in day.assignments if has_left],
                day.vault,
                list(day.thefts),
            )


class OutputMatcher:
    """Compares one output with programs that have mistakes, and turns those that fit into a diagnosis.

    Each program also has the `given` variants. With `wording`, the output is first put into the course's wording.
    """

    def __init__(
        self,
        outputs: MistakenOutputs,
        output: Output,
        right_days: int,
        given: Variants = (),
        wording: OwnWording | None = None,
        budget: Budget | None = None,
    ) -> None:
        self.given, self._output, self._wording_examples = given, output, wording.examples() if wording else {}
        keys = wording.standardize(output.keys) if wording else output.keys[output.body.start : output.body.stop]
        text = "\n".join([*(map(strict_key, output.lines) if output.strict else filter(None, keys)), ""])
        text = _PRINTED_OBJECT.sub("@", text) if "@" in text or "<" in text else text
        may_be_endless = not output.ending and len(output.days) > right_days + _ENDLESS_AFTER
        target = Target(text, len(output.days), output.is_cut_off, bool(output.crash), may_be_endless)
        self.text_matcher = TextMatcher(outputs, target, right_days, budget)
        self.is_blank = not (text or output.crash)
        self._fits: dict[Variants, Fit] = {}

    def fit(self, variants: Variants) -> Fit:
        """Measure how much of the output a program with these variants and the given ones prints. It is cached."""
        if variants not in self._fits:
            self._fits[variants] = Fit(0) if self.is_blank else self.text_matcher.fit((*self.given, *variants))
        return self._fits[variants]

    def diagnose(self, found: Iterable[Explanation]) -> Diagnosis | None:
        """Make a diagnosis from the likeliest of these explanations. Return None if none of them names a mistake."""
        stops = self.text_matcher.stops
        on_wording = {code: f"{example} {MISTAKES[code].hint}" for code, example in self._wording_examples.items()}
        with_hints = [(_hints(each, stops[each.variants], self._output) | on_wording, each) for each in found]
        best = keep_lowest(
            [pair for pair in with_hints if pair[0]], key=lambda pair: unlikeliness(pair[0].keys(), pair[1].variants)
        )
        if not best:
            return None
        best.sort(key=lambda pair: sorted(map(_CATALOGUE_INDEX.__getitem__, pair[0])))
        explanations = dict.fromkeys(tuple(sorted(hints, key=display_order)) for hints, _ in best)
        hints = {code: hint for hints, _ in reversed(best) for code, hint in hints.items()}
        variants = best[0][1].variants
        return Diagnosis(list(explanations), hints, variants, stops[variants])


class DiagnosisSearch:
    """The search for one output's mistakes. It keeps its progress, so it can go on later with more stages."""

    def __init__(
        self,
        outputs: MistakenOutputs,
        output: Output,
        get_wording: Callable[[], OwnWording],
        right_days: int,
        given: Variants = (),
    ) -> None:
        self._make_matcher = partial(OutputMatcher, outputs, output, right_days, given)
        self._get_wording, self._strict = get_wording, output.strict
        self._searches: dict[OwnWording | None, tuple[OutputMatcher, MistakeSearch]] = {}

    def run_until_found(self, *stages: Stage) -> Diagnosis | None:
        """Run search stages until one explains the output. If none does, try again in the course's wording."""
        found = self._search(stages, None)
        if not self._strict and (not found or STOPS_EARLY.code in found.hints) and (wording := self._get_wording()):
            return self._search(stages, wording) or found
        return found

    def _search(self, stages: Sequence[Stage], wording: OwnWording | None) -> Diagnosis | None:
        """Run search stages on the output as it is written or, with `wording`, as the course would word it."""
        if wording not in self._searches:
            matcher = self._make_matcher(wording)
            self._searches[wording] = matcher, MistakeSearch(matcher.text_matcher, matcher.given)
        matcher, search = self._searches[wording]
        return None if matcher.is_blank else matcher.diagnose(search.run_until_found(*stages))


def display_order(code: str) -> tuple[bool, bool, int]:
    """Return the sort key for showing a mistake: a crash first, stopping early last, and the rest as listed."""
    return code != CRASH.code, code == STOPS_EARLY.code, _CATALOGUE_INDEX[code]


def _hints(explanation: Explanation, stop: Stop, output: Output) -> dict[str, str]:
    """Write the hint for each mistake of an explanation, by its code. A crash or an early stop gets one too."""
    hints = hints_for(variant for variant in reversed(explanation.variants) if variant.mistake is not HARMLESS)
    if output.crash:
        hints[CRASH.code] = _crash_hint(output, stop)
    elif explanation.is_cut_short:
        is_in_a_line = stop.is_in_mid_day or (output.is_cut_off and output.body.stop < len(output.keys))
        hints[STOPS_EARLY.code] = (
            ONLY_THE_LAST_LINE if stop.is_done else IN_MID_DAY if is_in_a_line else STOPS_EARLY.hint
        )
    return hints


def _crash_hint(output: Output, stop: Stop) -> str:
    """Write the hint for an output that ends in a crash: what the exception means, and its usual cause here."""
    assert output.crash
    exception, has_begun = output.crash.exception, stop.whole_days > 0 or stop.is_in_mid_day
    usual = ""
    if exception in ("InputMismatchException", "NumberFormatException"):
        usual = (
            "Most often, nextInt() has not read the end of its line, so the next nextLine() gives an empty "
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
