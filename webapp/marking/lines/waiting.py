"""Wait for slow work only until a deadline. Such work can't be stopped, so it gets a thread that is left to end."""

from collections.abc import Callable
from concurrent.futures import Future, wait
from threading import Thread
from typing import TypeVar

from webapp.programs.running import OutOfTime
from webapp.repair.search import Clock

Result = TypeVar("Result")


def begin(work: Callable[[], Result], seconds_left: Clock) -> Callable[[], Result]:
    """Begin some work, and return a function that waits for its result. Both raise OutOfTime at the deadline."""
    if seconds_left() <= 0:
        raise OutOfTime
    future = Future[Result]()

    def do_the_work() -> None:
        try:
            future.set_result(work())
        except BaseException as error:
            future.set_exception(error)

    def result() -> Result:
        if not wait([future], seconds_left()).done:
            raise OutOfTime
        return future.result()

    Thread(target=do_the_work, daemon=True).start()
    return result


def in_time(work: Callable[[], Result], seconds_left: Clock) -> Result:
    """Do some work and return its result, or raise OutOfTime at the deadline."""
    return begin(work, seconds_left)()
