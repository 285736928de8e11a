"""Gzipped, macrocell and MCell files, and all the patterns that Golly comes with."""

import gzip
import re
import subprocess
from pathlib import Path

import pytest

from tests.simulations.life import oracle
from tests.sizes import size, some
from webapp.formats.problems import Refusal
from webapp.simulations.life.files.reading import MAX_WORLD_BYTES, read_pattern, world_text

COLLECTION = Path("/usr/share/golly/Patterns")
GLIDER = [[0, 1, 0], [0, 0, 1], [1, 1, 1]]


def loaded(data):
    return read_pattern(world_text(data.encode() if isinstance(data, str) else data))


@pytest.mark.parametrize(
    ("data", "rule"),
    [
        (gzip.compress("x = 3, y = 3, rule = B234\r\nbo$2bo$3o!".encode("utf-16")), "B234/S"),
        ("[M2] (golly 4.2)\n#R B36/S23\n$$$$$$.......*$\n$$$$$$$*$\n......**$\n*$\n4 1 2 3 4\n5 0 0 0 5\n", "B36/S23"),
        ("[M2]\r\n#R B3/S23\r\n1 0 1 0 0\r\n1 0 0 1 0\r\n1 1 1 0 0\r\n1 1 0 0 0\r\n2 1 2 3 4\r\n", "B3/S23"),
        ("#MCell 4.20\n#GAME Life\n#RULE 23/36\n#D A glider\n#L .A$..\n#L B$3A\n", "B36/S23"),
    ],
    ids=["gzip", "macrocell", "macrocell of single cells", "MCell"],
)
def test_a_glider_loads_from_each(data, rule):
    assert (loaded(data).cells.tolist(), str(loaded(data).rule)) == (GLIDER, rule)


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (gzip.compress(b"o" * (MAX_WORLD_BYTES + 1), 1), "Once unpacked.*40 MB"),
        (gzip.compress(b"bo$2bo$3o!")[:-9], "damaged or incomplete"),
        ("[M2]\n*$\n" + "".join(f"{n + 3} {n} {n} {n} {n}\n" for n in range(1, 900)), "at least 8,185 wide"),
        ("[M2]\n*$\n4 1 2 0 0\n", "damaged"),
        ("[M2]\n*$\n5 1 0 0 0\n", "damaged"),
        ("[M2]\n*$\n.*$\n4 1 0 0 0\n", "cut short"),
        ("[M2]\n1 0 2 0 1\n", "more than two states"),
    ],
    ids=range(7),
)
def test_a_bad_one_is_refused_by_its_cause(data, cause):
    with pytest.raises(Refusal, match=cause):
        loaded(data)


def size_in_golly(path, folder):
    """From the header of its RLE. The rest may be far too long to wait for."""
    (rle := folder / "start.rle").unlink(missing_ok=True)
    script = 'ulimit -c 0; ulimit -f 16; exec bgolly -a "$2" -q -q -m 0 -o "$0" "$1"'
    algorithm = "QuickLife" if re.search(rb"rule ?= ?B0", path.read_bytes()) else "HashLife"  # which refuses B0
    subprocess.run(
        ["sh", "-c", script, rle, path, algorithm], stdin=subprocess.DEVNULL, capture_output=True, timeout=60
    )
    return max(map(int, re.search(r"x = (\d+), y = (\d+)", rle.read_text()).groups()))


def true_cause(path, folder):
    """What a refusal must say, calculated from the file itself. None if it must load."""
    if path.suffix in (".zip", ".lua"):
        return {".zip": "is a ZIP", ".lua": "is a script"}[path.suffix]
    text = subprocess.check_output(["gzip", "-cdf", path]).decode("latin-1")  # one .gz is plain text
    if (game := re.search(r"#GAME (.*\S)", text)) and game[1] != "Life":
        return f'the game "{game[1]}"'
    stated = re.search(r"(?m)^(?:x ?=.*rule ?= ?|#R )(\S+)", text)
    rule, _, grid = (stated[1] if stated else "Life").partition(":")
    if not re.fullmatch(r"(?i)life|b\d*(?:/s\d*)?|\d*/\d*|s\d*/b\d*", rule):
        return f'"{rule[:40]}'
    if grid and not re.fullmatch(r"[TP][1-9]\d*(?:,[1-9]\d*)?", grid):
        return f'The grid ":{grid}"'
    return "the limit is 4096x4096" if size_in_golly(path, folder) > 4096 else None


def test_each_of_gollys_patterns_loads_as_in_golly_or_is_refused_by_its_true_cause(tmp_path, full):
    oracle.need_golly()
    paths, count = sorted(path for path in COLLECTION.rglob("*") if path.is_file()), 0
    for path in some(paths, 30):
        if cause := true_cause(path, tmp_path):
            with pytest.raises(Refusal, match=re.escape(cause)):
                loaded(path.read_bytes())
        else:
            ys, xs = loaded(path.read_bytes()).grid((100, 100)).cells().nonzero()
            assert oracle.cropped(set(zip(xs.tolist(), ys.tolist(), strict=True))) == oracle.golly(path, 0, tmp_path), (
                path
            )
            count += 1
    assert count > size(5, 146)
    if full and len(paths) == 353:  # Golly 3.3 has the figures of the docs
        assert count == 169
