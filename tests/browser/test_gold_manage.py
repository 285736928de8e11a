"""Playing the manager."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, expect_status, replies_held, start_sample, tab_to


def take_over(page):
    start_sample(page)
    button(page, "Take over").click()
    expect_status(page, "Day 0")
    page.wait_for_load_state()


@pytest.mark.parametrize("look", [*LOOKS, "no scripts"])
@pytest.mark.full
def test_the_seven_dwarves_by_day_7(open_page, look):
    page = open_page(**LOOKS.get(look, {"java_script_enabled": False}))
    take_over(page)
    for day, pots in enumerate([(2, 1), (), (), (2,), (), (0,), ()]):
        expect_status(page, f"Day {day}:")
        for pot in pots:
            button(page, f"Send a team to pot {pot}").click()
            expect(page.locator(f"#lane-{pot} .party.leaving")).to_have_count(1)
        button(page, "Next day").click()
    expect_status(page, "Day 7: completed")
    expect(page.locator("#outcome")).to_have_text("Day 7 is the best possible.")
    if look in LOOKS:
        assert_accessible(page)


@pytest.mark.full
def test_a_click_on_a_pot_sends_the_ticked_dwarves_once_and_they_walk_out(page):
    take_over(page)
    page.get_by_label("Thrór").check()
    page.locator("#pot-2 .halo").dblclick(force=True)
    expect(page.locator("#events")).to_contain_text("Azaghâl, Balin and Thrór left for pot 2")
    assert page.locator('.walker[data-dwarf="6"]').evaluate("walker => walker.getAnimations().length") > 0
    expect(page.locator("[role=alert], #picked, :checked[name=team]")).to_have_count(0)
    assert_accessible(page)


@pytest.mark.full
def test_by_keyboard_with_a_hint_undo_and_a_look_back(page):
    take_over(page)
    tab_to(page, button(page, "Hint"))
    page.keyboard.press("Enter")
    expect(page.locator(".send.hinted")).to_have_count(2)
    tab_to(page, page.locator("#send-2"))
    page.keyboard.press("Space")
    expect(page.locator(".send").first).to_be_focused()
    for key, count in (("Control+z", 0), ("Control+y", 1)):
        page.keyboard.press(key)
        expect(page.locator(".party")).to_have_count(count)
    for key, day in (("ArrowRight", 1), ("ArrowLeft", 0), ("ArrowRight", 1)):
        page.keyboard.press(key)
        expect_status(page, f"Day {day}:")
    page.reload()
    expect(page.locator("#orders h2")).to_have_text("Your orders for day 1")


def test_orders_given_before_the_server_answers_are_all_carried_out(page):
    take_over(page)
    with replies_held(page):
        for name in ("Send a team to pot 2", "Send a team to pot 1", "Skip ahead"):
            button(page, name).click()
    expect_status(page, "Day 3: 6 of 10")


@pytest.mark.full
def test_a_change_from_today_and_the_first_challenge(page):
    start_sample(page)
    button(page, "Next day").click(click_count=4)
    expect_status(page, "Day 3")
    button(page, "Change from today").click()
    page.get_by_label("Hire").fill("Bombur")
    page.get_by_label("Team size").fill("2")
    button(page, "Apply the change").click()
    expect(page.locator("#events")).to_contain_text("teams are of 2; Bombur is hired")
    page.goto("/")
    page.get_by_role("button", name="try the first challenge").click()
    expect(page.locator("#orders")).to_contain_text("Can you finish on day")


@pytest.mark.full
def test_a_team_is_picked_across_the_pages_of_the_hall(page):
    page.get_by_label("Or paste its text").fill("2\n40\n" + "".join(f"D{n}\n" for n in range(40)) + "2\n4 2\n4 2")
    button(page, "Start simulation").click()
    button(page, "Take over").click()
    expect_status(page, "Day 0")
    page.wait_for_load_state()
    page.locator("#pick-5 input").check()
    page.get_by_role("link", name="Later dwarves").click()
    page.locator("#pick-23 input").check()
    for pot, team in enumerate(["D5 and D23", "D0 and D1"]):
        button(page, f"Send a team to pot {pot}").click()
        expect(page.locator("#events")).to_contain_text(f"{team} left for pot {pot}")
