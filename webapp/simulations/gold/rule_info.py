"""What the forms, flags and reports need to know about a rule, apart from its effect on a run."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from typing import Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from webapp.formats import values


@dataclass(frozen=True, eq=False, kw_only=True)
class RuleInfo:
    """How one rule is labelled, validated and put into words. Each field of `Rules` is annotated with one.

    A rule is either a whole number within `limits`, or one of its `choices`.
    """

    label: str  # "Team size"
    noun: str  # for a refusal: "Expected the team size..."
    describe: Callable[[Any], str]  # a value in a list of rules: "teams of 3"
    describe_change: Callable[[Any], str]  # a value after "From today:"
    limits: tuple[int, int] = (0, 0)
    choices: Mapping[str, str] = field(default_factory=dict)  # each value, with its words in a form
    refused: Mapping[int, str] = field(default_factory=dict)  # numbers within the limits, each with why it is refused
    form_label: str = ""  # if a form needs another than `label`
    explanation: str = ""  # beside the box in a form, and in a flag's help
    describe_loss: Callable[[Any], str] | None = None  # a value that the course's format can't hold; else `describe`
    is_always_described: bool = False  # even when it has its default value

    def read(self, typed: object) -> int | str:
        """Convert a typed value to the rule's type. Raises a ValueError that says what was expected."""
        if self.choices:
            return values.choice(typed, self.noun, list(self.choices))
        number = values.whole_number(typed, self.noun, *self.limits)
        if number in self.refused:
            raise ValueError(self.refused[number])
        return number

    def __get_pydantic_core_schema__(self, source: object, handler: GetCoreSchemaHandler) -> CoreSchema:
        """Make pydantic validate the annotated field with `read`."""
        return core_schema.no_info_before_validator_function(self.read, handler(source))
