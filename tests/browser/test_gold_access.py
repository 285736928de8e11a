"""Keyboard, screen readers, phones and projectors."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, downloaded, expect_status, start_sample, tab_to
from tests.simulations.gold.companies import SEVEN_TEXT
from tests.sizes import size


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.full
def test_a_run_its_menu_its_report_and_refusals_are_accessible(open_page, look, tmp_path):
    page = open_page(**LOOKS[look])
    runs = {"The whole kingdom": ["?day=900&pot=30"], "Seven": ["", "?day=1&dwarf=3", "?day=9"]}
    for sample, queries in size({"Seven": ["?day=1&dwarf=3"]}, runs).items():
        start_sample(page, sample)
        run = page.url
        for query in queries:
            page.goto(run + query)
            assert_accessible(page)
    page.get_by_label("More downloads").click()
    assert_accessible(page)
    _, report = downloaded(page, page.get_by_role("link", name="Printable page"))

    page.get_by_role("link", name="Edit").click()
    page.get_by_label("Team size").fill("0")
    button(page, "Apply and start a run").click()
    expect(page.get_by_role("alert")).to_be_visible()
    assert_accessible(page)
    page.goto("/")
    page.get_by_label("Or paste its text").fill("9\n1\nOri\n")
    button(page, "Start simulation").click()
    expect(page.get_by_role("alert")).to_be_visible()
    assert_accessible(page)
    page.goto("/nowhere")
    assert_accessible(page)
    (tmp_path / "report.html").write_bytes(report)
    page.goto((tmp_path / "report.html").as_uri())
    assert_accessible(page)


def test_the_whole_job_by_keyboard_on_a_narrow_screen(open_page):
    page = open_page(width=360)
    tab_to(page, page.get_by_label("Or paste its text"))
    page.keyboard.type(SEVEN_TEXT)
    tab_to(page, button(page, "Start simulation"))
    page.keyboard.press("Enter")
    expect_status(page, "Ready to start")
    page.wait_for_load_state()
    tab_to(page, button(page, "Next day"))
    for key, day in (("Enter", 0), ("Space", 1), ("ArrowRight", 2), ("ArrowLeft", 1)):
        page.keyboard.press(key)
        expect_status(page, f"Day {day}")
        expect(button(page, "Next day")).to_be_focused()
    tab_to(page, page.locator("#pot-2"))
    page.keyboard.press("Enter")
    expect(page.locator("#picked")).to_contain_text("Waiting since day 0")
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()
    page.keyboard.press("Space")
    expect(button(page, "Play")).to_be_visible()
    tab_to(page, page.get_by_role("link", name="Download report"))
    with page.expect_download():
        page.keyboard.press("Enter")


@pytest.mark.parametrize("sample", ["Seven dwarves", "Copper Hill", "The whole kingdom"])
@pytest.mark.full
def test_controls_map_and_events_fit_a_projector(page, sample):
    start_sample(page, sample)
    page.goto(f"{page.url}?day=6")
    for part in ("#moves", ".scene", "#jump", "#events"):
        expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
