"""A draft, a preview or a notice goes with the state that it was made for."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, expect_status, new_game, replies_held, settled, start_sample


def test_a_forecast_goes_while_the_plan_cannot_be_sent_and_comes_back_right(page):
    new_game(page, "/hatchery")
    page.get_by_label("Clef Fins").fill("20")
    expect(page.locator("#outlook")).to_contain_text("40 of 45 days")
    page.context.set_offline(True)
    page.get_by_label("Clef Fins").fill("1")
    expect(page.get_by_role("alert")).to_contain_text("connection")
    for figure in ("#closing-cash", "#bill-0"):
        expect(page.locator(figure)).to_be_hidden()
    page.context.set_offline(False)
    expect(page.locator("#closing-cash")).to_be_visible()
    expect(page.locator("#outlook")).to_contain_text("2 of 45 days")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.full
def test_a_draft_does_not_come_back_after_other_quarters(page):
    page.goto("/hatchery")
    page.get_by_label("Or paste its text").fill("cash = 90000")
    button(page, "New game").click()
    page.wait_for_url("**/runs/*")
    button(page, "Run quarter").click()
    expect_status(page, "Quarter 2")
    page.get_by_label("Plagal Cod").fill("12")
    for name in ("Undo quarter", "Hire", "Run quarter"):
        button(page, name).click()
        settled(page)
    expect_status(page, "Quarter 2")
    expect(page.locator(".staff-row")).to_have_count(2)
    expect(page.get_by_label("Plagal Cod")).to_have_value("")


@pytest.mark.full
def test_typing_in_a_tab_that_is_behind_brings_it_up_to_date(page):
    new_game(page, "/hatchery")
    other = page.context.new_page()
    other.goto(page.url)
    button(other, "Run quarter").click()
    expect_status(other, "Quarter 2")
    page.get_by_label("Clef Fins").fill("20")
    expect_status(page, "Quarter 2")
    expect(page.get_by_role("alert")).to_contain_text("moved on")
    expect(page.get_by_label("Clef Fins")).to_have_value("20")


ADVICE = {
    "/hatchery": ("Suggest a plan", "most profitable plan", lambda page: page.get_by_label("Clef Fins").fill("1")),
    "/mastermind": ("Hint", "leaves at most", lambda page: page.keyboard.press("Backspace")),
}


@pytest.mark.parametrize("is_under_way", [False, True])
@pytest.mark.parametrize("path", ADVICE)
@pytest.mark.full
def test_advice_goes_when_what_it_advised_is_changed(page, path, is_under_way):
    asks, words, change = ADVICE[path]
    new_game(page, path)
    with replies_held(page):
        button(page, asks).click()
        if is_under_way:
            change(page)
    settled(page)
    if not is_under_way:
        expect(page.get_by_text(words)).to_be_visible()
        change(page)
    expect(page.get_by_text(words)).to_be_hidden()


@pytest.mark.full
def test_the_editors_column_heads_follow_the_supplies(page):
    page.goto("/hatchery/editor")
    page.get_by_label("Name of supply 1").fill("Algae")
    page.get_by_label("Unit of supply 1", exact=True).fill("buckets")
    expect(page.locator("#species-heads")).to_contain_text("Algae buckets")
    expect(page.locator("#suppliers-heads")).to_contain_text("Algae £/buckets")
    expect(page.get_by_role("textbox", name="Algae buckets of species 2")).to_be_visible()


@pytest.mark.full
def test_a_slow_server_and_a_lost_one_are_told_of_only_while_it_is_so(page):
    start_sample(page)
    with replies_held(page):
        button(page, "Next day").click()
        expect(page.get_by_text("Waiting for the server")).to_be_visible()
    expect(page.get_by_text("Waiting for the server")).to_be_hidden()
    page.context.set_offline(True)
    button(page, "Next day").click()
    expect(page.get_by_role("alert")).to_contain_text("once it is back. The page is back on day 0.")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.full
def test_a_download_that_the_server_has_no_room_for_waits_its_turn(page):
    start_sample(page, "The whole kingdom")
    busy = {"status": 429, "content_type": "text/plain", "headers": {"Retry-After": "1"}, "body": "Too many."}
    page.route("**/report?format=missions", lambda route: route.fulfill(**busy), times=2)
    page.get_by_label("More downloads").click()
    with page.expect_download():
        page.get_by_role("link", name="Missions CSV").click()
        expect(page.locator("#banner")).to_contain_text("Making Missions CSV")
    expect(page.locator("#banner")).to_be_hidden()
