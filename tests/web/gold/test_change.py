"""The change form, and what a changed run says of itself."""

from io import BytesIO

import pytest

from tests.visitor import fields_of, page_of, text_of
from tests.web.gold.test_manual_moves import change, missions, press, taken_over
from tests.web.played import PLAYED


@pytest.fixture
def day_1(visitor):
    return visitor.get(visitor.start("/gold/samples/seven-dwarves") + "?day=1")


def marked(page):
    return [box["name"] for box in page_of(page).select("[aria-invalid=true]")]


def changes_of(visitor, page):
    return visitor.get(f"{page.request.path}/report?format=json").json["changes"]


@pytest.mark.parametrize(
    ("fields", "boxes"),
    [
        ({}, []),
        ({"team_size": 8}, ["team_size"]),
        ({"team_size": "x", "rest_days": -1, "crew": "best"}, ["team_size", "rest_days", "crew"]),
        ({"pot-1-coins": 4}, ["pot-1-days"]),
        ({"pot-0-coins": "?", "pot-0-days": 1, "pot-1-coins": 1, "pot-1-days": 0}, ["pot-0-coins", "pot-1-days"]),
        ({"hire": "Ori\n" + "n" * 101}, ["hire"]),
        ({"let_go": ["Thrór", "Thrór"]}, ["let_go"]),
    ],
)
@pytest.mark.sample(2)
def test_a_refusal_marks_the_boxes_at_fault(visitor, day_1, fields, boxes):
    page = change(visitor, day_1, **fields)
    assert (page.status_code, marked(page)) == (422, boxes)


def test_a_later_change_that_no_longer_fits_marks_the_tick_that_keeps_it(visitor):
    run = visitor.start(visitor.start("/gold/samples/seven-dwarves") + "/change?day=1", {"team_size": 7})
    assert marked(visitor.post(f"{run}/change?day=0", {"let_go": "Thrór", "keep_later": "on"})) == ["keep_later"]


@pytest.mark.parametrize(
    ("answer", "hired"), [("between", ["Bombur", "Ori", "Nori", "Dori"]), ("within", ["Bombur, Ori; Nori,", "Dori"])]
)
def test_the_form_asks_what_a_comma_means(visitor, day_1, answer, hired):
    form = change(visitor, day_1, hire="Bombur, Ori; Nori,\nDori")
    assert ("one dwarf or several?" in text_of(form, "[role=alert]"), marked(form)) == (True, ["hire"])
    assert answer in [choice["value"] for choice in page_of(form).select("[name=commas]:not([checked])")]
    page = visitor.post(page_of(form).select_one("#change")["action"], fields_of(form, "#change") | {"commas": answer})
    assert changes_of(visitor, page)[0]["hire"] == hired


@pytest.mark.sample(dwarf=[2])
@pytest.mark.parametrize("roster", ["Ori\nBalin\nOri\nOri", "Ori\nOri (2)\nOri\nOri (1)"])
@pytest.mark.parametrize("dwarf", range(4))
def test_let_go_takes_the_dwarf_who_is_ticked_whatever_the_names(visitor, roster, dwarf):
    start = visitor.post("/", {"text": f"1\n4\n{roster}\n1\n9 2"})
    ticked = page_of(press(visitor, start, "change")).select("[name=let_go]")[dwarf]["value"]
    page = change(visitor, start, let_go=ticked)
    again = visitor.post("/", {"config": (BytesIO(visitor.get(f"{page.request.path}/config").data), "it.toml")})
    for each in (page, visitor.get(f"{again.request.path}?day=0")):
        assert [seat for seat in range(4) if text_of(each, f"#seat-{seat} small") == "let go"] == [dwarf]


@pytest.mark.parametrize(
    ("first", "second", "words"),
    [
        ("Ori (1)", "Ori (3)", "Ori (1) is away on day 1"),
        ("Ori (2)", "Ori (2)", 'No dwarf called "Ori (2)" works here on day 3'),
        ("Ori (4)", "Ori", 'No dwarf called "Ori (4)"'),
        ("Ori", "Ori (2)", None),  # the first change has taken that one, so another goes
    ],
)
def test_a_file_can_tell_namesakes_apart(visitor, first, second, words):
    text = f"""team_size = 1\ndwarves = ["Ori", "Ori", "Ori"]\npots = [{{coins = 9, days = 2}}]
changes = [{{day = 1, let_go = ["{first}"]}}, {{day = 3, let_go = ["{second}"]}}]"""
    page = visitor.post("/", {"text": text})
    assert words in text_of(page, "[role=alert]") if words else len(missions(visitor, page)) == 9


def test_the_heading_gives_the_rules_after_a_change(visitor, day_1):
    for before, orders in ((day_1, "nearest first from day 1"), (taken_over(visitor, day=1), "orders given by hand")):
        page = change(visitor, before, team_size=2, pot_order="nearest")
        assert text_of(page, ".run-head .hint").endswith(f"teams of 2 from day 1, 1 rest day, {orders}, 1 change")


def test_the_heading_says_when_its_counts_are_those_of_the_start(visitor, day_1):
    assert text_of(change(visitor, day_1, hire="Ori"), ".run-head .hint").startswith("7 dwarves, 3 pots at first, ")


@pytest.mark.full
def test_a_changed_plan_says_that_the_manager_has_taken_over(visitor):
    run = PLAYED["gold changed"](visitor)
    assert "with the manager from day 2" in text_of(visitor.get(run), ".run-head .hint")
    for day in range(2, 7):
        for pot in range(3):
            page = page_of(visitor.get(f"{run}?day={day}&pot={pot}"))
            assert "plan" not in page.select_one("#stage").get_text()


def test_skip_ahead_passes_no_day_on_which_a_team_could_leave(visitor):
    held_back = press(visitor, taken_over(visitor), "send 2")
    days = [text_of(held_back := press(visitor, held_back, "skip"), "#status")[:5] for _ in range(3)]
    assert days == ["Day 1", "Day 2", "Day 3"]
    assert text_of(press(visitor, taken_over(visitor), "send 2", "send 1", "skip"), "#status")[:5] == "Day 3"
