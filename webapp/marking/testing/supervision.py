"""Handle signals, leftover files and failures of this machine while a command runs people's programs."""

import signal
from collections.abc import Iterator
from contextlib import contextmanager, suppress

from webapp.formats.bad_input import BadInput, Interrupted
from webapp.programs import scratch
from webapp.programs.machine import MachineFault, Stopped, stopping

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def supervised(advice_if_interrupted: str = "") -> Iterator[None]:
    """Guard a block that runs programs: a signal becomes Interrupted, and any other failure becomes BadInput.

    A signal only asks the runs to stop, as an exception could arrive halfway through starting or removing one.
    Leftover temporary folders are removed before and after the block.
    """
    received: list[int] = []

    def stop(number: int, _: object) -> None:
        received.append(number)
        stopping.is_asked = True

    before = {number: signal.signal(number, stop) for number in _SIGNALS if signal.getsignal(number) != signal.SIG_IGN}
    try:
        scratch.remove_abandoned()
        with suppress(Stopped):
            yield
    except (BrokenPipeError, BadInput):
        raise
    except Exception as error:  # an uncaught one would give exit status 1, which says that a program has failed
        if not received:
            raise BadInput(describe_error(error)) from None
    finally:
        scratch.remove_abandoned()  # a run may have failed to remove its folder, as when too many files were open
        for number, handler in before.items():
            signal.signal(number, handler)
        stopping.is_asked = False
    if received:
        raise Interrupted(received[0], advice_if_interrupted)


def describe_error(error: BaseException) -> str:
    """Describe a failure of this machine or of our own code, in a sentence for the user."""
    match error:
        case MachineFault() | BadInput():
            return str(error)
        case MemoryError():
            return "This machine ran out of memory."
        case OSError(filename=str(name), strerror=str(why)):
            return f"{name}: {why}."
        case OSError(strerror=str(why)):
            return f"{why}."
        case _:
            return f"Gold Fetchers itself failed: {error!r}."
