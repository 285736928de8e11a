"""Checking the hatchery and Life, and telling the assignments apart."""

import csv
import gc
import gzip
from io import BytesIO

import pytest

from tests.classes import canvas
from tests.exercises.gold.checks import zip_of
from tests.simulations.gold.companies import company
from tests.simulations.gold.student import outputs
from tests.visitor import fields_of, finished, page_of, text_of
from webapp.exercises.hatchery.plans import make_test_plans, play_plans
from webapp.exercises.life.worlds import TEST_WORLDS
from webapp.simulations.hatchery.config import make_config
from webapp.simulations.life.files.sheets import write_world


def console(**figures):
    quarters = play_plans(make_config(figures), make_test_plans(make_config({}))["trade"]).quarters
    return "".join(f"Quarter {each.number}\nCash: {float(each.closing_cash):.2f}\n" for each in quarters)


START = TEST_WORLDS["1"].world
WORLDS = ["".join(write_world(each)) for each in (START, START.next(), START.next().next())]
RIGHT = {"gold": outputs(company())["transcript"], "hatchery": console(), "life": WORLDS[1]}
WRONG = {"hatchery": console(staff={"paid_weeks": 9}), "life": WORLDS[2]}
FORMS = {"gold": "/check", "hatchery": "/hatchery/check", "life": "/life/check"}


def file(content, name="out.txt"):
    return BytesIO(content.encode() if isinstance(content, str) else content), name


def handed_in(visitor, key, **more):
    sent = fields_of(visitor.get(FORMS[key]), "#check") | ({"run": "example"} if key == "gold" else {})
    return visitor.start(FORMS[key], sent | more)


@pytest.mark.parametrize(("key", "code"), [("hatchery", "wages-for-weeks-worked"), ("life", "step-too-many")])
@pytest.mark.sample(1)
def test_a_mistake_is_named_and_checking_again_adds_no_run(visitor, stranger, key, code):
    url = handed_in(visitor, key, text=WRONG[key])
    reply = finished(visitor, url)
    assert text_of(reply, ".diagnosis code") == code
    assert visitor.start(FORMS[key], fields_of(reply, "#check") | {"output": file(RIGHT[key])}) == url
    assert text_of(finished(visitor, url), "#status").startswith("match")
    assert handed_in(visitor, key, text=RIGHT[key]) == url
    assert stranger.get(url).status_code == 404
    assert stranger.post(FORMS[key], fields_of(reply, "#check") | {"text": RIGHT[key]}).status_code == 404


def test_a_check_within_a_request_leaves_the_workers_garbage_collector_alone(visitor):
    before = gc.get_threshold()
    gc.set_threshold(usual := 700)  # a command that an earlier test ran in this process may have raised it
    try:
        assert text_of(visitor.get(handed_in(visitor, "gold", text=RIGHT["gold"])), "#status").startswith("match")
        assert gc.get_threshold()[0] == usual
    finally:
        gc.set_threshold(*before)


@pytest.mark.parametrize(("key", "column"), [("hatchery", "first_quarter"), ("life", "differing_cells")])
@pytest.mark.sample(1)
def test_a_class_download_gets_its_table_and_late_work_joins_it(visitor, key, column):
    beside = {"main.py": "print(1)", "start.csv": WORLDS[0]}
    work = {"durin": beside | {"out.txt": RIGHT[key]}, "gimli": {"out.txt": WRONG[key]}, "nori": {"main.py": ""}}
    url = handed_in(visitor, key, output=file(zip_of(canvas(work)), "class.zip"))
    reply = finished(visitor, url)
    assert text_of(reply, "#status") == "1 of 3 students pass"
    visitor.start(url, {"output": file(RIGHT[key], "nori_102_777_out.txt")})
    visitor.start(url, fields_of(finished(visitor, url), "#late-work") | {"action": "add"})
    assert text_of(finished(visitor, url), "#status") == "2 of 3 students pass"
    rows = list(csv.DictReader(visitor.get(f"{url}.csv").text.splitlines()))
    assert [(row["student"], row[column] not in ("", "0")) for row in rows] == [
        ("durin", False),
        ("gimli", True),
        ("nori", False),
    ]


@pytest.mark.parametrize(("key", "other"), [(key, other) for key in FORMS for other in FORMS if key != other])
def test_an_output_of_another_assignment_is_sent_there(visitor, key, other):
    reply = finished(visitor, handed_in(visitor, key, text=RIGHT[other]))
    assert page_of(reply).select_one("#work a:-soup-contains('Check it under')")["href"] == FORMS[other]


@pytest.mark.parametrize(
    ("sent", "other"),
    [
        ({"config_text": "cash = 5", "text": RIGHT["hatchery"]}, "hatchery"),
        ({"config_text": WORLDS[0], "text": WORLDS[1]}, "life"),
        ({"text": RIGHT["hatchery"]}, "hatchery"),
    ],
)
def test_another_assignments_files_are_not_called_a_broken_dwarf_config(visitor, sent, other):
    assert (
        page_of(visitor.post("/check", sent)).select_one("a:-soup-contains('Check it under')")["href"] == FORMS[other]
    )


def test_another_test_worlds_result_leads_to_the_form_with_that_world_chosen(visitor):
    url = handed_in(visitor, "life", text="".join(write_world(TEST_WORLDS["2"].world.next())))
    link = page_of(finished(visitor, url)).select_one("a:-soup-contains('Check it against')")["href"]
    assert fields_of(visitor.get(link), "#check")["test"] == "2"


def test_a_games_own_quarters_and_a_runs_own_world_are_checked(visitor):
    game = visitor.start("/hatchery", {"text": "cash = 20000"})
    visitor.post(
        f"{game}/move", {"revision": 0, "move": "run", "technicians-0-name": "Ada", "supplier": "Slippery Lakes"}
    )
    cash = visitor.get(f"{game}/report?format=json").json["final_cash"]
    sent = fields_of(visitor.get(f"{game}/check"), "#check") | {"plan": "played", "text": cash}
    assert text_of(visitor.post("/hatchery/check", sent), "#status").startswith("match")
    world = visitor.start("/life", {"world": file(gzip.compress(WORLDS[0].encode()), "world.csv.gz")})
    sent = fields_of(visitor.get(f"{world}/check"), "#check") | {"text": WORLDS[2]}
    assert text_of(visitor.post("/life/check", sent | {"steps": 2}), "#status").startswith("match")
    refused = visitor.post("/life/check", sent | {"steps": "999999"})
    assert (refused.status_code, fields_of(refused, "#check")["text"]) == (422, WORLDS[2])
    assert visitor.get(visitor.start("/mastermind") + "/check").status_code == 404


@pytest.mark.parametrize(("key", "fields"), [("hatchery", {"plan": "trade"}), ("life", {"steps": "1"})])
def test_a_classs_table_changes_only_with_the_field_merge(visitor, key, fields):
    work = zip_of({f"{name}/out.txt": WRONG[key] for name in "ab"})
    url = handed_in(visitor, key, output=file(work, "class.zip"), **fields)
    assert text_of(finished(visitor, url), "#status") == "0 of 2 students pass"
    sent = fields | {"run": url.split("/")[2]}
    other = visitor.start(FORMS[key], sent | {"text": RIGHT[key]})
    assert (other != url, text_of(finished(visitor, other), "#status")[:5]) == (True, "match")
    visitor.start(FORMS[key], sent | {"merge": "y", "output": file(zip_of({"b/out.txt": RIGHT[key]}), "late.zip")})
    assert text_of(finished(visitor, url), "#status") == "1 of 2 students pass"
