"""The errors that end a command with a message."""

from collections.abc import Iterator
from contextlib import contextmanager

from webapp.formats.kinds import WrongKind
from webapp.formats.problems import Refusal


class BadInput(Exception):
    """A command can't go on. Its user sees the message, and the exit status is 2."""


class Interrupted(Exception):
    """A signal has stopped a command. Its user sees the `advice`, and the exit status is 128 plus the signal."""

    def __init__(self, signal_number: int, advice: str) -> None:
        super().__init__(advice)
        self.signal_number, self.advice = signal_number, advice


@contextmanager
def refusing(subject: str) -> Iterator[None]:
    """Turn a Refusal or a file error within the block into BadInput. The message starts with `subject`."""
    try:
        yield
    except WrongKind as wrong:
        raise BadInput(f"{subject}:\n  {wrong.sentence(wrong.found.advice_in_commands)}") from None
    except Refusal as refusal:
        raise BadInput("\n  ".join([f"{subject}:", *refusal.sentences()])) from None
    except BrokenPipeError:
        raise  # the reader, such as `head`, has seen enough; Click ends quietly
    except OSError as error:
        raise BadInput(f"{subject}: {error.strerror}.") from None
