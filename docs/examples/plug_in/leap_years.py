from calendar import isleap

from pydantic import BaseModel

from webapp.exercises.api import Call, Chance, Refusal, Result, RightOutput, TextExercise

ASPECTS = {"usual": "usual years", "centuries": "years that end in 00"}
HANDOUT = """
## The task

Your program gets a year as its argument. It prints the number of days in that year, and nothing else.

A year has 366 days if it can be divided by 4. But a year that ends in 00 has 366 days only if it can be divided by 400.
All other years have 365 days.
"""


class Year(BaseModel, frozen=True):
    number: int

    @property
    def days(self):
        return "366" if isleap(self.number) else "365"


class LeapYears(TextExercise[Year]):
    """`PROGRAM YEAR` prints the number of days in that year."""

    name = "leap"
    title = "Leap years"
    settings_type = Year
    aspects = ASPECTS

    def cases(self, seed):
        century = 400 * Chance(seed).between(4, 9)
        return {f"year {century + more}": Year(number=century + more) for more in (0, 1, 4, 100)}

    def call(self, case):
        return Call({"year": str(case.number)})

    def read_case(self, text, warn):
        if not text.strip().isdecimal():
            raise Refusal.because("Expected a year.")
        return Year(number=text)

    def handout(self, outputs):
        return HANDOUT

    def right_outputs(self, case):
        return [RightOutput("days.txt", f"{case.days}\n")]

    def judge_text(self, case, text):
        is_right, tested = text.split() == [case.days], "usual" if case.number % 100 else "centuries"
        return Result(
            verdict="match" if is_right else "mismatch",
            message=f"{case.number} has {case.days} days.",
            aspects={aspect: is_right or aspect != tested for aspect in ASPECTS},
        )


EXERCISE = LeapYears()
