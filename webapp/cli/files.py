"""How every command reads its input and writes its output."""

import sys
from collections.abc import Callable, Iterable
from pathlib import Path

import click

from webapp.formats.decoding import MAX_FILE_BYTES, decode
from webapp.formats.whole_files import write_whole


def read_text(name: str, limit: int = MAX_FILE_BYTES, text_of: Callable[[bytes, int], str] = decode) -> str:
    """Read a file, or standard input for `-`, and decode it with `text_of`. Raises a Refusal above `limit` bytes."""
    with click.open_file(name, "rb") as file:
        return text_of(file.read(limit + 1), limit)


def write_output(chunks: Iterable[bytes], name: str = "-") -> None:
    """Write to a file, or to standard output for `-`. A file appears whole or not at all."""
    if name == "-":
        sys.stdout.buffer.writelines(chunks)
        sys.stdout.buffer.flush()
    else:
        write_whole(Path(name), chunks)
