"""A page says what went wrong, and goes on working afterwards."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, expect_status, new_game, start_sample


def test_an_exception_leaves_no_queue_stuck(page):
    start_sample(page)
    page.evaluate("""() => {
      window.reportError = () => {};
      const { play } = Animation.prototype;
      Animation.prototype.play = () => {
        Animation.prototype.play = play;
        throw new Error("once");
      };
    }""")
    button(page, "Next day").click()
    expect(page.get_by_role("alert")).to_contain_text("This page hit a fault")
    button(page, "Next day").click()
    expect_status(page, "Day 1")


@pytest.mark.full
def test_a_viewer_plays_past_the_limit_that_webkit_has_on_the_address(open_page):
    page = open_page(reduced_motion="reduce")
    page.add_init_script("""{
      let calls = 0;
      const { replaceState } = history;
      history.replaceState = (...given) => {
        if (++calls > 100) throw new DOMException("too many", "SecurityError");
        replaceState.apply(history, given);
      };
    }""")
    page.get_by_label("Or paste its text").fill("1\n1\nOri\n1\n1 120")
    button(page, "Start simulation").click()
    page.locator("summary", has_text="Share").click()
    button(page, "Make a link").click()
    page.goto(page.locator("#share-link").input_value())
    button(page, "Next day").click(click_count=121)
    expect_status(page, "Day 120: completed")
    expect(page).to_have_url(re.compile(r"\?day=120$"))


@pytest.mark.full
def test_life_takes_back_a_rule_chosen_offline_and_the_banner_once_it_is_online(page):
    new_game(page, "/life", "New world")
    expect(page.locator("#position")).to_contain_text("100x100")
    page.context.set_offline(True)
    page.get_by_label("Well-known rules").select_option("Maze")
    expect(page.get_by_role("alert")).to_contain_text("connection to the server was lost")
    expect(page.get_by_label("Well-known rules")).to_have_value("B3/S23")
    expect(page.get_by_label("Rule", exact=True)).to_have_value("B3/S23")
    page.context.set_offline(False)
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.full
def test_a_page_whose_run_is_deleted_stops_asking(page):
    start_sample(page, "The whole kingdom")
    run, token = page.url, page.locator("[name=csrf_token]").first.input_value()
    sweep = {"csrf_token": token, "team_size": "1-20", "rest_days": "0-9", "pot_order": "listed"}
    page.request.post(f"{run}/compare", form=sweep)
    page.goto(f"{run}/compare")
    page.request.post(f"{run}/delete", form={"csrf_token": token})
    expect(page.get_by_role("alert")).to_contain_text("no such run")
    expect(page.locator("[data-working]")).to_have_count(0)


@pytest.mark.full
def test_back_from_compare_takes_one_press_and_a_rename_keeps_the_tab(page):
    start_sample(page)
    page.get_by_role("link", name="Compare").click()
    expect_status(page, "is the earliest")
    expect(page.locator(".heat button")).to_have_count(12)
    page.locator("summary", has_text="Rename").click()
    page.get_by_label("New name").fill("Mine")
    page.keyboard.press("Enter")
    expect(page.locator("h1")).to_have_text("Mine")
    expect_status(page, "is the earliest")
    page.go_back()
    expect_status(page, "Ready to start")
