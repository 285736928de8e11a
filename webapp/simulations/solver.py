"""Creates instances of HiGHS, the solver for linear and integer programs."""

from typing import Any

from highspy import Highs


def new_solver(seconds: float, **options: object) -> Any:
    """Create a silent HiGHS solver with one thread, a time limit in seconds and any further options.

    Always use this function: HiGHS keeps its first number of threads, and fails a later solve that asks for another.
    """
    highs: Any = Highs()  # type: ignore[no-untyped-call]
    highs.silent()
    for option, value in {"threads": 1, "time_limit": seconds, **options}.items():
        highs.setOptionValue(option, value)
    return highs
