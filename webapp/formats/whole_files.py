"""Writing a file so that it appears whole or not at all."""

import os
import shutil
from collections.abc import Iterable
from pathlib import Path

DRAFTS = ".goldfetchers-*.part"  # the name of a file while it is being written


def write_whole(path: Path, chunks: Iterable[bytes]) -> None:
    """Write a draft beside the file, and then rename it to take the file's place. The permissions stay."""
    if path.exists() and not path.is_file():  # a device or a pipe can't be replaced
        with path.open("wb") as stream:
            stream.writelines(chunks)
        return
    path = path.resolve()
    draft = path.with_name(DRAFTS.replace("*", os.urandom(8).hex()))
    try:
        with draft.open("wb") as file:
            file.writelines(chunks)
        if path.exists():
            shutil.copymode(path, draft)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)
