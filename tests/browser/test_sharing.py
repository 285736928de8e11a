"""A teacher shares a run, and a student steps through it and takes a copy."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, downloaded, expect_status, new_game, start_sample


def share(page):
    page.locator("summary", has_text="Share").click()
    button(page, "Make a link").click()
    expect(button(page, "Revoke it")).to_be_visible()
    return page.locator("#share-link").input_value()


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.full
def test_share_step_through_copy_revoke_export_and_import(open_page, look):
    teacher, student = open_page(**LOOKS[look]), open_page(**LOOKS[look])
    start_sample(teacher)
    link = share(teacher)
    assert_accessible(teacher)
    student.goto(link)
    for _ in range(3):
        button(student, "Next day").click()
    expect_status(student, "Day 2")
    student.reload()
    expect_status(student, "Day 2")
    assert_accessible(student)
    button(student, "Take a copy").click()
    expect(student.locator("summary", has_text="Rename")).to_be_visible()
    expect_status(student, "Day 2")

    _, exported = downloaded(teacher, teacher.get_by_role("link", name="Export as a file"))
    teacher.locator("summary", has_text="Shared").click()
    button(teacher, "Revoke it").click()
    expect_status(teacher, "Ready to start")
    expect(teacher.locator(".notice")).to_contain_text("revoked")
    assert student.goto(link).status == 404
    student.goto("/")
    student.get_by_role("link", name="Import a run").click()
    assert_accessible(student)
    student.get_by_label("Exported run").set_input_files(
        {"name": "run.json", "mimeType": "text/plain", "buffer": exported}
    )
    button(student, "Import").click()
    expect_status(student, "Ready to start")


@pytest.mark.full
def test_a_viewer_plays_a_world_and_replays_a_hatchery(open_page):
    teacher, student = open_page(), open_page()
    teacher.goto("/life")
    teacher.locator(".sample", has_text="Glider gun").click()
    student.goto(share(teacher))
    button(student, "Start").click()
    expect_status(student, re.compile(r"Step \d\d"))
    expect(button(student, "Random field")).to_be_hidden()
    teacher.reload()
    expect_status(teacher, "Step 0:")

    new_game(teacher, "/hatchery")
    button(teacher, "Run quarter").click()
    expect_status(teacher, "Quarter 2")
    student.goto(share(teacher))
    student.get_by_role("link", name="Previous").click()
    expect_status(student, "Quarter 1")
    assert_accessible(student)


def test_a_follower_moves_with_the_owner_until_they_move_by_themselves(open_page):
    teacher, student = open_page(), open_page()
    start_sample(teacher)
    student.goto(share(teacher) + "?day=7")
    button(student, "Follow").click()
    expect_status(student, "Ready to start")
    student.locator("#pot-1").click()
    expect(student.locator("#picked-name")).to_have_text("Pot 1")
    button(teacher, "Next day").click(click_count=2)
    expect_status(student, "Day 1")
    expect(student.locator("#picked-name")).to_have_text("Pot 1")
    student.reload()
    button(teacher, "Next day").click()
    expect_status(student, "Day 2")

    button(student, "Previous day").click()
    expect_status(student, "Day 1")
    expect(button(student, "Follow")).to_have_attribute("aria-pressed", "false")
    button(student, "Follow").click()
    expect_status(student, "Day 2")
    teacher.locator("summary", has_text="Shared").click()
    button(teacher, "Revoke it").click()
    expect(student.get_by_role("alert")).to_contain_text("revoked")
    expect(button(student, "Follow")).to_have_attribute("aria-pressed", "false")


@pytest.mark.parametrize(
    ("path", "start", "move", "status"),
    [
        ("/life", "New world", "Random field", r"Step 0: \d,\d+ cells"),
        ("/hatchery", "New game", "Run quarter", "Quarter 2"),
    ],
)
@pytest.mark.full
def test_other_simulations_can_be_followed_too(open_page, path, start, move, status):
    teacher, student = open_page(), open_page()
    new_game(teacher, path, start)
    student.goto(share(teacher))
    button(student, "Follow").click()
    teacher.keyboard.press("Escape")
    button(teacher, move).click()
    expect_status(student, re.compile(status))
    button(student, "Take a copy").click()
    expect(student.locator("summary", has_text="Rename")).to_be_visible()
    expect_status(student, re.compile(status))


@pytest.mark.full
def test_a_code_opens_the_runs_on_a_phone(open_page):
    laptop, phone = open_page(), open_page(**LOOKS["dark phone"])
    start_sample(laptop)
    laptop.goto("/")
    for page in (laptop, phone):
        page.get_by_role("link", name="Open my runs on another device").click()
    button(laptop, "Make a private link").click()
    phone.get_by_label("The code from that device").fill(laptop.locator("#device-code").inner_text())
    phone.keyboard.press("Enter")
    button(phone, "Yes, open them here").dblclick()
    phone.locator(".run-list").get_by_role("link", name="Seven dwarves").click()
    expect_status(phone, "Ready to start")
