"""The question that both solvers answer: can all the gold be home by a given day?"""

from collections.abc import Callable
from typing import Literal

from webapp.simulations.gold.schedule import Day, PotIndex
from webapp.simulations.time_limit import SecondsLeft

Answer = list[PotIndex] | Literal["impossible", "unknown"]
"""If it can, the pot of each mission, in an order of leaving that does it."""

Solver = Callable[[Day, SecondsLeft], Answer]
