from calendar import isleap

from pydantic import BaseModel

from webapp.exercises.api import Call, Chance, Refusal, Result, TextExercise

ASPECTS = {"usual": "usual years", "centuries": "years that end in 00"}


class Year(BaseModel, frozen=True):
    number: int


class LeapYears(TextExercise[Year]):
    """`PROGRAM YEAR` prints the number of days in that year."""

    name = "leap"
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

    def judge_text(self, case, text):
        days = "366" if isleap(case.number) else "365"
        is_right, tested = text.split() == [days], "usual" if case.number % 100 else "centuries"
        return Result(
            verdict="match" if is_right else "mismatch",
            message=f"{case.number} has {days} days.",
            aspects={aspect: is_right or aspect != tested for aspect in ASPECTS},
        )


EXERCISE = LeapYears()
