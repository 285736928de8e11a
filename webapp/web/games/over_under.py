"""The parts of the game pages that are specific to Over/Under 7."""

from flask import request

from webapp.simulations.charts import LineChart
from webapp.simulations.over_under import rules
from webapp.simulations.over_under.rules import CASH_OUT, Game, Settings
from webapp.web.games.pages import GamePages


def _read_move() -> object:
    """Read the move from the form: `CASH_OUT`, or `[bet, stake]` as they were typed."""
    if request.form.get("move") == CASH_OUT:
        return CASH_OUT
    return [request.form.get(field, "").strip()[:40] for field in ("bet", "stake")]


def _template_variables(game: Game) -> dict[str, object]:
    """Return the variables for Over/Under 7's templates. The form repeats the last bet, limited to the balance."""
    bet, stake = game.rolls[-1][:2] if game.rolls else ("under", max(1, game.balance // 10))
    chart = LineChart([game.settings.balance, *[roll.balance for roll in game.rolls]], moves=10)
    return {"rules": rules, "chart": chart, "bet": bet, "stake": min(stake, game.balance)}


PAGES = GamePages("over_under", "Over/Under 7", "/over-under-7", Settings, Game, _read_move, _template_variables)
