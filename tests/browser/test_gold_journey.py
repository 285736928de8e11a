"""The main job, as a new user does it."""

from itertools import pairwise

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, downloaded, expect_status, start_sample
from tests.server import Server
from tests.simulations.gold.companies import SEVEN_TEXT

PLACES_THROUGH_THE_DAY = """(figure) => [0.01, 0.25, 0.5, 0.75, 0.99].map((part) => {
  for (const animation of document.getAnimations()) {
    animation.pause();
    animation.currentTime = part * animation.effect.getComputedTiming().endTime;
  }
  const box = figure.getBoundingClientRect();
  return box.x + box.width / 2;
})"""


def go_to_day(page, day):
    page.goto(f"{page.url.partition('?')[0]}?day={day}")


def test_upload_watch_and_download(page, tmp_path):
    (tmp_path / "Þrór's lot.txt").write_bytes(SEVEN_TEXT.encode("cp1252"))
    page.get_by_label("Config file").set_input_files(tmp_path / "Þrór's lot.txt")
    button(page, "Start simulation").click()
    page.wait_for_load_state()
    for day, vault in enumerate([0, 3, 6, 6, 6, 6, 9, 9, 9, 10]):
        button(page, "Next day").click()
        expect_status(page, f"Day {day}:")
        expect(page.locator("#vault")).to_have_text(str(vault))
        if day == 0:
            expect(page.locator("#lane-2")).to_contain_text("Waiting: needs 3 dwarves, 1 ready")
            expect(page.locator("#events")).to_contain_text("Azaghâl, Balin and Dís left for pot 0")
    expect_status(page, "completed")
    name, report = downloaded(page, page.get_by_role("link", name="Download report"))
    assert name == "Þrór's lot.csv"
    assert report.decode().splitlines()[6] == "6,false,false,true,,,,,,,Azaghâl,Balin,Dís,9"


@pytest.mark.full
def test_a_dropped_file_starts_a_run(page):
    transfer = page.evaluate_handle(
        "(text) => { const data = new DataTransfer(); data.items.add(new File([text], 'dropped.txt')); return data }",
        SEVEN_TEXT,
    )
    page.dispatch_event(".drop-zone", "drop", {"dataTransfer": transfer})
    button(page, "Start simulation").click()
    expect(page.locator("h1")).to_have_text("dropped")


@pytest.mark.full
def test_a_refused_config_is_fixed_in_place(page):
    page.get_by_label("Or paste its text").fill(SEVEN_TEXT.replace("3 1", "3 0"))
    button(page, "Start simulation").click()
    page.wait_for_load_state()
    page.get_by_role("alert").get_by_role("link", name="Line 12").click()
    page.keyboard.type("3 1")
    button(page, "Start simulation").click()
    expect_status(page, "10 coins to fetch")


@pytest.mark.full
def test_figures_walk_out_turn_at_the_pot_and_come_back(page):
    start_sample(page)
    go_to_day(page, 3)
    button(page, "Next day").click()
    expect_status(page, "Day 4")
    durin = page.locator('.walker[data-dwarf="3"] .figure')
    outward = durin.evaluate(PLACES_THROUGH_THE_DAY)
    assert all(later > earlier + 20 for earlier, later in pairwise(outward))
    expect(durin.locator(".carried")).to_have_count(0)

    button(page, "Next day").click()
    expect_status(page, "Day 5")
    start, _, at_pot, _, end = durin.evaluate(PLACES_THROUGH_THE_DAY)
    assert start == pytest.approx(outward[-1], abs=12)
    assert at_pot > max(start, end) + 50
    expect(durin.locator(".carried")).to_have_count(1)
    expect(page.locator("#pot-2 .coins")).to_have_text("1")
    expect(page.locator("#in-hand")).to_have_text("3")


@pytest.mark.full
def test_reduced_motion_is_respected(open_page):
    page = open_page(reduced_motion="reduce")
    start_sample(page)
    button(page, "Next day").click()
    expect_status(page, "Day 0")
    assert page.evaluate("() => document.getAnimations().length") == 0


@pytest.mark.full
def test_six_quick_clicks_advance_six_days(page):
    start_sample(page)
    button(page, "Next day").evaluate("(next) => { for (let click = 0; click < 6; click++) next.click() }")
    expect_status(page, "Day 5")
    page.reload()
    expect_status(page, "Day 5")


@pytest.mark.full
def test_play_pauses_and_plays_on_to_the_end(page):
    page.clock.install()
    start_sample(page)
    page.clock.pause_at(page.evaluate("() => Date.now() / 1000 + 5"))
    button(page, "Play").click()
    expect_status(page, "Day 0")
    page.clock.run_for(1_800)
    expect_status(page, "Day 1")
    button(page, "Pause").click()
    page.clock.run_for(10_000)
    page.reload()
    expect_status(page, "Day 1")
    page.clock.resume()
    page.get_by_label("Speed").select_option("25")
    button(page, "Play").click()
    expect_status(page, "completed")
    expect(button(page, "Play")).to_be_disabled()


@pytest.mark.full
def test_rewinding_by_button_slider_keys_and_history(page):
    start_sample(page)
    button(page, "Run to end").click()
    expect(page.locator("#summary")).to_contain_text("Thrór")
    button(page, "Previous day").click()
    expect_status(page, "Day 8")
    page.get_by_role("slider", name="Day").fill("2")
    expect_status(page, "Day 2")
    page.locator("#seat-3").click()
    expect(page.locator("#picked")).to_contain_text("Back on day 1, rests until day 3")
    page.keyboard.press("ArrowRight")
    expect(page.locator("#picked")).to_contain_text("Walking to pot 2")
    page.locator("#picked").get_by_role("link", name="Day 0–1").click()
    expect_status(page, "Day 0")


@pytest.mark.full
def test_two_tabs_hold_two_runs_and_back_returns_to_the_day(page):
    other = page.context.new_page()
    start_sample(page)
    start_sample(other, "Copper Hill")
    button(page, "Next day").click()
    button(other, "Run to end").click()
    expect_status(other, "75 coins")
    expect_status(page, "Day 0: 0 of 10")
    page.get_by_role("link", name="Your runs").click()
    expect(page.locator(".run-list li")).to_have_count(2)
    page.go_back()
    expect_status(page, "Day 0: 0 of 10")


@pytest.mark.full
def test_a_run_survives_a_killed_server(open_page, tmp_path):
    server = Server(tmp_path)
    try:
        page = open_page(base_url=server.url)
        start_sample(page)
        button(page, "Next day").click()
        expect_status(page, "Day 0")
        server.kill()
        button(page, "Next day").click()
        expect(page.get_by_role("alert")).to_contain_text("connection to the server was lost")
        server.start()
        button(page, "Next day").click()
        expect_status(page, "Day 1")
        expect(page.get_by_role("alert")).to_have_count(0)
    finally:
        server.kill()


@pytest.mark.full
def test_a_failed_move_leaves_the_map_and_says_why(page):
    start_sample(page)
    page.route("**/move", lambda route: route.fulfill(status=502, content_type="text/html", body="<h1>Gateway</h1>"))
    button(page, "Next day").click()
    expect(page.get_by_role("alert")).to_contain_text("error 502")
    expect_status(page, "Ready to start")


@pytest.mark.full
def test_the_editor_builds_a_company(page):
    page.get_by_role("link", name="Open the editor").click()
    page.wait_for_load_state()
    page.get_by_label("Name of dwarf 1").fill("Ori")
    button(page, "Add a dwarf").click()
    expect(page.get_by_label("Name of dwarf 2")).to_be_focused()
    page.keyboard.type("Nori")
    button(page, "Move dwarf 2 up").click()
    expect(page.get_by_label("Name of dwarf 1")).to_have_value("Nori")
    page.get_by_label("Coins of pot 0").fill("4")
    button(page, "Apply and start a run").click()
    expect(page.get_by_label("Days of pot 0")).to_have_attribute("aria-invalid", "true")
    page.get_by_label("Days of pot 0").fill("2")
    button(page, "Apply and start a run").click()
    expect(page.locator(".seat b")).to_have_text(["Nori", "Ori"])


def test_it_all_works_without_javascript(open_page):
    page = open_page(java_script_enabled=False)
    start_sample(page)
    button(page, "Next day").click()
    expect_status(page, "Day 0")
    button(page, "Run to end").click()
    expect_status(page, "completed")
