"""Mastermind: `PROGRAM CODE` reads one guess from each line, and prints its black and white pegs."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path
from string import Template
from typing import Self

from pydantic import BaseModel, Field

from webapp.exercises.api import Call, Chance, Mistake, Refusal, Result, RightOutput, TextExercise, catalogue, validate
from webapp.exercises.mastermind.wording import ENDINGS, Pegs, read_ending, read_scores, score_pattern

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


class Rules(BaseModel, frozen=True, extra="forbid"):
    """The table [rules] of an assignment."""

    pegs: int = Field(default=4, ge=3, le=5)
    colours: int = Field(default=6, ge=5, le=9)


class Game(BaseModel, frozen=True):
    """One case: the secret code, and the guesses that are typed. Some of them come after the game's end."""

    code: str
    guesses: tuple[str, ...]

    @property
    def played(self) -> tuple[str, ...]:
        """The guesses up to the game's end."""
        return self.guesses[: min(self.guesses.index(self.code) + 1, TURNS)]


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


def _timeline_row(turn: int, code: str, guess: str) -> str:
    """Show how a guess is scored, as a row of the handout's table."""
    left = ["".join("." if a == b else a for a, b in zip(*it, strict=True)) for it in ((code, guess), (guess, code))]
    black, white = score(code, guess)
    return f"| {turn} | `{guess}` | {black} | `{left[0]}` | `{left[1]}` | {white} |"


def _read(name: str) -> str:
    """Read a file that lies beside this one."""
    return (Path(__file__).parent / name).read_text("utf-8")


@dataclass(frozen=True)
class Mastermind(TextExercise[Game]):
    """A program that scores the guesses at a code, until one is right or ten are wrong."""

    name = "mastermind"
    title = "Mastermind"
    settings_type = Game
    aspects = ASPECTS
    aspects_have_own_cases = True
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

    def handout(self, outputs: Sequence[str]) -> str:
        """Fill in handout.md. Its example is a game whose code repeats a colour."""
        game = list(self.cases(0).values())[1]
        rows = "\n".join(_timeline_row(turn, game.code, guess) for turn, guess in enumerate(game.played, 1))
        example = {"code": game.code, "timeline": rows, "console": self.right_outputs(game)[0].text}
        return Template(_read("handout.md")).substitute(self.rules.model_dump() | example, turns=TURNS)

    def starters(self) -> dict[str, str]:
        """Give programs that read one guess."""
        return {"java/Main.java": _read("starter/Main.java"), "python/main.py": _read("starter/main.py.txt")}

    def right_outputs(self, case: Game) -> list[RightOutput]:
        """Give one right console. Its facts are the score of each wrong guess, and the end."""
        scores = [score(case.code, guess) for guess in case.played]
        ending, last_line = ("won", "You win!") if case.code in case.played else ("lost", "You lose.")
        text = "".join(f"{black} black, {white} white\n" for black, white in scores) + last_line + "\n"
        facts = [
            (f"the score of guess {turn} ({black} black, {white} white)", score_pattern((black, white)))
            for turn, (black, white) in enumerate(scores, 1)
            if black < len(case.code)
        ]
        return [RightOutput("console.txt", text, facts=[*facts, (f"the end ({last_line})", ENDINGS[ending])])]

    def judge_text(self, case: Game, text: str) -> Result:
        """Compare each printed score with the right one, and then the end of the game."""
        code, played, lines = case.code, case.played, text.lower().split("\n")
        if not (found := read_scores(lines)):
            message = "We found no score. Print one line for each guess, such as “2 black, 1 white”."
            if not re.search(r"\d\D++\d", text):
                raise Refusal.because(message)
            return Result(verdict="unreadable", message=message, doubts=list(ASPECTS))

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
