from io import BytesIO

import pytest

from tests.simulations.gold.companies import SEVEN_TEXT
from tests.visitor import fields_of, page_of, text_of
from webapp.web.gold.samples import SAMPLE_COMPANIES


def test_an_upload_starts_a_run_named_after_the_file(visitor):
    reply = visitor.post("/", {"config": (BytesIO(SEVEN_TEXT.encode("utf-16")), "work/week 3.txt")})
    assert text_of(reply, "h1") == "week 3"
    assert text_of(reply, "#seat-0 b") == "Azaghâl"
    assert text_of(reply, "#status") == "Ready to start: 10 coins to fetch."


@pytest.mark.parametrize("name", SAMPLE_COMPANIES)
def test_every_sample_runs_to_its_end(visitor, name):
    run = visitor.start(f"/gold/samples/{name}")
    assert "completed" in text_of(visitor.post(f"{run}/move", {"revision": 0, "move": "end"}), "#status")


@pytest.mark.parametrize("how", ["pasted", "uploaded"])
def test_a_bad_config_gets_numbered_errors_and_keeps_its_text(visitor, how):
    bad = "\n" + SEVEN_TEXT.replace("3 1", "3 0").replace("Balin", "</textarea>")
    reply = visitor.post("/", {"text": bad} if how == "pasted" else {"config": (BytesIO(bad.encode()), "a.txt")})
    assert reply.status_code == 422
    assert "Line 13: Expected the days" in text_of(reply, "[role=alert]")
    assert fields_of(reply, "form[data-upload]")["text"] == bad
    assert "None yet" in text_of(reply, "#runs")


def test_a_thousand_bad_lines_give_a_readable_page(visitor):
    reply = visitor.post("/", {"text": "1\n1\nBalin\n1000\n" + "x 1\n" * 1000})
    assert len(page_of(reply).select("[role=alert] li")) == 21


def test_nothing_sent_and_too_much_sent_are_explained(visitor):
    assert "Choose a file" in text_of(visitor.post("/"), "[role=alert]")
    assert "5 MB" in text_of(visitor.post("/", {"config": (BytesIO(b"1\n" * 3_000_000), "a")}), "[role=alert]")


def test_a_shared_name_gets_a_notice(visitor):
    assert "share a name" in text_of(visitor.post("/", {"text": SEVEN_TEXT.replace("Gimli", "Balin")}), ".notice")


def test_a_random_company_comes_from_its_seed(visitor):
    assert text_of(visitor.post("/gold/random", {"seed": " 7 "}), "h1") == "Random company 7"
    assert 'found "x"' in text_of(visitor.post("/gold/random", {"seed": "x"}), "[role=alert]")
