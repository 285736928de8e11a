from urllib.parse import quote

import pytest

from tests.simulations.gold.companies import SEVEN_TEXT, company
from tests.visitor import fields_of, page_of, text_of
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.reports import FORMATS
from webapp.simulations.gold.toml_format import write_toml


@pytest.fixture
def run(visitor):
    return visitor.start("/", {"text": SEVEN_TEXT})


def press(visitor, run, move, **fields):
    reply = visitor.post(f"{run}/move", fields_of(visitor.get(run), "#moves") | {"move": move, **fields})
    return text_of(reply, "#status")


def test_forms_move_a_run_without_javascript(visitor, run):
    assert press(visitor, run, "previous").startswith("Ready to start")
    assert press(visitor, run, "next").startswith("Day 0: 0 of 10")
    assert press(visitor, run, "to", day="6").startswith("Day 6: 9 of 10")
    assert press(visitor, run, "previous").startswith("Day 5")
    assert press(visitor, run, "end").startswith("Day 9: completed")
    assert press(visitor, run, "next").startswith("Day 9: completed")


def test_one_request_delivered_twice_advances_one_day(visitor, run):
    for _ in range(2):
        reply = visitor.post(f"{run}/move", {"revision": 0, "move": "next"})
    assert text_of(reply, "#status").startswith("Day 0")
    assert "already moved on" in text_of(reply, ".notice")


def test_each_day_has_an_address_that_does_not_move_the_run(visitor, run):
    assert text_of(visitor.get(f"{run}?day=6"), "#status").startswith("Day 6")
    assert text_of(visitor.get(run), "#status").startswith("Ready to start")
    onward = visitor.post(f"{run}/move", fields_of(visitor.get(f"{run}?day=6"), "#moves") | {"move": "next"})
    assert text_of(onward, "#status").startswith("Day 7")


@pytest.mark.parametrize("day", ["10", "-2", "x", "1.5", "9" * 5000], ids=lambda day: day[:5])
def test_a_day_that_does_not_exist_is_refused(visitor, run, day):
    assert "from 0 to 9" in text_of(visitor.get(f"{run}?day={day}"), "[role=alert]")


@pytest.mark.parametrize("query", ["dwarf=99", "pot=-1", "dwarf=x&pot_page=0", "dwarf_page=99999999999999999999"])
def test_a_pick_that_does_not_exist_is_ignored(visitor, run, query):
    reply = visitor.get(f"{run}?{query}")
    assert (reply.status_code, page_of(reply).select("#picked")) == (200, [])


def test_a_picked_dwarf_shows_its_reason_and_history(visitor, run):
    card = text_of(visitor.get(f"{run}?day=7&dwarf=3"), "#picked")
    assert "Back on day 6, rests until day 8" in card
    assert card.endswith("Day 3–6 pot 2, 1 coin Day 0–1 pot 1, 1 coin")


def test_the_summary_closes_the_run(visitor, run):
    figures = text_of(visitor.get(f"{run}?day=9"), "#summary .figures")
    assert figures == (
        "Days taken10 day 0 to day 9 Trips4 for 10 coins Never worked1 Thrór "
        "Days that pots waited3 longest: pot 2, 3 days"
    )


def test_names_stay_text_in_the_page_and_its_pictures(visitor):
    draft = company(1, ["<u>x</u>"], [(2, 4)]).model_dump() | {"title": "<u>t</u>"}
    draft["pots"][0]["name"] = "<u>p</u>"
    run = visitor.start("/", {"text": write_toml(draft)})
    for url in ("/", f"{run}?day=1&dwarf=0", f"{run}?day=10&pot=0&find=<u>", f"/gold/editor?from={run[6:]}"):
        assert page_of(visitor.get(url)).select("u") == []
    assert text_of(visitor.get(f"{run}?day=1"), ".walker .caption") == "<u>x</u>"


def test_a_large_companys_page_is_small_and_follows_the_work(visitor):
    run = visitor.start("/gold/samples/whole-kingdom")
    for day in (0, 100, 12_000, 19_290):
        assert len(visitor.get(f"{run}?day={day}").data) < 300_000
    assert page_of(visitor.get(f"{run}?day=12000")).select(".lane.empty") == []
    found = visitor.get(f"{run}?day=12000&find=POT 150")
    assert text_of(found, "#picked-name") == "Pot 150"
    assert page_of(found).select_one("#pot-150[aria-current]")


def test_the_busiest_page_is_under_300_kb(visitor):
    names = [f"{number:02}".ljust(100, "矮") for number in range(48)]
    run = visitor.start("/", {"text": write_toml(company(4, names, [(900, 1)] * 12, rest_days=0).model_dump())})
    assert len(visitor.get(f"{run}?day=100&pot=3").data) < 300_000


@pytest.mark.parametrize("name", FORMATS)
def test_every_report_downloads_as_a_stream(visitor, run, name):
    reply = visitor.get(f"{run}/report?format={name}")
    assert "Content-Length" not in reply.headers
    assert reply.headers["Content-Disposition"].endswith(f'{FORMATS[name].ending}"')
    assert reply.data.startswith(b"PK") if name == "xlsx" else "Azaghâl" in reply.text


def test_a_run_name_in_any_script_downloads_properly(visitor, run):
    visitor.post(f"{run}/rename", {"title": 'Þór/矮人 "1"'})
    header = visitor.get(f"{run}/report").headers["Content-Disposition"]
    assert header.isascii()
    assert header.endswith("filename*=UTF-8''" + quote("Þór_矮人 _1_.csv"))


@pytest.mark.parametrize("name", ["toml", "course"])
def test_the_config_downloads_in_both_formats(visitor, run, name):
    assert read_config(visitor.get(f"{run}/config?format={name}").text) == company()


def test_the_page_says_what_the_courses_format_cannot_hold(visitor):
    assert "can’t hold 0 rest days" in text_of(visitor.post("/gold/samples/before-the-union"), ".links")


def test_the_search_takes_an_english_keyboard_reaches_every_match_and_shows_the_road(visitor):
    names = ["Þekkr", "Suðri", "Norðri", *[f"Dwarf {number}" for number in range(20)]]
    run = visitor.start("/", {"text": write_toml(company(1, names, [(9, 9)] * 30).model_dump())})
    for typed, found in [("thekkr", "Þekkr"), ("sudri", "Suðri"), ("Sudhri", "Suðri"), ("dri&dwarf=1", "Norðri")]:
        assert text_of(visitor.get(f"{run}?find={typed}"), "#picked-name") == found
    assert page_of(visitor.get(f"{run}?day=1&find=dwarf 17")).select("#lane-20 .walker.picked")
