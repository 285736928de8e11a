"""What surrounds a command that runs people's programs: interruptions, leftovers and this machine's failures."""

import signal
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress

import click

from webapp.formats.bad_input import BadInput
from webapp.programs import scratch
from webapp.programs.machine import MachineFault, Stopped, stopping

_SIGNALS = [getattr(signal, name) for name in ("SIGINT", "SIGTERM", "SIGHUP") if hasattr(signal, name)]


@contextmanager
def supervised(if_interrupted: str = "") -> Iterator[None]:
    """Run programs inside this. A failure of the machine gives exit status 2, and a signal 128 plus its number.

    A signal only asks the runs to stop. An exception could arrive halfway through starting or removing one.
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
            raise BadInput(cause_of(error)) from None
    finally:
        scratch.remove_abandoned()  # what a run could not remove, as when too many files were open
        for number, handler in before.items():
            signal.signal(number, handler)
        stopping.is_asked = False
    if received:
        with suppress(OSError):  # the terminal may have been closed
            click.echo(f"\nInterrupted. {if_interrupted}".rstrip(), err=True)
        sys.exit(128 + received[0])


def cause_of(error: BaseException) -> str:
    """A failure that is not the program's, as a sentence."""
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
