import csv
import json
from io import BytesIO

from sqlalchemy import text as sql

from tests.simulations.gold.checking.checks import zip_of
from tests.simulations.gold.companies import SEVEN_TEXT, company
from tests.simulations.gold.student import CODES, outputs
from tests.visitor import fields_of, finished, page_of, text_of
from webapp.jobs.runner import Runner

EARLY = outputs(company(), "rest-short")["report"]


def file(content, name="seven.txt"):
    return BytesIO(content.encode() if isinstance(content, str) else content), name


def test_a_mismatch_is_kept_with_a_run_and_links_to_its_day(visitor):
    reply = visitor.get(visitor.start("/check", {"config": file(SEVEN_TEXT), "output": file(EARLY, "<b>mine.csv")}))
    assert text_of(reply, "#status") == "mismatch It first differs on day 2."
    assert text_of(reply, "#file-name") == "<b>mine.csv, read as the report"
    assert text_of(reply, ".excerpt .differs") == "≠ Differs: Left for pot 2 nothingDurin, Gimli, Náin"
    assert "Day 2" in text_of(visitor.get(page_of(reply).select_one("a[href*='day=']")["href"]), "#status")


def test_a_pasted_output_is_checked_against_a_run_and_a_planned_run_against_the_manager(visitor):
    run = visitor.start("/gold/samples/seven-dwarves")
    visitor.post(f"{run}/best")
    finished(visitor, f"{run}/best")
    planned = visitor.start(f"{run}/best/watch")
    right = outputs(company())["transcript"].replace("\n", "\r\n")
    places = [visitor.start("/check", {"run": each.rpartition("/")[2], "text": right}) for each in (run, planned)]
    assert places == [f"{run}/check", f"{planned}/check"]
    assert "the manager’s run of this company, which ends on day 9" in text_of(visitor.get(places[1]), "#check")
    assert len(page_of(visitor.get("/")).select(".run-list li:has(.badge:-soup-contains(Checked))")) == 2
    assert all(text_of(visitor.get(place), "#status").startswith("match") for place in places)


def test_a_class_gets_a_table_its_common_mistakes_and_a_csv(app, visitor):
    files = {f"s{number:02}.txt": outputs(company(), CODES[number % 2])["transcript"] for number in range(59)}
    uploads = [file(zip_of(files), "class.zip"), file(b"\0\1\2", "=broken.csv")]
    url = visitor.start("/check", {"config": file(SEVEN_TEXT), "output": uploads})
    reply = finished(visitor, url)
    assert text_of(reply, "#status") == "0 of 60 files pass"
    assert [count.text for count in page_of(reply).select(".common b")] == ["30", "29"]
    assert len(page_of(visitor.get(f"{url}?page=2")).select(".verdicts tbody tr")) == 10
    assert "binary" in text_of(visitor.get(f"{url}?file=60"), "[role=alert]")
    rows = list(csv.reader(visitor.get(f"{url}.csv").text.splitlines()))
    assert rows[2][:4] == ["class.zip/s01.txt", "mismatch", "2", "rest-short"]
    assert rows[60][:2] == ["'=broken.csv", "unreadable"]
    assert visitor.get(f"{url}.csv?excel=1").data == b"\xef\xbb\xbf" + visitor.get(f"{url}.csv").data
    with app.extensions["runs"].engine.connect() as connection:  # the students' files are not kept
        assert connection.execute(sql("SELECT attachment FROM jobs")).scalar_one() is None


def test_a_refusal_keeps_the_config_and_the_pasted_text_and_starts_no_run(visitor):
    bad_config = visitor.post("/check", {"config": file("9\n1\nOri\n0\n"), "text": EARLY})
    assert "Line 1" in text_of(bad_config, "[role=alert]")
    assert fields_of(bad_config, "form[enctype]")["text"] == EARLY
    too_many = file(zip_of(dict.fromkeys(map(str, range(1_001)), "")), "class.zip")
    for output, cause in (({}, "Choose or paste"), ({"output": too_many}, "at most 1,000 files")):
        reply = visitor.post("/check", {"config": file(SEVEN_TEXT), **output})
        assert cause in text_of(reply, "[role=alert]")
        assert fields_of(reply, "form[enctype]")["config_text"] == SEVEN_TEXT
    assert "None yet" in text_of(visitor.get("/"), "#runs")


def test_nobody_checks_against_another_visitors_run(visitor, stranger):
    run = visitor.start("/gold/samples/seven-dwarves").rpartition("/")[2]
    assert stranger.get(f"/check?run={run}").status_code == 404
    assert stranger.post("/check", {"run": run, "text": EARLY}).status_code == 404


def test_a_bad_seed_for_a_pack_is_refused(visitor):
    assert "Expected a seed" in text_of(visitor.get("/check/pack?seed=x"), "[role=alert]")


def test_a_cancelled_check_lists_the_files_that_it_did_not_come_to(app, visitor, monkeypatch):
    monkeypatch.setattr(Runner, "wake", lambda _: None)
    names, jobs = [f"{number:02}.csv" for number in range(40)], app.extensions["jobs"].jobs
    tab = visitor.start("/check", {"config": file(SEVEN_TEXT), "output": [file(EARLY, name) for name in names]})
    rows = [{"file": name, "verdict": "match", "message": ""} for name in names[:4]]
    jobs.report(jobs.claim(), result=json.dumps({"rows": rows}))
    page, table = visitor.post(f"{tab}/cancel"), visitor.get(f"{tab}.csv")
    assert text_of(page, "#status") == "4 of 40 checked, of which 4 pass"
    assert [cell.text for cell in page_of(page).select(".verdicts tbody th")] == names
    assert [row["verdict"] for row in csv.DictReader(table.text.splitlines())] == ["match"] * 4 + ["unchecked"] * 36
    assert "(unfinished)" in table.headers["Content-Disposition"]
