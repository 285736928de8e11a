"""The kit's Java runner, started in the ways that students and their IDEs start it."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest

from tests.classes import marks_in, project, written
from tests.exercises.gold.checks import zip_of
from tests.kits import running
from tests.kits.running import GOLD, TEXT, VERDICTS, Call, kit_of, toy_kit, without_starters
from tests.kits.test_handing_in import solved


def java(body, name="Main"):
    return (
        f"import java.nio.file.*; class {name} {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
    )


COPIES = java("""
    for (int b; (b = System.in.read()) >= 0; System.out.flush()) System.out.write(b);
    if (Files.exists(Paths.get("given"))) Files.copy(Paths.get("given"), Paths.get(a[0]));""")
UNRULY = java("""
    if (a[0].equals("crash")) System.out.println(1 / (a.length - 1));
    if (a[0].equals("exit")) System.exit(7);
    if (a[0].equals("ask")) new java.util.Scanner(System.in).nextLine();
    System.out.println(Paths.get("/proc/self").toRealPath().getFileName());
    while (true) if (a[0].equals("flood")) System.out.println(new char[999]);""")
PRINTS = 'System.out.println("Day 0\\nDís left");'
RIGHT = {f"java/{name}": text for name, text in project("java_classes").items()}


def shell(command, folder, **environment):
    environment = os.environ | {"LC_ALL": "C.UTF-8"} | environment
    options = {"capture_output": True, "encoding": "utf-8", "timeout": 200}
    return subprocess.run(command, shell=True, cwd=folder, env=environment, check=False, **options)


@pytest.fixture(scope="module")
def run(tmp_path_factory):
    """Runs the runner from classes that are outside the kit, as VS Code does."""
    classes = written(tmp_path_factory.mktemp("classes"), toy_kit([])) / "java"
    assert shell("javac --release 8 RunTests.java", classes).returncode == 0
    moved = shutil.move(classes, tmp_path_factory.mktemp("ide"))
    return lambda kit: shell(f"java -cp '{moved}' RunTests", kit)


@pytest.mark.parametrize("verdict", VERDICTS)
def test_outputs_are_compared_and_packed(run, tmp_path, verdict):
    running.check_verdict(run, tmp_path, {"java/Main.java": COPIES}, verdict)


@pytest.mark.parametrize("exercise", ["hatchery", "mastermind"])
def test_it_reads_the_facts_of_a_real_exercise(run, tmp_path, exercise):
    running.check_real_facts(run, tmp_path, {"java/Main.java": COPIES}, exercise)


def test_it_survives_an_unruly_program(run, tmp_path):
    running.check_unruly_program(run, tmp_path, {"java/Main.java": UNRULY})


@pytest.mark.parametrize(
    ("files", "words"),
    [
        ({"java/A.java": "class A { } // void main("}, "can't find your program"),
        ({"java/A.java": java("", "A"), "java/B.java": java("", "B")}, "several programs: [java/A.java, java/B.java]"),
        ({"src/Main.java": "package a.b; " + java(PRINTS), "src/Draft.java": "class {"}, "pass e0"),
        ({"java/Main.java": java(PRINTS + "new B();").encode("cp1252"), "java/B.java": java("", "B")}, "pass e0"),
        ({"java/Main.java": java("oops")}, "does not compile:\nMain.java:1"),
    ],
)
def test_it_finds_the_program_or_says_what_to_do(run, tmp_path, files, words):
    done = run(written(tmp_path, toy_kit([Call({})], [TEXT]) | files))
    assert words in done.stdout + done.stderr


def test_it_says_when_the_examples_are_missing(run, tmp_path):
    assert "Unpack the whole kit" in run(tmp_path).stderr


def test_old_classes_are_not_tested(tmp_path):
    folder = written(tmp_path / "Dís’s kit", toy_kit([Call({})], [TEXT]) | {"java/Main.java": java("")}) / "java"
    assert shell("javac *.java && java RunTests", folder).returncode == 1
    written(folder, {"Main.java": java(PRINTS)})
    for command, start in ("java RunTests", folder), (f'java "{folder}/RunTests.java"', Path("/")):
        done = shell(command, start)
        assert (done.returncode, done.stdout.splitlines()[-1]) == (0, str(folder.parent / "results.zip"))


def test_without_a_compiler_only_fresh_classes_are_used(tmp_path):
    written(tmp_path, toy_kit([Call({})], [TEXT]) | {"java/Main.java": java(PRINTS)})
    assert shell("jlink --add-modules java.base --output .jre && javac -d bin java/*.java", tmp_path).returncode == 0
    assert "pass e0" in shell(".jre/bin/java -cp bin RunTests", tmp_path).stdout
    os.utime(tmp_path / "bin/Main.class", (1, 1))
    assert "Main.java has changed" in shell(".jre/bin/java -cp bin RunTests", tmp_path).stderr


@pytest.mark.full
def test_both_runners_work_with_the_oldest_versions(tmp_path):
    packages = "--override-channels", "-c", "conda-forge", "openjdk=8", "python=3.8"
    subprocess.run(["micromamba", "create", "-yq", "-p", tmp_path / "old", *packages], check=True)
    kit = written(tmp_path / "Dís’s kit", without_starters(kit_of(GOLD)) | RIGHT)
    written(kit / "python", project("python_lists"))
    for command in "javac *.java && java RunTests", "python ../python/run_tests.py":
        done = shell(command, kit / "java", PATH=str(tmp_path / "old/bin"))
        assert done.returncode == 0, done


def test_whole_kits_are_marked_by_the_language_that_was_used(goldfetchers, tmp_path):
    kit = kit_of(GOLD)
    in_java = {path: data for path, data in kit.items() if not path.endswith(".java") or "RunTests" in path} | RIGHT
    work = {"ann": in_java, "bo": solved(kit), "cy": kit}
    written(tmp_path, {"a.toml": GOLD} | {f"class/{name}.zip": zip_of(files) for name, files in work.items()})
    done = goldfetchers("grade", "class", "--out", "marks", "--assignment", "a.toml", "--seconds", 30)
    assert done.returncode == 0, done.stderr
    assert [row["status"] == "pass" for row in marks_in(tmp_path / "marks").values()] == [True, True, False]
    assert goldfetchers("test", written(tmp_path / "kit", in_java) / "java").returncode == 0
