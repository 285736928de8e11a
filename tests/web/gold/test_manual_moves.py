"""Taking over, changing and challenges, as plain posts."""

from io import BytesIO
from unittest.mock import patch

import pytest

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import company
from tests.visitor import fields_of, page_of, text_of
from tests.web.played import PLAYED
from tests.web.test_sharing import link_to
from webapp.simulations.gold.reports import FORMATS
from webapp.simulations.gold.toml_format import write_toml
from webapp.web.gold import manual_moves, manual_runs, orders_panel

BEST = ["send 2", "send 1", "skip", "send 2", "skip", "send 0", "skip"]


def press(visitor, page, *moves, **fields):
    for move in moves:
        form = page_of(page).select_one("#moves")["action"]
        page = visitor.post(form, fields_of(page, "#moves") | {"move": move, **fields})
    return page


def taken_over(visitor, sample="seven-dwarves", day=-1):
    return press(visitor, visitor.get(f"{visitor.start(f'/gold/samples/{sample}')}?day={day}"), "take-over")


def missions(visitor, page):
    return visitor.get(f"{page.request.path}/report?format=missions").text.splitlines()[1:]


@pytest.mark.full
def test_the_seven_dwarves_by_day_7(visitor):
    page = taken_over(visitor)
    assert [button.text for button in page_of(page).select(".send")] == [f"Send a team to pot {n}" for n in range(3)]
    page = press(visitor, page, *BEST)
    assert text_of(page, "#status") == "Day 7: completed, 10 coins in the vault."
    assert text_of(page, "#result") == (
        "Youday 7 taken over on day 0 The managerday 9 pots as listed Best possibleday 7 proven Hints used0"
    )
    assert "The manager starts it on day 3" in text_of(page, "#summary")
    assert [heading.text.strip() for heading in page_of(page).select("#timeline h2")] == [
        "The manager: day 9",
        "By hand: day 7",
        "The best: day 7",
    ]
    assert {visitor.get(f"{page.request.path}/report?format={name}").status_code for name in FORMATS} == {200}
    assert text_of(press(visitor, page, "previous"), "#status").startswith("Day 6")
    assert text_of(press(visitor, page, "undo"), "#status").startswith("Day 5")


def test_taking_over_keeps_the_past_and_the_old_run_also_from_a_share_link(visitor, stranger):
    run = visitor.start("/gold/samples/seven-dwarves")
    page = press(stranger, stranger.get(f"{link_to(visitor, run)}?day=3"), "take-over")
    assert text_of(page, "#status") == "Day 3: 6 of 10 coins in the vault."
    assert [line[:3] for line in missions(stranger, page)] == ["0,0", "1,0"]
    assert "as far as the day that you took over" in text_of(press(stranger, page, "undo"), "[role=alert]")
    assert text_of(visitor.get(run), "#status").startswith("Ready")
    page = press(stranger, page, "finish")
    assert text_of(page, "#lost-on") == "Day 7 went out of reach with the orders of day 0, before the take-over."


def test_with_a_dragon_there_is_no_hint_and_the_end_compares_with_the_manager_only(visitor):
    config = company(dragon_every=2)
    run = visitor.start("/", {"text": write_toml(config.model_dump())})
    page = press(visitor, visitor.get(run), "take-over")
    assert "A hint can’t follow a dragon" in text_of(press(visitor, page, "hint"), "[role=alert]")
    hall = oracle.Hall(config)
    hall.next_day()
    hall.next_day()
    hall.let_the_manager()
    page = press(visitor, page, "end-day", "end-day", "finish")
    assert text_of(page, "#outcome").endswith("the manager.")
    assert "Best" not in text_of(page, "#result")
    coins = f"You brought home {hall.vault()} coins, and the manager {oracle.play(config)[-1].vault}."
    assert text_of(page, "#no-best").endswith(coins)


def test_picked_dwarves_go_and_a_refused_or_stale_order_changes_nothing(visitor):
    first = taken_over(visitor)
    page = press(visitor, first, "send 2", team=[6, 4])
    for refused, words in (
        (press(visitor, page, "send 2"), "one team at a time"),
        (press(visitor, first, "send 1"), "moved on"),
    ):
        assert (refused.status_code, words in text_of(refused, "[role=alert]")) == (422, True)
    assert missions(visitor, page) == ["2,0,3,3,Azaghâl; Gimli; Thrór"]


@pytest.mark.parametrize("forgets", [False, True])
@pytest.mark.full
def test_undo_and_redo_restore_exactly(visitor, forgets):
    def shown(page):
        if forgets:
            manual_runs._recent_plays.clear()
        return page_of(visitor.get(page.request.path)).select("#status, .scene, .below")

    states = [shown(page := taken_over(visitor))]
    for move in BEST:
        states.append(shown(page := press(visitor, page, move)))
    for move, expected in (("undo", states[-2::-1]), ("redo", states[1:])):
        for state in expected:
            page = press(visitor, page, move)
            assert shown(page) == state
    assert "Nothing has been undone" in text_of(press(visitor, page, "undo", "end-day", "redo"), "[role=alert]")


def test_a_hint_stays_while_it_is_followed_and_no_undo_takes_it_back(visitor):
    page = press(visitor, taken_over(visitor), "hint", "hint")
    hinted = [button["value"] for button in page_of(page).select(".send.hinted")]
    assert (len(hinted), "You can still finish on day 7" in text_of(page, "#advice")) == (2, True)
    page = press(visitor, page, hinted[0])
    assert [button["value"] for button in page_of(page).select(".send.hinted")] == hinted[1:]
    page = press(visitor, page, "undo")
    assert page_of(page).select("#advice") == []
    assert text_of(press(visitor, page, "finish"), "#result").endswith("Hints used1")


def test_a_viewer_sees_a_played_run_and_gives_no_orders(visitor, stranger):
    link = link_to(visitor, press(visitor, taken_over(visitor), *BEST[:3]).request.path)
    page = stranger.get(link)
    assert (text_of(page, "#status")[:5], page_of(page).select(".send, #hint")) == ("Day 3", [])
    assert [press(stranger, page, move).status_code for move in ("send 2", "hint", "undo", "previous")] == [403] * 3 + [
        200
    ]


def test_limits_are_stated(visitor, monkeypatch):
    page = visitor.post("/", {"text": "9\n9\n" + "Ori\n" * 9 + "1\n300000 1"})
    assert "at most 300,000 coins" in text_of(press(visitor, page, "take-over"), "[role=alert]")
    monkeypatch.setattr(manual_moves, "MAX_MOVES", 2)
    page = press(visitor, taken_over(visitor), *["end-day"] * 3)
    assert "at most 2 moves" in text_of(page, "[role=alert]")
    assert "completed" in text_of(press(visitor, page, "finish"), "#status")


def change(visitor, page, **fields):
    form = press(visitor, page, "change")
    return visitor.post(page_of(form).select_one("#change")["action"], fields_of(form, "#change") | fields)


def test_a_change_keeps_the_past_and_is_a_config_like_any_other(visitor):
    run = visitor.start("/gold/samples/seven-dwarves")
    more = {"pot-0-coins": 2, "pot-0-days": 1, "hire": "Ori\r\n\r\nNori", "let_go": "Thrór", "team_size": 2}
    page = change(visitor, visitor.get(f"{run}?day=1"), **more)
    assert text_of(page, "#status") == "Day 1: 3 of 12 coins in the vault."
    assert "From today: teams are of 2; Ori and Nori are hired; Thrór is let go; 1 new pot is found." in text_of(
        page, "#events"
    )
    assert (text_of(page, "#seat-6 small"), len(page_of(page).select(".timeline .change"))) == ("let go", 1)
    assert missions(visitor, page)[:3] == [*missions(visitor, visitor.get(run))[:2], "2,1,4,2,Ori; Nori"]
    again = visitor.post("/", {"config": (BytesIO(visitor.get(f"{page.request.path}/config").data), "it.toml")})
    assert missions(visitor, again) == missions(visitor, page)
    for tab in ("compare", "best", "check"):
        assert "this one changes on day 1" in text_of(visitor.get(f"{page.request.path}/{tab}"), "#status")
    assert "[[changes]]" in text_of(visitor.get(f"/gold/editor?from={page.request.path[6:]}"), "#text")


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({}, "Nothing is different"),
        ({"team_size": 8}, "No team could leave"),
        ({"let_go": "Balin"}, "Balin is away on day 1"),
        ({"pot-1-coins": 4}, "the days of the round trip"),
    ],
)
def test_a_change_that_cannot_be_is_refused_with_the_form_kept(visitor, fields, words):
    page = change(visitor, visitor.get(visitor.start("/gold/samples/seven-dwarves") + "?day=1"), **fields)
    assert (page.status_code, words in text_of(page, "[role=alert]")) == (422, True)
    assert all(fields_of(page, "#change")[name] == str(value) for name, value in fields.items() if name != "let_go")


def test_a_played_run_stays_in_hand_after_a_change_and_a_plan_goes_to_the_manager(visitor):
    played = press(visitor, taken_over(visitor), "hint", *BEST[:3])
    page = change(visitor, played, rest_days=0)
    assert (text_of(page, "#orders h2"), missions(visitor, page)) == (
        "Your orders for day 3",
        missions(visitor, played),
    )
    assert text_of(press(visitor, page, "finish"), "#result").endswith("Hints used1")
    planned = change(visitor, plan := visitor.get(PLAYED["gold plan"](visitor) + "?day=2"), team_size=1)
    assert (missions(visitor, planned)[:2], page_of(planned).select(".send")) == (missions(visitor, plan)[:2], [])


def test_a_hint_waits_for_the_last_change(visitor):
    page = press(visitor, taken_over(visitor, "the-union-arrives"), "hint")
    assert "Ask again on day 8" in text_of(page, "[role=alert]")
    summary = text_of(press(visitor, page, *["end-day"] * 4, "finish"), "#summary")
    assert "Best from day 8day 19" in summary  # although the manager ends on day 15
    assert "As this run stood on day 8, nothing ends before day 19" in summary


def solve(visitor, page, *, with_hints):
    """With the hints of another run, if this one is to have none."""
    hinted = page if with_hints else press(visitor, page, "take-over")
    while "completed" not in text_of(page, "#status"):
        hinted = press(visitor, hinted, "hint")
        moves = [*(button["value"] for button in page_of(hinted).select(".send.hinted")), "end-day"]
        hinted = press(visitor, hinted, *moves)
        page = hinted if with_hints else press(visitor, page, *moves)
    return page


@pytest.mark.full
def test_the_challenges_show_what_the_visitor_has_solved(visitor, stranger):
    def marks(whose):
        return [badge.text for badge in page_of(whose.get("/challenges")).select(".challenge .badge")]

    press(visitor, visitor.post("/challenges/3"), "finish")
    page = solve(visitor, visitor.post("/challenges/1"), with_hints=True)
    solve(visitor, visitor.post("/challenges/2"), with_hints=False)
    stranger.post(f"{link_to(visitor, page.request.path)}/copy")
    assert (text_of(page, "#outcome")[:7], marks(visitor), marks(stranger)) == (
        "Solved!",
        ["Solved with hints", "Solved"],
        [],
    )


def test_another_challenge_has_an_address_of_its_own(visitor, stranger):
    page = visitor.post("/challenges", {"level": 2, "seed": 41})
    assert text_of(stranger.get("/challenges/2-41"), "main form") == text_of(page, "main form")
    assert "Expected a seed" in text_of(visitor.post("/challenges", {"level": 2, "seed": "x"}), "[role=alert]")
    assert {visitor.get(f"/challenges/{key}").status_code for key in ("0", "13", "5-1", "1-", "٣")} == {404}


def test_only_the_first_hint_solves_the_run_from_its_start(visitor):
    orders_panel._best_from_baseline.cache_clear()
    with patch.object(orders_panel, "best_from", wraps=orders_panel.best_from) as solve_from_start:
        page = press(visitor, taken_over(visitor), "hint", "send 2", "send 1", "skip", "hint")
        assert text_of(page, "#advice").endswith("You can still finish on day 7, the best possible.")
        page = press(visitor, page, "end-day", "end-day", "hint")
        assert text_of(page, "#advice").endswith("is out of reach now. From here the best is day 8.")
    assert solve_from_start.call_count == 1
