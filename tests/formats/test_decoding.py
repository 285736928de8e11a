import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulations.gold.companies import SEVEN_TEXT, company
from tests.simulations.gold.student import outputs
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.simulations.gold.config import make_config
from webapp.simulations.gold.random_company import NAMES
from webapp.simulations.gold.reading import read_config

ENCODINGS = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "cp1252"]


@pytest.mark.parametrize("encoding", ENCODINGS)
@pytest.mark.parametrize("text", [*outputs(company()).values(), "0,1,0\n1,1,0\n", "2;3\n3"], ids=len)
def test_a_file_that_is_mostly_commas_and_digits_reads_the_same_in_every_encoding(text, encoding):
    assert decode(text.encode(encoding)) == text


@given(st.lists(st.sampled_from([*NAMES, "JOÃO", "Åsa", "Zoë’s"]), min_size=1, max_size=4), st.sampled_from(ENCODINGS))
def test_a_short_accented_config_reads_the_same_in_every_encoding(names, encoding):
    text = "\n".join(["1", str(len(names)), *names, "1", "3 2"])
    assert list(read_config(decode(text.encode(encoding))).dwarves) == names


def test_a_dos_end_of_file_mark_changes_no_accent():
    assert decode("Nýi\r\n\x1a".encode("cp1252")) == decode("Nýi\r\n\x1a".encode()) == "Nýi\n"


@pytest.mark.parametrize(
    ("text", "line"),
    [(SEVEN_TEXT.replace("Dís", "DÃ\xads"), 5), ('team_size = 1\ndwarves = [\n"AzaghÃ¢l"]\npots = []', 3)],
)
def test_a_garbled_name_in_a_file_is_refused_with_its_line(text, line):
    with pytest.raises(Refusal, match=f"Line {line}: .* is garbled"):
        read_config(text)


@pytest.mark.parametrize("name", ["«\xa0René\xa0»", "UMEÅ’S", "UMEÅ–LULEÅ", "José…”", "IRMÃ’S", "Ä…"])
def test_an_accent_before_punctuation_is_no_garbling(name):
    assert len(read_config(f"1\n1\n{name}\n0").dwarves) == 1


@pytest.mark.parametrize("name", ["Michał", "Šimon", "DÉA", "Úlfr", "Zoe’s", "太郎"])
def test_garbling_is_caught_in_other_alphabets(name):
    with pytest.raises(Refusal, match=r"Line 3: .* is garbled"):
        read_config(f"1\n1\n{name.encode().decode('cp1252')}\n0")


def test_a_stored_or_imported_company_keeps_a_garbled_name():
    assert make_config({"team_size": 1, "dwarves": ["AzaghÃ¢l"], "pots": []}).dwarves == ("AzaghÃ¢l",)
