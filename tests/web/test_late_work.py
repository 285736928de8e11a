"""A class's table: late work is shown before it is added, and every change can be undone."""

import csv
from io import BytesIO

import pytest
from sqlalchemy import func, select

from tests.classes import canvas, tar_of
from tests.exercises.gold.checks import zip_of
from tests.simulations.gold.companies import company
from tests.simulations.gold.student import outputs
from tests.visitor import Visitor, fields_of, finished, page_of, text_of
from webapp.jobs.runner import JobRunner
from webapp.storage import checks, tables
from webapp.storage.usage import usage_of

RIGHT, WRONG = outputs(company())["report"], outputs(company(), "rest-short")["report"]
FOLDERS = {"ann/out.csv": RIGHT, "bo/out.csv": WRONG, "cy/out.csv": WRONG}
FILES = {"outputs/a.csv": RIGHT, "outputs/b.csv": WRONG, "outputs/c.csv": WRONG}
BEFORE = [("ann", "match"), ("bo", "mismatch"), ("cy", "mismatch")]


def file(content, name):
    content = zip_of(content) if isinstance(content, dict) else content
    return BytesIO(content.encode() if isinstance(content, str) else content), name


class Teacher:
    """A visitor with a class's table."""

    def __init__(self, visitor, files, name="class.zip"):
        self.visitor = visitor
        self.url = visitor.start("/check", {"run": "example", "output": file(files, name)})
        self.run_id = self.url.split("/")[2]
        self.page()

    def page(self):
        return finished(self.visitor, self.url)

    def rows(self):
        rows = page_of(self.page()).select(".verdicts tbody tr")
        return [(next(row.th.stripped_strings), row.select_one(".badge").text) for row in rows]

    def upload(self, *files, **fields):
        """Send late work, and give the page with its preview."""
        self.visitor.start(self.url, {"output": list(files), **fields})
        return self.page()

    def press(self, action, form, page=None, fields=()):
        return self.visitor.post(self.url, fields_of(page or self.page(), form) | {"action": action} | dict(fields))

    def add(self, fields=(), page=None):
        return self.press("add", "#late-work", page, fields)

    def undo(self, page=None):
        return self.press("undo", "#last-change", page)


@pytest.fixture
def teacher(visitor):
    return Teacher(visitor, FOLDERS)


def choices(page, number=0):
    """The first few things that a piece of late work's list offers, and the one that is chosen."""
    options = page_of(page).select(f"[name=whose-{number}] > option")
    return [each.text for each in options], next((each.text for each in options if each.has_attr("selected")), None)


def test_late_work_is_shown_first_then_added_and_can_be_undone(teacher):
    preview = teacher.upload(file({"bo/out.csv": RIGHT, "dee/out.csv": WRONG}, "late.zip"))
    assert [each.text for each in page_of(preview).select("#late-work summary")] == [
        "It will replace the work of 1 student",
        "It will add 1 student",
    ]
    assert text_of(preview, ".late-pieces div") == "bo mismatch becomes match"
    assert teacher.rows() == BEFORE
    added = teacher.add()
    assert "Late work replaced “bo”, and added “dee”." in text_of(added, "#last-change")
    assert [row.a.text for row in page_of(added).select("tr.marked")] == ["bo", "dee"]
    assert teacher.rows() == [("ann", "match"), ("bo", "match"), ("cy", "mismatch"), ("dee", "mismatch")]
    teacher.undo()
    assert (teacher.rows(), page_of(teacher.page()).select("#last-change, #late-work")) == (BEFORE, [])


@pytest.mark.parametrize(
    ("first", "late", "name"),
    [
        (FILES, RIGHT, "b.csv"),
        ({"outputs/a.csv": RIGHT, "outputs/b.csv": WRONG}, RIGHT, "b.csv"),
        (FILES, {"Week 2/b/out.csv": RIGHT}, "late.zip"),
        (FILES, {"outputs/b.csv": RIGHT}, "again.zip"),
        ({"a/out.csv": RIGHT, "b/out.csv": WRONG}, {"Week 2/b/out.csv": RIGHT}, "late.zip"),
        ({"a/out.csv": RIGHT, "b/out.csv": WRONG}, RIGHT, "B.csv"),
    ],
)
@pytest.mark.sample(3)
def test_a_students_late_work_under_another_path_is_offered_for_their_row(visitor, first, late, name):
    teacher = Teacher(visitor, first)
    before = teacher.rows()
    preview = page_of(teacher.upload(file(late, name)))
    assert preview.select_one("[name=whose-0] > option:not([value=''])")["value"] == "1"
    teacher.add({"whose-0": "1"})
    assert teacher.rows() == [before[0], (before[1][0], "match"), *before[2:]]


@pytest.mark.parametrize("is_pasted", [False, True])
def test_work_without_a_name_is_asked_about_and_never_replaces_the_last_such_work(teacher, is_pasted):
    for name, output in (("Dee", RIGHT), ("Eve", WRONG)):
        preview = teacher.upload(text=output) if is_pasted else teacher.upload(file({"out.csv": output}, "late.zip"))
        assert choices(preview) == (["Choose…", "Add as a new student", "Leave it out"], None)
        for answer, why in (({}, "Choose whose"), ({"whose-0": "add"}, "student’s name")):
            assert why in text_of(teacher.add(answer), "#work .problems")
        refused = teacher.add({"whose-0": "add", "name-0": "ann"})
        assert "Another row has the name" in text_of(refused, "#work .problems")
        assert fields_of(refused, "#late-work")["name-0"] == "ann"
        teacher.add({"whose-0": "add", "name-0": name})
    assert teacher.rows() == [*BEFORE, ("Dee", "match"), ("Eve", "mismatch")]


def test_two_uploads_of_one_name_stay_two_students(teacher):
    teacher.upload(file({"out.csv": RIGHT}, "late.zip"), file({"out.csv": WRONG}, "late.zip"))
    teacher.add({"whose-0": "2", "whose-1": "add", "name-1": "<b>Dee"})
    assert teacher.rows() == [*BEFORE[:2], ("cy", "match"), ("<b>Dee", "mismatch")]


def test_two_files_for_one_student_share_their_row_and_a_piece_can_be_left_out(teacher):
    teacher.upload(file(RIGHT, "out.csv"), file(outputs(company())["transcript"], "out.txt"), file(WRONG, "ann.csv"))
    added = teacher.add({"whose-0": "1", "whose-1": "1", "whose-2": "leave out"})
    assert teacher.rows() == [("ann", "match"), ("bo", "match"), ("cy", "mismatch")]
    assert len(page_of(added).select(".outputs a")) == 2


def test_a_course_systems_id_decides_and_not_the_name(visitor):
    teacher = Teacher(visitor, {"oin_1_100_out.csv": WRONG, "oin_2_200_out.csv": WRONG})
    teacher.upload(file({"oinson_LATE_2_300_out.csv": RIGHT, "oin_LATE_3_400_out.csv": RIGHT}, "submissions.zip"))
    teacher.add()
    assert teacher.rows() == [("oin", "mismatch"), ("oin", "match"), ("oin", "match")]


def test_picking_a_classs_run_on_the_general_page_leaves_its_table_alone(teacher, visitor):
    sent = fields_of(visitor.get(f"/check?run={teacher.run_id}"), "#check")
    for upload in (file(RIGHT, "bo.csv"), file({"x/out.csv": RIGHT, "y/out.csv": RIGHT}, "other.zip")):
        assert visitor.start("/check", sent | {"output": upload}) != teacher.url
    assert (teacher.rows(), page_of(teacher.page()).select("#late-work")) == (BEFORE, [])


def test_the_field_merge_adds_at_once_only_where_there_is_no_doubt(teacher, visitor):
    sent = {"run": teacher.run_id, "merge": "y"}
    assert visitor.start("/check", sent | {"output": file({"bo/out.csv": RIGHT}, "late.zip")}) == teacher.url
    assert teacher.rows()[1] == ("bo", "match")
    teacher.undo()
    visitor.start("/check", sent | {"text": RIGHT})
    assert (teacher.rows(), text_of(teacher.page(), "#late-work h3")) == (BEFORE, "Whose is this?")
    assert "Other late work is waiting" in text_of(visitor.post("/check", sent | {"text": WRONG}), ".problems")


def test_outputs_beside_one_source_file_are_still_a_class(visitor):
    teacher = Teacher(visitor, {"ann.csv": RIGHT, "bo.csv": WRONG, "cy.csv": WRONG, "Project3.java": "class P {}"})
    assert [row for row in teacher.rows() if row[0].endswith(".csv")] == [
        (f"class.zip/{name}.csv", verdict) for name, verdict in BEFORE
    ]


def test_a_class_and_its_late_work_may_come_as_tar_archives(visitor):
    teacher = Teacher(visitor, tar_of(FOLDERS), "class.tar.gz")
    assert teacher.rows() == BEFORE
    teacher.upload(file(tar_of({"out.csv": RIGHT}), "cy.tgz"))
    teacher.add()
    assert teacher.rows() == [*BEFORE[:2], ("cy", "match")]


def test_rows_are_renamed_and_removed_and_the_changes_are_undone_in_turn(teacher, visitor):
    assert "Another row" in text_of(teacher.press("rename", "#row-1", fields={"title": "cy"}), "#work .problems")
    teacher.press("rename", "#row-1", fields={"title": "=Bo Lee"})
    teacher.press("remove", "#row-2")
    teacher.press("remove", "#row-0")
    assert [row["student"] for row in csv.DictReader(visitor.get(f"{teacher.url}.csv").text.splitlines())] == [
        "'=Bo Lee"
    ]
    assert "1 student" in text_of(visitor.get("/"), ".class-table")
    teacher.upload(file({"dee/out.csv": RIGHT}, "late.zip"))
    teacher.add()
    for names in (["=Bo Lee"], ["ann", "=Bo Lee"], ["ann", "=Bo Lee", "cy"], ["ann", "bo", "cy"]):
        teacher.undo()
        assert [name for name, _ in teacher.rows()] == names
    assert teacher.rows() == BEFORE


def test_only_the_latest_changes_are_kept(teacher, monkeypatch):
    monkeypatch.setattr(checks, "MAX_UNDOS", 2)
    for name in "xyz":
        teacher.press("rename", "#row-0", fields={"title": name})
    teacher.undo()
    assert not page_of(teacher.undo()).select("[value=undo]")
    assert teacher.rows()[0] == ("x", "match")


def test_a_form_for_an_earlier_revision_changes_nothing(teacher):
    first = teacher.upload(file({"bo/out.csv": RIGHT}, "late.zip"))
    teacher.press("discard", "#late-work")
    teacher.upload(text=RIGHT)
    stale = teacher.add(page=first)
    assert (stale.status_code, teacher.rows()) == (422, BEFORE)
    assert fields_of(stale, "#late-work")["whose-0"] == ""  # the old answer is not offered for other work
    teacher.press("remove", "#row-0")
    added = teacher.add({"whose-0": "2"})
    replies = [teacher.undo(added), teacher.undo(added), teacher.press("remove", "#row-1", added)]
    assert ([reply.status_code for reply in replies], teacher.rows()) == ([200, 422, 422], BEFORE[1:])


def test_cancelled_late_work_replaces_nobody_and_the_table_waits_for_its_job(teacher, visitor, monkeypatch):
    monkeypatch.setattr(JobRunner, "wake", lambda _: None)
    visitor.start(teacher.url, {"output": file(canvas({"bo": {"out.csv": RIGHT * 200}}), "late.zip")})
    assert "still being checked" in text_of(visitor.post(teacher.url, {"text": RIGHT * 2}), ".problems")
    assert not page_of(visitor.get(teacher.url)).select(".verdicts form, #late-work")
    assert "That work is left out" in text_of(visitor.post(f"{teacher.url}/cancel"), "#late-work")
    assert teacher.add().status_code == 422
    assert "Cancelled" not in teacher.press("discard", "#late-work").text
    assert teacher.rows() == BEFORE


def test_a_check_stays_with_its_own_run_and_owner(app, teacher, visitor):
    run = teacher.url.removesuffix("/check")
    stranger = Visitor(app)
    assert stranger.post(teacher.url, fields_of(teacher.page(), "#row-0") | {"action": "remove"}).status_code == 404
    link = page_of(visitor.post(f"{run}/share")).select_one("input[readonly]")["value"]
    taken_over = visitor.start(f"{run}/move", {"move": "take-over", "revision": 0})
    copies = [(stranger, stranger.start(f"{link}/copy")), (visitor, taken_over)]
    copies += [(visitor, visitor.start("/import", {"run": file(visitor.get(f"{run}/export").data, "run.json")}))]
    assert [who.get(f"{copy}/check.csv").status_code for who, copy in copies] == [404] * 3
    assert teacher.rows() == BEFORE


@pytest.mark.parametrize("is_pruned", [False, True])
def test_a_check_counts_as_stored_bytes_and_goes_with_its_run(app, teacher, visitor, is_pruned):
    store = app.extensions["runs"]
    teacher.press("remove", "#row-1")
    teacher.upload(text=WRONG)
    with store.engine.connect() as connection:
        owner, config = connection.execute(select(tables.runs.c.owner, tables.runs.c.config)).one()
        results = connection.scalars(select(tables.check_rows.c.results)).all()
        assert usage_of(store.engine, owner).bytes >= len(config) + sum(map(len, results))
        if is_pruned:
            store.untouched_since(1e12, deletes=True)
        else:
            visitor.post(teacher.url.replace("/check", "/delete"))
        of_checks = tables.checks, tables.check_rows, tables.check_changes
        assert [connection.scalar(select(func.count()).select_from(table)) for table in of_checks] == [0, 0, 0]


def test_late_work_that_would_make_a_passing_student_fail_is_listed_apart(teacher):
    preview = teacher.upload(file({"ann/notes.txt": "Sorry", "bo/out.csv": WRONG}, "late.zip"))
    assert text_of(preview, "#late-work details").startswith(
        "It will replace the passing work of 1 student with work that doesn’t pass ann match becomes unreadable"
    )


@pytest.mark.parametrize("path", ["Jose Nunez/out.csv", "nunezjose_7_100_out.csv", "josénúñez2/out.csv"])
def test_another_spelling_of_a_name_is_offered_but_never_chosen(visitor, path):
    teacher = Teacher(visitor, {"ann/out.csv": RIGHT, "José Núñez/out.csv": WRONG})
    offered, chosen = choices(teacher.upload(file({path: RIGHT}, "late.zip")))
    assert (offered[1], chosen) == ("Replace José Núñez", None)


@pytest.mark.parametrize(("known", "late"), [("solution/", "solution/"), ("ann_1_100_", "1/")])
def test_a_name_that_anyone_may_use_is_asked_about(visitor, known, late):
    teacher = Teacher(visitor, {f"{known}out.csv": RIGHT, "bo_2_200_out.csv": RIGHT})
    assert choices(teacher.upload(file({f"{late}out.csv": WRONG}, "late.zip")))[1] is None


def test_two_files_that_are_added_under_one_name_share_a_new_row(teacher):
    teacher.upload(file(RIGHT, "out.csv"), file(outputs(company())["transcript"], "out.txt"))
    added = teacher.add({"whose-0": "add", "name-0": "Dee", "whose-1": "add", "name-1": "Dee"})
    assert (teacher.rows(), len(page_of(added).select(".outputs a"))) == ([*BEFORE, ("Dee", "match")], 2)


def test_a_new_student_never_joins_the_row_of_a_namesake(teacher):
    teacher.upload(file({"ann/out.csv": RIGHT, "ann_5_500_out.csv": WRONG}, "late.zip"))
    teacher.add()
    assert teacher.rows() == [*BEFORE, ("ann", "mismatch")]
