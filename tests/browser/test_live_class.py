"""A live class in real browsers: a projector and phones."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button
from tests.server import Server


def start_class(page, days=0):
    page.get_by_role("button", name="Seven dwarves").click()
    button(page, "Start a class").dblclick()
    expect(page.locator(".qr")).to_be_visible()
    for day in range(days):
        button(page, "Next day").click()
        expect(page.locator("#status")).to_contain_text(f"Day {day}")
    return page.locator("#class-code").inner_text()


def join(open_page, code, **options):
    phone = open_page(320, 568, at="/join", **options)
    phone.get_by_label("Code").fill(code.lower())
    phone.keyboard.press("Enter")
    expect(phone.locator("#me")).to_be_visible()
    return phone


def test_a_class_answers_a_question_and_hears_what_it_misunderstood(page, open_page):
    code = start_class(page, days=2)
    early, late = join(open_page, code), open_page(320, 568, at=f"/join?code={code}")
    button(page, "Next day").click()
    expect(early.locator("#status")).to_contain_text("Day 2")
    button(page, "Ask the class").dblclick()
    button(early, "Azaghâl, Balin and Dís").dblclick()
    button(late, "Join").dblclick()
    late.get_by_role("link", name="Thrór").click()
    expect(late.locator("#picked-name")).to_have_text("Thrór")
    button(late, "Durin, Gimli and Náin").click()
    expect(page.locator("#answered")).to_have_text("2")
    expect(page.locator("#joined")).to_have_text("2")
    for each in (early, page):
        each.reload()
    expect(early.locator("#answers [aria-pressed=true]")).to_have_text("Azaghâl, Balin and Dís")
    button(page, "Show the answer").dblclick()
    expect(page.locator("#verdict")).to_contain_text("1 of you let Azaghâl leave a day early")
    expect(late.locator("#verdict")).to_contain_text("Right!")
    expect(late.locator("#picked-name")).to_have_text("Thrór")
    expect(early.locator("#status")).to_contain_text("Day 3")
    button(page, "Ask about day 6").click()
    expect(early.locator("#question")).to_contain_text("day 6")


@pytest.mark.full
def test_a_vote_whose_request_hangs_is_sent_again(page, open_page):
    phone = join(open_page, start_class(page, days=3))
    phone.route("**/vote", lambda route: None, times=1)
    button(page, "Ask the class").click()
    button(phone, "Nobody").click()
    expect(page.locator("#answered")).to_have_text("1", timeout=45_000)


def test_a_phone_that_missed_the_answer_scrolls_to_the_next_question(page, open_page):
    phone = join(open_page, start_class(page, days=3))
    button(page, "Ask the class").click()
    expect(phone.locator("#question")).to_be_visible()
    phone.route("**/class/*?seen=*", lambda route: route.abort())
    phone.evaluate("scrollTo(0, document.body.scrollHeight); document.dispatchEvent(new Event('visibilitychange'))")
    expect(phone.locator("#question")).not_to_be_in_viewport()
    button(page, "Show the answer").click()
    button(page, "Ask about day 6").click()
    expect(button(page, "Show the answer")).to_be_visible()
    phone.unroute_all()
    expect(phone.locator("#question")).to_contain_text("day 6")
    expect(phone.locator("#question")).to_be_in_viewport()


def test_asking_stops_a_run_that_is_playing(page):
    start_class(page)
    page.route("**/class/question", lambda route: page.wait_for_timeout(2500) or route.continue_())
    button(page, "Play").click()
    button(page, "Ask the class").click()
    expect(button(page, "Show the answer")).to_be_visible()


def test_the_class_follows_from_run_to_run_until_it_ends(page, open_page):
    phone = join(open_page, start_class(page, days=1))
    button(page, "Take over").click()
    for each in (phone, page):
        expect(each.locator("h1")).to_contain_text("taken over")
    page.goto("/life")
    button(page, "New world").click()
    expect(phone.locator("#canvas")).to_be_visible()
    button(page, "Step").click()
    for each in (phone, page):
        expect(each.locator("#status")).to_contain_text("Step 1")
    page.goto("/over-under-7")
    button(page, "New game").click()
    for each in (phone, page):
        expect(each.locator(".die").first).to_be_visible()
    page.get_by_role("link", name="The class").click()
    page.get_by_text("End the class").click()
    button(page, "Yes, end it").click()
    expect(phone.locator("#status")).to_contain_text("has ended")


def test_a_challenge_fills_the_board_and_a_plan_goes_on_the_map(page, open_page):
    code = start_class(page)
    phone, other = join(open_page, code), join(open_page, code)
    page.get_by_role("link", name="The class").click()
    button(page, "Remove Finnr the Wise").dblclick()
    expect(other.locator("#status")).to_contain_text("removed")
    button(page, "Let Finnr the Wise back in").click()
    expect(button(page, "Remove Finnr the Wise")).to_be_visible()
    other.get_by_role("link", name="See if you are back in").click()
    expect(other.locator("#me")).to_contain_text("Finnr the Wise")
    button(page, "Set a challenge").click()
    button(phone, "Play the challenge").dblclick()
    button(phone, "Let the manager finish").click()
    expect(page.locator("#board .count")).to_have_text("1 of 2 finished")
    phone.get_by_role("link", name="Back to the class").click()
    page.locator("#board").get_by_role("button", name="Ginnarr the Bold").click()
    button(page, "Next day").click()
    expect(phone.locator("h1")).to_have_text("The plan of Ginnarr the Bold")
    expect(phone.locator("#status")).to_contain_text("Day 0")


@pytest.mark.full
def test_an_answer_that_is_given_while_the_server_is_down_arrives_after_its_restart(open_page, tmp_path):
    server = Server(tmp_path)
    try:
        page = open_page(base_url=server.url)
        phone = join(open_page, start_class(page, days=3), base_url=server.url)
        button(page, "Ask the class").click()
        expect(button(phone, "Nobody")).to_be_visible()
        expect(page.locator("#answered")).to_have_text("0")
        server.kill()
        expect(phone.locator("#banner")).to_be_visible()
        button(phone, "Nobody").click()
        server.start()
        expect(page.locator("#answered")).to_have_text("1")
        expect(button(phone, "Nobody")).to_have_attribute("aria-pressed", "true")
        button(page, "Show the answer").click()
        expect(phone.locator("#verdict")).to_contain_text("Not quite")
    finally:
        server.kill()


def test_quiz_me_survives_a_reload_and_goes_on(page):
    page.get_by_role("button", name="Seven dwarves").click()
    button(page, "Quiz me").click()
    button(page, "Azaghâl, Balin and Dís").dblclick()
    expect(page.locator("#verdict")).to_contain_text("sent only one team in a day")
    page.reload()
    expect(page.locator("#status")).to_contain_text("Day 0")
    page.get_by_role("link", name="Next question").click()
    expect(page.locator("#question")).to_contain_text("day 1")
