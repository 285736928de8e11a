"""A hatchery's ledgers in a browser: the links to the console, and correcting a figure."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, expect_status, replies_held
from tests.web.hatchery.consoles import RIGHT, WRONG


def check(page, text):
    page.goto("/hatchery/check")
    page.get_by_label("Or paste it").fill(text)
    button(page, "Check").click()
    expect(page.locator(".audit")).to_be_visible()
    page.wait_for_load_state()


def wages_box(page):
    """Open the form of quarter 2 in a console that is right, where that quarter starts folded."""
    page.get_by_role("heading", name="Quarter 2").click()
    page.locator("#quarter-2 .correct summary").click()
    return page.locator("#correct-2").get_by_label("Wages")


@pytest.mark.parametrize("look", LOOKS)
def test_a_link_shows_its_line_and_back_returns_to_the_ledger(open_page, look):
    check(page := open_page(**LOOKS[look]), WRONG)
    (link := page.get_by_role("link", name="line 193")).click()
    expect(page.locator("#line-193")).to_be_in_viewport()
    page.go_back()
    expect(link).to_be_in_viewport()


@pytest.mark.parametrize("look", LOOKS)
def test_each_answer_to_a_correction_is_in_view_and_has_the_focus(open_page, look):
    check(page := open_page(**LOOKS[look]), RIGHT)
    (box := wages_box(page)).fill("a lot")
    box.press("Enter")
    expect(page.locator("#correct-2 :focus [role=alert]")).to_be_in_viewport()
    expect(box).to_have_value("a lot")
    assert_accessible(page)
    box.fill("100")
    with replies_held(page):
        button(page, "Check again").dblclick()
    expect(page.locator("#checked-again:focus")).to_be_in_viewport()
    expect(page.locator("#checked-again")).to_contain_text("mismatch")
    page.locator("#quarter-2 .correct summary").press("Enter")
    button(page, "Forget my corrections").press("Enter")
    expect_status(page, "Its ledger is right")
    expect(page.locator("#checked-again:focus")).to_be_in_viewport()


def test_a_half_typed_correction_is_shown_again_after_a_reload(page):
    check(page, RIGHT)
    (box := wages_box(page)).fill("100")
    page.reload()
    expect(box).to_be_visible()
    expect(box).to_have_value("100")


def test_a_figure_is_corrected_without_javascript(open_page):
    check(page := open_page(java_script_enabled=False), RIGHT)
    (box := wages_box(page)).fill("a lot")
    box.press("Enter")
    expect(page.locator("#correct-2 [role=alert]")).to_be_in_viewport()
    box.fill("100")
    box.press("Enter")
    expect(page.locator("#checked-again")).to_be_in_viewport()
