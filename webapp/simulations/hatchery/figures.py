"""The kinds of figure in a hatchery's config. All are exact."""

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
"""A figure for each quarter. A short list repeats, so four figures are four seasons."""

_LIST_OR_THOUSANDS = re.compile(r"\d{3}(,\d{3})+|.*\d +\d.*")
_THOUSANDS = re.compile(r"[1-9]\d{0,2}([,\s]\d{3})+")
_PADDED = re.compile(r"[\s£]*0\d")  # as in 12,000 or 80,05; nobody starts a number so
_SEPARATORS = (r",\s+", r",", r"\s+")
_UNLIKELY_RISE = 50  # from the first quarter to the second, as when 1,500 or 0,30 is taken for a list


def in_quarter(figures: ByQuarter, number: int) -> Fraction:
    return figures[(number - 1) % len(figures)]


@dataclass(frozen=True)
class Figure:
    """Annotates a field with how it is read and stored."""

    what: str
    high: int
    low: int = 0
    whole: bool = False
    sign: str = ""

    def read(self, value: object) -> Any:
        number = amount(value, self.what, self.low, self.high, whole=self.whole, sign=self.sign)
        return int(number) if self.whole else number

    def write(self, value: Any) -> object:
        return as_number(Fraction(value))

    def __get_pydantic_core_schema__(self, _source: object, _handler: GetCoreSchemaHandler) -> CoreSchema:
        stored = core_schema.plain_serializer_function_ser_schema(self.write)
        return core_schema.no_info_plain_validator_function(self.read, serialization=stored)


@dataclass(frozen=True)
class FormText:
    """A seasonal figure from a form, where people part a list with commas or spaces too."""

    text: str


class Seasonal(Figure):
    def read(self, value: object) -> ByQuarter:
        if isinstance(value, FormText):
            return self._read_from_form(value.text)
        if isinstance(value, str):
            text = value.strip(SPACES + "[];")[: 30 * MAX_QUARTERS]
            value = re.split(r";|, ", text)
            if len(value) == 1 and _LIST_OR_THOUSANDS.fullmatch(text):
                readings = self._readings(text)
                if [len(reading) for reading in readings] != [1]:
                    raise ValueError(expected("one number in plain digits, or a list with semicolons: 250; 300", text))
        listed = value if isinstance(value, list | tuple) else [value]
        if not 1 <= len(listed) <= MAX_QUARTERS:
            raise ValueError(f"Expected {self.what} for 1 to {MAX_QUARTERS} quarters, found {len(listed):,}.")
        return tuple(Fraction(Figure.read(self, item)) for item in listed)

    def write(self, value: ByQuarter) -> object:
        return [*map(as_number, value)] if value[1:] else as_number(value[0])

    def _read_from_form(self, text: str) -> ByQuarter:
        readings = [] if ";" in text else self._readings(text.strip(SPACES + "[],")[: 30 * MAX_QUARTERS])
        if len(readings) > 1:
            choices = ", or ".join(map(_how_to_write, readings))
            raise ValueError(f"{describe(text.strip(SPACES))} could mean two things. For {self.what}, write {choices}.")
        return self.read(readings[0] if readings else text)

    def _readings(self, text: str) -> list[ByQuarter]:
        """What text without semicolons may plausibly mean: one number, or a list."""
        readings: list[ByQuarter] = []
        for parts in ([text], *[re.split(separator, text) for separator in _SEPARATORS]):
            with suppress(ValueError):
                reading = tuple(Fraction(Figure.read(self, part)) for part in parts)
                if reading not in readings and not any(map(_PADDED.match, parts)):
                    readings.append(reading)
        likely = [each for each in readings if len(each) == 1 or each[1] < _UNLIKELY_RISE * each[0]]
        # 1,250,500 is a number that is too large, not a list.
        return likely if likely or _THOUSANDS.fullmatch(text) else readings


def _how_to_write(reading: ByQuarter) -> str:
    written = "; ".join(quantity(figure).replace(",", "") for figure in reading)
    return f'"{written}" if it is {"a list by quarter" if reading[1:] else "one number"}'


class Share(Figure):
    """More than none and at most all. It may be a fraction, as 2/3 has no decimal."""

    def read(self, value: object) -> Fraction:
        parts = re.fullmatch(r"\s*(\d{1,5})\s*/\s*([1-9]\d{0,4})\s*", value) if isinstance(value, str) else None
        share = Fraction(int(parts[1]), int(parts[2])) if parts else Figure.read(self, value)
        if not 0 < share <= 1:
            raise ValueError(expected(f"{self.what} (above 0 and at most 1, such as 2/3)", value))
        return share

    def write(self, value: Fraction) -> object:
        return str(value)
