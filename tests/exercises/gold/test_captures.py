"""Outputs as students really capture them."""

import re
import unicodedata
from io import BytesIO
from zipfile import ZipFile
from zlib import crc32

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.exercises.gold.checks import check, zip_of
from tests.simulations.gold.companies import SEVEN_TEXT, company
from tests.simulations.gold.student import CODES, FORMATS, fewest_trips_first, outputs
from tests.sizes import examples
from webapp.exercises.gold import pack
from webapp.exercises.gold.reading.output_format import loose_key
from webapp.formats.decoding import decode
from webapp.simulations.gold.config import with_rules
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.reports import course_csv, transcript
from webapp.simulations.gold.shortcut import simulate

SEVEN = company()
ENCODED = {
    "PowerShell": lambda text: text.replace("\n", "\r\n").encode("utf-16"),
    "PowerShell reading UTF-8 as its own code page": lambda text: text.encode().decode("cp437").encode("utf-16"),
    "PowerShell reading Windows-1252 so": lambda text: text.encode("cp1252").decode("cp850").encode("utf-16"),
    "BOM": lambda text: text.encode("utf-8-sig"),
    "Windows-1252": lambda text: text.encode("cp1252"),
    "a DOS console": lambda text: text.encode("cp437"),
    "Mac Roman": lambda text: text.encode("mac-roman"),
    "a Central European console": lambda text: text.encode("cp852"),
    "copied from a document": lambda text: text.replace("...", "…"),
    "the course's space after Durin": lambda text: text.replace("Durin", "Durin "),
    "question marks": lambda text: text.encode("ascii", "replace"),
    "two question marks": lambda text: text.encode().decode("latin-1").encode("ascii", "replace"),
    "UTF-8 read as Windows-1252": lambda text: text.encode().decode("cp1252"),
    "replacement characters": lambda text: text.encode("cp1252").decode(errors="replace"),
    "decomposed": lambda text: unicodedata.normalize("NFD", text),
    "no final newline": lambda text: text.rstrip("\n"),
}
UNTIDY = {
    "spaces": lambda text: text.replace(",", " , ").replace("\n", " \t\n  "),
    "blank lines": lambda text: "\n" + text.replace("\n", "\n\n"),
    "capitals": str.upper,
    "IntelliJ": lambda text: f'"C:\\jdk\\java.exe" -cp out Main\n{text}\nProcess finished with exit code 0\n',
    "Maven": lambda text: f"[\x1b[1;34mINFO\x1b[m] Scanning...\n{text}[\x1b[1;34mINFO\x1b[m] BUILD SUCCESS\n",
    "a prompt": lambda text: "Name of the config file: config.txt\n" + text,
}
EXCEL = {
    "English": lambda text: text.replace("true", "TRUE").replace("false", "FALSE").replace("\n", "\r\n"),
    "semicolons": lambda text: "sep=;\n" + text.replace(",", ";").replace("true", "TRUE").replace("false", "FALSE"),
    "German": lambda text: text.replace(",", ";").replace("true", "WAHR").replace("false", "FALSCH").encode("cp1252"),
    "tabs": lambda text: text.replace(",", "\t").encode("utf-16"),
    "quoted": lambda text: re.sub(r"(?m)(?:^(?=.)|(?<=,))[^,\n]*", r'"\g<0>"', text),
    "padded": lambda text: text.replace("\n", ",,\n") + ",,,\n",
}


def verdicts(format_name, capture, **options):
    """On a right output, a valid one and a mistaken one."""
    three = [outputs(SEVEN), outputs(SEVEN, pick=fewest_trips_first), outputs(SEVEN, "rest-short")]
    results = [check(capture(each[format_name]), **options) for each in three]
    return [(result.verdict, result.first_day, result.diagnosis) for result in results]


AS_IF_CLEAN = [("match", None, []), ("valid", None, []), ("mismatch", 2, ["rest-short"])]


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("way", ENCODED)
def test_encoding_and_line_ends_never_count(way, format_name):
    assert verdicts(format_name, ENCODED[way]) == verdicts(format_name, ENCODED[way], strict=True) == AS_IF_CLEAN


@pytest.mark.parametrize(
    ("format_name", "way"), [(a, b) for a in FORMATS for b in UNTIDY] + [("report", b) for b in EXCEL]
)
@pytest.mark.sample(3)
def test_untidiness_counts_only_in_a_strict_check(format_name, way):
    capture = (UNTIDY | EXCEL)[way]
    assert verdicts(format_name, capture) == AS_IF_CLEAN
    assert verdicts(format_name, capture, strict=True) == [("mismatch", 0, [])] * 3


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize("names", [["Náin", "Nóin"], ["Гимли", "Балин"], ["吉姆利", "巴林利"]])
def test_forgiving_garbled_accents_does_not_confuse_two_dwarves(names, format_name):
    config = company(team_size=1, dwarves=names, pots=[(2, 1)])
    same_dwarf_twice = outputs(config)[format_name].replace(names[1], names[0])
    for text in (same_dwarf_twice, same_dwarf_twice.encode().decode("cp850")):
        assert "the earliest is day 3" in check(text, config).message


def test_awkward_names_are_read_back():
    config = company(dwarves=["=1+1", "Ori, son of Nori", 'The "Grey"', "<b>x</b>", "Assigning", "true", "O'Dwarf"])
    for written in (config, with_rules(config, crew="fair")):
        for text in (course_csv.rows(simulate(written)), transcript.lines(simulate(written))):
            assert check("".join(text), config).verdict == ("match" if written is config else "valid")


def test_a_crash_is_pointed_out():
    result = check(outputs(SEVEN)["report"][:200] + '\nException in thread "main" java.lang.NullPointerException\n')
    assert (result.headline, result.diagnosis) == ("Your program crashed with NullPointerException.", ["crash"])


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (b"", "empty"),
        (SEVEN_TEXT, "neither the CSV report"),
        ("pot,left,returned,coins,dwarves\n0,0,2,3,A\n", "neither the CSV report"),
        ('class Main { System.out.println("Simulating day " + day); }', "source code"),
        (b"\xca\xfe\xba\xbe\x00\x00\x00\x3d\x01", "binary"),
        (zip_of({"[Content_Types].xml": ""}), "workbook"),
        ("0,false\n" * 1_000_001, "Does the program ever stop"),
    ],
    ids=range(7),
)
def test_what_is_no_output_is_unreadable_by_cause(data, cause):
    result = check(data)
    assert (result.verdict, result.passes) == ("unreadable", False)
    assert cause in result.message


@examples(150, quick=12)
@given(st.sampled_from(FORMATS), st.data(), st.booleans())
def test_any_damage_to_an_output_gets_a_verdict(format_name, data, strict):
    text = outputs(SEVEN)[format_name]
    junk = st.sampled_from([*',;\t"\n -09', "true", "Simulating day", "Assigning ", "9" * 5000]) | st.text(max_size=3)
    for _ in range(data.draw(st.integers(1, 4))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(junk) + text[at + data.draw(st.integers(0, 60)) :]
    result = check(text, strict=strict)
    assert result.message
    assert (result.verdict == "mismatch") == bool(result.excerpts)


def test_the_courses_own_outputs_match(reference):
    def config(number):
        return read_config(decode((reference / "gold" / f"example{number}_config.txt").read_bytes()))

    cases = {f"example{number}_report.csv": config(number) for number in range(4)}
    cases["example0_transcript.txt"] = config(0)
    cases["example0_solo_transcript.txt"] = with_rules(config(0), team_size=1, rest_days=0)
    for name, its_config in cases.items():
        assert check((reference / "gold" / name).read_bytes(), its_config).verdict == "match"


@pytest.mark.parametrize("seed", range(12))
@pytest.mark.full
def test_a_test_pack_singles_out_every_mistake_in_both_outputs(seed):
    assert pack.zipped(seed) == pack.zipped(seed) != pack.zipped(seed + 1)
    archive = ZipFile(BytesIO(pack.zipped(seed)))
    names = [name.removesuffix("config.txt") for name in archive.namelist() if name.endswith("config.txt")]
    configs = {name: read_config(decode(archive.read(f"{name}config.txt"))) for name in names}
    assert 3 <= len(configs) <= 5
    for format_name, file in (("report", "report.csv"), ("transcript", "transcript.txt")):
        assert all(
            archive.read(name + file).decode() == outputs(config)[format_name] for name, config in configs.items()
        )
        for code in CODES:
            assert [code] in [
                check(outputs(config, code)[format_name], config).diagnosis for config in configs.values()
            ]


@pytest.mark.parametrize(
    ("seed", "handed_out"),
    [
        (0, [699134987, 538328497, 2843912097, 840665584, 3279562747]),
        (1, [1378741477, 2336256081, 2779374655, 2851615199, 2243925595]),
        (2, [4123601163, 3780897521, 2047473734, 203780246]),
        (3, [1864037103, 4005238563, 3883436213, 3879483484, 769124804]),
    ],
)
@pytest.mark.full
def test_a_seed_keeps_the_configs_that_were_handed_out(seed, handed_out):
    """Outputs are handed in by seed and number, so a new mistake may add a config but must not change one."""
    checksums = [crc32(write_course_format(config).encode()) for config in pack.cases(seed)]
    assert checksums[: len(handed_out)] == handed_out


@pytest.mark.parametrize("format_name", FORMATS)
@pytest.mark.parametrize(
    ("names", "capture"),
    [
        (["O'Nori", "Ori"], lambda text: text.replace("'", "’")),
        (["O’Nori", "Ori"], lambda text: text.replace("’", "'")),
        (["Łucja", "Przemysław"], lambda text: text.encode("cp1250")),
        (["Балин", "Двалин"], lambda text: text.encode("cp1251")),
        (["Балин", "Двалин"], lambda text: text.encode("cp866")),
    ],
)
def test_curly_quotes_and_other_alphabets_legacy_encodings_never_count(format_name, names, capture):
    config = company(2, names)
    assert check(capture(outputs(config)[format_name]), config, strict=True).verdict == "match"


def test_a_row_for_day_minus_one_is_a_fault_and_not_a_line_around_the_output():
    result = check("-1,false,false,false,,,,,,,,,,0\n" + outputs(SEVEN)["report"])
    assert (result.verdict, result.first_day, result.notes) == ("mismatch", 0, [])
    assert "the output says day -1" in result.message


def test_no_white_space_counts_but_the_line_end():
    spaces = [each for each in map(chr, range(0x10000)) if each.isspace() and each not in "\n\x85"]
    assert loose_key("a" + "".join(spaces) + "\u200b\xadb\nc") == "ab\nc"
