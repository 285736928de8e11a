"""The computer players. They are told only their own hand and what was public."""

from collections import Counter, defaultdict
from collections.abc import Callable, Sequence

from webapp.simulations.chance import Chance
from webapp.simulations.go_fish.cards import Ask, Card, Rank, Refill, Seat


class Memory:
    """What anyone who listened knows."""

    def __init__(self) -> None:
        self.holds: dict[Seat, set[Rank]] = defaultdict(set)
        self._draws: Counter[Seat] = Counter()
        self._lacked_at: dict[tuple[Seat, Rank], int] = {}

    def hear(self, event: Ask | Refill) -> None:
        if isinstance(event, Refill):
            self._draws[event.seat] += event.drew
            return
        self._draws[event.asker] += event.drew
        self._lacked_at[event.asked, event.rank] = self._draws[event.asked]
        self.holds[event.asked].discard(event.rank)
        self.holds[event.asker].add(event.rank)

    def unseen_cards(self, seat: Seat, rank: Rank, hand_size: int) -> int:
        """How many of a player's cards could be of this rank."""
        since = self._lacked_at.get((seat, rank))
        return hand_size if since is None else min(hand_size, self._draws[seat] - since)


Strategy = Callable[[Sequence[Card], dict[Seat, int], Memory, Chance], tuple[Seat, Rank]]
"""From a hand and the opponents' numbers of cards, whom to ask for what."""


def easy(hand: Sequence[Card], opponents: dict[Seat, int], _memory: Memory, chance: Chance) -> tuple[Seat, Rank]:
    return chance.shuffled(list(opponents))[0], chance.shuffled(sorted({card.rank for card in hand}))[0]


def sharp(hand: Sequence[Card], opponents: dict[Seat, int], memory: Memory, chance: Chance) -> tuple[Seat, Rank]:
    """A sure catch first; else where most cards are unaccounted for, and then the rank nearest a book."""
    held = Counter(card.rank for card in hand)

    def promise(question: tuple[Seat, Rank]) -> tuple[bool, int, int]:
        seat, rank = question
        return rank in memory.holds[seat], memory.unseen_cards(seat, rank, opponents[seat]), held[rank]

    return max(chance.shuffled([(seat, rank) for seat in opponents for rank in sorted(held)]), key=promise)


STRATEGIES: dict[str, Strategy] = {"easy": easy, "sharp": sharp}
