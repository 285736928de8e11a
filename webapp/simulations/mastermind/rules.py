"""The rules of Mastermind: the secret code, the guesses and their scores. Colours are numbered from 1."""

from collections import Counter
from collections.abc import Iterator, Sequence
from typing import Annotated, NamedTuple

from pydantic import BaseModel, ValidationInfo, field_validator

from webapp.formats import fields
from webapp.formats.problems import Refusal, expected
from webapp.formats.words import count
from webapp.simulations.chance import Chance
from webapp.simulations.playing import Outcome

GUESSES = 10
COLOURS = ("red", "blue", "green", "yellow", "purple", "orange", "pink", "teal")

Code = tuple[int, ...]


class Settings(BaseModel, frozen=True, extra="forbid"):
    pegs: Annotated[int, fields.number("the number of pegs", 3, 5)] = 4
    repeats: bool = False
    colours: Annotated[int, fields.number("the number of colours", 2, len(COLOURS))] = 6

    @field_validator("colours")
    @classmethod
    def _check_enough_colours(cls, colours: int, info: ValidationInfo) -> int:
        """Refuse fewer colours than pegs, unless colours may repeat."""
        if colours < info.data.get("pegs", 0) and not info.data.get("repeats"):
            raise ValueError(f"Without repeats, {info.data['pegs']} pegs need at least as many colours.")
        return colours


class Score(NamedTuple):
    """`black` counts pegs with the right colour and position, and `white` those with only the right colour."""

    black: int
    white: int


class Turn(NamedTuple):
    guess: Code
    score: Score


def score(secret: Code, guess: Code) -> Score:
    """Count the black and white pegs that a guess earns against the secret code."""
    black = sum(a == b for a, b in zip(secret, guess, strict=True))
    return Score(black, (Counter(secret) & Counter(guess)).total() - black)


def digits(code: Code) -> str:
    """Format a code as its colours' numbers, such as "1234"."""
    return "".join(map(str, code))


class Game:
    """A game of Mastermind, whose secret code follows from the seed."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self.settings = settings
        self.turns: list[Turn] = []
        chance, colours = Chance(seed), range(1, settings.colours + 1)
        drawn = [chance.between(1, settings.colours) for _ in range(settings.pegs)]
        self._secret = tuple(drawn if settings.repeats else chance.shuffled(colours)[: settings.pegs])

    @property
    def outcome(self) -> Outcome | None:
        """Whether the player won by guessing the code or lost by using all guesses, or None if the game is not over."""
        if self.turns and self.turns[-1].score.black == self.settings.pegs:
            return "won"
        return "lost" if len(self.turns) == GUESSES else None

    @property
    def revealed(self) -> Code | None:
        """The secret code once the game is over, or else None."""
        return self._secret if self.outcome else None

    def play(self, move: str) -> None:
        """Score a guess that is typed as colour numbers, such as "1234". Raise a Refusal if it is not a valid code."""
        pegs, colours = self.settings.pegs, "12345678"[: self.settings.colours]
        typed = [char for char in move[:100] if char not in " ,_"]
        if len(typed) != pegs or not all(char in colours for char in typed):
            is_short = len(typed) < pegs and all(char in colours for char in typed)
            other = expected(f"{pegs} colours, each from 1 to {colours[-1]}", move)
            raise Refusal.because(f"Fill all {pegs} holes first." if is_short else other)
        guess = tuple(map(int, typed))
        colour, times = Counter(guess).most_common(1)[0]
        if times > 1 and not self.settings.repeats:
            raise Refusal.because(f"This game has no repeats, but {COLOURS[colour - 1]} is used {times} times.")
        self.turns.append(Turn(guess, score(self._secret, guess)))

    def status(self) -> str:
        """Describe the number of the next guess and the last score, or how the game ended."""
        if self.outcome == "won":
            return f"Game over: you won in {count(len(self.turns), 'guess')}."
        if self.outcome == "lost":
            return f"Game over: you lost. The code was {', '.join(COLOURS[peg - 1] for peg in self._secret)}."
        last = " The last scored {} black, {} white.".format(*self.turns[-1].score) if self.turns else ""
        return f"Guess {len(self.turns) + 1} of {GUESSES}.{last}"

    def history(self) -> Iterator[Sequence[object]]:
        """Yield a header row, and then a table row for each guess. The rows include the secret code."""
        yield "turn", "guess", "colours", "black", "white", "secret"
        for number, (guess, scored) in enumerate(self.turns, 1):
            yield number, digits(guess), " ".join(COLOURS[peg - 1] for peg in guess), *scored, digits(self._secret)
