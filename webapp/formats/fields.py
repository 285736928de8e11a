"""Validators for the fields of configs, to use in pydantic's `Annotated`. `what` names the field in messages."""

from pydantic import BeforeValidator, ValidationInfo

from webapp.formats import values
from webapp.formats.mojibake import is_mojibake
from webapp.formats.problems import describe, expected
from webapp.formats.validation import FROM_A_FILE


def number(what: str, low: int, high: int | None = None) -> BeforeValidator:
    """A validator for a whole number from `low` to `high`."""
    return BeforeValidator(lambda value: values.whole_number(value, what, low, high))


def name(what: str, *, optional: bool = False) -> BeforeValidator:
    """A validator for a one-line name. In a file, it also refuses a name whose accents are garbled."""

    def check(value: object, info: ValidationInfo) -> str:
        # Only in a file: a run that is stored with such a name must go on opening.
        if info.context == FROM_A_FILE and isinstance(value, str) and is_mojibake(value):
            raise ValueError(
                f"The file mixes text encodings, so {describe(value)} is garbled. Retype it and save as UTF-8."
            )
        return values.name(value, what, optional=optional)

    return BeforeValidator(check)


def choice(what: str, choices: tuple[str, ...]) -> BeforeValidator:
    """A validator for one of the `choices`, in any letter case."""
    return BeforeValidator(lambda value: values.choice(value, what, choices))


def boolean(what: str) -> BeforeValidator:
    """A validator for true or false. It also accepts on/off, yes/no and 1/0."""

    def check(value: object) -> bool:
        word = str(value).strip(values.SPACES).lower()
        if word not in ("true", "on", "yes", "1", "false", "off", "no", "0"):
            raise ValueError(expected(f"true or false for {what}", value))
        return word in ("true", "on", "yes", "1")

    return BeforeValidator(check)


def list_of(what: str, most: int, fewest: int = 0) -> BeforeValidator:
    """A validator for a list with `fewest` to `most` items."""

    def check(value: object) -> object:
        if not isinstance(value, list | tuple):
            raise ValueError(expected(f"a list of {what} in square brackets", value))
        if not fewest <= len(value) <= most:
            span = f"{fewest} to" if fewest else "at most"
            raise ValueError(f"Expected {span} {most:,} {what}, found {len(value):,}.")
        return value

    return BeforeValidator(check)


def table_of(what: str, most: int) -> BeforeValidator:
    """A validator for a TOML table (a dict) with at most `most` keys."""

    def check(value: object) -> object:
        if not isinstance(value, dict):
            raise ValueError(expected(f"a table of {what} in braces", value))
        if len(value) > most:
            raise ValueError(f"Expected at most {most:,} {what}, found {len(value):,}.")
        return value

    return BeforeValidator(check)
