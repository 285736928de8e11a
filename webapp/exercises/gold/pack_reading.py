"""Find the configs of a test pack among uploaded files."""

from collections.abc import Mapping, Sequence
from pathlib import PureWindowsPath

from webapp.formats.archives import File
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.marking.tables.packs import CONFIG_NAME
from webapp.simulations.gold.config import Config, refuse_if_it_changes
from webapp.simulations.gold.reading import read_config

MAX_TESTS, LARGEST_TEST = 20, 2_000  # bytes of a pack's config


def read_pack_configs(files: Sequence[File], rules: Mapping[str, str]) -> dict[str, Config]:
    """Read the configs of a test pack among these files, by their numbers. Empty if there are none."""
    found = {name[1]: file for file in files if (name := CONFIG_NAME.fullmatch(PureWindowsPath(file.name).name))}
    if len(found) > MAX_TESTS or any(file.size > LARGEST_TEST for file in found.values()):
        raise Refusal.because(f"A test pack has at most {MAX_TESTS} configs, of {LARGEST_TEST:,} bytes each.")
    if len(set(map(int, found))) < len(found):
        raise Refusal.because("Two configs have the same number, as test1_config.txt and test01_config.txt do.")
    tests = {}
    for number in sorted(found, key=int):
        try:
            tests[number] = read_config(decode(found[number].read()), rules)
            refuse_if_it_changes(tests[number], "Check")
        except Refusal as refusal:
            raise Refusal.because(f"{found[number].name}: {refusal.problems[0]}") from None
    return tests
