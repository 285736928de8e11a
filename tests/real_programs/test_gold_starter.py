"""The Java starter of Gold Fetchers."""

import subprocess

from tests.classes import written
from webapp.exercises.gold.exercise import EXERCISE


def test_it_is_java_8_and_a_right_program_from_before_the_union(goldfetchers, tmp_path):
    sources = {path: text for path, text in EXERCISE.starters().items() if path.startswith("java/")}
    written(tmp_path, sources)
    (classes := tmp_path / "classes").mkdir()
    subprocess.run(["javac", "--release", "8", "-encoding", "ascii", "-d", classes, *sources], cwd=tmp_path, check=True)
    assert goldfetchers("test", "java", "--stage", "teams", "--team-size", 1, "--rest-days", 0).returncode == 0
    assert b"It has no teams and no rest yet" in goldfetchers("test", "java").stdout
