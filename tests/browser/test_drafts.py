"""What was typed or chosen survives a reload, Back, a refusal and a slow reply."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, choose, expect_status, new_game, replies_held, settled, start_sample
from tests.simulations.gold.companies import NAMES, SEVEN_TEXT, company
from tests.simulations.gold.student import outputs
from tests.sizes import size

# Every box that takes more than a moment to fill in again: a text area, or one of several in its form.
LAST_BOX_OF_EACH_FORM = """() => [...document.forms].flatMap((form) => {
  const boxes = [...form.querySelectorAll("textarea, input:not([type], [readonly]), input[type=text]")];
  const isOffered = (part) => !part || (getComputedStyle(part).display !== "none" && isOffered(part.parentElement));
  const usable = boxes.filter(isOffered);
  return (boxes.length > 1 || boxes[0]?.matches("textarea")) && usable.length ? [usable.at(-1).name] : [];
})"""
OPEN_ITS_FOLDS = """(box) => {
  for (let part = box; part; part = part.parentElement) if (part.matches("details")) part.open = true;
}"""


def values_of(page, selector):
    settled(page)
    return page.locator(selector).evaluate_all("(boxes) => boxes.map((box) => box.value)")


def type_along(page, *cells):
    for cell in cells:
        page.keyboard.type(cell)
        page.keyboard.press("Tab")


def edit_seven(page):
    start_sample(page)
    page.get_by_role("link", name="Edit").click()
    page.wait_for_load_state()


def test_every_form_keeps_its_draft_through_a_reload_and_back(site, sites_page):
    page, tried = sites_page, 0
    for url, _ in site.one_of_each("/", "/gold/editor", "a hatchery"):
        page.goto(url)
        for name in page.evaluate(LAST_BOX_OF_EACH_FORM):
            box, tried = page.locator(f"[name='{name}']").last, tried + 1
            box.evaluate(OPEN_ITS_FOLDS)
            box.fill(f"7{tried}")
            page.reload()
            expect(box).to_have_value(f"7{tried}")
            page.goto("/games")
            page.go_back()
            expect(box).to_have_value(f"7{tried}")
    assert tried >= size(3, 14)


@pytest.mark.full
def test_typing_just_after_add_move_and_remove_is_kept(page):
    edit_seven(page)
    with replies_held(page):
        button(page, "Add a dwarf").click()
        page.keyboard.type("Thor the Great")
    assert values_of(page, ".dwarf-row input") == [*NAMES, "Thor the Great"]
    with replies_held(page):
        button(page, "Remove dwarf 1").click()
        button(page, "Move dwarf 3 down").click()
        button(page, "Remove dwarf 6").click()
        page.get_by_label("Name of dwarf 3").click()
        page.keyboard.press("End")
        page.keyboard.type(" the")
    settled(page)
    page.keyboard.type(" Wise")
    roster = ["Balin", "Durin", "Dís the Wise", "Gimli", "Thrór", "Thor the Great"]
    assert values_of(page, ".dwarf-row input") == roster
    with replies_held(page):
        button(page, "Add a pot").click()
        type_along(page, "5", "2")
        button(page, "Apply and start a run").click()
    expect_status(page, "15 coins")
    expect(page.locator(".seat b")).to_have_text(roster)


@pytest.mark.full
def test_a_roster_is_typed_with_enter_alone_however_slow_the_replies(page):
    page.goto("/gold/editor")
    page.get_by_label("Name of dwarf 1").click()
    with replies_held(page):
        page.keyboard.type("Ori\nNori\nDori the Elder")
    assert values_of(page, ".dwarf-row input") == ["Ori", "Nori", "Dori the Elder"]


@pytest.mark.full
def test_typing_ahead_takes_a_phones_keyboard_and_one_of_a_held_enter(page):
    page.goto("/gold/editor")
    page.get_by_label("Name of dwarf 1").fill("Ori")
    with replies_held(page):
        for _ in range(4):
            page.keyboard.down("Enter")
        page.keyboard.up("Enter")
        page.keyboard.press("Space")
        page.keyboard.insert_text("Nóri")
    assert values_of(page, ".dwarf-row input") == ["Ori", "Nóri"]


@pytest.mark.parametrize("presses_hire", [False, True])
@pytest.mark.full
def test_a_draft_waits_for_a_lost_connection_and_takes_what_was_typed_meanwhile(page, presses_hire):
    new_game(page, "/hatchery")
    page.get_by_label("Plagal Cod").fill("12")
    page.route("**/move", lambda route: route.abort())
    page.reload()
    expect(page.get_by_role("alert")).to_contain_text("connection")
    page.get_by_label("Clef Fins").fill("3")
    page.unroute("**/move")
    if presses_hire:
        button(page, "Hire").click()
    expect(page.locator(".staff-row")).to_have_count(1 + presses_hire)
    expect(page.get_by_label("Plagal Cod")).to_have_value("12")
    expect(page.get_by_label("Clef Fins")).to_have_value("3")


@pytest.mark.full
def test_a_draft_never_lands_in_another_quarter(page):
    new_game(page, "/hatchery")
    button(page, "Suggest a plan").click()
    for quarter in (2, 3):
        button(page, "Run quarter").click()
        expect_status(page, f"Quarter {quarter}")
    page.get_by_label("Plagal Cod").fill("12")
    button(page, "Undo quarter").click()
    second_plan = values_of(page, ".sales input")
    with replies_held(page):
        button(page, "Run quarter").click()
        button(page, "Undo quarter").dispatch_event("click")
    assert values_of(page, ".sales input") == second_plan
    expect_status(page, "Quarter 2")


@pytest.mark.full
def test_a_suggestion_can_be_taken_back(page):
    new_game(page, "/hatchery")
    page.get_by_label("Plagal Cod").fill("12")
    own = values_of(page, ".planner input:not([type=radio])")
    for _ in range(2):
        button(page, "Suggest a plan").click()
        assert values_of(page, ".planner input:not([type=radio])") != own
    page.get_by_label("Clef Fins").fill("9999")
    button(page, "Run quarter").click()
    expect(page.locator("#remarks")).to_contain_text("Nothing has changed")
    page.reload()
    button(page, "Bring back my own plan").click()
    assert values_of(page, ".planner input:not([type=radio])") == own


@pytest.mark.full
def test_guesses_that_are_typed_ahead_keep_their_rows(page):
    new_game(page, "/mastermind")
    page.wait_for_load_state()
    with replies_held(page):
        page.keyboard.type("1234\n\n2345\n34")
    assert values_of(page, "#guess") == ["34__"] or "Game over" in page.inner_text("#status")
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.full
def test_a_reply_leaves_a_half_typed_day_alone(page):
    start_sample(page)
    with replies_held(page):
        button(page, "Run to end").click()
        page.locator("#day").press_sequentially("7")
    expect_status(page, "Day 9")
    page.keyboard.press("Enter")
    expect_status(page, "Day 7")


@pytest.mark.full
def test_typing_while_the_view_changes_is_kept(page):
    edit_seven(page)
    with replies_held(page):
        button(page, "Text").click()
        page.get_by_label("Name of dwarf 1").fill("Ori")
    assert '"Ori"' in values_of(page, "#text")[0]


@pytest.mark.full
def test_typing_just_after_hire_and_a_reload_keep_the_plan(page):
    new_game(page, "/hatchery")
    page.wait_for_load_state()
    with replies_held(page):
        button(page, "Hire").click()
        page.keyboard.type("Thor the Great")
        page.get_by_label("Clef Fins").fill("25")
    for _ in range(2):
        assert values_of(page, ".staff-row input, #sell-0") == ["Ada", "Thor the Great", "25"]
        expect(page.locator("#outlook")).to_contain_text("50 of 90 days")
        page.reload()


@pytest.mark.full
def test_the_next_quarters_plan_survives_an_undo(page):
    new_game(page, "/hatchery")
    button(page, "Run quarter").click()
    expect_status(page, "Quarter 2")
    page.get_by_label("Plagal Cod").fill("12")
    button(page, "Undo quarter").click()
    expect(page.get_by_label("Plagal Cod")).to_have_value("")
    button(page, "Run quarter").click()
    expect(page.get_by_label("Plagal Cod")).to_have_value("12")


@pytest.mark.full
def test_a_random_company_and_the_text_view_can_be_taken_back(page):
    page.goto("/gold/editor")
    page.get_by_label("Name of dwarf 1").fill("Ori")
    button(page, "Text").click()
    button(page, "Form").click()
    page.get_by_label("Seed").fill("4")
    page.keyboard.press("Enter")
    expect(page.get_by_label("Title")).to_have_value("Random company 4")
    button(page, "Random company").click()
    settled(page)
    page.reload()
    button(page, "Text").click()
    button(page, "Form").click()
    button(page, "Bring back my own company").click()
    assert values_of(page, ".dwarf-row input") == ["Ori"]
    page.get_by_text("Start again").click()
    with page.expect_navigation():
        button(page, "Drop my changes").click()
    assert values_of(page, ".dwarf-row input") == [""]


@pytest.mark.full
def test_back_from_an_applied_hatchery_editor_has_its_rows_and_a_fresh_visit_has_not(page):
    page.goto("/hatchery/editor")
    button(page, "Add a species").click()
    type_along(page, "Carp", "1", "1", "1", "1", "5", "100")
    button(page, "Apply and start a game").click()
    expect_status(page, "Quarter 1")
    page.go_back()
    expect(page.get_by_label("Name of species 7")).to_have_value("Carp")
    page.goto("/games")
    page.goto("/hatchery/editor")
    settled(page)
    expect(page.get_by_label("Name of species 7")).to_have_count(0)


@pytest.mark.full
def test_a_refused_config_survives_a_reload_and_back_and_keeps_its_name(page):
    choose(page, "Config file", "mine.txt", SEVEN_TEXT.replace("3 1", "3 0").encode())
    button(page, "Start simulation").click()
    expect(page.get_by_role("alert")).to_be_visible()
    page.wait_for_load_state()
    page.reload()
    expect(page.get_by_label("Or paste its text")).to_have_value(SEVEN_TEXT.replace("3 1", "3 0"))
    page.get_by_label("Or paste its text").fill(SEVEN_TEXT)
    button(page, "Start simulation").click()
    expect(page.locator("h1")).to_have_text("mine")
    page.go_back()
    expect(page.get_by_label("Or paste its text")).to_have_value(SEVEN_TEXT)


@pytest.mark.parametrize("comments", [0, 300_000])
@pytest.mark.full
def test_a_refused_size_keeps_the_world_file(page, comments):
    page.goto("/life")
    choose(page, "World file", "glider.rle", b"#C" + b"." * comments + b"\nx = 3, y = 3\nbo$2bo$3o!")
    page.get_by_label("Size").fill("9999")
    button(page, "New world").click()
    expect(page.get_by_role("alert")).to_contain_text("a width")
    page.get_by_label("Size").fill("20")
    button(page, "New world").click()
    expect_status(page, "5 cells")
    expect(page.locator("h1")).to_have_text("glider")


@pytest.mark.full
def test_a_refused_check_keeps_the_outputs(page):
    page.goto("/check")
    choose(page, "Your output", "out.csv", outputs(company())["report"].encode())
    choose(page, "Config file", "seven.txt", SEVEN_TEXT.replace("3 1", "3 0").encode())
    button(page, "Check").click()
    expect(page.get_by_role("alert")).to_contain_text("Line 12")
    page.get_by_label("The config’s text").fill(SEVEN_TEXT)
    button(page, "Check").click()
    expect_status(page, "It is the expected output")


@pytest.mark.full
def test_a_slow_download_says_so_and_the_next_one_does_not_cancel_it(page):
    start_sample(page, "The whole kingdom")
    held, names = [], []
    page.route("**/report?format=missions", lambda route: held.append(route))
    page.on("download", lambda download: names.append(download.suggested_filename))
    page.get_by_label("More downloads").click()
    page.get_by_role("link", name="Missions CSV").click()
    button(page, "Next day").click()
    expect_status(page, "Day 0")
    expect(page.locator("#banner p", has_text="Making Missions CSV")).to_be_visible()
    page.get_by_label("More downloads").click()
    with page.expect_download():
        page.get_by_role("link", name="TOML").click()
    with page.expect_download():
        held[0].fallback()
    assert names == ["The whole kingdom.toml", "The whole kingdom missions.csv"]
    expect(page.locator("#banner")).to_be_hidden()
