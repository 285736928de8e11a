"""Over/Under 7's part of the table."""

from flask import request

from webapp.simulations.charts import LineChart
from webapp.simulations.over_under import rules
from webapp.simulations.over_under.rules import CASH_OUT, Game, Settings
from webapp.web.games.pages import Table


def _move_sent() -> object:
    sent = request.form
    return (
        CASH_OUT if sent.get("move") == CASH_OUT else [sent.get(field, "").strip()[:40] for field in ("bet", "stake")]
    )


def _view(game: Game) -> dict[str, object]:
    """The form offers the last bet again, as far as the balance allows."""
    bet, stake = game.rolls[-1][:2] if game.rolls else ("under", max(1, game.balance // 10))
    chart = LineChart([game.settings.balance, *[roll.balance for roll in game.rolls]], moves=10)
    return {"rules": rules, "chart": chart, "bet": bet, "stake": min(stake, game.balance)}


TABLE = Table("over_under", "Over/Under 7", "/over-under-7", Settings, Game, _move_sent, _view)
