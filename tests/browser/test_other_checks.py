"""Check my output, for students of the hatchery and of Life."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, choose, downloaded, expect_status
from tests.web.test_checks import RIGHT, WORLDS, WRONG


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.full
def test_a_hatchery_student_is_sent_to_the_right_page_and_finds_the_mistake(open_page, look):
    page = open_page(**LOOKS[look])
    page.get_by_role("link", name="Check my output").click()
    choose(page, "Your output", "console.txt", WRONG["hatchery"].encode())
    button(page, "Check").click()
    page.get_by_role("link", name="Check it under Hatchery").click()
    page.get_by_role("radio", name="Plan 2").check()
    expect(page.locator(".decisions:visible")).to_contain_text("specialist in")
    assert_accessible(page)
    page.get_by_role("radio", name="Plan 1").check()
    page.get_by_label("Or paste it").fill(WRONG["hatchery"])
    button(page, "Check").click()
    expect_status(page, "It first differs in quarter 1")
    expect(page.locator("#work")).to_contain_text("Wages are paid for the weeks worked only")
    assert_accessible(page)
    choose(page, "Your output", "console.txt", RIGHT["hatchery"].encode("utf-16"))
    button(page, "Check").click()
    expect_status(page, "It is the expected cash")


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.full
def test_a_life_student_downloads_a_world_and_sees_the_cells_that_differ(open_page, look):
    page = open_page(**LOOKS[look])
    page.get_by_role("link", name="Check my output").click()
    page.get_by_label("Which assignment is it?").get_by_role("link", name="Life").click()
    assert_accessible(page)
    assert downloaded(page, page.get_by_role("link", name="Download Test world 1"))[1].decode() == WORLDS[0]
    choose(page, "Your output", "saved.csv", WRONG["life"].encode())
    button(page, "Check").click()
    expect(page.locator("#work")).to_contain_text("It takes a step too many")
    expect(page.get_by_role("img", name="cells differ")).to_be_visible()
    assert_accessible(page)
