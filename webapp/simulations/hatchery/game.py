"""The state of a hatchery game: its config and the quarters played so far."""

from dataclasses import dataclass, replace
from fractions import Fraction

from webapp.formats import kinds
from webapp.formats.amounts import pounds
from webapp.formats.problems import Problem, Refusal
from webapp.formats.toml import TomlDocument
from webapp.formats.words import count
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.plan import Plan, line_finder_for_quarter, read_plans
from webapp.simulations.hatchery.rules import Quarter


@dataclass(frozen=True)
class Game:
    """A hatchery's config and the quarters played so far. Playing a quarter returns a new game."""

    config: Config
    quarters: tuple[Quarter, ...] = ()

    @property
    def cash(self) -> Fraction:
        """The cash after the last quarter played, or the starting cash."""
        return self.quarters[-1].closing_cash if self.quarters else self.config.cash

    @property
    def bankrupt_in(self) -> int | None:
        """The number of the quarter in which the hatchery went bankrupt, or None."""
        return len(self.quarters) if self.cash < 0 else None

    @property
    def is_over(self) -> bool:
        """Whether the hatchery is bankrupt or has played all its quarters."""
        return self.cash < 0 or len(self.quarters) >= self.config.quarters

    def forecast(self, plan: Plan) -> Quarter:
        """Compute what a plan would do in the next quarter, without playing it."""
        return Quarter(self.config, len(self.quarters) + 1, self.cash, plan)

    def after(self, plan: Plan) -> "Game":
        """Return the game after one more quarter with this plan. Raise a Refusal if the plan cannot be played."""
        if self.is_over:
            raise Refusal.because("This game is over.")
        quarter = self.forecast(plan)
        if quarter.shortfalls:
            raise Refusal(quarter.shortfalls)
        return replace(self, quarters=(*self.quarters, quarter))

    def status(self) -> str:
        """Describe the state of the game in one sentence, such as the current quarter and the cash."""
        played = len(self.quarters)
        if self.bankrupt_in:
            return f"The hatchery went bankrupt in quarter {played}."
        if self.is_over:
            return f"{count(played, 'quarter')} completed, with {pounds(self.cash)}."
        return f"Quarter {played + 1} of {self.config.quarters}: {pounds(self.cash)} in hand."


def read_plan_file(config: Config, text: str) -> tuple[TomlDocument, list[Plan]]:
    """Parse the text of a plan file. Return the TOML document, which knows the line numbers, and the plans."""
    with kinds.expecting(kinds.HATCHERY_PLAN, text):
        document = TomlDocument(text)
        return document, read_plans(config, document)


def play_plan_file(config: Config, text: str) -> Game:
    """Play all the quarters in the text of a plan file, or until bankruptcy, and return the game."""
    document, plans = read_plan_file(config, text)
    game = Game(config.model_copy(update={"quarters": len(plans)}))
    for index, plan in enumerate(plans):
        try:
            game = game if game.is_over else game.after(plan)
        except Refusal as refusal:
            line_of = line_finder_for_quarter(document, index)
            raise Refusal(
                Problem(f"Quarter {index + 1}. {each.message}", line_of(each.path)) for each in refusal.problems
            ) from None
    return game


def bankruptcy_in_words(quarter: Quarter) -> str:
    """Say what could not be paid in this quarter and how much was missing. Return "" if there was no bankruptcy."""
    if not (bankruptcy := quarter.bankruptcy):
        return ""
    short = pounds(bankruptcy.short_by) if bankruptcy.short_by * 200 >= 1 else "less than a penny"
    in_hand = pounds(bankruptcy.due - bankruptcy.short_by)
    return f"{bankruptcy.label} came to {pounds(bankruptcy.due)}, with {in_hand} in hand: {short} short."
