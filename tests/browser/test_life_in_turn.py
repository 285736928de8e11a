"""Life's commands take turns, each from where the last one ends, and what is typed doesn't pass for a setting."""

import json

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, choose, expect_status, replies_held
from tests.browser.test_life import centre_of, saved, start

SETTINGS = b"1,1\n2,2\n# settings: sight=3 bite=1 sheep_hunger=4 wolf_hunger=15 sheep_breeding=6 wolf_breeding=15\n"


def jump(page, step):
    page.get_by_label("Jump to").fill(str(step))
    page.keyboard.press("Enter")


def answer_halfway(page, *moves):
    """As on a large world: each of these moves is answered with a step that is 20 short of its own."""

    def answer(route):
        reply, sent = route.fetch(), route.request.post_data
        head, _, cells = reply.body().partition(b"\n")
        if any(f"move={move}" in sent or f"\r\n\r\n{move}\r\n" in sent for move in moves):
            said = json.loads(head)
            said["unreached"] = said["frames"][0]["step"]
            said["frames"][0]["step"] -= 20
            head = json.dumps(said).encode()
        route.fulfill(response=reply, body=head + b"\n" + cells)

    for path in ("**/frames", "**/move"):
        page.route(path, answer)


@pytest.mark.full
def test_each_back_starts_where_the_last_one_ends(page):
    start(page)
    jump(page, 500)
    expect_status(page, "Step 500:")
    answer_halfway(page, "back")
    with replies_held(page):
        button(page, "Back").click(click_count=5)
        page.get_by_role("radio", name="Looping").check()
    expect(page.locator("#position")).to_contain_text("looping")
    expect_status(page, "Step 495:")


@pytest.mark.full
def test_a_stroke_just_after_undo_goes_to_the_step_of_that_undo(page):
    start(page)
    for step in (90, 100):
        jump(page, step)
        expect_status(page, f"Step {step}:")
        page.get_by_role("radio", name="Looping" if step == 90 else "Closed").check()
    expect(page.locator("#position")).to_contain_text("closed")
    answer_halfway(page, "undo")
    with replies_held(page):
        button(page, "Undo the last edit").click()
        page.mouse.click(*centre_of(page, 2, 2))
    expect_status(page, "Step 100: 1 cell")
    assert ":T10,10" in saved(page, "Save world as RLE")


@pytest.mark.full
def test_stop_drops_a_stroke_that_waits_for_a_long_jump(page):
    start(page, "1000")
    jump(page, 1_000_000)
    expect(page.get_by_role("progressbar")).to_be_visible()
    page.mouse.click(*centre_of(page, 500, 500, 1000))
    button(page, "Clear").click()
    button(page, "Stop").click()
    button(page, "Rewind").click()
    expect_status(page, "Step 0: 0 cells")
    expect(button(page, "Undo the last edit")).to_be_disabled()
    jump(page, 1_000_000)
    expect(page.get_by_role("progressbar")).to_be_visible()
    jump(page, 3)
    expect_status(page, "Step 3:")


def test_forms_are_htmx_requests_and_keep_their_order_among_strokes(page):
    start(page)
    sources = []
    page.on("request", lambda sent: sent.method == "POST" and sources.append(sent.headers.get("hx-source", "stroke")))
    with replies_held(page):
        button(page, "Random field").click()
        button(page, "Clear").click()
        page.get_by_label("Well-known rules").select_option("Life without death")
        page.mouse.click(*centre_of(page, 2, 2))
        button(page, "Step").click()
        choose(page, "Load agents", "agents.csv", SETTINGS)
        page.get_by_label("Rule", exact=True).fill("highlife")
        button(page, "Set rule").click()
    expect(page.locator("#position")).to_contain_text("B36/S23")
    expect_status(page, "Step 1: 1 cell, 1 sheep, 1 wolf")
    forms = ["field", "field", "known-rule", None, "moves", "load-agents", "rule"]
    assert sources == [f"form#{form}" if form else "stroke" for form in forms]


@pytest.mark.full
def test_a_stroke_that_gets_no_answer_says_so(page):
    start(page)
    with replies_held(page):
        page.mouse.click(*centre_of(page, 2, 2))
        expect(page.locator("#busy")).to_be_visible()
    expect(page.locator("#busy")).to_be_hidden()


@pytest.mark.parametrize(("agents", "shown"), [(SETTINGS, "3 1 4 15 6 15"), (b"1,1\n2,2\n", "7 5 30 50 0 0")])
@pytest.mark.full
def test_a_typed_setting_is_marked_and_never_comes_back_over_others(page, agents, shown):
    start(page)
    page.get_by_text("How sheep and wolves live").click()
    page.get_by_label("A wolf’s sight").fill("7")
    note, marked = page.get_by_text("not in force until you press Apply"), page.locator("#habits .not-in-force")
    expect(note).to_be_visible()
    choose(page, "Load agents", "agents.csv", agents)
    expect_status(page, "1 sheep")
    page.reload()
    page.get_by_text("How sheep and wolves live").click()
    expect(page.locator("#position")).to_contain_text("10x10")
    assert [box.input_value() for box in page.locator("#habits label input").all()] == shown.split()
    is_typed = shown.startswith("7")
    expect(note).to_be_visible(visible=is_typed)
    expect(marked).to_have_count(int(is_typed))
    button(page, "Apply").click()
    expect(marked).to_have_count(0)
