"""The further rules on the pages: the dragon on the map, giving orders, the editor, and exports."""

import re
from io import BytesIO

import pytest

from tests.visitor import fields_of, page_of, text_of
from tests.web.gold.test_manual_moves import change, press, taken_over
from webapp.web.gold import stored

VALLEY = "/gold/samples/dragon-valley"


def robbed(page):
    return [pot["id"] for pot in page_of(page).select(".pot:has(.robbed)")]


def test_the_coins_add_up_with_the_hoard_and_the_robbed_pots_are_marked(visitor):
    run = visitor.start(VALLEY)
    page = visitor.get(f"{run}?day=5")
    assert text_of(page, "#tally") == "26 in pots + 4 in hand + 12 in the vault + 4 stolen = 46"
    assert (text_of(page, "#stolen"), robbed(page)) == ("4", ["pot-2", "pot-3"])
    day_off = visitor.get(f"{run}?day=6")
    assert (robbed(day_off), text_of(day_off, "#sign-3")) == ([], "Waiting: a day off")


def test_a_company_without_a_dragon_has_none_on_its_map(visitor):
    page = visitor.get(f"{visitor.start('/gold/samples/seven-dwarves')}?day=9")
    assert not page_of(page).select("#lair")
    assert "dragon" not in text_of(page, "#stage").lower()


def test_a_player_is_warned_of_the_dragon_and_sees_what_it_took(visitor):
    page = press(visitor, taken_over(visitor, "dragon-valley"), "send 1", "end-day", "end-day")
    assert "The dragon comes this evening" in text_of(page, "#events")
    page = press(visitor, page, "send 3", "end-day")
    assert "Last evening the dragon took a coin from each of pot 0" in text_of(page, "#events")
    assert (robbed(page), text_of(page, "#stolen")) == (["pot-0", "pot-2"], "2")
    assert text_of(press(visitor, page, "undo"), "#stolen") == "0"


def test_a_player_who_ends_sooner_by_leaving_the_coins_to_the_dragon_has_not_won(visitor):
    run = visitor.start("/", {"text": "team_size=1\ndragon_every=1\ndwarves=['Ori']\npots=[{coins=1, days=5}]"})
    page = press(visitor, visitor.get(run), "take-over", "end-day")
    assert text_of(page, "#status") == "Day 0: completed, 0 of 1 coin in the vault."
    assert text_of(page, "#outcome") == "1 coin less than the manager."


def test_a_player_is_offered_no_order_on_a_day_off(visitor):
    page = press(visitor, taken_over(visitor, "dragon-valley"), *["end-day"] * 6)
    assert not page_of(page).select(".send")
    assert text_of(press(visitor, page, "send 0"), "[role=alert]") == "Day 6 is a day off, so no team leaves."
    assert text_of(press(visitor, page, "skip"), "#status").startswith("Day 7")


def test_a_change_sends_the_dragon_away_and_it_keeps_its_hoard(visitor):
    page = change(visitor, visitor.get(f"{visitor.start(VALLEY)}?day=6"), dragon_every="0")
    assert text_of(press(visitor, page, "end"), "#status").endswith("completed, 42 of 46 coins in the vault.")


@pytest.mark.parametrize("by_hand", [False, True])
def test_an_export_opens_with_the_same_hoard(visitor, stranger, by_hand):
    start = taken_over(visitor, "dragon-valley") if by_hand else visitor.get(visitor.start(VALLEY))
    page = press(visitor, start, *["end-day" if by_hand else "next"] * 4)
    export = visitor.get(f"{page.request.path}/export").data
    again = stranger.post("/import", {"run": (BytesIO(export), "run.json")})
    assert text_of(again, "#tally") == text_of(page, "#tally")
    assert text_of(again, "#stolen") != "0"


@pytest.mark.full
def test_a_run_that_is_built_in_a_child_process_has_its_thefts(visitor, monkeypatch):
    monkeypatch.setattr(stored, "is_heavy", lambda cost: True)
    run = visitor.start("/", {"text": "team_size=1\ndragon_every=2\ndwarves=['Apart']\npots=[{coins=4, days=1}]"})
    page = visitor.get(f"{run}?day=5&pot=0")
    assert text_of(page, "#tally") == "0 in pots + 0 in hand + 2 in the vault + 2 stolen = 4"
    assert visitor.get(f"{run}/report?format=json").json["hoard"] == 2


def test_the_editor_folds_the_further_rules_away_unless_one_is_used(visitor):
    empty = visitor.get("/gold/editor")
    valley = visitor.get(f"/gold/editor?from={visitor.start(VALLEY).rpartition('/')[2]}")
    assert [page_of(page).select_one("#further-rules").has_attr("open") for page in (empty, valley)] == [False, True]
    refused = visitor.post("/gold/editor", fields_of(empty, "#editor") | {"day_off_every": "1"})
    assert "No team could ever leave" in text_of(refused, "#further-rules[open]")
    cleared = visitor.post("/gold/editor", fields_of(valley, "#editor") | {"dragon_every": " "})
    assert not page_of(cleared).select("#lair")
    assert re.search("a day off every 7 days(?!, a dragon)", text_of(cleared, "main"))
