"""The smallest input that still shows a failure."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Input = TypeVar("Input", bound=Hashable)
Failure = TypeVar("Failure")


def shrunk(
    start: Input,
    failure: Failure,
    smaller: Callable[[Input], Iterable[Input]],
    attempt: Callable[[Input], Failure | None],
    may_go_on: Callable[[], bool],
) -> Failure:
    """It takes the first smaller input that fails, again and again. None is tried twice."""
    tried = {start}
    candidates = iter(smaller(start))
    while (candidate := next(candidates, None)) is not None:
        if candidate not in tried:
            if not may_go_on():
                break
            tried.add(candidate)
            if (found := attempt(candidate)) is not None:
                failure, candidates = found, iter(smaller(candidate))
    return failure
