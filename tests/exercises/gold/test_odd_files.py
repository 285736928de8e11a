"""Whatever a student hands in gets a verdict."""

import random
from itertools import product

import pytest

from tests.simulations.gold.companies import company
from tests.sizes import some
from webapp.checking.verdicts import check
from webapp.exercises.gold.judge import GoldJudge
from webapp.formats.archives import File

PIECES = [
    *[bytes([byte]) for byte in b'\x81\xff\xfe\xa0\x85\x1a\x0b\x0c\x00\n\r\t ,;"0.#'],
    *[text.encode() for text in "\ufffd \ufeff \u200b \x1b[0m ``` ٣ ² İ".split(" ")],
    *[
        "\u2028".encode(),
        b"\xff\xfe",
        b"0,false",
        b"0,0",
        b"1,2,3,4",
        b"0\tfaux",
        b"Simulating day",
        b"simulating\nday",
    ],
    *[b"Simulating day 0\n", b"Assigning ", b"Simulation was completed!", "\u017fimulatİng day".encode()],
]


def verdict(checker, data):
    return check(checker, File("odd", len(data), lambda: data)).verdict


def test_no_single_byte_is_readable():
    checker = GoldJudge(company())
    assert {verdict(checker, bytes([byte])) for byte in range(256)} == {"unreadable"}


@pytest.mark.parametrize("strict", [False, True])
@pytest.mark.parametrize("pots", [(), ((3, 2),)])
@pytest.mark.sample(1)
def test_a_short_odd_file_gets_a_verdict(pots, strict):
    checker, chance = GoldJudge(company(pots=pots), strict=strict), random.Random(1)
    longer = [chance.choices(PIECES, k=chance.randint(3, 7)) for _ in range(600)]
    verdicts = {verdict(checker, b"".join(pieces)) for pieces in some([*product(PIECES, repeat=2), *longer], 130)}
    assert verdicts - {"match"} == {"unreadable", "mismatch"}


def test_an_output_that_never_ends_its_line_is_told_so():
    data = b"Starting\n" + b"0,false," * 200_000
    result = check(GoldJudge(company()), File("odd", len(data), lambda: data))
    assert (result.verdict, result.message[:42]) == ("unreadable", "Line 2: This line has 1,600,000 characters")
