from collections import Counter

import pytest
from hypothesis import given
from hypothesis import strategies as st

from webapp.formats.problems import Refusal
from webapp.simulations.chance import Chance
from webapp.simulations.go_fish import story
from webapp.simulations.go_fish.cards import DECK, Ask, Card, Refill
from webapp.simulations.go_fish.players import Memory, easy, sharp
from webapp.simulations.go_fish.rules import Game, Settings

SETTINGS = st.builds(Settings, opponents=st.integers(1, 3), level=st.sampled_from(["easy", "sharp"]))


def refereed(hands, stock, events):
    """Each player's books, from a plain replay of the deal that checks every event against the rules."""
    hands, stock = [Counter(card.rank for card in hand) for hand in hands], [card.rank for card in stock]
    books, turn, out = [[] for _ in hands], 0, set()
    for event in events:
        assert event[0] == turn
        hand = hands[turn]
        if isinstance(event, Refill):
            assert (hand.total(), event.drew) == (0, bool(stock))
            goes_again = bool(stock)
            hand.update([stock.pop()]) if stock else out.add(turn)
        else:
            assert hand[event.rank] > 0
            assert event.asked != turn
            caught = hands[event.asked].pop(event.rank, 0)
            drawn = [stock.pop()] if stock and not caught else []
            hand.update([event.rank] * caught + drawn)
            goes_again = bool(caught) or drawn == [event.rank]
            made = [rank for rank in list(hand) if hand[rank] == 4 and hand.pop(rank)]
            assert event[3:] == (caught, bool(drawn), drawn == [event.rank], tuple(made))
            books[turn] += made
        while not goes_again and (turn := (turn + 1) % len(hands)) in out:
            pass
    return books


@given(SETTINGS, st.integers(0, 10**9))
def test_every_game_keeps_the_rules_and_all_52_cards_and_ends_with_13_books(settings, seed):
    game = Game(settings, seed)
    dealt, stock, first_books = [list(hand) for hand in game.hands], list(game.stock), game.snapshots[0].books
    assert {len(hand) + 4 * len(books) for hand, books in zip(dealt, first_books, strict=True)} == {
        5 if settings.opponents == 3 else 7
    }
    while not game.outcome:
        game.play(game.choose_question(easy))
        booked = [card for card in DECK for books in game.books if card.rank in books]
        assert sorted([*game.stock, *booked, *[card for hand in game.hands for card in hand]]) == list(DECK)
    assert all(sum(sight.hand_sizes) + sight.stock + 4 * sum(map(len, sight.books)) == 52 for sight in game.snapshots)
    later_books = refereed(dealt, stock, [sight.event for sight in game.snapshots[1:]])
    assert game.books == [[*first, *later] for first, later in zip(first_books, later_books, strict=True)]
    assert sum(map(len, game.books)) == 13
    assert (game.outcome == "won") == (len(game.books[0]) == max(map(len, game.books)))


def test_a_book_in_the_deal_is_laid_down_at_once():
    game = next(game for seed in range(5_000) if (game := Game(Settings(), seed)).books[0])
    assert len(game.hands[0]) == 3


def test_asking_for_a_rank_not_held_or_of_nobody_changes_nothing():
    game = Game(Settings(opponents=1), seed=1)
    held = {card.rank for card in game.hands[0]}
    for move, cause in (
        ((1, min(set(range(13)) - held)), "only for a rank that you hold"),
        ((2, min(held)), "other players"),
    ):
        with pytest.raises(Refusal, match=cause):
            game.play(move)
    assert len(game.snapshots) == 1


@pytest.mark.parametrize("seed", range(5))
def test_sharp_asks_whoever_asked_and_not_who_just_had_none(seed):
    hand, memory = [Card(3, 0), Card(8, 0)], Memory()
    memory.record(Ask(2, 0, 8, 0, True, False, ()))
    assert sharp(hand, {0: 5, 2: 5}, memory, Chance(seed)) == (2, 8)
    assert sharp(hand, {0: 5}, memory, Chance(seed)) == (0, 3)


def test_events_in_words():
    words = "Otter asks you for kings, and gets 2 cards. That makes a book of kings!"
    assert story.describe_event(Ask(1, 0, 11, 2, False, False, (11,)), None) == words
    words = "You ask Heron for 7s. Go fish! You draw the ace of spades."
    assert story.describe_event(Ask(0, 2, 5, 0, True, False, ()), Card(12, 3)) == words
    words = "Pike has no cards, and is out."
    assert story.describe_event(Refill(3, drew=False), None) == words
