"""The teacher's form, and the page that a class gets."""

import os
import time
import tomllib
from io import BytesIO
from zipfile import ZipFile

import pytest
from sqlalchemy import update

from tests.classes import written
from tests.exercises.test_plug_in import EXAMPLE, metadata
from tests.visitor import Visitor, fields_of, page_of, text_of
from tests.web.test_devices import code_of, join
from webapp.exercises.assignment_file import read_assignment
from webapp.storage.tables import runs
from webapp.web.teach import form, slow_work

FILES = {
    "gold": 'exercise = "gold"\ntitle = "P3"\nstage = "files"\noutputs = ["report", "transcript"]\nseed = 7\n'
    'required_files = ["a, b.txt", "readme.*"]\n[rules]\ncarry = 2\npot_order = "nearest"\n[marks]\npoints = 12.5',
    "life": 'exercise = "life"\n[rules]\nrule = "B36/S23"\ngrid = "20x12"\n[marks]\n'
    'by_hand = { readme = 10, "a = b" = 2.5 }\nlate = { percent_a_day = 10, due = 2027-03-05 23:59:00+01:00 }',
    "mastermind": 'exercise = "mastermind"\n[rules]\npegs = 5',
    "hatchery": 'exercise = "hatchery"\n[rules]\ncash = 12000.5',
}


def create(teacher, fields=()):
    return teacher.start("/teach", fields_of(teacher.get("/teach"), "#assignment") | dict(fields))


def edit_page(teacher, link):
    return page_of(teacher.get(link)).select_one("#teacher a[href^='/teach/']")["href"]


def preview(teacher, fields):
    return teacher.post("/teach?preview", {"exercise": "gold", **fields}, htmx=True)


def right_report(student, link):
    kit = ZipFile(BytesIO(student.get(f"{link}/kit").data))
    name = min(name for name in kit.namelist() if name.endswith(".report.csv"))
    return name.rpartition("/")[2], kit.read(name)


def check(student, link, name, data):
    return student.post(f"{link}/results", {"output": (BytesIO(data), name)})


def test_only_the_teacher_is_told_of_a_rule_that_no_example_tests(visitor, stranger):
    assert "ignores" not in text_of(visitor.get(create(visitor)), "#teacher")
    link = create(visitor, {"gold-crew": "fair"})
    assert "ignores crew still passes" in text_of(visitor.get(link), "#teacher")
    assert "ignores crew" not in stranger.get(link).text


@pytest.mark.parametrize(("zone", "shown"), [("", "23:59."), ("+01:00", "23:59+01:00.")])
def test_the_handout_says_when_the_work_is_due(visitor, zone, shown):
    with visitor.client.application.test_request_context():
        handout = slow_work.handout_fragment(FILES["life"].replace("+01:00", zone))
    assert f"The work is due on 2027-03-05 at {shown}" in handout


def test_a_student_gets_the_kit_and_a_verdict_that_only_they_see(visitor, stranger):
    link = create(visitor)
    name, report = right_report(stranger, link)
    assert "is right" in text_of(check(stranger, link, name, report), "#result")
    assert "is right" in text_of(stranger.get(link), "#result")
    assert not page_of(visitor.get(link)).select("#result")
    assert text_of(check(stranger, link, name, report[:-20]), "#result .badge") == "0 of 1 example right"


def test_a_wrong_file_or_none_is_refused_with_its_cause(visitor):
    link = create(visitor)
    reply = check(visitor, link, "kit.zip", visitor.get(f"{link}/kit").data)
    assert (reply.status_code, "This is the kit" in text_of(reply, "#check [role=alert]")) == (422, True)
    assert "Choose results.zip" in text_of(visitor.post(f"{link}/results"), "#check [role=alert]")


@pytest.mark.parametrize("name", FILES)
@pytest.mark.sample(1, name=list(FILES))
def test_a_file_goes_through_the_form_unchanged(visitor, name):
    link = visitor.start("/teach", fields_of(visitor.post("/teach/file", {"text": FILES[name]}), "#assignment"))
    assert read_assignment(visitor.get(f"{link}/config").text) == read_assignment(FILES[name])
    assert visitor.get(f"{link}/report?format=md").text.startswith("# ")


def test_keys_without_a_field_survive(app, monkeypatch):
    monkeypatch.setattr(form, "SETTINGS", [each for each in form.SETTINGS if each.key not in ("seed", "marks.points")])
    with app.test_request_context():
        filled = form.AssignmentForm.showing(read_assignment(FILES["gold"]))
        assert tomllib.loads(filled.more.data) == {"seed": 7, "marks": {"points": 12.5}}
        assert filled.assignment() == read_assignment(FILES["gold"])


def test_a_bad_file_is_refused_by_its_line_and_keeps_its_text(visitor):
    text = 'exercise = "gold"\n[rules]\ncarry = 0\n'
    reply = visitor.post("/teach/file", {"file": (BytesIO(text.encode()), "a.toml")})
    assert "Line 3: Expected the coins" in text_of(reply, "[role=alert]")
    assert fields_of(reply, "form[enctype]")["text"] == text


@pytest.mark.parametrize(
    ("fields", "at", "words"),
    [
        ({"gold-day_off_every": "1"}, "gold-day_off_every", "No team could ever leave"),
        ({"gold-stage": "teams", "gold-outputs": "report"}, "gold-outputs", "writes no file"),
        ({"points": "many"}, "points", "the full mark"),
        ({"seed": "9" * 12}, "seed", "the seed"),
        ({"more": "colour = 1"}, "more", "Unknown key"),
        ({"exercise": "life", "life-grid": "5x5"}, "life-grid", "10"),
        ({"exercise": "hatchery", "rules": "cash = 1\ncash"}, "rules", "Line 2"),
        ({"exercise": "hatchery", "rules": "cahs = 1"}, "rules", "cash"),
    ],
)
def test_a_problem_shows_at_its_field_in_the_preview_and_on_creating(visitor, fields, at, words):
    refused = visitor.post("/teach", {"exercise": "gold", **fields})
    assert refused.status_code == 422
    assert words in text_of(refused, f"#{at}-problem") == text_of(preview(visitor, fields), f"#{at}-problem")


def test_rules_that_give_no_examples_make_no_link(visitor):
    reply = visitor.post("/teach", {"exercise": "hatchery", "rules": "cash = 0\nfixed_cost = 1000000"})
    assert "no way through the first quarter" in text_of(reply, "[role=alert]")
    assert "None yet" in text_of(reply, "#runs")


def test_the_preview_and_the_map_follow_the_rules(visitor):
    days = page_of(preview(visitor, {"gold-carry": "2"})).select(".last-day")
    assert [day.text for day in days] == ["day 6", "day 9"]
    end = visitor.post(create(visitor, {"gold-carry": "2"}) + "/move", {"move": "end"})
    assert page_of(end).select_one("#stage")["data-day"] == "6"
    assert "Step 2: 0 alive" in text_of(preview(visitor, {"exercise": "life", "life-rule": "B8/S8"}), ".life-steps")


def test_creating_twice_makes_one_assignment(visitor):
    assert create(visitor) == create(visitor)
    assert len(page_of(visitor.get("/teach")).select("#runs li")) == 1


def test_an_edit_keeps_the_link_drops_old_verdicts_and_warns_a_second_tab(visitor, stranger):
    link = create(visitor)
    check(stranger, link, *right_report(stranger, link))
    page = edit_page(visitor, link)
    fields = fields_of(visitor.get(page), "#assignment")
    assert visitor.start(page, fields | {"gold-carry": "2"}) == link
    assert "carry = 2" in stranger.get(f"{link}/config").text
    assert not page_of(stranger.get(link)).select("#result")
    outdated = visitor.post(page, fields)
    assert "another tab" in text_of(outdated, "[role=alert]")
    visitor.start(page, fields_of(outdated, "#assignment"))
    assert "carry" not in stranger.get(f"{link}/config").text


def test_only_the_teacher_can_change_or_delete_it(visitor, stranger):
    link = create(visitor)
    page = edit_page(visitor, link)
    run_id, key = page.rpartition("/")[2], link.rpartition("/")[2]
    assert run_id not in stranger.get(link).text
    assert not page_of(stranger.get(link)).select("#teacher")
    for url in (page, f"/teach/{key}", f"{link}/delete", f"{link}/revoke", f"{link}/rename"):
        assert stranger.post(url, {"exercise": "life", "title": "Mine", "revision": 0}).status_code == 404
    visitor.post(f"/runs/{run_id}/delete")
    assert stranger.get(link).status_code == 404


def test_a_copy_is_an_assignment_with_a_link_of_its_own(visitor, stranger):
    link = create(visitor)
    copy = stranger.post(f"{link}/copy")
    assert link not in page_of(copy).select_one("#teacher #share-link")["value"]


def test_a_link_that_students_use_is_not_pruned(app, visitor, stranger):
    link, store, yesterday = create(visitor), app.extensions["runs"], time.time() - 86_400
    with store.engine.begin() as connection:
        connection.execute(update(runs).values(updated_at=0))
    assert store.untouched_since(yesterday, deletes=False) == 1
    stranger.get(link)
    assert store.untouched_since(yesterday, deletes=False) == 0


def test_a_class_shares_one_kit_and_a_title_stays_text(app, visitor, monkeypatch):
    built, build = [], slow_work.build_in_subprocess
    monkeypatch.setattr(slow_work, "build_in_subprocess", lambda *given: built.append(given) or build(*given))
    slow_work.materials.cache_clear()
    link = create(visitor, {"title": (title := '<i>"../*x*</i>')})
    for student in (Visitor(app), Visitor(app)):
        assert [heading.text for heading in page_of(student.get(link)).select("h1")] == [title, title]
        assert student.get(f"{link}/kit").headers["Content-Disposition"].endswith('"_i__..__x___i_ kit.zip"')
    assert len(built) == 1


def test_another_packages_exercise_is_offered_and_a_broken_one_is_not(visitor, tmp_path, monkeypatch):
    site = written(tmp_path / "site", metadata("more", {"leap": "leap_years:EXERCISE", "broken": "nowhere:IT"}))
    for folder in (site, EXAMPLE):
        monkeypatch.syspath_prepend(folder)
        monkeypatch.setenv("PYTHONPATH", str(folder), prepend=os.pathsep)
    offered = [choice["value"] for choice in page_of(visitor.get("/teach")).select("[name=exercise]")]
    assert offered == ["gold", "hatchery", "life", "mastermind", "leap"]
    assert "years that end in 00" in text_of(visitor.get(create(visitor, {"exercise": "leap"})), "#handout")


def test_pasted_text_that_fits_no_example_can_be_given_one(visitor):
    link = create(visitor, {"exercise": "mastermind"})
    assert not page_of(visitor.post(f"{link}/results")).select("#which-example")
    asked = visitor.post(f"{link}/results", {"text": (text := "Black: 1, white: 1\nBlack: 0, white: 0")})
    assert "Choose its example" in text_of(asked, "#check [role=alert]")
    name = page_of(asked).select("#which-example option")[2].text
    judged = visitor.post(f"{link}/results", {"text": text, "example": name})
    assert f"against the example {name}" in text_of(judged, "#result")
    assert not page_of(judged).select("#which-example")


def test_teams_too_large_for_the_courses_example_get_the_kits_first_example(visitor):
    link = create(visitor, {"gold-team_size": "8"})
    days = right_report(visitor, link)[1].decode().splitlines()
    last_day = days[-1].split(",")[0]
    assert page_of(visitor.post(f"{link}/move", {"move": "end"})).select_one("#stage")["data-day"] == last_day
    assert [day.text for day in page_of(preview(visitor, {"gold-team_size": "8"})).select(".last-day")] == [
        f"day {last_day}"
    ]


def test_a_name_from_the_list_stays_until_the_title_is_edited(visitor):
    page = edit_page(visitor, create(visitor))
    visitor.post(f"/runs/{page.rpartition('/')[2]}/rename", {"title": "Monday’s class"})
    for change, name in [({"gold-carry": "2"}, "Monday’s class"), ({"title": "P4"}, "P4")]:
        visitor.start(page, fields_of(visitor.get(page), "#assignment") | change)
        assert text_of(visitor.get("/teach"), "#runs li a") == name


def test_a_verdict_that_a_restart_took_is_asked_for_again(app, visitor, tmp_path, monkeypatch):
    link = create(visitor)
    address = check(visitor, link, *right_report(visitor, link)).request.url
    (empty := tmp_path / "empty").mkdir()
    monkeypatch.setitem(app.extensions, "shared_folder", empty)
    assert "Check your work again" in text_of(visitor.get(address), "#result")


def test_a_teachers_other_device_gets_the_same_link_and_can_edit(visitor, stranger):
    link = create(visitor)
    join(stranger, code_of(visitor))
    assert edit_page(stranger, link) == edit_page(visitor, link)


def test_a_language_survives_the_form(app):
    assignment = read_assignment('exercise = "gold"\n[languages.perl]\nfiles = ["*.pl"]\nrun = "perl gold.pl"')
    with app.test_request_context():
        assert form.AssignmentForm.showing(assignment).assignment() == assignment
