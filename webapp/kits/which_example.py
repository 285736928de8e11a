"""Find out which example an output was written for. "We can't tell" is better than a wrong guess."""

import re
from collections.abc import Sequence
from collections.abc import Set as AbstractSet
from functools import cached_property
from statistics import fmean
from typing import Any

from webapp.checking.examiner import Examiner
from webapp.checking.verdicts import Result
from webapp.formats.problems import Refusal
from webapp.kits.examples import Example

MIN_LEAD = 0.2  # in likeness, over the next example; with less, outputs for other configs get an example
MIN_WORDS = 50  # numbers included; shorter texts are alike by chance
CANT_TELL = "We can’t tell which example this is for."

_HEAD = 20_000  # the characters of a text that are compared
_WORD_OR_NUMBER = re.compile(r"\d++(?>(?:,\d{3}\b)*)(?:\.\d++)?|[^\W\d]++")

Features = list[AbstractSet[object]]


class ExampleFinder:
    """Matches outputs with an assignment's examples."""

    def __init__(self, examples: Sequence[Example], examiner: Examiner[Any]) -> None:
        self._examples, self._examiner = examples, examiner

    def find(self, name: str, text: str) -> tuple[Example, Result]:
        """Return the example that a file is for, and the verdict on it. Raises a Refusal if we can't tell.

        The file's name decides, or else its likeness to the right outputs. Failing both, it is judged against every
        example, and must be right for only one, or else be recognised by the examiner for only one.
        """
        named = [each for each in self._examples if each.name in name.lower()]
        candidates = named or self._most_alike(text) or self._examples
        judged = [(each, self._examiner.judge(each.title, each.case, text.encode())) for each in candidates]
        if all(result.verdict == "unreadable" and not (result.doubts or result.headline) for _, result in judged):
            raise Refusal.because(f"{judged[0][1].whole_message} Upload your program’s output, or results.zip.")
        right = [(each, result) for each, result in judged if result.passes]
        recognised = [(each, result) for each, result in judged if self._examiner.recognises(each.case, result)]
        if len(fitting := judged if len(judged) == 1 else right or recognised) == 1:
            return fitting[0]
        raise Refusal.because(
            f"{CANT_TELL} Give the file its example’s name, such as {self._examples[0].name}.txt, "
            "or upload results.zip."
        )

    def _most_alike(self, text: str) -> list[Example]:
        """A list of the one example whose right output is clearly the most like this text. Empty if there is none."""
        if len(_WORD_OR_NUMBER.findall(text[:_HEAD])) < MIN_WORDS:
            return []
        found = _features(text)
        scores = [max((_likeness(found, right) for right in each), default=0) for each in self._right_features]
        best, second, *_ = *sorted(scores, reverse=True), 0
        return [self._examples[scores.index(best)]] if best >= second + MIN_LEAD else []

    @cached_property
    def _right_features(self) -> list[list[Features]]:
        """The features of each right output of each example."""
        return [[_features(output.text) for output in example.right_outputs] for example in self._examples]


def _features(text: str) -> Features:
    """Take a text apart in four ways: its words, its lines, its runs of three numbers, and what is at each place.

    A wrong output keeps some of these: the names in a transcript, the early days, a ledger's figures, a grid's cells.
    """
    lines = [parts for line in text[:_HEAD].lower().split("\n") if (parts := tuple(_WORD_OR_NUMBER.findall(line)))]
    parts_in_order = [part for line in lines for part in line]
    numbers = [float(part.replace(",", "")) for part in parts_in_order if part[0].isdecimal()]
    return [
        {part for part in parts_in_order if not part[0].isdecimal()},
        set(lines),
        set(zip(numbers, numbers[1:], numbers[2:], strict=False)),
        {(row, column, part) for row, line in enumerate(lines) for column, part in enumerate(line)},
    ]


def _likeness(one: Features, other: Features) -> float:
    """The mean share of the features that two texts have in common, from 0 to 1."""
    return fmean(len(ours & theirs) / (len(ours | theirs) or 1) for ours, theirs in zip(one, other, strict=True))
