"""The computer players. They know only their own hand and the public events."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from webapp.simulations.chance import Chance
from webapp.simulations.go_fish.cards import Ask, Card, Rank, Refill, Seat


class Memory:
    """What any player can know about the hands from the public events."""

    def __init__(self) -> None:
        self.holds: dict[Seat, set[Rank]] = defaultdict(set)
        self._draws: Counter[Seat] = Counter()
        self._lacked_at: dict[tuple[Seat, Rank], int] = {}

    def record(self, event: Ask | Refill) -> None:
        """Update what is known about the hands after an event."""
        if isinstance(event, Refill):
            self._draws[event.seat] += event.drew
            return
        self._draws[event.asker] += event.drew
        self._lacked_at[event.asked, event.rank] = self._draws[event.asked]
        self.holds[event.asked].discard(event.rank)
        self.holds[event.asker].add(event.rank)

    def possible_cards(self, seat: Seat, rank: Rank, hand_size: int) -> int:
        """Count the cards in a player's hand that could be of this rank, going by the public events."""
        since = self._lacked_at.get((seat, rank))
        return hand_size if since is None else min(hand_size, self._draws[seat] - since)


Strategy = Callable[[Sequence[Card], dict[Seat, int], Memory, Chance], tuple[Seat, Rank]]
"""Chooses a seat to ask and a rank to ask for, given the player's hand and each opponent's number of cards."""


def easy(hand: Sequence[Card], opponents: dict[Seat, int], _memory: Memory, chance: Chance) -> tuple[Seat, Rank]:
    """Choose a random opponent to ask, and a random rank from the hand."""
    return chance.shuffled(list(opponents))[0], chance.shuffled(sorted({card.rank for card in hand}))[0]


def sharp(hand: Sequence[Card], opponents: dict[Seat, int], memory: Memory, chance: Chance) -> tuple[Seat, Rank]:
    """Choose the opponent and rank that are most likely to win cards.

    Prefer a rank that an opponent is known to hold, then the most cards that could match, then the rank nearest a book.
    """
    held = Counter(card.rank for card in hand)

    def priority(question: tuple[Seat, Rank]) -> tuple[bool, int, int]:
        """Return the sort key for asking a seat for a rank. A higher key is a better question."""
        seat, rank = question
        return rank in memory.holds[seat], memory.possible_cards(seat, rank, opponents[seat]), held[rank]

    return max(chance.shuffled([(seat, rank) for seat in opponents for rank in sorted(held)]), key=priority)


STRATEGIES: dict[str, Strategy] = {"easy": easy, "sharp": sharp}
