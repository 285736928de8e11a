"""Programs that take no config, and print the example that is built into them, as in the course's Lab 8."""

import re
from collections.abc import Mapping
from contextlib import suppress

from webapp.formats.archives import File
from webapp.formats.problems import Refusal

STAGES = "teams", "files"  # Lab 8, and Lab 9
READS_A_FILE = r"\bargs\s*\[\s*\w|\bargv\b|\bargparse\b|\bFile(?:Reader|InputStream|s\.)|\bnew\s+File\b|\bopen\("
IF_IT_IS_LAB_8 = "For Lab 8, where the example is built in, pass --stage teams."
MARKED_LINE = b"Simulatinq day"  # as long as the real words, so that it also fits in a class file

_LATER_DAY = re.compile(rb"Simulating day(?= +[1-9])")
_FEWEST_PASTED_DAYS = 3


def what_was_checked(rules: Mapping[str, str]) -> tuple[str, str]:
    """The name of the part, and what a pass of it does and doesn't show."""
    unchecked = "Reading a config and writing the report, which Lab 9 adds, were not checked."
    if rules:
        return "the course’s example", f"We checked what it prints for that example, under the rules given. {unchecked}"
    return "Lab 8", f"We checked what it prints for the course’s example, with teams of 3 and a day’s rest. {unchecked}"


def with_pasted_days_marked(files: Mapping[str, File]) -> dict[str, File] | None:
    """A copy of a project in which pasted days of the transcript have the `MARKED_LINE`. None if it holds none.

    If the copy prints that line, the program prints from the pasted text. A comment or an unused sample does no harm.
    """
    marked = {}
    for path, file in files.items():
        with suppress(Refusal):
            data, days = _LATER_DAY.subn(MARKED_LINE, file.read())
            if days >= _FEWEST_PASTED_DAYS:
                marked[path] = File(file.name, len(data), data.__bytes__)
    return {**files, **marked} if marked else None
