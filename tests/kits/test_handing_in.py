"""Students hand in the whole kit, with both starters, the runners, the examples and their results."""

import json

import pytest

from tests.classes import RIGHT, written
from tests.exercises.gold.checks import zip_of
from tests.kits.running import GOLD, kit_of
from webapp.formats.archives import File
from webapp.marking.testing.starters import has_two_programs, without_unused_starter
from webapp.programs.languages import BUILT_IN

STARTERS = {"java/Main.java": "class Main { }\n", "python/main.py": "print(1)\n"}


def solved(kit):
    others = {path: data for path, data in kit.items() if not path.endswith(".py") or "run_tests" in path}
    results = zip_of({"results.txt": "format=1\n", "01/printed.txt": "Simulating day 0"})
    return others | {"python/gold.py": RIGHT["gold.py"], "results.zip": results}


@pytest.mark.parametrize(
    ("changes", "left_out"),
    [
        ({}, {"java/Main.java"}),
        ({"java/Main.java": "\ufeffclass Main {\r\n}", "python/main.py": "print(2)"}, {"java/Main.java"}),
        ({"java/Main.java": "// My name\nclass Main { }", "python/main.py": "print(2)"}, {"java/Main.java"}),
        ({"java/Main.java": "class Main { int x; }"}, {"python/main.py"}),
        ({"java/Team.java": "class Team { }"}, {"python/main.py"}),
        ({"java/Team.java": "class Team { }", "python/team.py": "x = 1"}, set()),
        ({"python/main.py": None}, set()),
        ({"c/gold.c": "int main() { }"}, {"java/Main.java", "python/main.py"}),
    ],
)
def test_only_a_starter_that_was_not_used_is_set_aside(changes, left_out):
    texts = STARTERS | {"java/RunTests.java": "class RunTests { }", "python/run_tests.py": "run()"} | changes
    files = {path: File(path, len(text), text.encode().__bytes__) for path, text in texts.items() if text}
    kept = without_unused_starter(files, STARTERS)
    assert files.keys() - kept.keys() == left_out
    assert has_two_programs(kept, BUILT_IN) == ("python/team.py" in changes)


@pytest.mark.parametrize("folder", ["kit", "kit/python"])
def test_a_program_passes_among_the_kits_files(goldfetchers, tmp_path, folder):
    written(tmp_path / "kit", solved(kit_of(GOLD)))
    done = goldfetchers("test", folder, "--json")
    assert (done.returncode, json.loads(done.stdout)["status"]) == (0, "pass")


@pytest.mark.parametrize("exercise", ["gold", pytest.param("mastermind", marks=pytest.mark.full)])
def test_an_untouched_kit_is_tested_and_fails(goldfetchers, tmp_path, exercise):
    written(tmp_path / "kit", kit_of(f'exercise = "{exercise}"'))
    done = goldfetchers("test", "kit")
    assert done.returncode == 1
    assert b"Running: python3 python/" in done.stderr


def test_a_runner_alone_is_no_program(goldfetchers, tmp_path):
    written(tmp_path / "kit", {"run_tests.py": "print(1)"})
    done = goldfetchers("test", "kit")
    assert done.returncode == 2
    assert b"Only the kit" in done.stderr
