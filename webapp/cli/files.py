"""How every command reads its input, writes its output and refuses."""

import secrets
import shutil
import sys
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager
from pathlib import Path

import click

from webapp.formats.decoding import MAX_FILE_BYTES, decode
from webapp.formats.kinds import WrongKind
from webapp.formats.problems import Refusal

DRAFTS = ".goldfetchers-*.part"  # a file that is being written


class BadInput(click.ClickException):
    exit_code = 2


@contextmanager
def refusing(subject: str) -> Iterator[None]:
    """Turn a refusal or a file error into a message about `subject`, and exit status 2."""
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


def read_text(name: str, limit: int = MAX_FILE_BYTES, text_of: Callable[[bytes, int], str] = decode) -> str:
    """The text of a file, or of standard input for `-`."""
    with click.open_file(name, "rb") as file:
        return text_of(file.read(limit + 1), limit)


def write_output(chunks: Iterable[bytes], name: str = "-") -> None:
    """Write to a file, or to standard output for `-`. A file appears whole or not at all."""
    if name == "-":
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    elif Path(name).exists() and not Path(name).is_file():  # a device or a pipe can't be replaced
        with Path(name).open("wb") as stream:
            stream.writelines(chunks)
    else:
        _replace(Path(name).resolve(), chunks)


def _replace(path: Path, chunks: Iterable[bytes]) -> None:
    draft = path.with_name(DRAFTS.replace("*", secrets.token_hex(8)))
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
