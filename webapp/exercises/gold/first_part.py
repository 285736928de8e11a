"""Test programs for the course's Lab 8. They take no config, and print the example that is built into them."""

import re
from collections.abc import Mapping
from contextlib import suppress

from webapp.formats.archives import File
from webapp.formats.problems import Refusal

LAB_8, LAB_9 = "teams", "files"  # the values of --stage
READS_A_FILE = r"\bargs\s*\[\s*\w|\bargv\b|\bargparse\b|\bFile(?:Reader|InputStream|s\.)|\bnew\s+File\b|\bopen\("
IF_IT_IS_LAB_8 = "For Lab 8, where the example is built in, pass --stage teams."
ALTERED_WORDS = b"Simulatinq day"  # as long as the real words, so that they also fit in a class file

_LATER_DAY = re.compile(rb"Simulating day(?= +[1-9])")
_FEWEST_PASTED_DAYS = 3


def describe_part(*, has_other_rules: bool) -> tuple[str, str]:
    """Return the name of the part that was tested, and sentences on what was and was not checked."""
    unchecked = "Reading a config and writing the report, which Lab 9 adds, were not checked."
    if has_other_rules:
        return "the course’s example", f"We checked what it prints for that example, under the rules given. {unchecked}"
    return "Lab 8", f"We checked what it prints for the course’s example, with teams of 3 and a day’s rest. {unchecked}"


def alter_pasted_days(files: Mapping[str, File]) -> dict[str, File] | None:
    """Copy a project, with `ALTERED_WORDS` in any days of the transcript that were pasted into it. None if none were.

    If the copy prints those words, the program prints from the pasted text. A comment or an unused sample does no harm.
    """
    altered = {}
    for path, file in files.items():
        with suppress(Refusal):
            data, days = _LATER_DAY.subn(ALTERED_WORDS, file.read())
            if days >= _FEWEST_PASTED_DAYS:
                altered[path] = File(file.name, len(data), data.__bytes__)
    return {**files, **altered} if altered else None
