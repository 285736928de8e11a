"""The formula for new marks: each config earns a percentage, and the mark is their mean."""

from collections import Counter
from collections.abc import Mapping
from decimal import Decimal
from math import prod
from typing import NamedTuple

from webapp.checking.runs import CaseResult
from webapp.marking.testing.results import NO_WORK_OF_ITS_OWN, ProgramResult

PRINTING = "format"  # in any exercise, the aspect with this name is about the printing alone
# The percent that a fault takes from a config, with equal weights.
RULE_COST, PRINTING_COST, MISSING_OUTPUT_COST = 35, 15, 30
MOST_WITH_A_FAULT = 95


class Shares(NamedTuple):
    """The percentages that one program earns, with these weights of the aspects."""

    result: ProgramResult
    weights: Mapping[str, Decimal]

    @property
    def has_something_that_works(self) -> bool:
        """Whether the program's own work passes a config, or gets a rule right on most configs and wrong on none."""
        cases = self.result.cases
        return self.result.status not in NO_WORK_OF_ITS_OWN and (
            any(case.passes for case in cases)
            # One rule that explains why every aspect is wrong shows that the rest of the work is there.
            or any(len(aspects) == len(self.weights) for aspects in self.result.broken_rules.values())
            or any(
                2 * sum(case.is_right_in(aspect) for case in cases) > len(cases)
                and not any(case.result.aspects.get(aspect) is False for case in cases)
                for aspect in self.weights
                if aspect != PRINTING or len(self.weights) == 1
            )
        )

    @property
    def configs(self) -> Counter[int]:
        """How many configs earn each percentage. One that was not run earns 0."""
        return Counter([*map(self._percent_of, self.result.cases), *[0] * self.result.cases_not_run])

    @property
    def mean(self) -> Decimal:
        """The mean percentage of the configs."""
        return Decimal(sum(self.configs.elements())) / self.configs.total()

    @property
    def percent(self) -> Decimal:
        """The percentage of the full mark that the program earns."""
        if not self.has_something_that_works:
            return Decimal(0)
        has_a_fault = any(map(self._has_a_fault_that_counts, self.result.cases))
        return min(self.mean, Decimal(MOST_WITH_A_FAULT)) if has_a_fault else self.mean

    def kept(self, aspect: str, cost: int = 0) -> int:
        """The percent that a config keeps if this aspect is not right. `cost` takes the place of the usual one."""
        cost = cost or (PRINTING_COST if aspect == PRINTING else RULE_COST)
        return max(0, round(100 - cost * self.weights[aspect] * len(self.weights) / sum(self.weights.values())))

    def _percent_of(self, case: CaseResult) -> int:
        """The percentage of one config. A broken rule counts on every config, in place of the aspects it spoils."""
        rules = self.result.broken_rules.values()
        wrong = [aspect for aspect in self._wrong_in(case) if not any(aspect in spoilt for spoilt in rules)]
        if len(wrong) == len(self.weights):
            return 0
        kept = [self.kept(it, MISSING_OUTPUT_COST if it == case.aspect_of_missing_output else 0) for it in wrong]
        kept += [self.kept(spoilt[0]) for spoilt in rules]
        return round(100 * prod(Decimal(each) / 100 for each in kept))

    def _wrong_in(self, case: CaseResult) -> list[str]:
        """The aspects that a config doesn't show to be right."""
        return [aspect for aspect in self.weights if not case.is_right_in(aspect)]

    def _has_a_fault_that_counts(self, case: CaseResult) -> bool:
        """Whether a config fails, and not only in aspects that the teacher has given no weight."""
        wrong = self._wrong_in(case)
        return any(self.weights[aspect] for aspect in wrong) if wrong else not case.passes
