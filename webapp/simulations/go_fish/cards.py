"""The cards of Go Fish, and the events that all players can see."""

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
        """The card's spoken name, such as "queen of hearts"."""
        return f"{_SPOKEN[self.rank]} of {SUITS[self.suit]}"


DECK = tuple(Card(rank, suit) for rank in range(len(FACES)) for suit in range(len(SUITS)))


def plural(rank: Rank) -> str:
    """Return a rank's spoken name in the plural, such as "queens"."""
    return f"{_SPOKEN[rank]}s"


class Ask(NamedTuple):
    """The event that one player asked another for a rank, with everything that all players saw of it."""

    asker: Seat
    asked: Seat
    rank: Rank
    handed_over: int
    drew: bool
    was_lucky: bool  # drew the rank that was asked for, and showed it
    books: tuple[Rank, ...]


class Refill(NamedTuple):
    """The event that a player's turn began with an empty hand."""

    seat: Seat
    drew: bool  # False if the stock was empty, so that the player is out
