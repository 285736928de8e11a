"""Find a small input that still shows a failure."""

from collections.abc import Callable, Hashable, Iterable
from typing import TypeVar

Input = TypeVar("Input", bound=Hashable)
Failure = TypeVar("Failure")


def shrink(
    start: Input,
    failure: Failure,
    smaller: Callable[[Input], Iterable[Input]],
    attempt: Callable[[Input], Failure | None],
    may_go_on: Callable[[], bool],
) -> Failure:
    """Replace a failing input by the first smaller one that also fails, repeatedly, and return the last failure.

    `attempt` returns None for an input that doesn't fail. No input is tried twice. `may_go_on` is asked before each.
    """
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
