"""The interface of Mastermind, Go Fish and Over/Under 7. Each is replayed from its settings, seed and moves."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol

Outcome = Literal["won", "lost", "even"]


class Game(Protocol):
    """A game that one person plays move by move."""

    @property
    def outcome(self) -> Outcome | None:
        """How the game ended for the player, or None if it is not over."""

    def play(self, move: Any) -> None:
        """Make a move, or raise a Refusal and change nothing."""

    def status(self) -> str:
        """Describe the state of the game to the player, in a sentence or two."""

    def history(self) -> Iterable[Sequence[object]]:
        """Return the game's moves as table rows, after a header row. The rows may reveal the game's secret."""
