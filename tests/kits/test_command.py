"""`goldfetchers assignment` writes the kit and the autograder, and never loses a teacher's edit."""

import tomllib
from zipfile import ZipFile

import pytest
from bs4 import BeautifulSoup

from tests.classes import written
from webapp.exercises.assignment_file import read_assignment
from webapp.resources import PACKAGE

SIGNS = "<script>x</script> *a* _b_ [c](d) `e` | \\u0022 &amp; #"


@pytest.fixture
def make(goldfetchers, tmp_path):
    def make(text='exercise = "mastermind"'):
        written(tmp_path, {"a.toml": text})
        return goldfetchers("assignment", "a.toml", "--out", "out")

    return make


def in_folder(folder):
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in folder.rglob("*") if path.is_file()}


def in_zip(path):
    with ZipFile(path) as archive:
        return {name: archive.read(name) for name in archive.namelist()}


@pytest.mark.parametrize("exercise", ["gold", "hatchery", "life", "mastermind"])
def test_the_kit_has_every_part_and_the_teachers_text_stays_text(make, tmp_path, exercise):
    text = f"exercise = '{exercise}'\ntitle = '{SIGNS}'\nrequired_files = ['`<b>.*']\n[marks]\npoints = 12.5"
    assert make(text).returncode == 0
    kit = in_zip(tmp_path / "out/kit.zip")
    assert kit == in_folder(tmp_path / "out/kit")
    assert {path.split("/")[0] for path in kit} >= {"java", "python", "examples", "handout.md"}
    assert read_assignment(kit["python/assignment.toml"].decode()) == read_assignment(text)
    page = BeautifulSoup(kit["handout.html"], "lxml")
    assert page.h1.string == page.title.string == SIGNS
    assert page.find("code", string="`<b>.*")
    assert "The full mark is 12.5." in page.text
    assert not page.select("script, b, [style]")


def test_the_autograder_holds_the_assignment_and_a_whole_project(make, tmp_path):
    make()
    files = in_zip(tmp_path / "out/gradescope.zip")
    assert read_assignment(files["assignment.toml"].decode()).exercise == "mastermind"
    project = tomllib.loads(files["goldfetchers/pyproject.toml"].decode())
    for needed in [
        project["project"]["readme"],
        *project["tool"]["hatch"]["build"]["targets"]["wheel"]["force-include"],
    ]:
        assert any(path.startswith(f"goldfetchers/{needed}") for path in files)
    ours = [path.relative_to(PACKAGE).as_posix() for path in PACKAGE.rglob("*.*") if path.suffix != ".pyc"]
    assert [path for path in ours if f"goldfetchers/webapp/{path}" not in files] == []
    assert not [path for path in files if path.endswith(".pyc") or "/tests/" in path]


def test_a_rerun_gives_the_same_bytes_and_a_new_assignment_leaves_no_old_files(make, tmp_path):
    make()
    first = in_folder(tmp_path / "out")
    make('exercise = "life"')
    assert in_folder(tmp_path / "out/kit") == in_zip(tmp_path / "out/kit.zip")
    make()
    assert in_folder(tmp_path / "out") == first


def test_an_edited_handout_goes_into_the_kit_and_added_files_do_not(make, tmp_path):
    make()
    written(tmp_path / "out/kit", {"python/solution.py": "print(1)"})
    (tmp_path / "out/kit/handout.md").write_text("# Due on Fréday", "utf-16")
    for _ in range(2):
        assert b"your own handout" in make().stdout
        kit = in_zip(tmp_path / "out/kit.zip")
        assert "<h1>Due on Fréday</h1>" in kit["handout.html"].decode()
        assert "python/solution.py" not in kit


@pytest.mark.parametrize(("name", "rules"), [("kit/handout.md", "[rules]\npegs = 5"), ("kit/assignment.toml", "")])
def test_an_edit_is_never_overwritten(make, tmp_path, name, rules):
    make()
    written(tmp_path / "out", {name: "mine"})
    before = in_folder(tmp_path / "out")
    done = make(f'exercise = "mastermind"\n{rules}')
    assert (done.returncode, in_folder(tmp_path / "out")) == (2, before)
    assert f"your own version of {name}".encode() in done.stderr


def test_a_bad_file_is_refused_by_line_and_nothing_is_written(make, tmp_path):
    done = make('exercise = "gold"\n[rules]\nday_off_every = 1')
    assert (done.returncode, (tmp_path / "out").exists()) == (2, False)
    assert b"Line 3" in done.stderr
