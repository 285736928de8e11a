"""Turn the result of testing a program into a mark."""

import re
from collections.abc import Mapping, Sequence
from decimal import ROUND_HALF_UP, Decimal
from typing import NamedTuple

from webapp.checking.assignment import Assignment
from webapp.checking.marks_table import Marks
from webapp.formats.problems import Refusal, expected
from webapp.formats.words import agree, count, listing
from webapp.marking.lines.hints import may_have_a_slip
from webapp.marking.scoring.shares import MISSING_OUTPUT_COST, MOST_WITH_A_FAULT, PRINTING, RULE_COST, Shares
from webapp.marking.testing.results import NO_WORK_OF_ITS_OWN, ProgramResult

EXTRA_CREDIT = Decimal("0.1")  # of the full mark
NEWEST_FORMULA = 2


class Scheme(NamedTuple):
    """A marking scheme: the full mark, the weight of each aspect, and the formula.

    Formula 1 gives an aspect's points if it is right on every config. Formula 2 is that of `Shares`.
    """

    points: Decimal
    weights: Mapping[str, Decimal]
    formula: int = NEWEST_FORMULA
    one_slip: Decimal | None = None  # the most percent that a program loses if one edit makes it pass

    def points_for(self, *aspects: str) -> Decimal:
        """The points that these aspects are worth together under formula 1."""
        return round_mark(self.points * sum(self.weights[aspect] for aspect in aspects) / sum(self.weights.values()))

    def score(self, result: ProgramResult) -> Decimal:
        """A program's automatic mark, without extra credit."""
        is_one_slip = result.line_search and result.line_search.is_one_slip
        return self.with_one_slip(result) if is_one_slip else self._by_formula(result)

    def with_one_slip(self, result: ProgramResult) -> Decimal:
        """The automatic mark that a program gets if one edit makes it pass."""
        if self.one_slip is None or not may_have_a_slip(result):
            return self._by_formula(result)
        return max(self._by_formula(result), round_mark(self.points * (100 - self.one_slip) / 100))

    def has_slip_credit(self, result: ProgramResult) -> bool:
        """Whether a program's score is raised because one edit makes it pass."""
        return self.score(result) > self._by_formula(result)

    def slip_in_doubt(self, result: ProgramResult) -> str:
        """Why a program may lack credit for one slip that it deserves: "timeout", "skipped", "waiting", or else ""."""
        outcome = result.line_search.outcome if result.line_search else "waiting"
        return outcome if outcome not in ("found", "none") and self.with_one_slip(result) > self.score(result) else ""

    def _by_formula(self, result: ProgramResult) -> Decimal:
        """The points that a program earns as it is."""
        if self.formula == 1:
            return self.points_for(*filter(result.is_right_in, self.weights))
        return round_mark(self.points * Shares(result, self.weights).percent / 100)

    def explain(self, result: ProgramResult) -> list[str]:
        """Say how the score comes about, in a few sentences with the student's own figures."""
        sentences = self._explain_formula(result)
        if self.one_slip is not None and self.has_slip_credit(result):
            score = self.score(result)
            sentences.append(
                f"But one small edit makes your program pass, so you get {self.points} less "
                f"{round_mark(self.one_slip)}%, which is {score}."
            )
        return sentences

    def _explain_formula(self, result: ProgramResult) -> list[str]:
        """Say how the points that a program earns as it is come about."""
        score, shares = self._by_formula(result), Shares(result, self.weights)
        if self.formula == 1:
            right = listing(list(filter(result.is_right_in, self.weights))) or "none"
            return [f"The aspects that are right on every config earn {score}: {right}."]
        if not shares.has_something_that_works:
            return [_why_nothing_is_earned(result)]
        sentences = [f"Each config starts at 100%, and each aspect that is not right on it {_describe_costs(shares)}."]
        if rules := list(result.broken_rules):
            sentences.append(
                f"A rule that is left out or broken counts as one such aspect on every config: {listing(rules)}."
            )
        terms = " + ".join(f"{times} × {percent}%" for percent, times in sorted(shares.configs.items(), reverse=True))
        limit = f", but a program that fails gets at most {MOST_WITH_A_FAULT}%" if shares.percent < shares.mean else ""
        mean = f"({terms}) ÷ {shares.configs.total()} = {round_mark(shares.mean)}%"
        return [*sentences, f"Your mean is {mean}{limit}, which gives {score} of {self.points}."]

    def what_works(self, result: ProgramResult) -> str:
        """Say in one sentence what the program gets right."""
        if not result.cases or result.status in NO_WORK_OF_ITS_OWN:
            return "We found nothing of your own that works yet."
        configs, passed = len(result.cases) + result.cases_not_run, sum(case.passes for case in result.cases)
        if passed == configs:
            return f"Your program is right on {'every config' if configs > 1 else 'its one config'}."
        works = [f"passes {passed} of {count(configs, 'config')}"] if passed else []
        if right := [] if result.cases_not_run else list(filter(result.is_right_in, self.weights)):
            works.append(f"gets the {agree(len(right), 'aspect', 'aspects')} {listing(right)} right on every config")
        if not works and Shares(result, self.weights).has_something_that_works:
            works.append("runs, and gets some of the work right")
        return f"Your program {', and '.join(works)}." if works else "Your program starts, but no part is right yet."

    def extra_credit(self, result: ProgramResult) -> Decimal:
        """The points of extra credit that a program has earned, or 0."""
        is_earned = result.has_extra_credit and (self.formula == 1 or result.status not in NO_WORK_OF_ITS_OWN)
        return round_mark(self.points * EXTRA_CREDIT) if is_earned else Decimal(0)


def _describe_costs(shares: Shares) -> str:
    """Say what a fault does to a config's percentage, as the end of a sentence."""
    kept = {aspect: shares.kept(aspect) for aspect in shares.weights}
    usual = max(kept.values(), key=list(kept.values()).count) if kept.keys() - {PRINTING} else 100 - RULE_COST
    others = [f"{percent}% for {aspect}" for aspect, percent in kept.items() if percent != usual]
    if aspect := max(case.aspect_of_missing_output for case in shares.result.cases):
        others.append(f"{shares.kept(aspect, MISSING_OUTPUT_COST)}% in its place if an output is missing")
    words = f"multiplies that by {usual}%" + (f" ({', '.join(others)})" if others else "")
    return f"{words}; with no aspect right, it gets 0%" if 0 in shares.configs else words


def _why_nothing_is_earned(result: ProgramResult) -> str:
    """Say why a program earns 0 under formula 2."""
    if result.status in NO_WORK_OF_ITS_OWN:
        return f"{NO_WORK_OF_ITS_OWN[result.status]} earns 0."
    if not result.cases:
        return "Without a program that runs, the automatic mark is 0."
    return "A program earns 0 unless it passes a config, or gets one of the rules right on most and wrong on none."


def full_mark(assignment: Assignment | None) -> Decimal:
    """The points that an assignment is worth. Without one, they are 100."""
    return round_mark((assignment.marks if assignment else Marks()).points)


def round_mark(mark: Decimal) -> Decimal:
    """Round a mark to two decimals and drop trailing zeros, so that 100 prints as 100."""
    return Decimal(f"{mark.quantize(Decimal('0.01'), ROUND_HALF_UP).normalize():f}")


def read_weights(text: str | None, aspects: Sequence[str]) -> dict[str, Decimal]:
    """Parse --weights: one number for each aspect in order, or pairs such as "format=2". The default weight is 1."""
    weights, items = dict.fromkeys(aspects, Decimal(1)), re.findall(r"[^\s,;]+", re.sub(r"\s*[=:]\s*", "=", text or ""))
    if items and not any("=" in item for item in items):
        if len(items) != len(aspects):
            raise Refusal.because(f"Expected a weight each for {listing(aspects)}, found {len(items)}.")
        items = [f"{aspect}={item}" for aspect, item in zip(aspects, items, strict=True)]
    for item in items:
        aspect, _, weight = item.lower().partition("=")
        if aspect not in aspects or not re.fullmatch(r"\d{1,6}(?:\.\d{1,6})?|\.\d{1,6}", weight):
            raise Refusal.because(expected(f"a weight such as {aspects[0]}=2, for one of {listing(aspects)}", item))
        weights[aspect] = Decimal(weight)
    if not any(weights.values()):
        raise Refusal.because("At least one weight must be more than 0.")
    return weights
