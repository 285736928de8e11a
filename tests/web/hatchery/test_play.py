import json
from io import BytesIO

import pytest

from tests.visitor import fields_of, page_of, text_of

PUBLISHED = {"technicians-1-name": "Bo", "sell-0": " 25 ", "sell-1": "10", "sell-2": "15.0"}


@pytest.fixture
def run(visitor):
    return visitor.start("/hatchery")


def act(visitor, run, move, typed=None, page=None):
    return visitor.post(f"{run}/move", {**fields_of(page or visitor.get(run), "#plan"), **(typed or {}), "move": move})


def test_a_quarter_is_run_undone_and_offered_again(visitor, run):
    assert text_of(act(visitor, run, "run", PUBLISHED), "#status") == "Quarter 2 of 8: £9,618.63 in hand."
    undone = act(visitor, run, "undo")
    assert text_of(undone, "#status") == "Quarter 1 of 8: £10,000.00 in hand."
    assert fields_of(undone, "#plan")["sell-2"] == "15"
    assert "No quarter" in text_of(act(visitor, run, "undo"), "[role=alert]")


def test_a_move_sent_twice_counts_once(visitor, run):
    page = visitor.get(run)
    again = [act(visitor, run, "run", PUBLISHED, page) for _ in range(2)][1]
    assert "already moved on" in text_of(again, "[role=alert]")
    assert text_of(again, "#status").startswith("Quarter 2 ")


@pytest.mark.parametrize(
    ("typed", "cause"),
    [
        ({"sell-0": "25", "sell-5": "50"}, "Labour: 200 days needed, 45 available. Feed: 900 kg needed"),
        ({"sell-3": "many"}, "Plagal Cod: Expected the number to sell"),
        ({"technicians-0-name": " "}, "Technician 1: Expected the technician's name"),
    ],
)
def test_a_refused_plan_keeps_what_was_typed(visitor, run, typed, cause):
    reply = act(visitor, run, "run", typed)
    assert cause in text_of(reply, "[role=alert]")
    assert typed.items() <= fields_of(reply, "#plan").items()
    assert text_of(visitor.get(run), "#status").startswith("Quarter 1 ")


def test_the_staff_stays_within_its_limits(visitor, run):
    page = act(visitor, run, "let-go 0")
    assert "at least 1" in text_of(page, "[role=alert]")
    for _ in range(5):
        page = act(visitor, run, "hire", page=page)
    assert "at most 5" in text_of(page, "[role=alert]")
    assert fields_of(act(visitor, run, "let-go 0", page=page), "#plan")["technicians-0-name"] == "Bo"


def test_the_preview_shows_bills_and_warns_of_bankruptcy(visitor, run):
    fields = fields_of(visitor.get(run), "#plan") | PUBLISHED
    reply = visitor.post(f"{run}/preview", fields, htmx=True)
    assert [text_of(reply, part) for part in ("#closing-cash", "#bill-0", "#bill-1")] == [
        "£9,618.63",
        "£58.81",
        "£224.87",
    ]
    idle = visitor.post(f"{run}/preview", fields | {"sell-0": "", "sell-1": "", "sell-2": ""}, htmx=True)
    assert "would bankrupt you. Wages, the fixed cost and storage" in text_of(idle, "#outlook")


def test_the_final_report_in_every_format_and_its_plan_in_the_command(visitor, goldfetchers, tmp_path):
    run = visitor.start("/hatchery", {"config": (BytesIO("Quarters = 1".encode("utf-16")), "short.toml")})
    end = act(visitor, run, "run", PUBLISHED)
    assert text_of(end, "#best-play") == "Best play ends with £22,797.57: £13,178.94 more than you."
    assert text_of(visitor.get(f"{run}/report"), "#best-play") == text_of(end, "#best-play")
    assert "9618.63" in visitor.get(f"{run}/report?format=csv").text
    assert "over" in text_of(act(visitor, run, "run"), "[role=alert]")

    (tmp_path / "config").write_bytes(visitor.get(f"{run}/config").data)
    (tmp_path / "plan").write_bytes(visitor.get(f"{run}/report?format=plan").data)
    replayed = json.loads(goldfetchers("hatchery", "config", "--plan", "plan", "--json").stdout)
    assert replayed["quarters"] == visitor.get(f"{run}/report?format=json").json["quarters"]
    assert (replayed["final_cash"], replayed["bankrupt_in"]) == ("9618.63", None)
    assert json.loads(goldfetchers("hatchery", "config", "--best", "--json").stdout)["final_cash"] == "22797.57"
    for arguments in ([], ["--best", "--plan", "plan"], ["--plan", "config"], ["plan", "--best"]):
        assert goldfetchers("hatchery", *arguments).returncode == 2


def test_a_bad_config_keeps_its_text(visitor):
    reply = visitor.post("/hatchery", {"text": "cash = -1"})
    assert "Line 1" in text_of(reply, "[role=alert]")
    assert fields_of(reply, "form[enctype]")["text"] == "cash = -1"


def test_the_editor_changes_nothing_by_itself(visitor):
    run = visitor.start("/hatchery/seasons")
    fields = fields_of(visitor.get(f"/hatchery/editor?from={run.rpartition('/')[2]}"), "main form")
    assert visitor.get(visitor.start("/hatchery/editor", fields) + "/config").text == visitor.get(f"{run}/config").text


def test_the_editor_adds_and_removes_a_supply_and_marks_bad_boxes(visitor):
    def edit(page, **typed):
        return visitor.post("/hatchery/editor", fields_of(page, "main form") | typed)

    page = edit(edit(visitor.get("/hatchery/editor"), action="remove supplies 0"), action="add supplies")
    ice = {f"supplies-2-{key}": "5" for key in ("main", "auxiliary", "loss_percent", "storage")} | {
        "supplies-2-name": "Ice"
    }
    page = edit(page, **ice, cash="£1,500", **{"suppliers-0-prices-2": "1; 2"})
    assert [box["name"] for box in page_of(page).select("[aria-invalid]")] == ["suppliers-1-prices-2"]
    page = edit(page, **{"suppliers-1-prices-2": "0,5"})
    assert "£1,500.00 in hand" in text_of(page, "#status")
    assert [name.text for name in page_of(page).select(".meters b")] == ["Labour", "Feed", "Salt", "Ice"]


def test_a_bankruptcy_has_one_figure_wherever_it_is_shown(visitor):
    run = visitor.start("/hatchery", {"text": "cash = 1206.03"})
    plan = fields_of(visitor.get(run), "#plan")
    assert text_of(visitor.post(f"{run}/preview", plan), "#closing-cash") == "−£7,196.97"
    page = visitor.post(f"{run}/move", plan | {"move": "run"})
    for place in ("#picture", ".figures .marked", ".ledger .marked"):
        assert "−£7,196.97" in text_of(page, place)
    assert visitor.get(f"{run}/report?format=json").json["final_cash"] == "-7196.97"


def test_prices_are_in_sight_with_their_pence_and_an_unfinished_report_says_so(visitor):
    run = visitor.start("/hatchery")
    assert "Fertiliser £0.30/L" in text_of(visitor.get(run), ".suppliers")
    assert "(unfinished)" in visitor.get(f"{run}/report?format=csv").headers["Content-Disposition"]


def pressed(visitor, run, move):
    return visitor.post(f"{run}/move", fields_of(visitor.get(run), "#plan") | {"move": move})


def test_the_report_says_when_the_adviser_was_used_even_after_an_undo_and_a_copy(visitor):
    run = visitor.start("/hatchery", {"text": "quarters = 3\ncash = 90000"})
    for move in ("suggest", "run", "undo", "run", "run", "suggest", "suggest"):
        pressed(visitor, run, move)
    assert text_of(pressed(visitor, run, "run"), "#advice-used") == "The adviser was used in quarters 1 and 3."
    copy = visitor.start(f"{run}/copy")
    assert visitor.get(f"{copy}/report?format=json").json["adviser"] == {"allowed": True, "used_in": [1, 3]}
    assert "used in quarters 1 and 3" in visitor.get(f"{copy}/report").text


def test_a_config_turns_the_adviser_off(visitor):
    run = visitor.start("/hatchery", {"text": "Adviser = false"})
    assert not page_of(visitor.get(run)).select("#suggest")
    assert "turns the adviser off" in text_of(pressed(visitor, run, "suggest"), "[role=alert]")
    assert "The adviser was turned off." in visitor.get(f"{run}/report").text
    edited = visitor.start("/hatchery/editor", fields_of(visitor.get(f"/hatchery/editor?from={run[6:]}"), "#editor"))
    assert "adviser = false" in visitor.get(f"{edited}/config").text
