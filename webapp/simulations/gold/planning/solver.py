"""The interface of the solvers. Each answers one question: can all the gold be home by a given day?"""

from collections.abc import Callable
from typing import Literal

from webapp.simulations.gold.schedule import Day, PotIndex
from webapp.simulations.time_limit import SecondsLeft

Answer = list[PotIndex] | Literal["impossible", "unknown"]
"""A solver's answer. If the day can be reached, it lists the pot of each mission, in the sequence of departure."""

Solver = Callable[[Day, SecondsLeft], Answer]
