import json

import pytest

from tests.classes import canvas, written
from tests.exercises.gold.checks import zip_of
from tests.simulations.gold.companies import SEVEN_TEXT, company
from tests.simulations.gold.student import fewest_trips_first, outputs
from webapp.exercises.gold import pack


@pytest.fixture(autouse=True)
def handed_in(tmp_path):
    (tmp_path / "class").mkdir()
    files = {
        "class/config.txt": SEVEN_TEXT,
        "class/.DS_Store": "litter",
        "class/right.csv": outputs(company())["report"].upper(),
        "class/fair.txt": outputs(company(), pick=fewest_trips_first)["transcript"],
        "wrong.csv": outputs(company(), "rest-short")["report"],
        "solo.txt": outputs(company(team_size=1, rest_days=0))["transcript"],
    }
    for name, text in files.items():
        (tmp_path / name).write_text(text, encoding="utf-8")
    (tmp_path / "late.zip").write_bytes(zip_of({"empty.txt": "", "wrong.csv": files["wrong.csv"]}))


@pytest.mark.parametrize(
    ("arguments", "status", "words"),
    [
        ("class", 0, "2 files: 1 valid, 1 match."),
        ("class --strict", 1, "right.csv: mismatch from day 0"),
        ("wrong.csv", 1, "rest-short: Dwarves leave a day too early."),
        ("solo.txt", 1, "--team-size 1 --rest-days 0"),
        ("solo.txt --team-size 1 --rest-days 0", 0, "solo.txt: match"),
        ("wrong.csv --any-order", 1, "rest-short"),
        ("class --any-order", 0, "It ends on day 9, and the best possible is day 7."),
        ("missing.csv class/right.csv", 2, "right.csv: match"),
    ],
)
def test_the_exit_status_follows_the_verdicts(goldfetchers, arguments, status, words):
    result = goldfetchers("check", "class/config.txt", *arguments.split())
    assert result.returncode == status
    assert words in result.stdout.decode()


def test_json_has_an_object_for_each_file(goldfetchers):
    listed = json.loads(goldfetchers("check", "class/config.txt", "late.zip", "class/right.csv", "--json").stdout)
    assert [[each[key] for key in ("file", "verdict", "first_day", "diagnosis")] for each in listed] == [
        ["late.zip/empty.txt", "unreadable", None, ["file-empty"]],
        ["late.zip/wrong.csv", "mismatch", 2, ["rest-short"]],
        ["class/right.csv", "match", None, []],
    ]


def test_a_bad_config_exits_2(goldfetchers):
    result = goldfetchers("check", "wrong.csv", "class/config.txt", "--json")
    assert (result.returncode, result.stdout) == (2, b"")


def test_a_test_pack_stands_in_for_the_config(goldfetchers, tmp_path):
    (tmp_path / "pack.zip").write_bytes(pack.zipped(1))
    listed = json.loads(goldfetchers("check", "pack.zip", "pack.zip", "--json").stdout)
    assert [each["verdict"] for each in listed] == ["match"] * 2 * len(pack.cases(1))


def test_a_packs_outputs_may_come_as_a_zip_on_standard_input(goldfetchers, tmp_path):
    written(tmp_path, {"pack.zip": pack.zipped(1)})
    assert goldfetchers("check", "pack.zip", "-", input=pack.zipped(1)).returncode == 0


def test_a_class_is_checked_against_a_pack_student_by_student(goldfetchers, tmp_path):
    right = {f"test{n}_out.csv": outputs(config)["report"] for n, config in enumerate(pack.cases(1), 1)}
    work = {"durin": right | {"Project3.java": "class A {}", "notes.txt": "Mine."}, "gimli": {"gold.py": ""}}
    written(tmp_path, {"pack.zip": pack.zipped(1), "class.zip": zip_of(canvas(work))})
    assert b"2 students: 1 match, 1 unreadable." in goldfetchers("check", "pack.zip", "class.zip").stdout
