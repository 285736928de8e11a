"""Each game, from its start page to its end."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, downloaded, expect_status, new_game


def played(page, act):
    """Make a move, and wait for it to be stored."""
    revision = page.locator("[name=revision]")
    before = revision.input_value()
    act()
    expect(revision).not_to_have_value(before)


def is_over(page):
    return "Game over" in page.inner_text("#status")


def assert_finished(page):
    status = page.inner_text("#status")
    page.reload()
    expect_status(page, status)
    assert_accessible(page)
    assert downloaded(page, page.get_by_role("link", name="Download history"))[0].endswith(".csv")
    button(page, "New game").click()
    expect(page.locator("#status")).not_to_contain_text("Game over")


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.full
def test_mastermind_by_click_by_keyboard_and_by_hint(open_page, look):
    page = open_page(**LOOKS[look])
    page.goto("/mastermind")
    assert_accessible(page)
    page.get_by_role("group", name="Pegs").get_by_label("5").check()
    page.get_by_role("group", name="Colours", exact=True).get_by_label("8").check()
    button(page, "New game").click()
    page.wait_for_url("**/runs/*")
    for colour in ("1 red", "2 blue", "1 red", "4 yellow", "5 purple"):
        button(page, colour).click()
    button(page, "Guess").click()
    expect(page.get_by_role("alert")).to_contain_text("red is used 2 times")
    assert_accessible(page)
    button(page, "Hole 3: red").click()
    page.keyboard.press("3")
    played(page, lambda: page.keyboard.press("Enter"))
    expect(page.locator(".played").get_by_role("img", name="green")).to_be_visible()
    while not is_over(page):
        button(page, "Hint").click()
        played(page, button(page, "Guess").click)
    expect_status(page, "you won")
    expect(page.locator("#review tbody tr").last.locator("td").first).to_have_text("1")
    assert_finished(page)


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.full
def test_go_fish_shows_the_computers_turns_one_by_one(open_page, look):
    page = open_page(**LOOKS[look])
    new_game(page, "/go-fish")
    ask = page.get_by_role("button", name="Ask for").first.click
    while page.locator("[data-scene]").count() < 3:
        played(page, ask)
    expect(page.locator("[data-scene='0']")).to_contain_text("You ask")
    expect(page.locator("[data-scene='1']")).to_be_visible()
    expect(page.locator(".scene:visible")).to_have_count(1)
    expect(page.locator("[data-scene='2']")).to_be_visible()
    page.reload()
    assert_accessible(page)
    while not is_over(page):
        played(page, ask)
    page.reload()
    expect(page.locator(".book:visible")).to_have_count(13)
    assert_finished(page)


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.sample(look=["dark phone"])
def test_over_under_rolls_once_for_a_double_click(open_page, look):
    page = open_page(**LOOKS[look])
    new_game(page, "/over-under-7")
    page.get_by_label("Amount").fill("101")
    button(page, "Roll").click()
    expect(page.get_by_role("alert")).to_contain_text("from 1 to 100")
    button(page, "10").click()
    played(page, lambda: button(page, "Roll").dblclick(delay=60))
    total = sum(int(die.get_attribute("data-face")) for die in page.locator(".die").all())
    expect_status(page, f"Roll 1 came to {total}.")
    expect_status(page, f"you have {110 if total < 7 else 90}")
    assert_accessible(page)
    played(page, button(page, "Cash out").click)
    expect_status(page, "in 1 roll")
    assert_finished(page)
