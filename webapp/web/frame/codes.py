"""Show and read the codes that people type: for another device, or for a live class."""

import re
from textwrap import wrap


def in_groups(code: str, size: int) -> str:
    """A code with a hyphen after each `size` characters, so that it is easier to copy."""
    return "-".join(wrap(code, size))


def typed_code(typed: str) -> str:
    """The code in what somebody has typed. Case, spaces and hyphens don't matter, and a whole link will do too."""
    return re.sub(r"[\W_]", "", typed.rpartition("code=")[2], flags=re.ASCII).upper()
