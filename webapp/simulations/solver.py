"""HiGHS, set up in the one way that all its users must share."""

from typing import Any

from highspy import Highs


def new_solver(seconds: float, **options: object) -> Any:
    """HiGHS keeps its first number of threads, and fails any later solve that asks for another."""
    highs: Any = Highs()  # type: ignore[no-untyped-call]
    highs.silent()
    for option, value in {"threads": 1, "time_limit": seconds, **options}.items():
        highs.setOptionValue(option, value)
    return highs
