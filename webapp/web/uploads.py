"""A text file that is chosen, dropped or pasted."""

from dataclasses import dataclass
from pathlib import PureWindowsPath

from werkzeug.datastructures import FileStorage

from webapp.formats.decoding import MAX_FILE_BYTES, decode
from webapp.formats.problems import Refusal
from webapp.formats.values import MAX_NAME_LENGTH
from webapp.formats.words import shorten


@dataclass(frozen=True, slots=True)
class Upload:
    name: str
    text: str

    @property
    def stem(self) -> str:
        return PureWindowsPath(self.name).stem


def receive(file: FileStorage | None, pasted: str | None, *, if_missing: str) -> Upload:
    """A chosen file wins over the text box, which may still hold an earlier, refused attempt."""
    if file:
        return Upload(file_name(file), decode(file.read(MAX_FILE_BYTES + 1)))
    if not pasted or not pasted.strip():
        raise Refusal.because(if_missing)
    return Upload("", decode(pasted.replace("\r\n", "\n").encode()))


def file_name(file: FileStorage) -> str:
    name = PureWindowsPath(file.filename or "").name  # splits on both kinds of slash
    return shorten("".join(filter(str.isprintable, name)), MAX_NAME_LENGTH)
