"""The audit of a hatchery's console on the page, and correcting a figure that was misread."""

import pytest

from tests.exercises.gold.checks import zip_of
from tests.visitor import fields_of, finished, page_of, text_of
from tests.web.hatchery.consoles import RIGHT, WRONG
from tests.web.test_checks import file, handed_in
from webapp.exercises.hatchery.auditing.report import MAX_KEPT_CONSOLE


def checked(visitor, text):
    return finished(visitor, handed_in(visitor, "hatchery", text=text))


def correct(visitor, reply, quarter, **fields):
    """Post a quarter's form as this reply has it, with some fields changed."""
    form = f"#correct-{quarter}"
    return visitor.post(page_of(reply).select_one(form)["hx-post"], fields_of(reply, form) | fields)


def verdict(reply):
    return text_of(reply, "#status .badge")


def test_a_wrong_line_is_shown_beside_the_right_one_and_links_to_the_console(visitor):
    reply = checked(visitor, WRONG)
    row = "#quarter-1 tbody.wrong:has(th:-soup-contains('Storage'))"
    assert "£157.00 line 86 £274.47" in text_of(reply, row)
    assert text_of(reply, page_of(reply).select_one(f"{row} a")["href"] + ".wrong samp") == "Paid storage £157.00"
    assert "Pay: right Storage: wrong" in text_of(reply, ".aspects")


def test_a_line_that_is_not_judged_is_still_shown(visitor):
    assert "£10,000.00" in text_of(checked(visitor, WRONG), "#quarter-1 tbody:not(.unseen)")


def test_markup_in_a_console_stays_text(visitor):
    reply = checked(visitor, WRONG.replace("Paid storage", '"><img src=x></samp> Paid storage'))
    assert "<img src=x>" in text_of(reply, "#line-86")
    assert not page_of(reply).select("#work img")


def test_a_ledger_that_shows_too_little_is_not_called_a_bad_file(visitor):
    reply = checked(visitor, "Quarter 1\nHired Ada\nSold 10 Modal Bass\nRevenue: £5000\n")
    assert text_of(reply, "#status") == "unreadable Only a part of it can be checked."


def test_corrections_add_up_and_are_forgotten_by_quarter(visitor):
    reply = correct(visitor, checked(visitor, RIGHT), 1, wages="£1,000")
    assert (verdict(reply), "with your" in text_of(reply, "#quarter-1[open] #checked-again")) == ("mismatch", True)
    reply = correct(visitor, correct(visitor, reply, 1, cash="−£5.499999999999998"), 2, storage="7")
    assert [fields_of(reply, "#correct-1")[name] for name in ("wages", "cash")] == ["1000.00", "-5.50"]
    reply = correct(visitor, reply, 1, forget="yes")
    assert "without your" in text_of(reply, "#quarter-1[open] #checked-again")
    assert (fields_of(reply, "#correct-1")["wages"], fields_of(reply, "#correct-2")["storage"]) == ("12000.00", "7.00")
    assert verdict(correct(visitor, reply, 2, forget="yes")) == "match"


@pytest.mark.parametrize(("box", "read"), [("wages", "12000.00"), ("technicians", "2"), ("sold-1", "1")])
def test_emptying_a_box_withdraws_its_correction(visitor, box, read):
    reply = correct(visitor, correct(visitor, checked(visitor, RIGHT), 1, **{box: "3"}), 1, **{box: " "})
    assert (verdict(reply), fields_of(reply, "#correct-1")[box]) == ("match", read)
    assert "corrected by hand" not in text_of(reply, "#work section")


def test_a_correction_keeps_the_note_that_only_the_last_run_is_checked(visitor):
    reply = correct(visitor, checked(visitor, WRONG + RIGHT), 1, wages="5")
    assert "only the last time is checked" in text_of(reply, "#work section")


def test_a_corrected_figure_can_make_a_console_pass(visitor):
    right = fields_of(checked(visitor, RIGHT), "#correct-2")["cash"]
    reply = checked(visitor, RIGHT.replace(right, "9.99", 1))
    assert verdict(reply) != "match"
    reply = correct(visitor, reply, 2, cash=right)
    assert (verdict(reply), "corrected by hand" in text_of(reply, "#work section")) == ("match", True)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ({"wages": "abc"}, "wages"),
        ({"wages": "-12000"}, "wages"),
        ({"cash": "--5"}, "closing cash"),
        ({"sold-0": "1.5"}, "Clef Fins"),
        ({"technicians": "two"}, "technicians"),
        ({}, "No figure of quarter 2 was changed"),
    ],
)
def test_a_bad_figure_is_refused_in_its_form_which_keeps_what_was_typed(visitor, fields, words):
    before = checked(visitor, RIGHT)
    reply = correct(visitor, before, 2, **fields)
    assert (reply.status_code, verdict(reply)) == (422, "match")
    assert words in text_of(reply, "#quarter-2[open] .correct[open] [role=alert]")
    assert fields_of(reply, "#correct-2") == fields_of(before, "#correct-2") | fields


def test_a_correction_from_an_older_page_is_dropped(visitor):
    old, new = checked(visitor, WRONG), checked(visitor, RIGHT)
    reply = correct(visitor, old, 1, wages="5")
    assert (reply.status_code, verdict(reply)) == (422, "match")
    assert "The check has changed" in text_of(reply, "#work [role=alert]")
    assert fields_of(reply, "#correct-1") == fields_of(new, "#correct-1")


def test_only_the_owner_corrects_and_only_a_quarter_that_is_there(visitor, stranger):
    reply = checked(visitor, RIGHT)
    assert correct(stranger, reply, 1, wages="5").status_code == 404
    assert correct(visitor, reply, 1, wages="5", part="99").status_code == 400


def test_a_console_that_is_too_long_to_keep_has_ledgers_but_no_links_or_forms(visitor):
    reply = checked(visitor, WRONG + "Goodbye and thank you for playing\n" * (MAX_KEPT_CONSOLE // 30))
    assert "line 86" in text_of(reply, "#quarter-1")
    assert not page_of(reply).select(".ledgers a, .correct, .console")


def test_one_of_a_persons_files_is_corrected_alone(visitor):
    url = handed_in(visitor, "hatchery", output=[file(RIGHT, "out.txt"), file(RIGHT + "\nBye", "out2.txt")])
    finished(visitor, url)
    reply = correct(visitor, visitor.get(f"{url}?file=2"), 1, wages="5")
    assert (verdict(reply), verdict(visitor.get(f"{url}?file=1"))) == ("mismatch", "match")


def test_a_students_correction_shows_in_the_classs_table_and_can_be_undone(visitor):
    url = handed_in(visitor, "hatchery", output=file(zip_of({"ann/out.txt": WRONG, "bo/out.txt": RIGHT}), "class.zip"))
    assert text_of(finished(visitor, url), "#status") == "1 of 2 students pass"
    assert text_of(correct(visitor, visitor.get(f"{url}?file=2"), 1, wages="5"), "#file-name").startswith("bo: ")
    table = visitor.get(url)
    assert text_of(table, "#status") == "0 of 2 students pass"
    assert "corrected by hand" in text_of(table, ".verdicts .marked")
    undone = visitor.post(url, fields_of(table, "#last-change") | {"action": "undo"})
    assert text_of(undone, "#status") == "1 of 2 students pass"
    visitor.start(url, {"output": file(zip_of({"ann/out.txt": RIGHT}), "late.zip")})
    visitor.start(url, fields_of(finished(visitor, url), "#late-work") | {"action": "add"})
    assert text_of(finished(visitor, url), "#status") == "2 of 2 students pass"


def test_a_games_check_tab_audits_and_corrects_by_that_games_config(visitor):
    url = visitor.start("/hatchery", {"text": "fixed_cost = 1400"}) + "/check"
    visitor.start("/hatchery/check", fields_of(visitor.get(url), "#check") | {"text": RIGHT})
    reply = correct(visitor, finished(visitor, url), 2, storage="7")
    assert "£1,400.00" in text_of(reply, "#quarter-1 tbody.wrong")
