"""A whole game of the fish hatchery."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, downloaded, expect_status, new_game


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.full
def test_following_the_adviser_ends_with_best_play(open_page, look):
    page = open_page(**LOOKS[look])
    page.goto("/hatchery")
    assert_accessible(page)
    new_game(page, "/hatchery")
    for quarter in range(1, 9):
        expect_status(page, f"Quarter {quarter} ")
        button(page, "Suggest a plan").click()
        if quarter == 2:
            expect(page.locator("#remarks")).to_contain_text("Feed (600 of 600 kg)")
            assert_accessible(page)
        button(page, "Run quarter").click()
    expect_status(page, "completed, with £112,380.58")
    expect(page.locator("#best-play")).to_contain_text("just as you do")
    assert_accessible(page)
    assert b"112,380.58" in downloaded(page, page.get_by_role("link", name="Download report"))[1]
    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Quarters").fill("0")
    page.keyboard.press("Enter")
    expect(page.get_by_role("alert")).to_be_visible()
    assert_accessible(page)


def test_a_plan_is_previewed_refused_mended_run_and_undone(page):
    new_game(page, "/hatchery")
    for species, units in (("Clef Fins", "25"), ("Timpani Snapper", "10"), ("Andalusian Brim", "15")):
        page.get_by_label(species).fill(units)
    expect(page.locator("#outlook")).to_contain_text("67.5 of 45 days")
    expect(page.get_by_label("Andalusian Brim")).to_be_focused()
    button(page, "Run quarter").click()
    expect(page.get_by_role("alert")).to_contain_text("Labour: 67.5 days needed, 45 available")
    button(page, "Hire").click()
    expect(page.get_by_label("Name of technician 2")).to_be_focused()
    expect(page.locator("#closing-cash")).to_have_text("£9,618.63")

    button(page, "Run quarter").dblclick()
    expect_status(page, "Quarter 2 of 8: £9,618.63")
    fish = page.locator(".fish").first
    resting_at = fish.bounding_box()["y"]
    page.wait_for_function(
        "([fish, y]) => fish.getBoundingClientRect().y < y - 5", arg=[fish.element_handle(), resting_at]
    )
    page.reload()
    expect_status(page, "Quarter 2 of 8")
    button(page, "Undo quarter").click()
    expect_status(page, "Quarter 1 of 8")
    expect(page.get_by_label("Clef Fins")).to_have_value("25")
