from copy import copy

import pytest

from tests.visitor import page_of, text_of
from tests.web.played import SEED, a_move, started
from webapp.simulations.go_fish import rules as go_fish
from webapp.simulations.mastermind import rules as mastermind
from webapp.simulations.over_under import rules as over_under

GAMES = ["/mastermind", "/go-fish", "/over-under-7"]


def all_that_is_sent(visitor, run, move):
    """Every reply about a game, before and after one move, less what only names the run."""
    replies = [visitor.get(run), visitor.post(f"{run}/move", a_move(visitor.get(run)) | move, htmx=True)]
    replies += [visitor.get(run + path) for path in ("", "/report", "/config", "/export")]
    replies.append(visitor.post(f"{run}/move", {"revision": 1, "move": "hint"}))
    assert "Game over" not in replies[2].text
    pages = [copy(page_of(reply)) for reply in replies]
    for token in [token for page in pages for token in page.select("[name=csrf_token]")]:
        token.decompose()
    with visitor.client.session_transaction() as cookie:
        assert set(cookie) == {"owner", "csrf_token", "_permanent"}
    return [str(page).replace(run, "").replace(run.rpartition("/")[2], "") for page in pages]


def test_mastermind_sends_the_same_for_two_secrets_that_score_alike(visitor):
    by_score = {}
    for seed in range(SEED, SEED + 30):
        game = mastermind.Game(mastermind.Settings(), seed)
        game.play("1234")
        by_score.setdefault(game.turns[0].score, {})[game._secret] = seed
    one, other, *_ = max(by_score.values(), key=len).values()
    assert all_that_is_sent(visitor, started(visitor, "/mastermind", one), {}) == all_that_is_sent(
        visitor, started(visitor, "/mastermind", other), {}
    )


def test_over_under_sends_the_same_whatever_the_coming_dice(visitor):
    by_first_roll = {}
    for seed in range(SEED, SEED + 99):
        game = over_under.Game(over_under.Settings(), seed)
        for _ in range(2):
            game.play(["under", "1"])
        by_first_roll.setdefault(game.rolls[0].dice, {})[game.rolls[1].dice] = seed
    one, other, *_ = max(by_first_roll.values(), key=len).values()
    sent = [all_that_is_sent(visitor, started(visitor, "/over-under-7", seed), {"stake": "1"}) for seed in (one, other)]
    assert sent[0] == sent[1]


def test_go_fish_sends_the_same_whatever_lies_hidden_in_the_stock_and_the_other_hands(visitor, monkeypatch):
    honest = all_that_is_sent(visitor, started(visitor, "/go-fish", SEED), {})
    assert not any(str(SEED) in page for page in honest)
    record = go_fish.Game._record

    def with_other_hidden_cards(game, event, drawn=None):
        """Once the computers have played, all that the player can't see is dealt anew."""
        record(game, event, drawn)
        if event and game._turn == 2 and not event.handed_over and not event.was_lucky:
            hidden = [*game.stock, *game.hands[1], *game.hands[2]][::-1]
            for cards in (game.hands[1], game.hands[2], game.stock):
                cards[:] = [hidden.pop(0) for _ in cards]
            redealt.append(True)

    redealt = []
    monkeypatch.setattr(go_fish.Game, "_record", with_other_hidden_cards)
    assert all_that_is_sent(visitor, started(visitor, "/go-fish", SEED), {}) == honest
    assert redealt


@pytest.mark.parametrize("path", GAMES)
def test_a_move_sent_twice_counts_once(visitor, path):
    run = started(visitor, path, SEED)
    move = a_move(visitor.get(run)) | {"stake": "1"}
    first, second = (visitor.post(f"{run}/move", move) for _ in range(2))
    assert "changed nothing" in text_of(second, "[role=alert]")
    assert text_of(second, "#status") == text_of(first, "#status") == text_of(visitor.get(run), "#status")


@pytest.mark.parametrize("path", GAMES)
@pytest.mark.sample(1)
def test_a_finished_game_counts_in_the_record_downloads_and_takes_no_more_moves(visitor, stranger, path):
    page = visitor.get(run := started(visitor, path, SEED))
    while "Game over" not in text_of(page, "#status"):
        assert visitor.get(f"{run}/report").status_code == 409
        page = visitor.post(f"{run}/move", a_move(page))
        assert page.status_code == 200
    won = "you won" in text_of(page, "#status")
    assert text_of(visitor.get(path), "#record dl") == f"Won{int(won)}Lost{int(not won)}"
    assert text_of(stranger.get(path), "#record dl") == "Won0Lost0"
    assert len(visitor.get(f"{run}/report").text.splitlines()) > 1
    late = visitor.post(f"{run}/move", a_move(page))
    assert ("is over" in text_of(late, "[role=alert]"), text_of(late, "#status")) == (True, text_of(page, "#status"))


@pytest.mark.parametrize(
    ("path", "fields", "cause"),
    [
        ("/mastermind", {"pegs": "5", "colours": "4"}, "at least as many colours"),
        ("/mastermind", {"colours": "9"}, "from 2 to 8"),
        ("/go-fish", {"opponents": "4"}, "from 1 to 3"),
        ("/over-under-7", {"balance": "0"}, "from 1 to 1,000,000"),
    ],
)
def test_bad_settings_are_refused(visitor, path, fields, cause):
    assert cause in text_of(visitor.post(path, fields), "[role=alert]")


def test_the_navigation_has_all_six_with_gold_fetchers_first(visitor):
    links = page_of(visitor.get("/life")).select("nav[aria-label=Simulations] a")
    assert [link["href"] for link in links] == ["/", "/hatchery", "/life", "/games"]
    assert [link["href"] for link in page_of(visitor.get("/games")).select("main a")] == [*GAMES]
