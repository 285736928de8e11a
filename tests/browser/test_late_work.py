"""A teacher adds late work to a class's table, and changes its rows."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, choose, expect_status, replies_held, settled
from tests.exercises.gold.checks import zip_of
from tests.web.test_late_work import FOLDERS, RIGHT, WRONG

LATE = zip_of({"bo/out.csv": RIGHT, "dee/out.csv": WRONG, "Cy (resubmission)/out.csv": RIGHT})


def with_a_preview(page, files=FOLDERS, late=LATE):
    page.goto("/check?run=example")
    choose(page, "Your output", "class.zip", zip_of(files))
    button(page, "Check").click()
    expect_status(page, f"of {len(files)} students pass")
    choose(page, "Late work", "late.zip", late)
    button(page, "Check the late work").click()
    expect(page.get_by_role("heading", name="Late work: not in the table yet")).to_be_in_viewport()
    return page


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.sample(look=["dark phone"])
def test_late_work_is_added_and_rows_are_changed_without_leaving_the_page(open_page, look):
    page = with_a_preview(open_page(at=None, **LOOKS[look]))
    assert_accessible(page)
    page.evaluate("window.isSamePage = true")
    page.get_by_label("late.zip/Cy (resubmission)", exact=True).select_option(label="Replace cy")
    button(page, "Update the table").dblclick()
    expect_status(page, "3 of 4 students pass")
    expect(button(page, "Undo")).to_be_in_viewport()
    assert_accessible(page)
    page.locator("summary", has_text="dee").click()
    page.keyboard.type("Dee Dale\n")
    expect(page.locator("#last-change")).to_contain_text("Renamed “dee” to “Dee Dale”")
    page.locator("summary", has_text="ann").click()
    button(page, "Remove row").click()
    expect_status(page, "2 of 3 students pass")
    button(page, "Undo").dblclick()
    expect_status(page, "3 of 4 students pass")
    assert page.evaluate("window.isSamePage")
    page.reload()
    expect(page.locator("#last-change")).to_contain_text("Renamed")


def test_a_menus_name_box_has_the_focus_before_any_key_can_be_typed(page):
    with_a_preview(page)
    for name in ("Edit ann", "Rename"):
        summary = page.locator("summary", has_text=name)
        assert summary.evaluate("summary => (summary.click(), document.activeElement.name)") == "title"
        page.keyboard.press("Escape")
        summary.dblclick()
        expect(page.locator(".menu[open] [name=title]")).to_be_focused()
        page.keyboard.press("Escape")


def test_answers_survive_a_reload_and_added_work_leaves_the_paste_box(page):
    button(with_a_preview(page), "Discard the late work").click()
    page.get_by_label("Or paste one output").fill(RIGHT)
    button(page, "Check the late work").click()
    page.get_by_label("Pasted output", exact=True).select_option("add")
    page.get_by_label("Name for Pasted output").fill("Dee")
    page.reload()
    page.get_by_label("Name for Pasted output").press("Enter")
    expect(page.locator("#last-change")).to_contain_text("added “Dee”")
    expect(page.get_by_label("Or paste one output")).to_have_value("")


def test_in_a_long_table_a_rename_keeps_the_place_and_the_late_form_and_a_refusal_come_into_sight(open_page):
    files = {f"s{number:02}/out.csv": RIGHT for number in range(30)}
    page = with_a_preview(open_page(667, 375, at=None), files)
    button(page, "Discard the late work").click()
    page.get_by_role("link", name="Add late work").click()
    expect(page.get_by_role("heading", name="Add late work")).to_be_in_viewport()
    page.locator("summary", has_text="s20").evaluate("summary => summary.scrollIntoView({ block: 'center' })")
    page.locator("summary", has_text="s20").click()
    expect(button(page, "Remove row")).to_be_in_viewport(ratio=1)
    scrolled = page.evaluate("scrollY")
    page.keyboard.type("Dee\n")
    expect(page.locator("#last-change")).to_be_focused()
    settled(page)
    expect(button(page, "Undo")).to_be_in_viewport()
    assert page.evaluate("scrollY") == scrolled
    page.locator("summary", has_text="s25").click()
    page.keyboard.type("Dee\n")
    expect(page.locator("#work .problems")).to_be_in_viewport()


def test_no_row_can_be_edited_while_the_table_is_about_to_be_replaced(page):
    with_a_preview(page)
    with replies_held(page):
        button(page, "Discard the late work").click()
        expect(page.locator("summary", has_text="Edit ann")).to_have_css("pointer-events", "none")
    expect(page.locator("summary", has_text="Edit ann")).to_have_css("pointer-events", "auto")


def test_an_upload_from_an_older_tab_brings_up_the_work_that_waits_and_keeps_its_file(page):
    button(with_a_preview(page), "Discard the late work").click()
    expect(page.locator("#late-work")).to_have_count(0)
    choose(page, "Late work", "bo.zip", zip_of({"out.csv": RIGHT}))
    second = page.context.new_page()
    second.goto(page.url)
    choose(second, "Late work", "late.zip", LATE)
    button(second, "Check the late work").click()
    expect(second.locator("#late-work")).to_be_visible()
    button(page, "Check the late work").click()
    expect(page.locator("#work .problems")).to_be_in_viewport()
    button(page, "Discard the late work").click()
    button(page, "Check the late work").click()
    button(page, "Update the table").click()
    expect_status(page, "2 of 3 students pass")


@pytest.mark.full
def test_a_second_tabs_preview_changes_nothing_and_back_shows_the_table_as_it_is(page):
    first = with_a_preview(page, late=zip_of({"bo/out.csv": RIGHT}))
    second = first.context.new_page()
    second.goto(first.url)
    button(second, "Discard the late work").click()
    second.get_by_label("Or paste one output").fill(RIGHT)
    button(second, "Check the late work").click()
    expect(second.get_by_role("heading", name="Whose is this?")).to_be_visible()
    button(first, "Update the table").click()
    expect(first.locator("#work .problems")).to_contain_text("The table has changed")
    expect(first.get_by_label("Pasted output", exact=True)).to_have_value("")
    expect_status(first, "1 of 3 students pass")
    second.get_by_role("link", name="ann").click()
    first.get_by_label("Pasted output", exact=True).select_option(label="Replace cy")
    button(first, "Update the table").click()
    expect_status(first, "2 of 3 students pass")
    second.go_back()
    expect_status(second, "2 of 3 students pass")
    expect(second.locator("#late-work")).to_have_count(0)
