import csv
import io
import json

import openpyxl
import pytest
from bs4 import BeautifulSoup
from hypothesis import given

from tests.simulations.gold import oracle
from tests.simulations.gold.companies import companies, company
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.reports import FORMATS, course_csv, transcript
from webapp.simulations.gold.shortcut import simulate

HOSTILE = ["<b>x</b>", "=1+1", "+x", "-x", "@x", 'Thorin "Oak", II', "<r>x</r>"]


def report(config, name, title="A run"):
    return b"".join(FORMATS[name].write(simulate(config), title))


def rows(data):
    return list(csv.reader(io.StringIO(data.decode())))


@pytest.mark.parametrize("example", range(4))
def test_the_official_reports_match_byte_for_byte(reference, example):
    config = read_config(decode((reference / f"gold/example{example}_config.txt").read_bytes()))
    assert report(config, "csv") == (reference / f"gold/example{example}_report.csv").read_bytes()


@pytest.mark.parametrize(("name", "rules"), [("transcript", {}), ("solo_transcript", {"team_size": 1, "rest_days": 0})])
def test_the_official_transcripts_match(reference, name, rules):
    config = read_config(decode((reference / "gold/example0_config.txt").read_bytes()), rules)
    official = (reference / f"gold/example0_{name}.txt").read_text(encoding="utf-8")
    for stray, clean in (("Durin ,", "Durin,"), ("Durin \n", "Durin\n"), ("Durin  ", "Durin ")):
        official = official.replace(stray, clean)
    assert report(config, "transcript").decode() == official


@given(companies())
def test_the_csv_holds_the_oracles_days(config):
    expected = []
    for today in oracle.play(config):
        back, sent = {pot for pot, _, _ in today.returns}, dict(today.assignments)
        row = [str(today.day), *(str(pot in back).lower() for pot in range(len(config.pots)))]
        for pot in range(len(config.pots)):
            row += [config.dwarves[dwarf] for dwarf in sent.get(pot, ())] or [""] * config.team_size
        expected.append([*row, str(today.vault)])
    assert rows(report(config, "csv")) == expected


@given(companies())
def test_the_transcript_tells_the_oracles_days_in_order(config):
    *told, ending = report(config, "transcript").decode().split("\n\n")
    assert ending == "Simulation was completed!\n"
    for text, today in zip(told, oracle.play(config), strict=True):
        about_pots = [(line.split()[0], int(line.split()[-1])) for line in text.splitlines() if "pot: " in line]
        who = "Dwarf" if (config.team_size, config.rest_days) == (1, 0) else "Team"
        returns = [(who, pot) for pot, _, _ in today.returns]
        orders = [("Assigned" if team else "No", pot) for pot, team in today.assignments if not today.is_day_off]
        assert about_pots == returns + orders + [("The", pot) for pot in today.thefts]
        assert ("day off" in text) == today.is_day_off
        assert text.endswith(f"contain {today.vault} gold coins so far.")


@given(companies())
def test_missions_and_json_hold_the_oracles_missions(config):
    expected = [
        {"pot": pot, "left": left, "returned": back, "coins": coins, "dwarves": [config.dwarves[d] for d in team]}
        for pot, team, left, back, coins in oracle.missions(config)
    ]
    result = json.loads(report(config, "json"))
    assert (result["missions"], result["total_coins"]) == (expected, config.total_coins)
    assert result["last_day"] == oracle.play(config)[-1].day
    assert rows(report(config, "missions")) == [["pot", "left", "returned", "coins", "dwarves"]] + [
        [*map(str, list(mission.values())[:4]), "; ".join(mission["dwarves"])] for mission in expected
    ]


@given(companies())
def test_size_estimates_are_upper_bounds(config):
    assert len(report(config, "csv")) <= course_csv.size(simulate(config))
    assert len(report(config, "transcript")) <= transcript.size(simulate(config))


def test_the_workbook_has_its_four_sheets():
    book = openpyxl.load_workbook(io.BytesIO(report(company(), "xlsx")))
    assert book.sheetnames == ["Summary", "Days", "Missions", "Dwarves"]
    assert dict(book["Summary"].values)["Last day"] == 9
    assert [row[-1] for row in book["Days"].values] == ["Vault", 0, 3, 6, 6, 6, 6, 9, 9, 9, 10]
    assert list(book["Missions"].values)[-1] == (2, 6, 9, 1, "Azaghâl; Balin; Dís")
    assert list(book["Dwarves"].values)[-1] == ("Thrór", 0, 0, 0, 0)


def test_names_stay_text_in_a_workbook():
    book = openpyxl.load_workbook(io.BytesIO(report(company(1, HOSTILE, [(1, 1)] * 7), "xlsx", title="=A1")))
    assert [row[0] for row in book["Dwarves"].values][1:] == HOSTILE
    assert [row[-1] for row in book["Missions"].values][1:] == HOSTILE
    assert {cell.data_type for sheet in book for row in sheet for cell in row} == {"s", "n"}


def test_names_stay_text_in_csv():
    config = company(1, HOSTILE, [(1, 1)] * 7)
    defused = ["<b>x</b>", "'=1+1", "'+x", "'-x", "'@x", 'Thorin "Oak", II', "<r>x</r>"]
    assert rows(report(config, "csv"))[0][8:15] == defused
    assert [row[-1] for row in rows(report(config, "missions"))[1:]] == defused


def test_the_html_report_is_self_contained_and_keeps_names_as_text():
    html = report(company(1, HOSTILE, [(1, 1)] * 7), "html", title="<script>x</script>").decode()
    page = BeautifulSoup(html, "html.parser")
    assert not page.select("script, link, img, [src], [href], r")
    assert "url(" not in html
    assert page.h1.get_text() == "<script>x</script>"
    assert set(HOSTILE) <= {cell.get_text() for cell in page.select("th")}


@pytest.mark.parametrize("name", ["csv", "transcript", "xlsx"])
def test_an_oversized_report_is_refused_before_any_of_it_is_made(name):
    schedule = simulate(company(1, 1, [(100_000, 10_000)]))
    with pytest.raises(Refusal, match="Use the missions format"):
        FORMATS[name].write(schedule, "")


@pytest.mark.parametrize("name", ["csv", "transcript", "missions", "json"])
@pytest.mark.sample(1)
def test_reports_stream_in_small_chunks(name):
    chunks = list(FORMATS[name].write(simulate(company(1, 3, [(20_000, 1)])), ""))
    assert len(chunks) > 3
    assert max(map(len, chunks)) < 100_000
