"""An exercise that is defined here, and that nothing in the app knows, goes through testing and marking."""

import random
from decimal import Decimal
from types import MappingProxyType

import pytest
from pydantic import BaseModel

from tests.classes import marks_in, written
from webapp.checking.exercise import RunnableExercise
from webapp.checking.mistakes import Mistake, catalogue
from webapp.checking.runs import Call
from webapp.checking.verdicts import Result
from webapp.cli.program_feedback import format_feedback
from webapp.formats.bad_input import BadInput
from webapp.formats.problems import Refusal
from webapp.marking.gradebooks.gradescope import gradescope_results
from webapp.marking.intake import handed_in
from webapp.marking.intake.submissions import Submission
from webapp.marking.testing.options import Options
from webapp.marking.testing.own_program import OwnProgram
from webapp.marking.whole_class import GradeRequest, grade_class


class Pair(BaseModel, frozen=True):
    a: int
    b: int


class PairJudge:
    aspects = "sum", "product"

    def __init__(self, pair):
        self.pair = pair

    def judge(self, data):
        if len(words := data.split()) != 2:
            raise Refusal.because("Expected two numbers.")
        (total, product), a, b = map(int, words), self.pair.a, self.pair.b
        aspects = {"sum": total == a + b, "product": product == a * b}
        if all(aspects.values()):
            return Result(verdict="match", message="Both are right.", aspects=aspects)
        explanations = [("power",)] if product == a**b and aspects["sum"] else []
        return Result(
            verdict="mismatch", message=f"Expected {a + b} {a * b}.", aspects=aspects, explanations=explanations
        )

    def together(self, results):
        return results


class Arithmetic(RunnableExercise[Pair]):
    """`PROGRAM a b` prints the sum and the product."""

    name = "arithmetic"
    settings_type = Pair
    mistakes = catalogue([Mistake("power", "operators", "It takes a power", "Write one star, not two.")])
    aspects = MappingProxyType({"sum": "the sum", "product": "the product"})

    def judge(self, settings, countdown):
        return PairJudge(settings)

    def cases(self, seed):
        return {f"pair {a}": Pair(a=a, b=random.Random(seed).randint(3, 5)) for a in (4, 5)}

    def call(self, case):
        return Call({"a": str(case.a), "b": str(case.b)})

    def smaller(self, case):
        return [Pair(a=case.a - 1, b=case.b)] if case.a else []


READ = "import sys\na, b = map(int, sys.argv[1:])\n"
RIGHT, POWER = READ + "print(a + b, a * b)", READ + "print(a + b, a ** b)"
SEED = 1  # b is 3


def result_of(folder, source, **flags):
    files = handed_in.list_folder(written(folder, {"main.py": source})).files
    submission = Submission("", "mine", handed_in=files)
    return OwnProgram(Arithmetic(), submission, Options(flags=flags), SEED, lambda _: None, for_a_mark=False).test()


@pytest.mark.parametrize(
    ("flags", "command"), [({}, "python3 main.py 4 3"), ({"run": "python3 main.py {b} {a}"}, "python3 main.py 3 4")]
)
def test_a_right_program_passes(tmp_path, flags, command):
    result = result_of(tmp_path, RIGHT, **flags)
    assert (result.status, result.command) == ("pass", command)
    assert [case["config"] for case in result.as_json(Arithmetic())["configs"]] == ["4 3", "5 3"]


def test_a_wrong_program_is_diagnosed_and_its_failure_is_shrunk(tmp_path):
    result = result_of(tmp_path, POWER)
    assert (result.status, result.diagnosis, result.smallest.config) == ("fail", ["power"], "1 3")
    text = "".join(format_feedback(result, Arithmetic()))
    assert "Wrong: product (2 of 2 configs). Right: sum." in text
    assert "Write one star" in text
    scores = gradescope_results(Arithmetic(), result, SEED, text)["tests"]
    assert [(each["name"], each["score"]) for each in scores] == [
        ("Automatic mark", 65),
        ("The sum", 0),
        ("The product", 0),
    ]


def test_another_exercises_flag_is_refused(tmp_path):
    with pytest.raises(BadInput, match="no option called rest_days"):
        result_of(tmp_path, RIGHT, rest_days="2")


def test_a_class_is_marked_and_a_rerun_tests_nobody(tmp_path):
    work = {"ann/main.py": RIGHT, "bo/main.py": POWER, "cy/main.py": READ + "print(a / 0)", "di/main.py": READ}
    download, out = written(tmp_path / "class", work), tmp_path / "marks"
    book = written(tmp_path, {"book.csv": "Student,ID,Sums (5)\nann,1,\nbo,2,\ncy,3,\ndi,4,\n"}) / "book.csv"
    request = GradeRequest(
        download, out, seed=SEED, points=Decimal(8), weights="sum=3", gradebook=book, column="Sums", unsandboxed=True
    )
    assert grade_class(lambda _: Arithmetic(), request, lambda _: None).problem == ""
    assert {student: (row["score"], row["status"], row["diagnosis"]) for student, row in marks_in(out).items()} == {
        "ann": ("8", "pass", ""),
        "bo": ("6.56", "fail", "power"),
        "cy": ("0", "crash", ""),
        "di": ("0", "no-output", ""),
    }
    assert "bo,2,6" in (out / "gradebook.csv").read_text("utf-8")
    pages = {path.name[:2]: path.read_text("utf-8").partition("<body>")[2] for path in (out / "feedback").iterdir()}
    assert "Write one star" in pages["bo"]
    assert not [word for page in pages.values() for word in ("dwarf", "transcript", "vault") if word in page]

    shown = []
    grade_class(lambda _: Arithmetic(), GradeRequest(download, out, unsandboxed=True), shown.append)
    assert "4 students, of whom 4 are marked already. Options: --seed 1" in shown
    assert not [line for line in shown if line.startswith("[")]
