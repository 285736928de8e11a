"""The Java starters of the hatchery, Life and Mastermind compile on Java 8, run, and earn nothing."""

import subprocess

import pytest

from tests.classes import written
from tests.exercises.kit_parts import ODD_NAMES, RULES, cases_of, exercise_of
from tests.kits.running import GOLD, kit_of
from webapp.countdown import countdown

NAMES = """class Names { public static void main(String[] args) throws Exception {
    for (Species it : Figures.SPECIES) System.out.write((it.name + "\\n").getBytes("UTF-8"));
    System.out.flush();
} }"""


def compiled(folder, name, **more):
    files = {path.removeprefix("java/"): it for path, it in exercise_of(name).starters().items() if ".java" in path}
    files |= {f"{class_name}.java": text for class_name, text in more.items()}
    subprocess.run(["javac", "--release", "8", "-encoding", "ascii", *files], cwd=written(folder, files), check=True)
    return folder


def printed(folder, *command, stdin=""):
    return subprocess.run(["java", *command], cwd=folder, input=stdin.encode(), capture_output=True, check=True).stdout


@pytest.mark.parametrize("name", [name for name in RULES if " " in name and "free" not in name])
def test_a_starter_runs_on_each_example_and_earns_nothing(tmp_path, name):
    exercise, results = exercise_of(name), []
    compiled(tmp_path, name)
    for title, case in cases_of(name).items():
        call = exercise.call(case)
        output = printed(written(tmp_path, call.files), "Main", *call.arguments.values(), stdin=call.stdin)
        output = (tmp_path / call.output_file).read_bytes() if call.output_file else output
        results.append(exercise.examiner(countdown).judge(title, case, output))
    assert not [aspect for aspect in exercise.aspects if all(each.aspects.get(aspect) for each in results)]


def test_a_teachers_names_stay_text(tmp_path):
    folder = compiled(tmp_path, "hatchery with odd figures", Names=NAMES)
    assert printed(folder, "Names").decode().splitlines() == ODD_NAMES[:2]


def test_a_kit_with_both_starters_changed_is_listed_for_the_teacher(goldfetchers, tmp_path):
    kit = kit_of(GOLD) | {"java/Main.java": "class Main { void main(", "python/main.py": "print(2)"}
    written(tmp_path, {f"class/{name}/{path}": data for name in ("ann", "bo") for path, data in kit.items()})
    assert b"Both starters were changed" in goldfetchers("grade", "class", "--out", "marks").stderr
    assert "Changed both starters" in (tmp_path / "marks/index.html").read_text("utf-8")
