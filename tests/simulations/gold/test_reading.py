"""Configs as people really save and type them."""

import unicodedata

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.simulations.gold.companies import NAMES, SEVEN_TEXT, companies, company
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.simulations.gold.config import notices
from webapp.simulations.gold.course_format import left_out_of_course_format, write_course_format
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.toml_format import write_toml

SEVEN_TOML = """team_size = 3
dwarves = ["Azaghâl", "Balin", "Dís", "Durin", "Gimli", "Náin", "Thrór"]
pots = [
  { coins = 3, days = 2 },
  { coins = 3, days = 1 },
  { coins = 4, days = 3 },
]
"""


def read(content):
    return read_config(decode(content.encode() if isinstance(content, str) else content))


def problems(content):
    with pytest.raises(Refusal) as caught:
        read(content)
    return caught.value.sentences()


def each_line(change):
    return lambda text: "".join(f"{change(line)}\n" for line in text.splitlines())


def sheet(separator, cell="{}"):
    return each_line(lambda line: separator.join(cell.format(item) for item in [*line.split(), "", ""][:3]))


ANY_FORMAT = {
    "utf-8 with a mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "utf-16 without a mark": lambda text: text.encode("utf-16-le"),
    "windows-1252": lambda text: text.encode("cp1252"),
    "decomposed accents": lambda text: unicodedata.normalize("NFD", text),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "cr": lambda text: text.replace("\n", "\r"),
    "markdown fence": lambda text: f"```text\n{text}```\n",
    "no final newline": str.rstrip,
    "blank lines": lambda text: "\n" + text.replace("\n", "\n \n\n"),
    "comments": each_line(lambda line: f"# a note, 3 2\n{line}"),
    "spaces": each_line(lambda line: f"  {line} \t"),
    "no-break spaces": each_line(lambda line: f"\u00a0{line}\u00a0".replace(" ", "\u00a0")),
}
COURSE_FORMAT = {
    "title": lambda text: "Project 3, section 2\n" + text,
    "title with an equals sign": lambda text: "size = small\n" + text,
    **{f"separator {mark!r}": lambda text, mark=mark: text.replace(" ", mark) for mark in ("\t", ",", ";", ", ")},
    "padded with commas": sheet(","),
    "padded with semicolons": sheet(";"),
    "quoted cells": sheet(",", '"{}"'),
    "excel's separator line": lambda text: "sep=;\n" + sheet(";")(text),
    "decimals": each_line(lambda line: " ".join(f"{item}.0" if item.isdigit() else item for item in line.split())),
    "decimal commas": each_line(lambda line: ";".join(f"{x},0" if x.isdigit() else x for x in line.split())),
}
TOML = {
    "keys in any case": lambda text: text.replace("team_size", "Team_Size").replace("coins", "COINS"),
    "decimals": lambda text: text.replace("= 3", "= 3.0"),
    "array of tables": lambda text: (
        text.split("pots")[0]
        + "".join(f"[[pots]]\ncoins = {coins}\ndays = {days}\n" for coins, days in ((3, 2), (3, 1), (4, 3)))
    ),
}


@pytest.mark.parametrize(
    ("text", "change"),
    [pytest.param(SEVEN_TEXT, change, id=f"course, {name}") for name, change in (ANY_FORMAT | COURSE_FORMAT).items()]
    + [pytest.param(SEVEN_TOML, change, id=f"toml, {name}") for name, change in (ANY_FORMAT | TOML).items()],
)
def test_a_file_as_people_save_it_reads_as_the_clean_one(text, change):
    assert read(change(text)).model_copy(update={"title": ""}) == company()


def test_names_may_hold_spaces_commas_apostrophes_digits_and_any_script():
    names = ["Thorin II, Oakenshield", "O'Brien", "7", "3 2", "Гимли", "矮人", "a = b"]
    assert read(SEVEN_TEXT.replace("\n".join(NAMES), "\n".join(names))).dwarves == tuple(names)


def test_a_shared_name_is_legal_and_noticed():
    assert "share a name (Balin)" in notices(read(SEVEN_TEXT.replace("Gimli", "Balin")))[0]
    assert notices(company()) == []


@pytest.mark.parametrize(
    ("text", "old", "new", "line", "cause"),
    [
        (SEVEN_TEXT, "3\n7", "8\n7", 1, "no larger than the roster of 7 dwarves, found a team of 8"),
        (SEVEN_TEXT, "3\n7", "0\n7", 1, 'the team size (a whole number, from 1 to 10,000), found "0"'),
        (SEVEN_TEXT, "3\n7", "three\n7", 1, 'found "three"'),
        (SEVEN_TEXT, "Gimli\n", "", 2, "Expected 7 names, as this line says, found 6"),
        (SEVEN_TEXT, "Gimli\n", "Gimli\nOri\n", 2, "Expected 7 names, as this line says, found 8"),
        (SEVEN_TEXT, "Gimli", "G" * 101, 7, "at most 100 characters"),
        (SEVEN_TEXT, "4 3\n", "", 10, "Expected 3 pots, as this line says, found 2"),
        (SEVEN_TEXT, "3 1", "3 0", 12, 'the days of the round trip (a whole number, from 1 to 10,000), found "0"'),
        (SEVEN_TEXT, "3 1", "3 10001", 12, "from 1 to 10,000"),
        (SEVEN_TEXT, "3 1", "-3 1", 12, 'found "-3"'),
        (SEVEN_TEXT, "3 1", "3.5 1", 12, 'found "3.5"'),
        (SEVEN_TEXT, "3 1", "1.000 1", 12, "without separators"),
        (SEVEN_TEXT, "3 1", "3 1 4", 12, "a pot's coins and days"),
        (SEVEN_TEXT, "3 1", f"{10**15} 1", 12, "at most 1,000,000 missions"),
        (SEVEN_TEXT, "3\n7", f"3\n{10**15}", 2, "from 0 to 10,000"),
        (SEVEN_TOML, "team_size", "teamsize", 1, 'Unknown key "teamsize". Did you mean "team_size"?'),
        (SEVEN_TOML, "days = 1", "day = 1", 5, 'Did you mean "days"?'),
        (SEVEN_TOML, "days = 3", "days = 0", 6, "from 1 to 10,000"),
        (SEVEN_TOML, "days = 3", "days = true", 6, "found true"),
        (SEVEN_TOML, "days = 3", "days = nan", 6, "found nan"),
        (SEVEN_TOML, '"Balin"', "“Balin”", 2, "curly"),
        (SEVEN_TOML, '"Balin"', "Balin", 2, "not valid TOML"),
        (SEVEN_TOML, "pots =", "rest_days = 1001\npots =", 3, "from 0 to 1,000"),
        (SEVEN_TOML, "pots =", 'pot_order = "best"\npots =', 3, "one of listed, nearest, farthest, most-work"),
        (SEVEN_TOML, "pots =", "TEAM_SIZE = 2\npots =", 3, "given twice"),
        (SEVEN_TOML, "= 3\n", "= " + "[" * 50_000 + "\n", 1, "nested more than 8 deep"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_refusal_names_its_line_and_cause(text, old, new, line, cause):
    [problem] = problems(text.replace(old, new, 1))
    assert problem.startswith(f"Line {line}: ")
    assert cause in problem


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b"", "empty"),
        (b" \r\n", "empty"),
        (b"# only this\n", "only comments"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "binary"),
        (b"PK\x03\x04rest", "a workbook"),
        (b'{"team_size": 3}', "JSON"),
        (SEVEN_TEXT.encode().replace("Thrór".encode(), "Thrór".encode("cp1252")), "Line 9: The file mixes"),
        (b"3\n" * 3_000_000, "limit of 5 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_config_is_refused_by_cause(content, cause):
    assert cause in problems(content)[0]


def test_a_thousand_bad_lines_list_twenty_problems():
    found = problems("1\n1\nBalin\n1000\n" + "x 1\n" * 1000)
    assert (len(found), found[0][:7], found[-1]) == (21, "Line 5:", "...and 980 more.")


def test_the_largest_company_is_accepted_in_both_formats():
    config = company(1, 10_000, [(500, 10_000)] * 2_000)
    assert read(write_course_format(config)) == read(write_toml(config.model_dump())) == config


ANY_NAME = st.text(min_size=1, max_size=12) | st.text("#\",; =[]3.'\\", min_size=1, max_size=6)


@given(companies(), st.lists(ANY_NAME, min_size=4, max_size=6))
def test_what_we_write_reads_back_the_same(config, names):
    try:
        config = type(config).model_validate({**dict(config), "dwarves": names})
    except ValueError:
        return  # blank, or with control codes
    assert read(write_toml(config.model_dump())) == config
    plain = config.model_copy(update={"rest_days": 1, "pot_order": "listed", "crew": "roster"})
    assert read(write_course_format(config)) == plain
    assert bool(left_out_of_course_format(config)) == (plain != config)


SPLINTERS = st.sampled_from([*"[]{}=,.#\"'\\;\n\t -0", '"""', "1e999", "9" * 5000, "pots", "[[pots]]", "1979-05-27"])


@settings(max_examples=600)
@given(
    st.sampled_from([SEVEN_TEXT, SEVEN_TOML, ""]),
    st.lists(st.tuples(st.integers(0, 200), st.integers(0, 9), SPLINTERS.map(str.encode) | st.binary(max_size=6))),
)
def test_a_damaged_file_gives_a_config_or_a_refusal(text, edits):
    data = text.encode()
    for at, cut, splinter in edits:
        data = data[:at] + splinter + data[at + cut :]
    try:
        config = read(data)
    except Refusal as refusal:
        sentences = refusal.sentences()
    else:
        sentences = [f"{config.team_size} of {len(config.dwarves)}"]
        assert 1 <= config.team_size <= len(config.dwarves)
    assert sentences
    assert all(len(sentence) < 600 and sentence.isprintable() for sentence in sentences)
