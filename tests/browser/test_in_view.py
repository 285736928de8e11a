"""What a press brings up is in view: inside the window, and under no bar."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, choose, new_game, start_sample
from tests.simulations.gold.companies import SEVEN_TEXT, company
from tests.simulations.gold.student import outputs

BEGINS_IN_VIEW = """(element) => {
  const { left, top, height } = element.getBoundingClientRect();
  const heights = [top + 3, top + Math.min(height - 3, 20)];
  return heights.every((y) => element.contains(document.elementFromPoint(left + 12, y)));
}"""


@pytest.fixture(params=[(320, 568), pytest.param((667, 375), marks=pytest.mark.full)])
def phone(open_page, request):
    return open_page(*request.param)


def expect_in_view(locator):
    expect(locator).to_be_in_viewport()
    locator.page.wait_for_function(BEGINS_IN_VIEW, arg=locator.element_handle(), timeout=10_000)


@pytest.mark.full
def test_the_verdict_of_a_second_check(phone):
    report = outputs(company())["report"]
    phone.goto("/check")
    choose(phone, "Config file", "seven.txt", SEVEN_TEXT.encode())
    for name, text in (("first.csv", report.replace("true", "false", 1)), ("second.csv", report)):
        choose(phone, "Your output", name, text.encode())
        with phone.expect_navigation():
            button(phone, "Check").click()
    expect(phone.locator("#status")).to_contain_text("It is the expected output")
    expect_in_view(phone.locator("#status"))


def test_a_refused_config_and_the_line_that_its_link_selects(phone):
    phone.get_by_label("Or paste its text").fill(SEVEN_TEXT.replace("4 3", "4 0"))
    button(phone, "Start simulation").click()
    expect_in_view(phone.get_by_role("alert"))
    phone.locator("a[data-line]").click()
    expect(phone.locator(".text-box mark")).to_be_in_viewport(ratio=0.9)


@pytest.mark.full
def test_a_refused_seed(phone):
    for path in ("/", "/gold/editor"):
        phone.goto(path)
        phone.get_by_label("Seed").fill("many")
        phone.keyboard.press("Enter")
        expect_in_view(phone.get_by_role("alert"))


@pytest.mark.full
def test_the_last_runs_question(phone):
    start_sample(phone)
    phone.goto("/")
    phone.locator("summary", has_text="Delete").click()
    expect(button(phone, "Yes, delete it")).to_be_in_viewport(ratio=1)


@pytest.mark.full
def test_a_refusal_below_a_sticky_bar(phone):
    new_game(phone, "/hatchery")
    phone.get_by_label("Plagal Cod").fill("9999")
    button(phone, "Run quarter").click()
    expect_in_view(phone.get_by_role("alert"))
