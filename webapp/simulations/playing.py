"""What the three games have in common: each is replayed from its settings, a secret seed and the player's moves."""

from collections.abc import Iterable, Iterator, Sequence
from typing import Any, Literal, Protocol

from webapp.formats.spreadsheet import text_cell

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


def csv_lines(game: Game) -> Iterator[str]:
    for row in game.history():
        yield ",".join(text_cell(cell) if isinstance(cell, str) else str(cell) for cell in row) + "\n"
