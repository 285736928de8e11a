"""The rules of Over/Under 7: bets, rolls and payouts."""

from collections import Counter
from collections.abc import Iterator, Sequence
from fractions import Fraction
from typing import Annotated, Any, NamedTuple

from pydantic import BaseModel, BeforeValidator

from webapp.formats import fields, values
from webapp.formats.amounts import amount
from webapp.formats.problems import as_refusal
from webapp.formats.words import count
from webapp.simulations.chance import Chance
from webapp.simulations.playing import Outcome

MAX_ROLLS = 2_000
WINNING_BALANCE = 10**12  # reaching it ends the game
CASH_OUT = "cash-out"

BETS = {"under": "Under 7", "seven": "Exactly 7", "over": "Over 7"}
WAYS = {total: 6 - abs(total - 7) for total in range(2, 13)}  # how many of the 36 rolls give each total


def _parse_amount(value: object, what: str, most: int) -> int:
    """Parse a whole amount from 1 to `most`. Raise a ValueError that calls the value `what` if it is not valid."""
    return int(amount(value, what, 1, most, whole=True))


class Settings(BaseModel, frozen=True, extra="forbid"):
    balance: Annotated[
        int, BeforeValidator(lambda value: _parse_amount(value, "the balance to start with", 1_000_000))
    ] = 100
    seven_pays: Annotated[int, fields.number("what exactly 7 pays", 1, 10)] = 4

    def pays(self, bet: str) -> int:
        """Return what a winning bet pays for each unit of its stake."""
        return self.seven_pays if bet == "seven" else 1

    def house_keeps(self, bet: str) -> Fraction:
        """Return the share of the stake that the player loses on average with this bet."""
        return 1 - Fraction(ways_to_win(bet), 36) * (1 + self.pays(bet))


class Roll(NamedTuple):
    """One roll of the dice, with the bet on it, what the player gained or lost, and the balance after it."""

    bet: str
    stake: int
    dice: tuple[int, int]
    gain: int
    balance: int


def winning_bet(total: int) -> str:
    """Return the bet that wins when the dice add up to `total`: "under", "seven" or "over"."""
    return "under" if total < 7 else "over" if total > 7 else "seven"


def ways_to_win(bet: str) -> int:
    """Count how many of the 36 rolls of two dice win this bet."""
    return sum(ways for total, ways in WAYS.items() if winning_bet(total) == bet)


def gain(settings: Settings, bet: str, stake: int, dice: tuple[int, int]) -> int:
    """Return how much a roll adds to the player's balance. It is negative if the bet loses."""
    return stake * settings.pays(bet) if winning_bet(sum(dice)) == bet else -stake


class Game:
    """A game of Over/Under 7, whose dice follow from the seed."""

    def __init__(self, settings: Settings, seed: int) -> None:
        self.settings, self._chance = settings, Chance(seed)
        self.balance, self.has_cashed_out = settings.balance, False
        self.rolls: list[Roll] = []

    @property
    def outcome(self) -> Outcome | None:
        """Whether the player ended with more, less or the same money as at the start.

        It is None until the game ends.
        """
        if not self.has_cashed_out and 0 < self.balance < WINNING_BALANCE and len(self.rolls) < MAX_ROLLS:
            return None
        change = self.balance - self.settings.balance
        return "won" if change > 0 else "lost" if change < 0 else "even"

    def play(self, move: Any) -> None:
        """Roll the dice for a move `[bet, stake]`, or end the game for `CASH_OUT`.

        Raise a Refusal for an invalid bet.
        """
        if move == CASH_OUT:
            self.has_cashed_out = True
            return
        with as_refusal():
            bet = values.choice(move[0], "a bet", tuple(BETS))
            stake = _parse_amount(move[1], "an amount to bet", self.balance)
        dice = self._chance.between(1, 6), self._chance.between(1, 6)
        won = gain(self.settings, bet, stake, dice)
        self.balance += won
        self.rolls.append(Roll(bet, stake, dice, won, self.balance))

    def totals(self) -> Counter[int]:
        """Count how often each sum of the dice was rolled."""
        return Counter(sum(roll.dice) for roll in self.rolls)

    def times_won(self, bet: str) -> int:
        """Count the rolls that this bet would have won, whatever the player really bet."""
        return sum(times for total, times in self.totals().items() if winning_bet(total) == bet)

    def status(self) -> str:
        """Describe the last roll and the balance, or how the game ended."""
        rolls, change = count(len(self.rolls), "roll"), self.balance - self.settings.balance
        if self.outcome == "even":
            return f"Game over: you broke even after {rolls}, so neither won nor lost."
        if self.outcome:
            return f"Game over: you {self.outcome} {abs(change):,} in {rolls}, and leave with {self.balance:,}."
        if not self.rolls:
            return f"You have {self.balance:,}. Place your bet."
        last = self.rolls[-1]
        result = f"{'pays' if last.gain > 0 else 'costs'} you {abs(last.gain):,}"
        return f"Roll {len(self.rolls)} came to {sum(last.dice)}. That {result}, so you have {self.balance:,}."

    def history(self) -> Iterator[Sequence[object]]:
        """Yield a header row, and then a table row for each roll."""
        yield "roll", "bet", "stake", "first_die", "second_die", "gain", "balance"
        for number, roll in enumerate(self.rolls, 1):
            yield number, roll.bet, roll.stake, *roll.dice, roll.gain, roll.balance
