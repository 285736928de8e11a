"""Check my output, for a student and for a teacher."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, choose, downloaded, expect_status, unfold
from tests.exercises.gold.checks import zip_of
from tests.simulations.gold.companies import SEVEN_TEXT, company
from tests.simulations.gold.student import CODES, outputs


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.sample(look=["desktop"])
def test_a_student_finds_the_mistake_fixes_it_and_a_teacher_marks_the_class(open_page, look):
    page = open_page(**LOOKS[look])
    page.get_by_role("link", name="Check my output").click()
    assert_accessible(page)
    unfold(page, "Test packs")
    assert downloaded(page, button(page, "Download a test pack"))[1].startswith(b"PK")
    choose(page, "Config file", "seven.txt", SEVEN_TEXT.encode())
    choose(page, "Your output", "out.txt", outputs(company(), "rest-short")["transcript"].encode("utf-16"))
    button(page, "Check").click()
    expect(page.locator("#work")).to_contain_text("Durin came back on day 1 and left on day 2; the earliest is day 3")
    assert_accessible(page)
    page.get_by_role("link", name="Watch my run").click()
    expect_status(page, "Day 2: 3 faults")
    assert_accessible(page)
    button(page, "Next day").click()
    expect_status(page, "Day 3: no rule broken")
    page.get_by_role("link", name="See the right day").click()
    expect_status(page, "Day 3: 6 of 10 coins")
    page.get_by_role("link", name="Back to the result").click()
    page.get_by_role("link", name="Watch day 2 on the map").click()
    expect_status(page, "Day 2")

    page.go_back()
    unfold(page, "Paste the output")
    page.get_by_label("Or paste it").fill(outputs(company())["report"])
    button(page, "Check").click()
    expect_status(page, "It is the expected output")

    handed_in = {f"student {n}/out.txt": outputs(company(), *CODES[n : n + 1])["transcript"] for n in range(20)}
    choose(page, "Your output", "class.zip", zip_of(handed_in))
    button(page, "Check").click()
    expect_status(page, "9 of 20 students pass")
    assert_accessible(page)
    assert downloaded(page, page.get_by_role("link", name="Download CSV"))[1].count(b"\n") == 21


def test_only_the_main_path_shows_until_a_fold_holds_a_draft_or_an_error(page):
    page.goto("/check")
    shown = page.locator("main :is(input, select, textarea, button):visible")
    expect(shown).to_have_count(3)
    unfold(page, "Strict")
    page.get_by_label("Any order").check()
    unfold(page, "Paste the output")
    page.get_by_label("Or paste it").fill(outputs(company())["report"])
    page.reload()
    opened = page.locator("details[open] > summary")
    expect(opened).to_contain_text(["Paste the output", "Strict"])
    expect(opened).to_have_count(2)
    button(page, "Check").click()
    expect(page.get_by_role("alert")).to_contain_text("Choose the config")
    expect(opened).to_have_count(3)
    page.get_by_label("Or use the example").select_option("example")
    button(page, "Check").click()
    expect_status(page, "It is the expected output")
    expect(page.get_by_role("checkbox", name="Any order")).to_be_visible()
