import csv
import json
from io import BytesIO

import pytest
from openpyxl import load_workbook
from sqlalchemy import text as sql

from tests.classes import canvas
from tests.exercises.gold.checks import zip_of
from tests.simulations.gold.companies import SEVEN_TEXT, company
from tests.simulations.gold.student import CODES, outputs
from tests.visitor import fields_of, finished, page_of, text_of
from webapp.exercises.gold import pack
from webapp.jobs.runner import JobRunner
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.reports import transcript
from webapp.simulations.gold.shortcut import simulate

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
    monkeypatch.setattr(JobRunner, "wake", lambda _: None)
    names, jobs = [f"{number:02}.csv" for number in range(40)], app.extensions["jobs"].jobs
    tab = visitor.start("/check", {"config": file(SEVEN_TEXT), "output": [file(EARLY, name) for name in names]})
    rows = [
        {"number": number, "who": {"location": name}, "results": [{"file": name, "verdict": "match", "message": ""}]}
        for number, name in enumerate(names[:4])
    ]
    jobs.report(jobs.claim(), result=json.dumps({"rows": rows}))
    page, table = visitor.post(f"{tab}/cancel"), visitor.get(f"{tab}.csv")
    assert text_of(page, "#status") == "4 of 40 checked, of which 4 pass"
    assert [cell.text for cell in page_of(page).select(".verdicts tbody th")] == names
    assert [row["verdict"] for row in csv.DictReader(table.text.splitlines())] == ["match"] * 4 + ["unchecked"] * 36
    assert "(unfinished)" in table.headers["Content-Disposition"]


def test_checking_again_uses_the_same_run_unless_it_keeps_a_class(visitor):
    def check(**outputs):
        return visitor.start("/check", {"config": file(SEVEN_TEXT), **outputs})

    first = check(text=EARLY)
    assert check(text=EARLY) == first
    assert len({visitor.start("/check", {"run": "example", "text": EARLY}) for _ in range(2)}) == 1
    assert check(output=[file(EARLY, f"{number}.csv") for number in range(3)]) == first
    assert check(text=EARLY) == check(text=EARLY) != first
    assert text_of(visitor.get(first), "#status") == "0 of 3 files pass"


def test_the_example_is_checked_with_single_dwarves_and_with_both_outputs(visitor):
    solo = outputs(company(team_size=1, rest_days=0), "trip-long")
    sent = {"run": "example", "single": "y", "text": solo["report"], "other_text": solo["transcript"]}
    page = page_of(visitor.get(visitor.start("/check", sent)))
    assert [code.text for code in page.select(".diagnosis code")] == ["trip-long"] * 2


def test_any_order_shows_the_last_day_beside_the_best(visitor):
    late = outputs(company(), "rest-long")["report"]
    reply = finished(visitor, visitor.start("/check", {"run": "example", "text": late, "any_order": "y"}))
    assert "It ends on day 10, and the best possible is day 7." in text_of(reply, ".rule")


@pytest.mark.parametrize("way", ["seed", "pack as the config", "configs among the outputs"])
@pytest.mark.sample(1)
def test_a_whole_pack_is_handed_in_at_once(visitor, way):
    configs = list(pack.cases(5))
    written = {
        f"out{n}.csv": outputs(config, *["full-load"] * (n == 1))["report"] for n, config in enumerate(configs, 1)
    }
    del written["out2.csv"]
    uploads = [file(text, name) for name, text in written.items()]
    its_configs = {f"p/test{n}_config.txt": write_course_format(config) for n, config in enumerate(configs, 1)}
    sent = {
        "seed": {"seed": "5", "pack_output": uploads},
        "pack as the config": {"config": file(pack.zipped(5), "Test pack 5.zip"), "output": uploads},
        "configs among the outputs": {"output": file(zip_of(written | its_configs), "mine.zip")},
    }[way]
    url = visitor.start("/check", sent)
    finished(visitor, url)
    rows = list(csv.DictReader(visitor.get(f"{url}.csv").text.splitlines()))
    assert [row["verdict"] for row in rows] == ["mismatch", "unreadable", *["match"] * (len(configs) - 2)]
    assert (rows[0]["diagnosis"], rows[1]["message"]) == ("full-load", "No output was handed in for this test.")
    assert configs[2].dwarves[0] in visitor.get(f"{url}/3/right?day=0").text


@pytest.mark.full
def test_a_class_is_checked_against_a_pack_and_late_work_joins_it(visitor):
    configs = list(pack.cases(5))
    right = {f"test{n}_out.csv": outputs(config)["report"] for n, config in enumerate(configs, 1)}
    work = canvas({"durin": right, "gimli": {"test1_out.csv": right["test1_out.csv"]}})
    url = visitor.start("/check", {"seed": "5", "pack_output": file(zip_of(work), "class.zip")})
    finished(visitor, url)
    assert text_of(visitor.get(url), "#status") == "1 of 2 students pass"
    late = {"run": url.split("/")[2], "merge": "y"}
    visitor.start("/check", late | {"output": file(zip_of(right), "gimli_LATE_101_555_p.zip")})
    finished(visitor, url)
    assert text_of(visitor.get(url), "#status") == "2 of 2 students pass"
    assert configs[2].dwarves[0] in visitor.get(f"{url}/{len(configs) + 3}/right?day=0").text


def test_late_work_for_a_pack_may_be_a_flat_zip_but_must_be_somebodys(visitor):
    right = {f"test{n}_out.csv": outputs(config)["report"] for n, config in enumerate(pack.cases(5), 1)}
    work = {f"ori/{name}": text for name, text in right.items()} | {"nori/test1_out.csv": "0"}
    url = visitor.start("/check", {"seed": "5", "pack_output": file(zip_of(work), "class.zip")})
    finished(visitor, url)
    late = {"run": url.split("/")[2], "merge": "y"}
    loose = visitor.post("/check", late | {"output": file(right["test1_out.csv"], "test1_out.csv")})
    assert "doesn’t say whose work it is" in text_of(loose, ".problems")
    visitor.start("/check", late | {"output": file(pack.zipped(5), "Test pack 5.zip")})
    preview = finished(visitor, url)
    assert text_of(preview, "#late-work h3") == "Whose is this?"
    visitor.start(url, fields_of(preview, "#late-work") | {"action": "discard"})
    for student, passing in (("nori", "2 of 2"), ("dori", "3 of 3")):
        visitor.start("/check", late | {"output": file(zip_of(right), f"{student}.zip")})
        finished(visitor, url)
        assert text_of(visitor.get(url), "#status") == f"{passing} students pass"


def test_my_run_is_watched_with_its_fault_marked_and_the_right_day_a_click_away(visitor, stranger):
    url = visitor.start("/check", {"run": "example", "text": EARLY})
    mine = page_of(visitor.get(url)).select_one("a:-soup-contains('Watch my run')")["href"]
    page = page_of(reply := visitor.get(mine))
    assert text_of(reply, "#status") == "Day 2: 3 faults."
    assert [seat.b.text for seat in page.select(".seat.at-fault")] == ["Durin", "Gimli", "Náin"]
    assert [pot["id"] for pot in page.select(".pot.at-fault")] == ["pot-2"]
    right = page_of(visitor.get(page.select_one("#other-run")["href"]))
    assert (right.select_one("#stage")["data-day"], right.select(".at-fault")) == ("2", [])
    assert text_of(visitor.post(mine, {"move": "end", "shown": "2"}), "#status").startswith("Day 8")
    assert [stranger.get(mine).status_code, visitor.get(f"{url}/2/yours").status_code] == [404, 404]


def test_further_rules_come_from_a_toml_config_and_my_run_is_watched_under_them(visitor):
    pots = "pots = [{ coins = 3, days = 2 }, { coins = 9, days = 1 }]"
    config = f'team_size = 1\ndwarves = ["D0"]\n{pots}\nday_off_every = 5\ndragon_every = 2'
    theirs = "".join(transcript.lines(simulate(company(1, 1, [(3, 2), (9, 1)], dragon_every=2))))
    page = page_of(finished(visitor, visitor.start("/check", {"config_text": config, "text": theirs})))
    assert "It lacks the rule about the day off" in page.text
    mine = page.select_one("a:-soup-contains('Watch my run')")["href"]
    assert "on day 4, which is a day off" in text_of(visitor.get(mine), ".faults")
    assert "The dragon took a coin from pot 1" in text_of(visitor.get(f"{mine}?day=1"), ".events")


def test_further_rules_are_typed_beside_a_config_that_cannot_hold_them(visitor):
    sent = {"run": "example", "text": outputs(company())["report"], "carry": " ", "dragon_every": "1"}
    assert "It lacks the rule about the dragon" in finished(visitor, visitor.start("/check", sent)).text
    refused = visitor.post("/check", sent | {"day_off_every": "1"})
    assert (refused.status_code, "No team could ever leave" in refused.text) == (422, True)
    assert page_of(refused).select_one("details[open] #day_off_every")["value"] == "1"


def test_a_chosen_file_and_pasted_text_are_both_checked(visitor):
    both = {"run": "example", "output": file(EARLY), "text": outputs(company())["transcript"]}
    assert text_of(finished(visitor, visitor.start("/check", both)), "#status") == "1 of 2 files pass"


def test_an_output_in_the_place_of_the_config_is_sent_next_door(visitor):
    reply = visitor.post("/check", {"config": file(EARLY), "output": file(SEVEN_TEXT)})
    assert "belongs under “What it wrote”" in text_of(reply, "[role=alert]")


def test_a_download_is_counted_by_students_and_late_work_joins_its_table(visitor):
    right = {"out.csv": outputs(company())["report"]}
    work = {
        "durin": right | {"out.txt": outputs(company())["transcript"]},
        "gimli": {"out.csv": EARLY},
        "nori": {"A.java": ""},
    }
    url = visitor.start("/check", {"run": "example", "output": file(zip_of(canvas(work)), "class.zip")})
    reply = finished(visitor, url)
    assert text_of(reply, "#status") == "1 of 3 students pass"
    late = {"gimli_LATE_101_555_out.csv": right["out.csv"], "ori_LATE_7_556_out.csv": EARLY}
    sent = {"run": url.split("/")[2], "merge": "y"}
    refused = visitor.post("/check", sent | {"strict": "y", "output": file(zip_of(late), "late.zip")})
    assert "other settings" in text_of(refused, "[role=alert]")
    assert visitor.start("/check", sent | {"output": file(zip_of(late), "late.zip")}) == url
    assert text_of(finished(visitor, url), "#status") == "2 of 4 students pass"
    rows = [(row["student"], row["verdict"]) for row in csv.DictReader(visitor.get(f"{url}.csv").text.splitlines())]
    assert rows == [*[("durin", "match")] * 2, ("gimli", "match"), ("nori", "unreadable"), ("ori", "mismatch")]
    sheet = load_workbook(BytesIO(visitor.get(f"{url}.xlsx").data))["Verdicts"]
    assert [(row[5], row[1]) for row in list(sheet.values)[1:]] == rows
    assert "4 students" in text_of(visitor.get("/"), f".run-list li:has(a[href='{url}'])")
