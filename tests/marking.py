"""A teacher who marks a class with the real command, and the check that no failure of ours becomes a mark."""

import csv
import os
import shutil
import subprocess
import sys
import time
from contextlib import suppress
from itertools import count, cycle
from pathlib import Path

import psutil

from tests import command
from tests.classes import RIGHT, SHORT_REST, marks_in, python_with, written
from tests.exercises.gold.checks import zip_of
from tests.failing_machine import FAILURES
from tests.simulations.gold.companies import SEVEN_TEXT

ROOT = Path(__file__).resolve().parents[1]
NOTES = {"notes.txt": "No program yet."}
KINDS = [
    RIGHT,
    NOTES,
    {"src/gold.py": "import rules", "src/rules.py": RIGHT["gold.py"]},
    {"gold.py": "print("},
    {"work.zip": zip_of(RIGHT)},
    SHORT_REST,
    RIGHT,
    {"work.zip": "PK, but no ZIP"},
]


class Teacher:
    """Works in one folder, which has class/, marks/ and the temporary folder tmp/."""

    def __init__(self, folder, *always):
        self.folder, self.always = written(folder, {"seven.txt": SEVEN_TEXT}), always
        self.marks, self.temporary = folder / "marks", written(folder / "tmp", {})

    def receives(self, work):
        """Replace the download."""
        shutil.rmtree(self.folder / "class", ignore_errors=True)
        for student, files in work.items():
            written(self.folder / "class" / student, files)

    def start(self, *arguments, before=(), module=("webapp",), env=None):
        return subprocess.Popen(
            [*map(str, before), sys.executable, "-m", *map(str, [*module, *arguments])],
            cwd=self.folder,
            env=os.environ | {"TMPDIR": str(self.temporary), "PYTHONPATH": str(ROOT)} | (env or {}),
            stdout=subprocess.PIPE,
            stderr=subprocess.PIPE,
            encoding="utf-8",
            start_new_session=True,
        )

    def start_grade(self, *options, **how):
        return self.start("grade", "class", "--out", "marks", *self.always, *options, **how)

    def grade(self, *options, **how):
        return finished(self.start_grade(*options, **how))

    def scores(self):
        return {student: row["score"] for student, row in marks_in(self.marks).items()}

    def gradebook(self):
        with (self.marks / "gradebook.csv").open(encoding="utf-8", newline="") as file:
            return {row[0]: row[2] for row in list(csv.reader(file))[1:]}

    def files(self, about=Path.read_bytes):
        paths = (path for path in self.marks.rglob("*") if path.is_file())
        return {path.relative_to(self.marks).as_posix(): about(path) for path in paths}

    def stamps(self):
        """They change when a file is written, even with the same bytes."""
        return self.files(lambda path: (path.stat().st_ino, path.stat().st_mtime_ns))

    def processes(self):
        """Those that any command of this teacher's has started for a program."""
        found = []
        for each in psutil.process_iter():
            with suppress(psutil.Error):
                if each.environ().get("TMPDIR", "").startswith(f"{self.temporary}/"):
                    found.append(each)
        return found

    def leftovers(self):
        return [*self.temporary.iterdir(), *self.processes(), *self.marks.rglob(".*")]


class QuickTeacher(Teacher):
    """Runs `grade` in this process, which saves its start-up. For tests with no signals and no leftovers."""

    def grade(self, *options):
        return self.apply_sheet("class", *options)

    def apply_sheet(self, *options):
        """Run `grade` without a download."""
        arguments = ["grade", "--out", "marks", *self.always, *map(str, options)]
        done = command.in_this_process(arguments, self.folder, {})
        return subprocess.CompletedProcess(arguments, done.returncode, done.stdout.decode(), done.stderr.decode())


def finished(process):
    printed, errors = process.communicate(timeout=1_800)
    return subprocess.CompletedProcess(process.args, process.returncode, printed, errors)


def wait_until(condition):
    for _ in range(2_400):
        if condition():
            return
        time.sleep(0.05)
    raise AssertionError("It never happened.")


def waiting_for(path):
    """A right program that makes `path`.started, and then waits until `path` exists. It needs --unsandboxed."""
    return python_with(f"open('{path}.started', 'w')\nwhile not os.path.exists('{path}'): time.sleep(0.02)")


def check_a_class_on_a_failing_machine(folder, size, rounds, *always):
    work = {f"s{number:03}": files for number, files in zip(range(size), cycle(KINDS))}
    book = "Student,ID,Project 3 (5)\n" + "".join(f"{name},{id},\n" for name, id in zip([*work, "absent"], count(1)))
    options = "--config", "seven.txt", "--seed", 7, "--seconds", 60, "--points", 12, "--gradebook", "book.csv"
    calm, unlucky = Teacher(folder / "calm", *always), Teacher(folder / "unlucky", *always)
    for teacher in (calm, unlucky):
        teacher.receives(work)
        written(teacher.folder, {"book.csv": book})
    assert calm.grade(*options).returncode == 0
    assert list(calm.scores().values())[:9] == ["0", "12", "0", "12", "0", "12", "7.8", "12", "0"]
    right = calm.files()

    failed = set()
    for seed, failure in zip(range(rounds), cycle(reversed(FAILURES))):
        records = sorted(unlucky.marks.glob("records/*.json"))
        for record in records[size - max(len(KINDS), size // 4) :]:  # so that there is work left to disturb
            record.unlink()
        one_in = {"errors": 100 + size * 2, "killed-programs": 4}.get(failure, 12 * size)
        is_remembered = (unlucky.marks / "records/settings").exists()
        machine = "tests.failing_machine", failure, seed, one_in
        done = unlucky.grade(*[] if is_remembered else options, module=machine)
        assert "Traceback" not in done.stderr
        assert "itself failed" not in done.stderr
        _assert_nothing_is_wrong(unlucky, calm, right, has_failed=done.returncode != 0)
        failed |= {failure} if done.returncode else set()
        if failure in ("ctrl-c", "killed-programs") and done.returncode != 0:
            assert unlucky.leftovers() == [], (failure, seed, unlucky.leftovers())
    assert failed >= {"errors", "killed-programs"}
    assert failed & {"ctrl-c", "kill-9"}

    assert unlucky.grade(*[] if (unlucky.marks / "records/settings").exists() else options).returncode == 0
    assert unlucky.files() == right
    assert unlucky.leftovers() == []

    before = unlucky.stamps()
    assert unlucky.grade().returncode == 0
    assert unlucky.stamps() == before
    written(unlucky.folder / "class/s005", RIGHT)
    assert unlucky.grade().returncode == 0
    changed = {name.partition("-")[0] for name, stamp in unlucky.stamps().items() if stamp != before[name]}
    changed -= {name for name in changed if "alike" in name or name.startswith("review/")} - {"review/s005"}  # copies
    of_the_class = {"records/settings", "records/generated", "records/by hand", "marks.csv", "index.html"}
    assert changed == {"records/s005", "records/files", "feedback/s005", "review/s005", "gradebook.csv", *of_the_class}
    assert unlucky.scores() == calm.scores() | {"s005": "12"}


def _assert_nothing_is_wrong(unlucky, calm, right, *, has_failed):
    files = unlucky.files()
    of_students = [name for name in files if Path(name).match("*.json") or Path(name).match("feedback/*.html")]
    assert [name for name in of_students if files[name] != right[name]] == []
    for name, read in (("marks.csv", Teacher.scores), ("gradebook.csv", Teacher.gradebook)):
        if name in files or not has_failed:
            expected = read(calm)
            assert read(unlucky).keys() == expected.keys()
            others = {mark for student, mark in read(unlucky).items() if mark != expected[student]}
            assert others <= ({""} if has_failed else set())
