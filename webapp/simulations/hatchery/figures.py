"""The types of number in a hatchery's config, with how each is parsed and stored. All are exact fractions."""

import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Any

from pydantic import GetCoreSchemaHandler
from pydantic_core import CoreSchema, core_schema

from webapp.formats.amounts import amount, as_number, quantity
from webapp.formats.problems import describe, expected
from webapp.formats.values import SPACES

MAX_QUARTERS = 100

ByQuarter = tuple[Fraction, ...]
"""A number for each quarter. A short list repeats, so four numbers are four seasons."""

_LIST_OR_THOUSANDS = re.compile(r"\d{3}(,\d{3})+|.*\d +\d.*")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,\s]\d{3})+")
_PADDED = re.compile(r"[\s£]*0\d")  # a part with a leading zero, as in 12,000 or 80,05, is not a list item
_SEPARATORS = (r",\s+", r",", r"\s+")
_UNLIKELY_RISE = 50  # from the first quarter to the second, as when 1,500 or 0,30 is taken for a list


def in_quarter(figures: ByQuarter, number: int) -> Fraction:
    """Return the value for the quarter with this number, counted from 1. The list repeats if it is too short."""
    return figures[(number - 1) % len(figures)]


@dataclass(frozen=True)
class Figure:
    """A Pydantic annotation for a number field. It parses the number, checks its range, and stores it exactly."""

    what: str
    high: int
    low: int = 0
    whole: bool = False
    sign: str = ""

    def read(self, value: object) -> Any:
        """Parse a number and check its range. Raise a ValueError with a message for the user if it is not valid."""
        number = amount(value, self.what, self.low, self.high, whole=self.whole, sign=self.sign)
        return int(number) if self.whole else number

    def write(self, value: Any) -> object:
        """Convert a value to the form in which JSON and TOML store it."""
        return as_number(Fraction(value))

    def __get_pydantic_core_schema__(self, _source: object, _handler: GetCoreSchemaHandler) -> CoreSchema:
        """Tell Pydantic to validate the field with `read` and to serialize it with `write`."""
        stored = core_schema.plain_serializer_function_ser_schema(self.write)
        return core_schema.no_info_plain_validator_function(self.read, serialization=stored)


@dataclass(frozen=True)
class FormText:
    """Marks the text of a `Seasonal` number as typed in a form, where commas or spaces may also separate a list."""

    text: str


class Seasonal(Figure):
    """A Pydantic annotation for a field that holds one number, or a list with a number for each quarter."""

    def read(self, value: object) -> ByQuarter:
        """Parse one number or a list of numbers, such as "250; 300". Raise a ValueError if it is not valid."""
        if isinstance(value, FormText):
            return self._read_from_form(value.text)
        if isinstance(value, str):
            text = value.strip(SPACES + "[];")[: 30 * MAX_QUARTERS]
            value = re.split(r";|, ", text)
            if len(value) == 1 and _LIST_OR_THOUSANDS.fullmatch(text):
                readings = self._possible_meanings(text)
                if [len(reading) for reading in readings] != [1]:
                    raise ValueError(expected("one number in plain digits, or a list with semicolons: 250; 300", text))
        listed = value if isinstance(value, list | tuple) else [value]
        if not 1 <= len(listed) <= MAX_QUARTERS:
            raise ValueError(f"Expected {self.what} for 1 to {MAX_QUARTERS} quarters, found {len(listed):,}.")
        return tuple(Fraction(Figure.read(self, item)) for item in listed)

    def write(self, value: ByQuarter) -> object:
        """Convert the values to a list for JSON and TOML, or to a plain number if there is only one."""
        return [*map(as_number, value)] if value[1:] else as_number(value[0])

    def _read_from_form(self, text: str) -> ByQuarter:
        """Parse the text of a form field. Raise a ValueError if it could be either one number or a list."""
        readings = [] if ";" in text else self._possible_meanings(text.strip(SPACES + "[],")[: 30 * MAX_QUARTERS])
        if len(readings) > 1:
            choices = ", or ".join(map(_suggest_spelling, readings))
            raise ValueError(f"{describe(text.strip(SPACES))} could mean two things. For {self.what}, write {choices}.")
        return self.read(readings[0] if readings else text)

    def _possible_meanings(self, text: str) -> list[ByQuarter]:
        """List the likely meanings of text without semicolons: "100,200" may be one number or two."""
        readings: list[ByQuarter] = []
        for parts in ([text], *[re.split(separator, text) for separator in _SEPARATORS]):
            with suppress(ValueError):
                reading = tuple(Fraction(Figure.read(self, part)) for part in parts)
                if reading not in readings and not any(map(_PADDED.match, parts)):
                    readings.append(reading)
        likely = [each for each in readings if len(each) == 1 or each[1] < _UNLIKELY_RISE * each[0]]
        # 1,250,500 is a number that is too large, not a list.
        return likely if likely or _THOUSANDS.fullmatch(text) else readings


def _suggest_spelling(reading: ByQuarter) -> str:
    """Tell the user how to write this meaning without ambiguity, such as '"100; 200" if it is a list by quarter'."""
    written = "; ".join(quantity(figure).replace(",", "") for figure in reading)
    return f'"{written}" if it is {"a list by quarter" if reading[1:] else "one number"}'


class Share(Figure):
    """A Pydantic annotation for a number above 0 and at most 1. It may be written as a fraction, such as 2/3."""

    def read(self, value: object) -> Fraction:
        """Parse a decimal or a fraction such as "2/3". Raise a ValueError unless it is above 0 and at most 1."""
        parts = re.fullmatch(r"\s*(\d{1,5})\s*/\s*([1-9]\d{0,4})\s*", value) if isinstance(value, str) else None
        share = Fraction(int(parts[1]), int(parts[2])) if parts else Figure.read(self, value)
        if not 0 < share <= 1:
            raise ValueError(expected(f"{self.what} (above 0 and at most 1, such as 2/3)", value))
        return share

    def write(self, value: Fraction) -> object:
        """Convert the value to text such as "2/3", so that it is stored exactly."""
        return str(value)
