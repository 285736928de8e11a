"""Cards, and what is said aloud at the table."""

from typing import NamedTuple

Rank = int  # from 0 for twos to 12 for aces
Seat = int  # the player has seat 0

FACES = ("2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K", "A")
SUITS = ("clubs", "diamonds", "hearts", "spades")
_SPOKEN = (*FACES[:9], "jack", "queen", "king", "ace")


class Card(NamedTuple):
    rank: Rank
    suit: int

    @property
    def name(self) -> str:
        return f"{_SPOKEN[self.rank]} of {SUITS[self.suit]}"


DECK = tuple(Card(rank, suit) for rank in range(len(FACES)) for suit in range(len(SUITS)))


def plural(rank: Rank) -> str:
    return f"{_SPOKEN[rank]}s"


class Ask(NamedTuple):
    """All that everyone sees of one question."""

    asker: Seat
    asked: Seat
    rank: Rank
    handed_over: int
    drew: bool
    was_lucky: bool  # drew the very rank, and showed it
    books: tuple[Rank, ...]


class Refill(NamedTuple):
    """Someone's turn came with an empty hand."""

    seat: Seat
    drew: bool  # or else is out
