"""A rerun of `grade` changes only what changed: its options, and who is who."""

import shutil
import unicodedata
from pathlib import Path

import pytest

from tests.classes import RIGHT, SHORT_REST, marks_in, python_with, written
from tests.exercises.gold.checks import zip_of
from tests.marking import NOTES, QuickTeacher, Teacher
from webapp.checking.records import Identity
from webapp.exercises.gold.exercise import EXERCISE
from webapp.formats.problems import Refusal
from webapp.marking.intake import handed_in
from webapp.marking.intake.same_student import adopt_known_names
from webapp.marking.intake.submissions import Submission
from webapp.marking.testing.one_program import ProgramTester
from webapp.marking.testing.options import Options

RELEASED = Path(__file__).parent / "released"
SEVEN = "--config", "seven.txt"
LONG_REST = python_with(old="rest_left[member] = 2", new="rest_left[member] = 3")
JOSE, DECOMPOSED = (unicodedata.normalize(form, "José") for form in ("NFC", "NFD"))


@pytest.fixture
def teacher(tmp_path, full):
    return (Teacher if full else QuickTeacher)(tmp_path, "--unsandboxed")


def test_a_rerun_uses_the_earlier_options_and_others_need_the_teachers_word(teacher):
    teacher.receives({"ann": LONG_REST})
    teacher.grade(*SEVEN, "--rest-days", 2, "--seconds", 30)
    (teacher.folder / "seven.txt").unlink()
    teacher.receives({"bo": LONG_REST})
    assert (teacher.grade().returncode, teacher.scores()) == (0, {"ann": "100", "bo": "100"})
    assert "1 student, of whom 1 is marked already" in teacher.grade().stderr

    before = teacher.stamps()
    for options in (["--rest-days", 1], ["--any-order"], ["--seconds", 20]):
        refused = teacher.grade(*options)
        assert (refused.returncode, "add --regrade" in refused.stderr) == (2, True)
    assert "lacks ann" in teacher.grade("--rest-days", 1, "--regrade").stderr
    assert teacher.stamps() == before

    teacher.receives({"ann": LONG_REST, "bo": RIGHT})
    done = teacher.grade("--rest-days", "", "--regrade")
    assert (done.returncode, "--seconds 30 --config seven.txt" in done.stderr) == (0, True)
    assert teacher.scores() == {"ann": "65", "bo": "100"}


@pytest.mark.full
def test_a_longer_time_limit_needs_no_word_and_redoes_only_the_time_outs(teacher):
    teacher.receives({"ann": python_with("time.sleep(1.5)"), "bo": RIGHT})
    teacher.grade(*SEVEN, "--seconds", 1)
    assert marks_in(teacher.marks)["ann"]["status"] == "timeout"
    done = teacher.grade("--seconds", 30)
    assert ("bo:" in done.stderr, teacher.scores()) == (False, {"ann": "100", "bo": "100"})


def test_the_teachers_own_files_among_the_work_never_become_students(teacher):
    teacher.receives({"ann": NOTES, "bo": NOTES})
    shutil.move(teacher.folder / "seven.txt", teacher.folder / "class")
    teacher.grade("--config", "class/seven.txt")
    assert (teacher.grade().returncode, list(teacher.scores())) == (0, ["ann", "bo"])


@pytest.mark.parametrize(("release", "options"), [("marks1", SEVEN), ("marks2", ())])
def test_a_released_folder_keeps_its_marks_and_its_options(teacher, release, options):
    shutil.copytree(RELEASED / release, teacher.marks)
    teacher.receives({"nori": RIGHT})
    before = teacher.files()
    assert (teacher.grade("--rest-days", 3).returncode, teacher.files()) == (2, before)
    assert teacher.grade(*options).returncode == 0
    teacher.receives({"ori": SHORT_REST})
    assert teacher.grade().returncode == 0
    assert teacher.scores() == {"durin": "12", "gimli": "10", "nori": "12", "ori": "10"}


@pytest.mark.parametrize(
    ("flags", "stored"),
    [
        ({}, "eeca64261335542d"),
        ({"stage": "teams"}, "d1dda08200fd4c9a"),
        ({"stage": "files", "any_order": True, "seconds": 9.0}, "ec17e6988bd0beb5"),
        ({"rest_days": "2", "crew": "fair", "build": "make", "run": "./gold {config}"}, "93d59fc5aa950bde"),
    ],
)
def test_the_same_options_keep_the_hash_that_marks_folders_have_stored(flags, stored):
    assert ProgramTester(EXERCISE, Options(flags=flags), 1, print, for_a_mark=True).digest()[:16] == stored


def test_a_record_that_an_earlier_release_filed_under_another_name_is_put_right(teacher):
    records = shutil.copytree(RELEASED / "marks1", teacher.marks) / "records"
    (records / "gimli-16dc368a.json").replace(records / "nori-0123abcd.json")
    teacher.receives({"nori": RIGHT})
    teacher.grade(*SEVEN)
    assert teacher.scores() == {"durin": "12", "gimli": "10", "nori": "12"}
    assert ((records / "gimli-16dc368a.json").exists(), len(list(records.glob("*.json")))) == (True, 3)


def test_late_work_under_another_spelling_is_the_same_students(teacher):
    written(teacher.folder, {"book.csv": f"Student,ID,Project 3 (5)\nAnn,1,\n{JOSE},2,\n"})
    teacher.receives({"ann": NOTES, JOSE: NOTES})
    teacher.grade(*SEVEN, "--gradebook", "book.csv")
    teacher.receives({"Ann": RIGHT, DECOMPOSED: RIGHT})
    assert "“Ann” is taken to be “ann”" in teacher.grade().stderr
    assert teacher.scores() == teacher.gradebook() == {"Ann": "100", JOSE: "100"}
    assert len(list((teacher.marks / "feedback").iterdir())) == 2


def earlier_spellings(names, known):
    found = [Submission(name, name) for name in names]
    adopt_known_names(found, [Identity(student=name) for name in known])
    return {each.location: each.student for each in found if each.student != each.location}


@pytest.mark.parametrize("folders", ["", "spring/ann/"])
def test_late_work_without_one_clear_name_is_refused_and_changes_no_mark(teacher, folders):
    teacher.receives({"ann": NOTES, "bo": NOTES})
    teacher.grade(*SEVEN)
    before = teacher.files()
    shutil.rmtree(teacher.folder / "class")
    written(teacher.folder, {"class": zip_of({folders + name: text for name, text in RIGHT.items()})})
    done = teacher.grade()
    assert (done.returncode, "doesn’t say whose work" in done.stderr, teacher.files()) == (2, True, before)


def test_lookalikes_in_one_download_stay_apart(teacher):
    written(teacher.folder, {"class": zip_of({"ann/gold.py": RIGHT["gold.py"], "Ann/notes.txt": "Later."})})
    done = teacher.grade(*SEVEN)
    assert ("“Ann” and “ann”" in done.stderr, teacher.scores()) == (True, {"ann": "100", "Ann": "0"})


@pytest.mark.parametrize(
    ("names", "known", "spellings"),
    [
        (["ANN", "bo"], ["ann", "cy"], {"ANN": "ann"}),
        (["STRASSE"], ["Straße"], {"STRASSE": "Straße"}),
        (["Jose"], [JOSE], {}),
        (["ann", "Ann"], ["ann"], {}),
        (["Ann"], ["ann", "Ann"], {}),
    ],
)
def test_which_known_student_a_name_means(names, known, spellings):
    assert earlier_spellings(names, known) == spellings


@pytest.mark.parametrize(("names", "known"), [(["ANN"], ["ann", "Ann"]), (["ANN", "Ann"], ["ann"])])
def test_a_name_that_may_mean_either_is_refused(names, known):
    with pytest.raises(Refusal, match="no telling"):
        earlier_spellings(names, known)


@pytest.mark.parametrize("is_zipped", [False, True])
@pytest.mark.parametrize("place", ["env/", "tools/My Python/", ""])
def test_a_virtual_environment_is_known_by_its_pyvenv_cfg(tmp_path, place, is_zipped):
    installed = "pyvenv.cfg", "bin/activate_this.py", "lib/python3.11/site-packages/pip/__main__.py", "Lib/six.py"
    own = {"gold.py", "lib/rules.py", "env.py"}
    files = {f"{student}/{path}": "x" for student in ("ann", "bo") for path in own}
    files |= {f"{root}{path}": "x" for root in (f"ann/{place}", "teachers-env/") for path in installed}
    download = written(tmp_path, {"class": zip_of(files)}) / "class" if is_zipped else written(tmp_path, files)
    found = handed_in.submissions([str(download)], "programs")
    assert {each.student: set(each.files()) for each in found} == {"ann": own, "bo": own}
