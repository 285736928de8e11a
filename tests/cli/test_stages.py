"""The course's starter fails, Lab 8 passes as Lab 8, and only Lab 9 passes as the whole assignment."""

import json

import pytest

from tests.classes import RIGHT, marks_in, project, written
from tests.simulations.gold.companies import SEVEN_TEXT, company
from tests.simulations.gold.student import outputs

TRANSCRIPT = outputs(company())["transcript"]
LAB_8, STARTER = project("lab_8"), project("like_the_starter")
PASTED = {"gold.py": f"print({TRANSCRIPT!r})"}
SINGLE = "--team-size", 1, "--rest-days", 0


@pytest.fixture
def tested(goldfetchers, tmp_path):
    def run(files, *options):
        done = goldfetchers("test", written(tmp_path / "mine", files), "--json", *options)
        found = json.loads(done.stdout)
        assert done.returncode == (found["verdict"] == "fail")
        return found

    return run


def test_the_starter_fails_and_is_told_what_it_lacks(goldfetchers, tmp_path):
    done = goldfetchers("test", written(tmp_path / "mine", STARTER))
    assert (done.returncode, b"It has no teams and no rest yet" in done.stdout) == (1, True)


def test_lab_8_passes_and_is_never_called_the_whole_assignment(goldfetchers, tested, tmp_path):
    found = tested(LAB_8)
    assert (found["verdict"], found["stage"]) == ("pass", "teams")
    assert "not the whole assignment" in found["message"]
    assert goldfetchers("test", "mine").stdout.strip().startswith(b"PASS for Lab 8.")
    assert tested(LAB_8, "--stage", "files")["status"] == "ignores-config"


@pytest.mark.parametrize(
    ("files", "options", "status"),
    [
        (STARTER, SINGLE, "pass"),
        (LAB_8, SINGLE, "fail"),
        (RIGHT, ("--stage", "teams"), "pass"),
        (PASTED, (), "pasted"),
        (
            {"gold.py": "print(open('a.txt', encoding='utf-8').read())", "a.txt": TRANSCRIPT},
            ("--stage", "teams"),
            "pasted",
        ),
        ({"main.py": f'"""It should print:\n{TRANSCRIPT}"""\n{LAB_8["main.py"]}', "out.txt": TRANSCRIPT}, (), "pass"),
    ],
    ids=["starter as such", "lab 8 as starter", "lab 9", "pasted", "pasted in a file", "pasted in a comment"],
)
@pytest.mark.sample(2)
def test_the_built_in_example_is_judged_by_the_rules_given_and_must_be_worked_out(tested, files, options, status):
    assert tested(files, *options)["status"] == status


@pytest.mark.full
def test_a_class_is_marked_for_lab_8_only_when_the_teacher_says_so(goldfetchers, tmp_path):
    for student, files in {"durin": LAB_8, "gimli": STARTER, "nori": PASTED}.items():
        written(tmp_path / "class" / student, files)
    goldfetchers("grade", "class", "--out", "lab8", "--unsandboxed", "--stage", "teams")
    marks = marks_in(tmp_path / "lab8")
    assert [(row["status"], row["diagnosis"]) for row in marks.values()] == [
        ("pass", ""),
        ("starter", "still-the-starter"),
        ("pasted", ""),
    ]
    assert (marks["durin"]["score"], marks["nori"]["score"]) == ("100", "0")
    assert "not the whole assignment" in next((tmp_path / "lab8/feedback").glob("durin*")).read_text("utf-8")
    goldfetchers("test", "class/durin", "--gradescope", "results.json")
    results = json.loads((tmp_path / "results.json").read_bytes())
    assert (results["score"] < 100, "--stage teams" in " ".join(results["output"].split())) == (True, True)


def test_lab_8_takes_no_configs(goldfetchers, tmp_path):
    written(tmp_path, {"a.txt": SEVEN_TEXT})
    done = goldfetchers("test", written(tmp_path / "mine", LAB_8), "--stage", "teams", "--config", "a.txt")
    assert (done.returncode, b"leave out --config" in done.stderr) == (2, True)
