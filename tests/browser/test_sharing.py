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
