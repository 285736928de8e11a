"""Each page of a live class, at every size and in dark. They need a teacher and a member, so the site has none."""

import pytest
from playwright.sync_api import expect

from tests.browser.pages import FIND_FAULTS, MAP, WALKED_MAP
from tests.browser.steps import assert_accessible, button
from tests.browser.test_layout import SIZES


def lesson(teacher, phone, sample):
    """Go through a lesson, and yield the name, page and pictures of each state."""
    teacher.get_by_role("button", name=sample).click()
    button(teacher, "Start a class").click()
    code = teacher.locator("#class-code").inner_text()
    yield "the invitation", teacher, MAP
    phone.goto(f"/join?code={code}")
    yield "joining", phone, {}
    button(phone, "Join").click()
    teacher.goto(f"{teacher.url}?day=3")
    yield "the teacher's run", teacher, WALKED_MAP
    button(teacher, "Ask the class").click()
    phone.locator("#answers button").first.click()
    expect(teacher.locator("#answered")).to_have_text("1")
    yield "a question", teacher, WALKED_MAP
    yield "a vote", phone, WALKED_MAP
    button(teacher, "Show the answer").click()
    for name, page in (("a result", teacher), ("a verdict", phone)):
        expect(page.locator("#verdict")).to_be_visible()
        yield name, page, WALKED_MAP
    button(teacher, "Next day").click()
    expect(phone.locator("#status")).to_contain_text("Day 5")
    yield "following", phone, WALKED_MAP
    teacher.get_by_role("link", name="The class").click()
    yield "the class's page", teacher, {}
    button(teacher, "Set a challenge").click()
    expect(phone.locator("#offer")).to_be_visible()
    yield "a challenge", phone, {}
    button(phone, "Play the challenge").click()
    expect(phone.locator("#orders")).to_be_visible()
    yield "a member's try", phone, MAP
    button(phone, "Let the manager finish").click()
    expect(teacher.locator("#finished")).to_have_text("1")
    yield "the board", teacher, {}
    phone.get_by_role("link", name="Back to the class").click()
    teacher.goto("/hatchery")
    button(teacher, "New game").click()
    expect(phone.locator("#picture")).to_be_visible()
    yield "following a hatchery", phone, {}


@pytest.mark.parametrize(("sample", "theme"), [("Seven dwarves", "light"), ("Copper Hill", "dark")])
@pytest.mark.sample(1)
def test_every_page_of_a_class_is_right_at_every_size_and_accessible(open_page, sample, theme, full):
    teacher, phone = (open_page(color_scheme=theme, reduced_motion="reduce") for _ in range(2))
    faults = {}
    for name, page, pictures in lesson(teacher, phone, sample):
        page.wait_for_load_state()
        page.evaluate("() => document.fonts.ready")
        for width, height in SIZES:
            page.set_viewport_size({"width": width, "height": height})
            if found := page.evaluate(FIND_FAULTS, pictures):
                faults[name, width, height] = found
        if full:
            assert_accessible(page)
    assert faults == {}
