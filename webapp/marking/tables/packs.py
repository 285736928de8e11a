"""Sort the outputs for a test pack by the test that each is for."""

import re
from collections.abc import Collection, Iterable
from pathlib import PureWindowsPath

from webapp.formats.archives import File

CONFIG_NAME = re.compile(r"test(\d{1,3})_config\.txt", re.IGNORECASE)
TEST_NAME = re.compile(r"test[ _-]?0*(\d{1,3})(?!\d)", re.IGNORECASE)

_ANY_NUMBER = re.compile(r"(?<!\d)0*(\d{1,3})(?!\d)")
_OTHER_NUMBER = re.compile(r"(?:proj(?:ect)?|lab|hw|part|assignment)[ _-]?\d+|\(\d+\)", re.IGNORECASE)


def by_test(files: Iterable[File], tests: Collection[str]) -> tuple[dict[str, list[File]], list[File]]:
    """Return each test's outputs, and the files whose names match no test. Configs and readmes are left out."""
    outputs: dict[str, list[File]] = {test: [] for test in tests}
    with_number: dict[int | None, list[File]] = {int(test): outputs[test] for test in tests}  # 01 and 1 are one test
    strays: list[File] = []
    for file in files:
        path = PureWindowsPath(file.name)
        if not (CONFIG_NAME.fullmatch(path.name) or path.name.lower() == "readme.txt"):
            with_number.get(_test_number(path), strays).append(file)
    return outputs, strays


def _test_number(path: PureWindowsPath) -> int | None:
    """The number of the test that a file is for, from its own name or else from its folder's."""
    name = _OTHER_NUMBER.sub("", path.name)
    numbers = TEST_NAME.findall(name) or _ANY_NUMBER.findall(name) or TEST_NAME.findall(str(path.parent))[-1:]
    return int(numbers[0]) if numbers else None
