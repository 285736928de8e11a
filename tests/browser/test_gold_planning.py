"""Compare and Best possible."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, expect_status, start_sample


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.sample(1, look=["dark phone"])
def test_compare_rules_then_watch_the_best_plan(open_page, look):
    page = open_page(**LOOKS[look])
    start_sample(page)
    page.get_by_role("link", name="Compare").click()
    expect_status(page, "is the earliest")
    assert_accessible(page)
    page.locator(".heat .own").click()
    expect_status(page, "Ready to start")
    page.get_by_role("link", name="Best possible").click()
    expect_status(page, "Day 7 is the best possible")
    assert_accessible(page)
    button(page, "Watch this plan").click()
    expect_status(page, "Ready to start")
    assert_accessible(page)
    button(page, "Run to end").click()
    expect_status(page, "Day 7: completed")


@pytest.mark.full
def test_a_long_sweep_shows_progress_and_can_be_cancelled(page, open_page):
    start_sample(page, "The whole kingdom")
    page.get_by_role("link", name="Compare").click()
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.wait_for_load_state()
    page.get_by_label("Team sizes").fill("1-20")
    page.get_by_label("Rest days").fill("0-9")
    button(page, "Compare").click()
    expect_status(page, "Comparing 800 combinations")
    expect(page.get_by_role("progressbar")).not_to_have_attribute("value", "0")

    classmate = open_page()
    start_sample(classmate)
    button(classmate, "Next day").click()
    expect_status(classmate, "Day 0")

    button(page, "Cancel").click()
    expect(page.locator("#work")).to_contain_text("Cancelled. This is how far it had got.")
