"""Configs as people really save and type them."""

import random
import unicodedata
from itertools import combinations

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulations.gold.companies import NAMES, SEVEN_TEXT, companies, company
from tests.sizes import examples
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.simulations.gold.config import notices
from webapp.simulations.gold.course_format import left_out_of_course_format, write_course_format
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.rules import DEFAULT_RULES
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
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "a picture"),
        (b"\x1f\x8b\x08\0\0\0\0\0", "packed with gzip"),
        (b"\x7fELF\x02\x01\x01\0\0\0\0\0", "binary"),
        (b"PK\x03\x04rest", "a workbook"),
        (b'{"team_size": 3}', "JSON"),
        (SEVEN_TEXT.encode().replace("Thrór".encode(), "Thrór".encode("cp1252")), "Line 3: The file mixes"),
        (b"3\n" * 3_000_000, "limit of 5 MB"),
    ],
    ids=lambda value: str(value)[:20],
)
def test_what_is_no_config_is_refused_by_cause(content, cause):
    assert cause in problems(content)[0]


def test_a_comment_or_a_count_taken_for_a_name_is_noticed():
    config = read(SEVEN_TEXT.replace("Gimli", "Bofur # the leader"))
    assert "Bofur # the leader" in config.dwarves
    assert "part of that name (Bofur # the leader)" in notices(config)[0]
    assert "A number is read as a dwarf’s name (3)" in notices(read(SEVEN_TEXT.replace("Thrór", "3")))[0]
    assert notices(company(dwarves=["Dwarf #1", "C#", "#hash"])) == notices(company(dwarves=["1", "2", "3"])) == []


MISTAKES = {
    "team": ["a word", "a typo", "zero"],
    "roster": ["a word", "a typo", "too high", "too low", "a name missing", "a name too many"],
    "pot count": ["a word", "a typo", "too high", "too low", "a pot missing", "left out"],
    "pot": ["no days", "a word for days", "a third number", "zero days"],
}
PAIRS_OF_MISTAKES = [
    {one: first, other: second}
    for one, other in combinations(MISTAKES, 2)
    for first in MISTAKES[one]
    for second in MISTAKES[other]
]


def with_mistakes(mistakes, chance):
    """A random config with these mistakes in it, and the numbers of the lines to mend."""
    names = chance.sample([*NAMES, "Ori", "Thorin II", "D4", "Nori"], chance.randint(3, 9))
    pots = [f"{chance.randint(0, 12)} {chance.randint(1, 5)}" for _ in range(chance.randint(2, 6))]
    counts = {"team": chance.randint(1, len(names)), "roster": len(names), "pot count": len(pots)}
    for part, number in counts.items():
        word = "zero one two three four five six seven eight nine".split()[number]
        typed = {"a word": word, "a typo": f"{number}x", "zero": 0, "too high": number + 1, "too low": number - 1}
        counts[part] = typed.get(mistakes.get(part), number)
    names = {"a name missing": names[1:], "a name too many": [*names, "Dori"]}.get(mistakes.get("roster"), names)
    pots = pots[mistakes.get("pot count") == "a pot missing" :]
    bad = chance.randrange(len(pots))
    ends = {"no days": "", "a word for days": " two", "a third number": " 2 2", "zero days": " 0"}
    pots[bad] = pots[bad].split()[0] + ends[mistakes["pot"]] if "pot" in mistakes else pots[bad]
    title = chance.choice([[], [], ["Lonely Mountain"], ["Project 3"]])
    above = [*title, counts["team"], counts["roster"], *names]
    lines = [*above, *[counts["pot count"]] * (mistakes.get("pot count") != "left out"), *pots]
    places = {
        "team": len(title),
        "roster": len(title) + 1,
        "pot count": len(above),
        "pot": len(lines) - len(pots) + bad,
    }
    return "".join(f"{line}\n" for line in lines), {places[part] + 1 for part in mistakes}


def lines_blamed(text):
    try:
        read(text)
    except Refusal as refusal:
        return {problem.line for problem in refusal.problems}
    return set()


def test_one_mistake_is_named_by_its_line_alone():
    chance = random.Random(1)
    for part, mistake in [(where, what) for where in MISTAKES for what in MISTAKES[where]] * 20:
        text, lines = with_mistakes({part: mistake}, chance)
        assert lines_blamed(text) == lines, text


@pytest.mark.full
def test_two_mistakes_are_named_by_their_lines_and_no_others():
    chance = random.Random(2)
    files = [with_mistakes(pair, chance) for pair in PAIRS_OF_MISTAKES * 10]
    # Some pairs make a file that one mistake, or none, would give as well.
    assert sum(lines_blamed(text) == lines for text, lines in files) >= 0.98 * len(files)
    assert lines_blamed(SEVEN_TEXT.replace("Thrór\n", "").replace("3 2", "3")) == {2, 10}
    assert lines_blamed(SEVEN_TEXT.replace("3\n7", "three\n8")) == {1, 2}


def test_another_team_size_does_not_hide_a_missing_name():
    with pytest.raises(Refusal, match="Line 3: Expected 3 names"):
        read_config("Moria\n3\n3\nOri\nNori\n1\n3 2\n", {"team_size": 1})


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
    plain = config.model_copy(update=DEFAULT_RULES)
    assert read(write_course_format(config)) == plain
    assert bool(left_out_of_course_format(config)) == (plain != config)


SPLINTERS = st.sampled_from([*"[]{}=,.#\"'\\;\n\t -0", '"""', "1e999", "9" * 5000, "pots", "[[pots]]", "1979-05-27"])


@examples(600)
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
