"""What the three games have in common: each is replayed from its settings, a secret seed and the player's moves."""

from collections.abc import Iterable, Sequence
from typing import Any, Literal, Protocol

Outcome = Literal["won", "lost", "even"]


class Game(Protocol):
    @property
    def outcome(self) -> Outcome | None:
        """None until the game is over."""

    def play(self, move: Any) -> None:
        """Make a move, or raise a Refusal and change nothing."""

    def status(self) -> str: ...

    def history(self) -> Iterable[Sequence[object]]:
        """A header and rows. They may give the secret away."""
