"""Mojibake: text that was written in one encoding and read in another, as consoles do to accents."""

import re
import unicodedata
from collections.abc import Callable
from functools import partial

Mojibake = Callable[[str], str]

_WESTERN = ("cp1252", "cp437", "cp850")
_OTHERS = ("latin-1", "ascii", "mac-roman", "cp1250", "cp852", "cp1251", "cp866")
_LEGACY = ("mac-roman", "cp1250", "cp852", "iso8859-2", "cp1257", "cp1254", "cp1251", "cp866", "koi8-r", "cp1253")
_MIX_UPS = [
    ("ascii", "ascii"),
    *[("utf-8", read_as) for read_as in (*_WESTERN, *_OTHERS)],
    *[(written_as, read_as) for written_as in _WESTERN for read_as in (*_WESTERN, "utf-8")],
    *[(written_as, read_as) for written_as in _LEGACY for read_as in ("cp1252", "utf-8")],
]


def _garble(steps: list[tuple[str, str]], text: str) -> str:
    """Garble the text: for each step, write it in the first encoding and read it in the second."""
    for written_as, read_as in steps:
        text = text.encode(written_as, errors="replace").decode(read_as, errors="replace")
    return text


def _without_accents(text: str) -> str:
    """The text in ASCII: accents are removed, and other letters become question marks."""
    letters = "".join(char for char in unicodedata.normalize("NFD", text) if not unicodedata.combining(char))
    return letters.encode("ascii", errors="replace").decode()


INTACT: Mojibake = str
MOJIBAKES: list[Mojibake] = [
    INTACT,
    *[partial(_garble, [mix_up]) for mix_up in _MIX_UPS],
    # Java on Windows first misreads a UTF-8 config, and then writes to the console.
    *[partial(_garble, [("utf-8", "cp1252"), mix_up]) for mix_up in _MIX_UPS],
    _without_accents,
]

_UTF8_LETTER = re.compile(
    rb"""(?:[\xc2\xc3] | (?<=[a-z])[\xc4\xc5] | [\xc4\xc5](?=.[a-z]))
    (?!(?<=[A-Z].)[\x85\x92\x94\x96\x97\xa0\xbb])[\x80-\xbf]  # unless it ends a word in capitals
    | \xe2\x80[\x80-\xbf] | (?:[\xe3-\xe9][\x80-\xbf]{2}){2}""",
    re.VERBOSE,
)


def is_mojibake(text: str) -> bool:
    """Whether the text looks like UTF-8 that was read as Windows-1252, such as Ã¢ for â."""
    return _UTF8_LETTER.search(text.encode("cp1252", errors="replace")) is not None
