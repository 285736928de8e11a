"""Checks that were stored in schemas 1, 2 and 4: finished, cancelled and still queued. Each has its own visitor.

The expected verdicts are what the code of that time gave, once it had finished the queued ones itself.
"""

import csv
import json
from pathlib import Path

import pytest

from tests.runs.earlier_schemas import app_with_rows_of
from tests.visitor import Visitor, fields_of, finished, page_of, text_of
from tests.web.test_checks import RIGHT as RIGHT_FOR
from tests.web.test_late_work import RIGHT, file
from webapp.jobs.runner import JobRunner

RELEASED = Path(__file__).parent / "released"


@pytest.fixture
def checks(request, database_url):
    """Each check's visitor, address and expected verdicts, by its name."""
    expected = json.loads((RELEASED / request.param / "expected.json").read_text(encoding="utf-8"))
    with app_with_rows_of(RELEASED / request.param, database_url) as app:
        yield {name: (Visitor(app, each["cookie"]), each["url"], each["verdicts"]) for name, each in expected.items()}


def verdicts(visitor, url):
    assert finished(visitor, url).status_code == 200
    rows = csv.DictReader(visitor.get(f"{url}.csv").text.splitlines())
    return [[row["file"], row["verdict"], row["diagnosis"], row["student"]] for row in rows]


def names(visitor, url):
    return [next(cell.stripped_strings) for cell in page_of(visitor.get(url)).select(".verdicts tbody th")]


@pytest.mark.parametrize("checks", ["checks1", "checks2", "checks4"], indirect=True)
@pytest.mark.sample(1, checks=["checks2"])
def test_every_check_has_the_verdicts_that_it_had_or_was_going_to_get(checks):
    for name, (visitor, url, expected) in checks.items():
        if not expected:  # the first release knew only how many files were waiting
            expected = [[f"File {number}", "unchecked", "", ""] for number in range(1, 5)]
        found = verdicts(visitor, url)
        if name == "cancelled late work":  # a student's row stays, and the page names the work that was not checked
            expected = [row for row in expected if "cy_LATE" not in row[0]]
            assert "upload it again" in text_of(visitor.get(url), "#late-work")
        assert (name, found) == (name, expected)
        assert [visitor.get(page).status_code for page in (f"{url}?file=1", "/")] == [200, 200]


@pytest.mark.parametrize("checks", ["checks1", "checks2", "checks4"], indirect=True)
@pytest.mark.sample(1, checks=["checks1"])
def test_a_late_file_replaces_its_row_in_a_stored_table(checks):
    visitor, url, _ = checks["files"]
    before = names(visitor, url)
    visitor.start(url, {"output": file(RIGHT, "b.csv")})
    preview = finished(visitor, url)
    assert text_of(preview, "#late-work option[value='1']") == "Replace class.zip/outputs/b.csv"
    added = visitor.post(url, fields_of(preview, "#late-work") | {"action": "add", "whose-0": "1"})
    assert (text_of(added, "#status"), names(visitor, url)) == ("2 of 3 files pass strictly", before)


@pytest.mark.parametrize("checks", ["checks2"], indirect=True)
def test_late_work_joins_stored_classes_of_every_exercise(checks, monkeypatch):
    monkeypatch.setattr(JobRunner, "wake", lambda _: None)  # small late work needs no job, and the queued ones may wait
    monkeypatch.setattr("webapp.web.frame.jobs.SECONDS_IN_REQUEST", 600)
    for name, late, status in (
        ("hatchery", {"b/out.txt": RIGHT_FOR["hatchery"]}, "1 of 2 students pass"),
        ("life", {"c/out.txt": RIGHT_FOR["life"]}, "3 of 3 students pass"),
        ("cancelled", {"cy_LATE_3_300_out.csv": RIGHT}, "3 of 4 checked, of which 2 pass"),
    ):
        visitor, url, _ = checks[name]
        preview = visitor.post(url, {"output": file(late, "late.zip")})
        assert text_of(visitor.post(url, fields_of(preview, "#late-work") | {"action": "add"}), "#status") == status
    assert names(visitor, url)[:3] == ["ann", "bo", "cy"]


@pytest.mark.parametrize("checks", ["checks4"], indirect=True)
def test_a_stored_preview_and_a_stored_change_still_work(checks):
    visitor, url, _ = checks["students"]
    page = visitor.get(url)
    assert text_of(page, "#late-work h3") == "Whose is this?"
    visitor.post(url, fields_of(page, "#last-change") | {"action": "undo"})
    assert names(visitor, url) == ["ann", "bo", "cy"]
