"""The table [marks] of an assignment file."""

from contextlib import suppress
from decimal import Decimal
from typing import Annotated

from pydantic import (
    AwareDatetime,
    BaseModel,
    BeforeValidator,
    Field,
    NaiveDatetime,
    TypeAdapter,
    ValidationInfo,
    field_validator,
)

from webapp.formats import fields
from webapp.formats.problems import expected

MIN_POINTS, MAX_POINTS = Decimal("0.01"), Decimal(100_000)
FIRST_COLUMNS, LAST_COLUMNS = ("student", "id"), ("days_late", "adjust", "mark", "reason")  # of by_hand.csv
UNLESS_NONE = Field(exclude_if=lambda value: value is None)  # a key that is not set is not stored
_MAX_ITEMS = 20
_Moment = AwareDatetime | NaiveDatetime


def _number(what: str, low: Decimal, high: Decimal) -> BeforeValidator:
    """A validator for a number from `low` to `high`, which may have decimals."""

    def read(value: object) -> Decimal:
        with suppress(ArithmeticError):
            if low <= (number := Decimal(str(value))) <= high:
                return number
        raise ValueError(expected(f"{what} (a number from {low} to {high:,})", value))

    return BeforeValidator(read)


def _read_due(value: object) -> _Moment | None:
    """Read a deadline. Raises ValueError unless it has both a date and a time."""
    if value is None:
        return None
    if ":" in str(value):
        with suppress(ValueError):
            return TypeAdapter[_Moment](_Moment).validate_python(str(value))
    raise ValueError(expected("a date and a time, such as 2027-03-05 23:59:00", value))


def heading_key(heading: str) -> str:
    """A column's heading without differences of letter case, spaces and hyphens."""
    return "_".join(heading.casefold().replace("-", " ").split())


class Late(BaseModel, frozen=True, extra="forbid"):
    """The penalty for late work, in percent of the points that the work has earned."""

    percent_a_day: Annotated[Decimal, _number("the percent for each day", Decimal(0), Decimal(100))] = Decimal(0)
    at_most: Annotated[Decimal, _number("the largest penalty in percent", Decimal(0), Decimal(100))] = Decimal(100)
    due: Annotated[_Moment | None, BeforeValidator(_read_due)] = None  # it may lack a time zone

    def percent_for(self, days: int) -> Decimal:
        """The penalty for work that is so many days late."""
        return min(self.percent_a_day * days, self.at_most)


_ItemName = Annotated[str, fields.name("the name of what is marked by hand")]
_ItemPoints = Annotated[Decimal, _number("its points", MIN_POINTS, MAX_POINTS)]


class Marks(BaseModel, frozen=True, extra="forbid"):
    """The table [marks] of an assignment."""

    points: Annotated[Decimal, _number("the full mark", MIN_POINTS, MAX_POINTS)] = Decimal(100)
    by_hand: Annotated[dict[_ItemName, _ItemPoints], fields.table_of("names and points", _MAX_ITEMS)] = {}
    one_slip: Annotated[
        Decimal | None, _number("the percent that one slip costs", Decimal(0), Decimal(100)), UNLESS_NONE
    ] = None
    late: Late = Late()

    @property
    def automatic_points(self) -> Decimal:
        """The points that the tests give: the full mark without the points that are given by hand."""
        return self.points - sum(self.by_hand.values())

    @field_validator("by_hand")
    @classmethod
    def _check_items(cls, items: dict[str, Decimal], info: ValidationInfo) -> dict[str, Decimal]:
        """Raise ValueError unless each item can have a column of its own, and some points are left for the tests."""
        taken = {*FIRST_COLUMNS, *LAST_COLUMNS}
        for name in items:
            if heading_key(name) in taken or not name[0].isalnum():
                raise ValueError(expected("a name that starts with a letter and is no other column’s", name))
            taken.add(heading_key(name))
        if "points" in info.data and (total := sum(items.values())) > info.data["points"] - MIN_POINTS:
            raise ValueError(
                f"The points by hand add up to {total}, which leaves none of the full mark of {info.data['points']} "
                "for the tests."
            )
        return items
