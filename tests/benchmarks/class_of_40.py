"""Marks for a class of 40, against a ranking from the source alone: python -m tests.benchmarks.class_of_40 [SEED]"""

import csv
import subprocess
import sys
from pathlib import Path
from statistics import correlation, mean
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tests.benchmarks.measuring import heading, show
from tests.classes import marks_in, written
from tests.exercises.gold.checks import zip_of

ARCHIVE = Path(__file__).parents[1] / "solutions" / "class_of_40.zip"
LATE, GROUPS = {"s03", "s14", "s22"}, {"s02": "t02", "s17": "t17"}  # each of these has a teammate who hands in nothing
LARGE_DIFFERENCE = 15


def course_files(source, students):
    """The class as Canvas gives it: the download, the gradebook, and the list of groups."""
    ids = {name: 100 + number for number, name in enumerate([*students, *GROUPS.values()])}
    download = {}
    for name in students:
        files = {it.relative_to(source / name).as_posix(): it.read_bytes() for it in files_in(source / name)}
        owner = f"team{name}" if name in GROUPS else name
        download[f"{owner}{'_LATE' if name in LATE else ''}_{ids[name]}_9{ids[name]}_work.zip"] = zip_of(files)
    book = ["Student,ID,Project 3 (1),Final Exam (2)", "Points Possible,,100,100"]
    groups = [f"Team {name},{each},{ids[each]}" for name, other in GROUPS.items() for each in (name, other)]
    return {
        "class.zip": zip_of(download),
        "grades.csv": "\n".join([*book, *(f"{name},{id},," for name, id in ids.items())]),
        "marks/groups.csv": "\n".join(["group,student,id", *groups]),
    }


def files_in(folder):
    return [path for path in folder.rglob("*") if path.is_file()]


def ranks(values):
    return [sum(other < value for other in values) + (values.count(value) + 1) / 2 for value in values]


def main(folder, seed):
    with ZipFile(ARCHIVE) as archive:
        archive.extractall(source := folder / "source")
    ranking = {row["student"]: row for row in csv.DictReader((source / "ranking.csv").read_text("utf-8").splitlines())}
    written(folder, course_files(source, ranking))
    options = ["--assignment", source / "assignment.toml", "--gradebook", folder / "grades.csv", "--seed", seed]
    grade = [sys.executable, "-m", "webapp", "grade", folder / "class.zip", "--out", folder / "marks", *options]
    subprocess.run(grade, check=True, capture_output=True)
    marks = {name: float(row["score"]) for name, row in marks_in(folder / "marks").items()}
    assert all(marks[name] == marks[other] for name, other in GROUPS.items())
    ours, theirs = [marks[name] for name in ranking], [float(row["mark"]) for row in ranking.values()]
    heading("The class of 40")
    show("Rank correlation (Spearman)", correlation(ranks(ours), ranks(theirs)))
    show("Mean difference", mean(abs(one - other) for one, other in zip(ours, theirs, strict=True)), unit="of 100")
    for name, row in ranking.items():
        if abs(marks[name] - float(row["mark"])) >= LARGE_DIFFERENCE:
            print(f"  {name}: ours {marks[name]:g}, the ranking's {row['mark']}: {row['faults']}")


if __name__ == "__main__":
    with TemporaryDirectory() as scratch:
        main(Path(scratch), (sys.argv[1:] or ["5"])[0])
