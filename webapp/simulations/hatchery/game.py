"""A hatchery's quarters so far."""

from dataclasses import dataclass, replace
from fractions import Fraction

from webapp.formats import kinds
from webapp.formats.amounts import pounds
from webapp.formats.problems import Problem, Refusal
from webapp.formats.toml import TomlDocument
from webapp.formats.words import count
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.plan import Plan, lines_of_quarter, read_plans
from webapp.simulations.hatchery.rules import Quarter


@dataclass(frozen=True)
class Game:
    config: Config
    quarters: tuple[Quarter, ...] = ()

    @property
    def cash(self) -> Fraction:
        return self.quarters[-1].closing_cash if self.quarters else self.config.cash

    @property
    def bankrupt_in(self) -> int | None:
        return len(self.quarters) if self.cash < 0 else None

    @property
    def is_over(self) -> bool:
        return self.cash < 0 or len(self.quarters) >= self.config.quarters

    def forecast(self, plan: Plan) -> Quarter:
        return Quarter(self.config, len(self.quarters) + 1, self.cash, plan)

    def after(self, plan: Plan) -> "Game":
        if self.is_over:
            raise Refusal.because("This game is over.")
        quarter = self.forecast(plan)
        if quarter.shortfalls:
            raise Refusal(quarter.shortfalls)
        return replace(self, quarters=(*self.quarters, quarter))

    def status(self) -> str:
        played = len(self.quarters)
        if self.bankrupt_in:
            return f"The hatchery went bankrupt in quarter {played}."
        if self.is_over:
            return f"{count(played, 'quarter')} completed, with {pounds(self.cash)}."
        return f"Quarter {played + 1} of {self.config.quarters}: {pounds(self.cash)} in hand."


def read_plan_file(config: Config, text: str) -> tuple[TomlDocument, list[Plan]]:
    with kinds.expecting(kinds.HATCHERY_PLAN, text):
        document = TomlDocument(text)
        return document, read_plans(config, document)


def play_file(config: Config, text: str) -> Game:
    """A plan file runs for as many quarters as it lists, or until bankruptcy."""
    document, plans = read_plan_file(config, text)
    game = Game(config.model_copy(update={"quarters": len(plans)}))
    for place, plan in enumerate(plans):
        try:
            game = game if game.is_over else game.after(plan)
        except Refusal as refusal:
            line_of = lines_of_quarter(document, place)
            raise Refusal(
                Problem(f"Quarter {place + 1}. {each.message}", line_of(each.path)) for each in refusal.problems
            ) from None
    return game


def bankruptcy_in_words(quarter: Quarter) -> str:
    if not (ruin := quarter.bankruptcy):
        return ""
    short = pounds(ruin.short_by) if ruin.short_by * 200 >= 1 else "less than a penny"
    return f"{ruin.label} came to {pounds(ruin.due)}, with {pounds(ruin.due - ruin.short_by)} in hand: {short} short."
