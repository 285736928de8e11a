"""One gesture does one thing, and the thing that it suggests."""

import re

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, expect_status, new_game, replies_held, settled, start_sample

# The only controls on which every click of a burst counts.
REPEATABLE = re.compile(
    r"(Next|Previous) day|(Earlier|Later) (pots|dwarves)|Find|Step|Back|Undo the last edit|Redo|Zoom .*|Show all"
)

SECOND_CLICKS_LET_THROUGH = """() => {
  let isThrough;
  document.addEventListener("click", (event) => {
    isThrough = true;
    event.preventDefault();
    event.stopImmediatePropagation();
  }, true);
  return [...document.querySelectorAll("button, a, summary")].filter((control) => {
    for (const detail of [1, 2]) {
      isThrough = false;
      control.dispatchEvent(new MouseEvent("click", { detail, bubbles: true, cancelable: true }));
    }
    return isThrough;
  }).map((control) => (control.ariaLabel ?? control.textContent).trim());
}"""

# What Enter may press in each kind of field. In any other field it presses nothing.
ENTER_PRESSES = {
    "title": {"Save name", "Apply and start a run", "Apply and start a game", "Create assignment"},
    "seed": {"Random company", "New world", "Download a test pack", "Hand in the pack", "Another"},
    "dwarves-N": {"Add a dwarf"},
    "pots-N-label": {"Add a pot"},
    "day": {""},
    "find": {""},
    "stake": {"Roll"},
    "seconds": {"Search again"},
    "target": {"Go"},
    "rule": {"Set rule"},
    "density": {"Random field"},
    **{name: {"Check"} for name in ("strict", "any_order", "single", "merge", "plan", "test", "steps")},
}
SETTINGS_FORMS = {"Apply and start a run", "Apply and start a game", "Apply", "Compare", "New game", "New world"}
SETTINGS_FORMS |= {"Create assignment"}

NOTE_SUBMITS = """() => addEventListener("submit", (event) => {
  event.preventDefault();
  event.stopImmediatePropagation();
  window.pressed = event.submitter?.textContent.trim() ?? "";
}, true)"""


@pytest.mark.full
def test_a_second_click_counts_only_where_it_is_harmless(site, sites_page):
    let_through = set()
    for url, _ in site.one_of_each("/", "seven at the start", "giving orders", "a hatchery", "the meadow", "go fish"):
        sites_page.goto(url)
        let_through |= set(sites_page.evaluate(SECOND_CLICKS_LET_THROUGH))
    assert "Next day" in let_through
    assert {name for name in let_through if not REPEATABLE.fullmatch(name)} == set()


def test_enter_in_any_field_presses_what_the_field_suggests(site, sites_page):
    pressed = set()
    for url, _ in site.one_of_each("/gold/editor", "/hatchery/editor", "a hatchery", "go fish", "over/under"):
        sites_page.goto(url)
        sites_page.evaluate(NOTE_SUBMITS)
        fields = sites_page.locator("input[name]:not([type=file]):visible")
        names = fields.evaluate_all("(fields) => fields.map((field) => field.name)")
        for kind, place in {re.sub(r"\d+", "N", name): place for place, name in enumerate(names)}.items():
            fields.nth(place).press("Enter")
            pressed.add((kind, sites_page.evaluate("() => [window.pressed, (window.pressed = null)][0]")))
    assert {("stake", "Roll"), ("seed", "Random company"), ("sell-N", None), ("opponent", None)} <= pressed
    wrong = {(kind, name) for kind, name in pressed if name not in {None, *ENTER_PRESSES.get(kind, SETTINGS_FORMS)}}
    assert wrong == set()
    assert {(kind, name) for kind, name in pressed if "-N" in kind and name in SETTINGS_FORMS} == set()  # a row's boxes


@pytest.mark.parametrize("delay", [0, 150])
@pytest.mark.full
def test_double_clicks_in_a_hatchery(page, delay):
    page.goto("/hatchery")
    page.get_by_label("Or paste its text").fill("quarters = 2\ncash = 90000")
    button(page, "New game").dblclick(delay=delay)
    expect_status(page, "Quarter 1")
    page.wait_for_load_state()
    for _ in range(3):
        button(page, "Hire").click()
    button(page, "Let technician 1 go").dblclick(delay=delay)
    settled(page)
    expect(page.locator(".staff-row")).to_have_count(3)
    undo = button(page, "Undo quarter").bounding_box()
    for control, status in [("Run quarter", "Quarter 2"), ("Run quarter", "completed"), ("Undo quarter", "Quarter 2")]:
        button(page, control).dblclick(delay=delay)
        settled(page)
        assert status in page.inner_text("#status")
        assert button(page, "Undo quarter").bounding_box() == undo
    page.goto("/")
    expect(page.locator(".run-list li")).to_have_count(1)


@pytest.mark.parametrize("delay", [0, 150])
@pytest.mark.full
def test_double_clicks_that_start_and_delete_runs(page, delay):
    start_sample(page)
    page.get_by_role("link", name="Compare").click()
    page.locator(".heat .own").dblclick(delay=delay)
    expect_status(page, "Ready to start")
    page.get_by_role("link", name="Edit").click()
    page.wait_for_load_state()
    button(page, "Remove dwarf 2").dblclick(delay=delay)
    settled(page)
    expect(page.locator(".dwarf-row")).to_have_count(6)
    page.goto("/")
    expect(page.locator(".run-list li")).to_have_count(2)
    page.locator("summary", has_text="Delete").first.click()
    button(page, "Yes, delete it").dblclick(delay=delay)
    expect(page.locator("#runs")).to_contain_text("Deleted")
    expect(page.locator(".run-list li")).to_be_in_viewport()
    expect(page.get_by_role("alert")).to_have_count(0)


@pytest.mark.full
def test_a_burst_of_real_clicks_on_next_day_all_count_and_space_then_plays(page):
    start_sample(page)
    button(page, "Next day").click(click_count=6)
    expect_status(page, "Day 5")
    page.keyboard.press("Space")
    expect(button(page, "Pause")).to_be_visible()


@pytest.mark.full
def test_of_steady_clicks_only_the_second_is_dropped_however_slow_the_replies(page):
    new_game(page, "/over-under-7")
    page.get_by_label("Amount").fill("1")
    with replies_held(page):
        button(page, "Roll").click(click_count=10)
    settled(page)
    expect(page.locator("#odds-heading")).to_contain_text("your 9 rolls")


@pytest.mark.full
def test_enter_in_a_plan_goes_on_to_the_next_box_and_an_offered_name_is_typed_over(page):
    new_game(page, "/hatchery")
    button(page, "Hire").click()
    expect(page.get_by_label("Name of technician 2")).to_be_focused()
    page.keyboard.type("Zed\n25\n10\n")
    expect(page.get_by_label("Name of technician 2")).to_have_value("Zed")
    expect(page.get_by_label("Andalusian Brim")).to_be_focused()
    expect(page.locator("#outlook")).to_contain_text("60 of 90 days")
    expect_status(page, "Quarter 1")


@pytest.mark.full
def test_enter_guesses_after_clicks_and_after_a_hint_and_stays_on_the_review(page):
    new_game(page, "/mastermind")
    for colour in ("1 red", "2 blue", "3 green", "4 yellow"):
        button(page, colour).click()
    page.keyboard.press("Enter")
    settled(page)
    expect(page.locator(".played")).to_have_count(1)
    while "Game over" not in page.inner_text("#status"):
        guesses, place = page.locator(".played").count(), button(page, "Guess").bounding_box()
        button(page, "Hint").click()
        settled(page)
        assert button(page, "Guess").bounding_box() == place
        page.keyboard.press("Enter")
        settled(page)
        expect(page.locator(".played")).to_have_count(guesses + 1)
    address = page.url
    page.keyboard.press("Enter")
    expect(page.locator("#review")).to_be_visible()
    assert page.url == address


@pytest.mark.full
def test_a_move_leaves_the_search_and_the_pager_alone(page):
    start_sample(page, "The whole kingdom")
    page.get_by_role("searchbox").fill("kili")
    page.keyboard.press("Enter")
    expect(page.locator("#picked-name")).to_have_text("Kíli")
    page.keyboard.press("Enter")
    expect(page.locator("#matches")).to_contain_text("match 2 of")
    page.locator("#pot-3").click()
    expect(page.locator("#picked-name")).to_have_text("Pot 3")
    page.get_by_role("link", name="Later dwarves").click()
    button(page, "Next day").click()
    expect_status(page, "Day 0")
    expect(page.locator("#picked-name")).to_have_text("Pot 3")
    expect(page.locator(".hall .pager")).to_contain_text("page 2 of")


GO_FISH_TABLE = """() => {
  const scene = document.querySelector("[data-scene]:not([hidden])");
  const cards = [...document.querySelectorAll(".hand .playing-card")].filter((card) => card.checkVisibility());
  return {
    isLast: document.querySelector("#skip").hidden,
    status: document.querySelector("#status").textContent,
    stock: parseInt(scene.querySelector(".stock").textContent),
    books: scene.querySelectorAll(".book").length,
    isAlive: cards.every((card) => card.closest("button:enabled")),
    places: Object.fromEntries(cards.map((card) => {
      const { x, y } = card.closest(".place").getBoundingClientRect();
      return [card.textContent, [x, Math.round(y - document.querySelector(".hand").getBoundingClientRect().y)]];
    })),
    hand: document.querySelector(".hand").getBoundingClientRect().y,
  };
}"""


@pytest.mark.full
def test_go_fish_keeps_its_status_with_the_table_and_its_cards_in_place(open_page):
    page = open_page(390, 844, reduced_motion="reduce")
    new_game(page, "/go-fish")
    page.wait_for_load_state()
    page.evaluate("""() => {
      const wait = setTimeout;
      window.setTimeout = (act, ms, ...more) => (ms > 2000 ? void (window.nextScene = act) : wait(act, ms, ...more));
    }""")
    places, scenes = {}, 0
    while "Game over" not in page.inner_text("#status"):
        page.get_by_role("button", name="Ask for").first.click()
        settled(page)
        hand = page.evaluate(GO_FISH_TABLE)["hand"]
        while True:
            table, scenes = page.evaluate(GO_FISH_TABLE), scenes + 1
            if "Game over" in table["status"]:
                assert table["books"] == 13
                break
            assert f"the stock has {table['stock']} card" in table["status"]
            assert ("Your turn" in table["status"], table["isAlive"], table["hand"]) == (table["isLast"], True, hand)
            assert all(places.setdefault(face, place) == place for face, place in table["places"].items())
            if table["isLast"]:
                break
            page.evaluate("() => nextScene()")
    assert scenes > 15


SHOWN = """(words) => {
  const held = getComputedStyle(words, "::before").content.match(/^"(.*)" \\//)?.[1];
  return getComputedStyle(words).webkitTextFillColor === "rgba(0, 0, 0, 0)" ? held : words.textContent;
}"""


@pytest.mark.full
def test_the_figures_wait_for_the_picture(page):
    def before_and_after_the_animation():
        shown = page.locator("#status").evaluate(SHOWN)
        page.evaluate("() => document.getAnimations().forEach((animation) => animation.finish())")
        expect(page.locator("[data-before]")).to_have_count(0)
        return shown, page.locator("#status").evaluate(SHOWN)

    start_sample(page)
    page.context.new_cdp_session(page).send("Animation.setPlaybackRate", {"playbackRate": 0.01})
    widths = []
    for day in range(2):
        button(page, "Next day").click()
        expect_status(page, f"Day {day}")
        widths.append(page.locator("#in-pots").bounding_box()["width"])
    assert widths[1] == pytest.approx(widths[0], abs=1)  # the 10 that is held, not the 4 that is to come
    assert before_and_after_the_animation() == tuple(f"Day 1: {coins} of 10 coins in the vault." for coins in (0, 3))
    new_game(page, "/hatchery")
    button(page, "Run quarter").click()
    expect_status(page, "Quarter 2")
    assert [words[:9] for words in before_and_after_the_animation()] == ["Quarter 1", "Quarter 2"]


@pytest.mark.full
def test_rename_is_typed_at_once(page):
    start_sample(page)
    page.get_by_text("Rename").click()
    expect(page.get_by_label("New name")).to_be_focused()
    page.keyboard.type("Homework\n")
    expect(page.get_by_role("heading", level=1)).to_have_text("Homework")
