"""Check my output, for students of the hatchery and of Life."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, choose, downloaded, expect_status
from tests.exercises.life.test_own_grid import as_text
from tests.exercises.life.test_sizes import FIRST, saved
from tests.web.test_checks import RIGHT, WRONG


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
    size, link = page.get_by_label("Your grid’s size"), page.get_by_role("link", name="Download Test world 1")
    size.fill("5")
    link.click()
    expect(page.get_by_role("alert").filter(has_text="10 to 1,000")).to_be_visible()
    assert_accessible(page)
    size.fill("30x20")
    world = as_text(FIRST.sized((30, 20)).grid.cells()).encode()
    assert downloaded(page, link) == ("Test world 1 at 30x20.csv", world)
    page.reload()
    button(page, "Check").click()
    expect(page.locator("#check")).to_contain_text("Choose or paste")
    assert downloaded(page, link)[1] == world
    choose(page, "Your output", "saved.csv", as_text(saved(FIRST, (30, 20), steps=lambda _: 2)).encode())
    button(page, "Check").click()
    expect(page.locator("#work")).to_contain_text("It takes a step too many")
    expect(page.get_by_role("img", name="cells differ")).to_be_visible()
    assert_accessible(page)
