"""Read numbers, names and choices as people type them.

For a bad value, each reader raises ValueError with a message for the user. `what` names the value in that message.
"""

import re
import unicodedata
from collections.abc import Sequence

from webapp.formats.problems import expected

SPACES = " \t\v\f\n\r\u00a0\u2007\u2009\u200b\u202f\u3000\ufeff"
MAX_NAME_LENGTH = 100
MAX_SEED = 999_999_999

_WHOLE = re.compile(r"([+-]?\d{1,30})(?:[.,]0*)?")
_GROUPED = re.compile(r"[1-9]\d{0,2}([.,' \u00a0\u202f]\d{3})+")
_UNWRITABLE = re.compile(r"[\x00-\x1f\x7f-\x9f\u2028\u2029\ud800-\udfff\ufffe\uffff]")


def whole_number(value: object, what: str, low: int, high: int | None = None) -> int:
    """Read a whole number from `low` to `high`. It may be written as 3, 3.0 or " 3 "."""
    number: int | None = None
    if isinstance(value, str):
        value = value.strip(SPACES)
        if _GROUPED.fullmatch(value):  # 1.000 is one to some people and a thousand to others
            raise ValueError(expected(f"{what} in plain digits, without separators", value))
        if digits := _WHOLE.fullmatch(value):
            number = int(digits[1])
    elif type(value) is int or (isinstance(value, float) and value.is_integer()):
        number = int(value)
    if number is None or number < low or (high is not None and number > high):
        span = f"{low:,} or more" if high is None else f"from {low:,} to {high:,}"
        raise ValueError(expected(f"{what} (a whole number, {span})", value))
    return number


def name(value: object, what: str, *, optional: bool = False) -> str:
    """Read a name: one short line of text, trimmed, with its accents in composed form (NFC)."""
    if not isinstance(value, str):
        raise ValueError(expected(f"{what} in quotes", value))
    # Cut first: composing a very long run of accents takes quadratic time.
    text = unicodedata.normalize("NFC", value.strip(SPACES)[: MAX_NAME_LENGTH * 5]).strip()
    if len(text) > MAX_NAME_LENGTH:
        raise ValueError(expected(f"{what} of at most {MAX_NAME_LENGTH} characters", text))
    if _UNWRITABLE.search(text):
        raise ValueError(expected(f"{what} without tabs, line breaks or control codes", text))
    if not text and not optional:
        raise ValueError(expected(what, text))
    return text


def choice(value: object, what: str, choices: Sequence[str]) -> str:
    """Read one of `choices`, in any letter case. A space or an underscore may stand for a hyphen."""
    word = re.sub("[ _]", "-", value.strip(SPACES).lower()) if isinstance(value, str) else ""
    if word not in choices:
        raise ValueError(expected(f"{what} (one of {', '.join(choices)})", value))
    return word
