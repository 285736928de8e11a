"""Drawing on a world and playing it."""

import re
import time
from itertools import count

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, downloaded, expect_status, new_game


def start(page, size="10"):
    page.goto("/life")
    page.get_by_label("Size").fill(size)
    button(page, "New world").click()
    expect(page.locator("#position")).to_contain_text(f"{size}x{size}")


def centre_of(page, x, y, side=10):
    box = page.locator("#canvas").bounding_box()
    cell = (min(box["width"], box["height"]) - 12) / side
    return box["x"] + box["width"] / 2 + (x + 0.5 - side / 2) * cell, box["y"] + box["height"] / 2 + (
        y + 0.5 - side / 2
    ) * cell


def step_shown(page):
    return int(re.match(r"Step (\d+)", page.inner_text("#status"))[1])


def picture(page):
    return page.evaluate("() => document.querySelector('#canvas').toDataURL()")


def green_pixels(page):
    return page.evaluate("""async () => {
      await new Promise(requestAnimationFrame);
      const canvas = document.querySelector("#canvas");
      const { data } = canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height);
      return data.filter((green, at) => at % 4 === 1 && green > data[at - 1] + 40).length;
    }""")


def saved(page, name):
    return downloaded(page, page.get_by_role("link", name=name))[1].decode()


def test_drawing_by_mouse_and_keyboard(page):
    start(page)
    page.mouse.move(*centre_of(page, 1, 2))
    page.mouse.down()
    page.mouse.move(*centre_of(page, 3, 2))
    page.mouse.up()
    expect_status(page, "Step 0: 3 cells")
    before = picture(page)
    button(page, "Step").click()
    expect_status(page, "Step 1: 3 cells")
    assert picture(page) != before
    assert saved(page, "Save world as RLE").endswith("$2bo$2bo$2bo!\n")

    page.locator("#canvas").focus()
    for key in ("Space", "ArrowDown", "Shift+ArrowRight"):
        page.keyboard.press(key)
    expect_status(page, "Step 1: 6 cells")
    page.get_by_role("radio", name="Wolf").check()
    page.mouse.click(*centre_of(page, 8, 0))
    expect(page.locator("#position")).to_have_text("x 8, y 0: a dead cell, 1 wolf")
    button(page, "Undo the last edit").click()
    expect(page.locator("#status")).to_have_text("Step 1: 6 cells.")
    page.get_by_role("radio", name="Position").check()
    page.mouse.move(*centre_of(page, 2, 1))
    page.mouse.wheel(0, -400)
    page.mouse.click(*centre_of(page, 2, 1))
    expect(page.locator("#position")).to_have_text("x 2, y 1: a live cell")


@pytest.mark.full
def test_a_finger_draws_two_zoom_and_a_swipe_scrolls(open_page):
    page = open_page(width=360, has_touch=True)
    start(page)
    touch, clock = page.context.new_cdp_session(page), count(time.time())

    def gesture(*moments, rest=0):
        now = next(clock)
        places = [
            [dict(zip("xy", centre_of(page, *cell), strict=True), id=n) for n, cell in enumerate(cells)]
            for cells in moments
        ]
        for kind, points in zip(
            ["touchStart", *["touchMove"] * (len(moments) - 1), "touchEnd"], [*places, []], strict=True
        ):
            moment = now + (0 if kind == "touchStart" else rest)  # so that a busy machine makes no swipe a hold
            touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points, "timestamp": moment})

    gesture([(1, 1)], [(3, 1)], [(6, 1)])
    expect_status(page, "6 cells")
    gesture([(8, 2)], [(8, 4)], [(8, 6)], rest=0.4)
    expect_status(page, "11 cells")
    before = picture(page)
    gesture([(4, 4), (5, 5)], [(2, 2), (7, 7)])
    page.wait_for_function("(before) => document.querySelector('#canvas').toDataURL() !== before", arg=before)
    button(page, "Show all").click()
    gesture([(4, 8)], [(4, 7)], [(4, 5)], [(4, 3)])
    page.wait_for_function("() => scrollY > 50")
    assert saved(page, "Save world as CSV").count("1") == 11


@pytest.mark.full
def test_a_double_click_toggles_once_and_a_sheep_is_removed_only_from_its_cell(page):
    start(page, "100")
    page.mouse.dblclick(*centre_of(page, 5, 5, 100), delay=40)
    page.get_by_role("radio", name="Sheep").check()
    page.mouse.dblclick(*centre_of(page, 50, 50, 100), delay=40)
    expect(page.locator("#status")).to_have_text("Step 0: 1 cell, 1 sheep, 0 wolves.")
    page.mouse.click(*centre_of(page, 51, 50, 100))
    expect_status(page, "2 sheep")
    page.keyboard.press("Control+z")
    expect_status(page, "1 sheep")
    page.mouse.click(*centre_of(page, 50, 50, 100))
    expect(page.locator("#status")).to_have_text("Step 0: 1 cell.")
    for keys, status in [("Control+z", "1 sheep"), ("Control+z", "1 cell."), ("Control+y", "1 sheep")]:
        page.keyboard.press(keys)
        expect_status(page, status)
    page.reload()
    button(page, "Redo").click()
    expect(page.locator("#status")).to_have_text("Step 0: 1 cell.")
    expect(button(page, "Redo")).to_be_disabled()


@pytest.mark.full
def test_on_a_phone_one_cell_of_a_large_world_shows_a_sheep_can_be_hit_and_undo_is_near(open_page):
    page = open_page(width=360, height=740)
    start(page, "1024")
    page.mouse.click(*centre_of(page, 200, 200, 1024))
    expect_status(page, "1 cell")
    button(page, "Show all").click()
    page.mouse.move(0, 0)
    assert green_pixels(page) >= 16
    page.get_by_role("radio", name="Sheep").check()
    page.evaluate("() => scrollTo(0, 0)")
    for x, status in [(500, "Step 0: 1 cell, 1 sheep, 0 wolves."), (520, "Step 0: 1 cell.")]:
        page.mouse.click(*centre_of(page, x, 500, 1024))
        expect(page.locator("#status")).to_have_text(status)
    expect(button(page, "Undo the last edit")).to_be_in_viewport(ratio=1)


@pytest.mark.full
def test_a_small_pattern_in_a_large_world_is_seen_from_close_and_a_long_jump_can_be_stopped(page):
    page.goto("/life")
    page.get_by_label("Or paste a pattern").fill("bo$2bo$3o!")
    page.get_by_label("Size").fill("2000")
    button(page, "New world").click()
    expect(page.locator("#position")).to_contain_text("2000x2000")
    assert green_pixels(page) > 500
    page.get_by_label("Jump to").fill("1000000")
    page.keyboard.press("Enter")
    expect(page.get_by_role("progressbar", name="Going to step 1,000,000")).to_be_visible()
    button(page, "Stop").click()
    expect(page.get_by_role("progressbar")).to_be_hidden()
    assert 0 < step_shown(page) < 1_000_000
    assert green_pixels(page) > 500


@pytest.mark.full
def test_pause_an_edit_back_and_reload_land_on_the_step_shown(page):
    new_game(page, "/life", "New world")
    button(page, "Random field").click()
    page.get_by_label("Speed").fill("60")
    button(page, "Start").click()
    expect_status(page, re.compile(r"Step \d\d+:"))
    button(page, "Pause").click()
    paused, status, shown = step_shown(page), page.inner_text("#status"), picture(page)
    button(page, "Back").click()
    expect_status(page, f"Step {paused - 1}:")
    button(page, "Step").click()
    expect_status(page, status)
    page.reload()
    expect(page.locator("#position")).to_contain_text("100x100")
    assert (page.inner_text("#status"), picture(page)) == (status, shown)

    button(page, "Start").click()
    expect(page.locator("#status")).not_to_have_text(status)
    cleared_at = page.evaluate("""() => {
        document.querySelector("[value=clear]").click();
        return parseInt(document.querySelector("#status").textContent.slice(5));
    }""")
    expect_status(page, "died out")
    page.evaluate("""() => addEventListener("pagehide", () => {
        sessionStorage.lastSeen = document.querySelector("#status").textContent;
    })""")
    page.reload()
    expect(page.locator("#status")).to_have_text(page.evaluate("() => sessionStorage.lastSeen"))
    rows = downloaded(page, page.get_by_role("link", name="Download report"))[1].decode().splitlines()[1:]
    assert [row.split(",")[1] == "0" for row in rows[cleared_at - 1 : cleared_at + 1]] == [False, True]


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.full
def test_settings_and_files_on_accessible_pages(open_page, look):
    page = open_page(**LOOKS[look])
    page.goto("/life")
    assert_accessible(page)
    page.locator(".sample", has_text="Meadow").click()
    expect(page.locator("#position")).to_contain_text("looping border")
    page.get_by_role("radio", name="Closed").check()
    expect(page.locator("#position")).to_contain_text("closed border")
    page.get_by_label("Load rule").set_input_files({"name": "r.csv", "mimeType": "text/csv", "buffer": b"2;3\n3;6"})
    expect(page.get_by_label("Rule", exact=True)).to_have_value("B36/S23")
    page.get_by_label("Load world").set_input_files({"name": "w", "mimeType": "text/csv", "buffer": b"x=9999,y=1\no!"})
    expect(page.get_by_role("alert")).to_contain_text("the limit is 4096x4096")
    expect_status(page, "150 sheep, 30 wolves")
    button(page, "Dismiss").click()
    page.get_by_text("How sheep and wolves live").click()
    assert_accessible(page)
