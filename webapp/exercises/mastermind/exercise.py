"""Mastermind: `PROGRAM CODE` reads one guess from each line, and prints its black and white pegs."""

import re
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from pydantic import BaseModel, Field

from webapp.exercises.api import Call, Chance, Mistake, Refusal, Result, TextExercise, catalogue, validate

TURNS = 10
ASPECTS = {
    "pegs": "the pegs, where no colour is repeated",
    "repeats": "the pegs, where the code or the guess repeats a colour",
    "winning": "a right guess wins and ends the game",
    "turns": "the game has ten turns",
}
MISTAKES = [
    Mistake("extra-peg", "pegs", "A repeated colour earns an extra peg", "Cross a peg off once it has been matched."),
    Mistake("black-also-white", "pegs", "A black peg counts as a white one too", "Take the black pegs off the whites."),
]
Pegs = tuple[int, int]  # black and white


class Rules(BaseModel, frozen=True, extra="forbid"):
    """The table [rules] of an assignment."""

    pegs: int = Field(default=4, ge=3, le=5)
    colours: int = Field(default=6, ge=5, le=9)


class Game(BaseModel, frozen=True):
    """One case: the secret code, and the guesses that are typed. Some of them come after the game's end."""

    code: str
    guesses: tuple[str, ...]


def score(code: str, guess: str) -> Pegs:
    """Count a guess's black and white pegs."""
    black = sum(ours == theirs for ours, theirs in zip(code, guess, strict=True))
    return black, sum(min(code.count(colour), guess.count(colour)) for colour in set(code)) - black


def _score_with_extra_pegs(code: str, guess: str) -> Pegs:
    """Give a white peg for each misplaced colour of the guess that is anywhere in the code."""
    black, _ = score(code, guess)
    return black, sum(colour in code for colour in guess) - black


_MISTAKEN_SCORES: list[tuple[str, Callable[[str, str], Pegs]]] = [
    ("extra-peg", _score_with_extra_pegs),
    ("extra-peg", lambda code, guess: _score_with_extra_pegs(guess, code)),
    ("black-also-white", lambda code, guess: (score(code, guess)[0], sum(score(code, guess)))),
]


def read_pegs(line: str) -> list[Pegs]:
    """List the ways to read a line as a score, such as "black: 2, white: 1" or "2 black and 1 white"."""
    patterns = r"\b{}s?(?: pegs?)?\s*+[:=]?\s*+(\d\d?)\b", r"\b(\d\d?)\s*+{}"
    found = ([re.search(pattern.format(word), line) for word in ("black", "white")] for pattern in patterns)
    return [(int(black[1]), int(white[1])) for black, white in found if black and white]


def read_ending(text: str) -> str | None:
    """Whether the text says "won" or "lost". It is "" if the text has no words, and None if we don't know them."""
    if re.search(r"\b((?<!\bto )lose|lost|(not|n.t) (win|won))\b", text):
        return "lost"
    if re.search(r"(?<!\bto )\b(wins?|won)\b", text):  # a prompt may say "3 tries left to win"
        return "won"
    return None if re.search(r"[^\W\d]{3}", text) else ""


@dataclass(frozen=True)
class Mastermind(TextExercise[Game]):
    """A program that scores the guesses at a code, until one is right or ten are wrong."""

    name = "mastermind"
    settings_type = Game
    aspects = ASPECTS
    mistakes = catalogue(MISTAKES)

    rules: Rules = field(default_factory=Rules)

    def with_rules(self, table: Mapping[str, object]) -> Self:
        """Return the exercise with this number of pegs and colours."""
        return replace(self, rules=validate(Rules, table))

    def cases(self, seed: int) -> dict[str, Game]:
        """Make games that are won early, won in the last turn, and lost just before the right guess."""
        chance, colours, games = Chance(seed), "123456789"[: self.rules.colours], dict[str, Game]()

        def draw(repeats: int) -> str:
            different = "".join(chance.shuffled(colours)[: self.rules.pegs - repeats])
            return different + different[0] * repeats

        for repeats, wrong in (0, chance.between(4, 7)), (1, chance.between(2, 7)), (0, TURNS - 1), (1, TURNS):
            code = draw(repeats)
            tries = [code[1:] + code[0], code[0].rjust(len(code), code[1]), *(draw(turn % 2) for turn in range(50))]
            tries = [each for each in tries if each != code]
            games[f"game {len(games) + 1}, code {code}"] = Game(code=code, guesses=(*tries[:wrong], code, *tries[-2:]))
        return games

    def read_case(self, text: str, warn: Callable[[str], None]) -> Game:
        """Read a file with the code and then the guesses of a whole game."""
        code, *guesses = text.split() or [""]
        is_a_code = re.compile(f"[1-{self.rules.colours}]{{{self.rules.pegs}}}").fullmatch
        if not all(map(is_a_code, [code, *guesses])) or (code not in guesses and len(guesses) < TURNS):
            shape = f"{self.rules.pegs} digits from 1 to {self.rules.colours}"
            raise Refusal.because(f"Expected the code and then the guesses of a whole game, each as {shape}.")
        return Game(code=code, guesses=(*guesses, code))

    def call(self, case: Game) -> Call:
        """Give the code as the argument, and the guesses on standard input."""
        return Call({"code": case.code}, stdin="".join(f"{guess}\n" for guess in case.guesses))

    def describe(self, case: Game) -> str:
        """Say what the input is."""
        return f"These are the guesses. The code is {case.code}."

    def smaller(self, case: Game) -> Iterator[Game]:
        """Yield the game without one of its wrong guesses, for each in turn."""
        for index in range(case.guesses.index(case.code)):
            yield Game(code=case.code, guesses=case.guesses[:index] + case.guesses[index + 1 :])

    def judge_text(self, case: Game, text: str) -> Result:
        """Compare each printed score with the right one, and then the end of the game."""
        code, lines = case.code, text.lower().split("\n")
        found = {number: pegs for number, line in enumerate(lines) if (pegs := read_pegs(line))}
        if not found:
            message = "We found no score. Print one line for each guess, such as “2 black, 1 white”."
            if not re.search(r"\d\D++\d", text):
                raise Refusal.because(message)
            return Result(verdict="unreadable", message=message, doubts=list(ASPECTS))

        played = case.guesses[: min(case.guesses.index(code) + 1, TURNS)]
        scored, faults = list(zip(played, found.values(), strict=False)), dict[str, str]()
        for guess, readings in scored:
            if (right := score(code, guess)) not in readings:
                aspect = "pegs" if len(set(code)) == len(set(guess)) == len(code) else "repeats"
                fault = "{} should get {} black and {} white, but got {} and {}.".format(guess, *right, *readings[0])
                faults.setdefault(aspect, fault)
        fitting = [name for name, wrong in _MISTAKEN_SCORES if all(wrong(code, it) in read for it, read in scored)]
        explanations: list[tuple[str, ...]] = [(name,) for name in dict.fromkeys(fitting) if faults]

        ending, of_ending = "won" if code in played else "lost", "winning" if len(played) < TURNS else "turns"
        last_line, *after = lines[max(found) :]
        said = read_ending(last_line) or read_ending("\n".join(after))
        needed = len(played) - (1 if said == ending == "won" else 0)  # the winning guess needs no score
        should = f"The game is {ending} after guess {len(played)}"
        if not needed <= len(found) <= len(played):
            faults[of_ending] = f"{should}, but the number of scores is {len(found)}."
        elif said not in (ending, None):
            faults[of_ending] = f"{should}, but the program " + (
                f"says that it is {said}." if said else "doesn’t say so."
            )
        aspects: dict[str, bool | None] = {aspect: aspect not in faults for aspect in ASPECTS}
        if len(found) < needed - 1:  # too many scores are missing to call the pegs right
            aspects |= {"pegs": False, "repeats": False}
        doubts = [of_ending] if said is None and of_ending not in faults else []
        advice = ["We can’t tell how the game ends. Print “You win” or “You lose”."] if doubts else []
        return Result(
            verdict="mismatch" if faults else "unreadable" if doubts else "match",
            message=" ".join([*faults.values(), *advice]) or "Every score is right, and so is the end.",
            aspects=aspects | dict.fromkeys(doubts),
            doubts=doubts,
            explanations=explanations,
        )


EXERCISE = Mastermind()
