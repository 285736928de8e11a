import json
import os
import subprocess
import sys

import pytest

from tests.server import eventually
from tests.simulations.gold.companies import SEVEN_TEXT
from webapp.resources import SAMPLES

FIRST_ROW = "0,false,false,false,Azaghâl,Balin,Dís,Durin,Gimli,Náin,,,,0\n".encode()


@pytest.fixture
def config(tmp_path):
    path = tmp_path / "seven.txt"
    path.write_bytes(SEVEN_TEXT.replace("\n", "\r\n").encode("utf-16"))
    return path


def test_the_report_is_utf8_whatever_the_locale(goldfetchers, config):
    result = goldfetchers("run", config, env={"LC_ALL": "C", "PYTHONIOENCODING": "ascii", "PYTHONUTF8": "0"})
    assert (result.returncode, result.stderr) == (0, b"")
    assert result.stdout.startswith(FIRST_ROW)


@pytest.mark.parametrize(
    ("arguments", "start"),
    [(["out.txt"], FIRST_ROW), (["out.JSON"], b"{"), (["out.xlsx"], b"PK"), (["out.html"], b"<!doctype"),
     (["out.json", "--format", "transcript"], b"Simulating")],
    ids=str,
)  # fmt: skip
def test_the_format_comes_from_the_flag_or_the_extension(goldfetchers, config, tmp_path, arguments, start):
    assert goldfetchers("run", config, *arguments).stdout == b""
    assert (tmp_path / arguments[0]).read_bytes().lstrip().startswith(start)


def test_flags_override_the_files_rules(goldfetchers):
    rules = ["--team-size", "1", "--rest-days", "0", "--pot-order", "farthest", "--crew", "fair"]
    result = json.loads(goldfetchers("run", "-", "--format", "json", *rules, input=SEVEN_TEXT.encode()).stdout)
    assert (result["last_day"], result["missions"][0]["pot"]) == (12, 2)
    assert len({name for mission in result["missions"] for name in mission["dwarves"]}) == 7


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["missing.txt", "out.csv"], "No such file"),
        ([".", "out.csv"], ".: "),
        (["seven.txt", "out.csv", "--team-size", "8"], "roster of 7"),
        (["seven.txt", "nowhere/out.csv"], "No such file"),
        (["seven.txt", "seven.txt"], "would overwrite"),
        (["huge.txt", "out.csv"], "missions format"),
    ],
    ids=str,
)
def test_bad_input_exits_2_and_leaves_files_alone(goldfetchers, config, tmp_path, arguments, cause):
    (tmp_path / "huge.txt").write_text("1\n1\nOri\n1\n100000 10000\n")
    (tmp_path / "out.csv").write_text("earlier")
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    result = goldfetchers("run", *arguments)
    assert (result.returncode, result.stdout) == (2, b"")
    assert cause in result.stderr.decode()
    assert b"Traceback" not in result.stderr
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before


@pytest.mark.skipif(sys.platform != "linux", reason="Only Linux enforces a cap on memory.")
@pytest.mark.parametrize(
    "text",
    [f"1\n{10**15}\nOri\n1\n1 1", f"1\n1\nOri\n1\n{10**15} 1", "pots = " + "[" * 50_000, "a" + ".a" * 50_000 + "=1"],
    ids=["dwarves", "coins", "lists", "keys"],
)
@pytest.mark.sample(1)
def test_absurd_files_are_refused_under_a_memory_cap(goldfetchers, text):
    import resource

    def cap():
        resource.setrlimit(resource.RLIMIT_AS, (2**30, 2**30))

    result = goldfetchers("run", "-", input=text.encode(), preexec_fn=cap)
    assert result.returncode == 2
    assert b"Line " in result.stderr


def test_run_starts_without_the_heavy_libraries(goldfetchers, config):
    listed = goldfetchers("run", config, python=["-X", "importtime"]).stderr.decode()
    imported = {line.rpartition("|")[2].strip().partition(".")[0] for line in listed.splitlines()}
    assert "pydantic" in imported
    assert not imported & {"flask", "sqlalchemy", "numpy", "highspy", "jinja2", "xlsxwriter"}


def test_a_report_that_is_terminated_leaves_nothing_behind(tmp_path):
    command = [sys.executable, "-m", "webapp", "run", SAMPLES / "gold" / "whole_kingdom.txt", "report.xlsx"]
    with subprocess.Popen(command, cwd=tmp_path, env=os.environ | {"TMPDIR": str(tmp_path)}) as running:
        eventually(lambda: list(tmp_path.glob("*/*")))
        running.terminate()
    assert list(tmp_path.iterdir()) == []
