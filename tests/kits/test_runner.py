"""The kit's Python runner, as a student starts it. tests/real_programs has the same for Java."""

import ast
import subprocess
import sys

import pytest

from tests.classes import RIGHT, SHORT_REST, written
from tests.kits import running
from tests.kits.running import GOLD, TEXT, VERDICTS, Call, kit_of, toy_kit, without_starters
from webapp.resources import TEMPLATES

COPIES = """
import os, shutil, sys
sys.stdout.buffer.write(sys.stdin.buffer.read())
if os.path.exists("given"): shutil.copy("given", sys.argv[1])
"""
UNRULY = """
import os, sys
way = sys.argv[1]
if way == "crash": 1 / 0
if way == "exit": sys.exit(7)
if way == "ask": input()
print(os.getpid())
while True:
    if way == "flood": print("x" * 999)
"""
PRINTS = f"print({TEXT.text!r})"


def run(kit):
    command = [sys.executable, "-S", kit / "python/run_tests.py"]
    return subprocess.run(command, cwd=kit.parent, capture_output=True, encoding="utf-8", timeout=100, check=False)


@pytest.mark.parametrize("verdict", VERDICTS)
def test_outputs_are_compared_and_packed(tmp_path, verdict):
    running.check_verdict(run, tmp_path, {"python/main.py": COPIES}, verdict)


@pytest.mark.parametrize("exercise", ["hatchery", "mastermind"])
def test_it_reads_the_facts_of_a_real_exercise(tmp_path, exercise):
    running.check_real_facts(run, tmp_path, {"python/main.py": COPIES}, exercise)


@pytest.mark.full
def test_it_survives_an_unruly_program(tmp_path):
    running.check_unruly_program(run, tmp_path, {"python/main.py": UNRULY})


@pytest.mark.parametrize(("program", "status"), [(RIGHT, 0), (SHORT_REST, 1)])
def test_it_tells_a_right_company_from_a_wrong_one(tmp_path, program, status):
    kit = written(tmp_path / "Dís’s kit", without_starters(kit_of(GOLD)) | {"python/gold.py": program["gold.py"]})
    done = run(kit)
    assert (done.returncode, done.stderr) == (status, "")
    assert done.stdout.splitlines()[-1] == str(kit / "results.zip")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"a.py": "import b", "b.py": "def f(): pass"}, "can't find your program"),
        ({"a.py": PRINTS, "b.py": PRINTS}, "several programs: a.py, b.py"),
        ({"src/a.py": "import b\nb.f()", "src/b.py": f"def f(): {PRINTS}\nif not f: f()"}, "pass e0"),
        ({"p/a.py": "from . import b\nb.f()", "p/b.py": f"def f(): {PRINTS}"}, "pass e0"),
        ({"a.py": PRINTS, "b.py": "X = 1", "test_a.py": "f()", "env/pyvenv.cfg": "", "env/x.py": "f()"}, "pass e0"),
        ({"a.py": "print("}, "SyntaxError"),
    ],
)
def test_it_finds_the_program_or_says_what_to_do(tmp_path, files, words):
    written(written(tmp_path, toy_kit([Call({})], [TEXT])) / "python", files)
    done = run(tmp_path)
    assert words in done.stdout + done.stderr


def test_it_says_when_the_examples_are_missing(tmp_path):
    written(tmp_path, {"python/run_tests.py": toy_kit([])["python/run_tests.py"]})
    assert "Unpack the whole kit" in run(tmp_path).stderr


def test_it_has_the_syntax_of_python_3_8():
    ast.parse((TEMPLATES / "kit/run_tests.py").read_text("ascii"), feature_version=(3, 8))
