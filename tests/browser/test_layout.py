"""Every page at every size: the picture is really there, and nothing is cut, covered or overlapping."""

import re
from urllib.parse import urlsplit

import pytest
import tinycss2
from playwright.sync_api import expect

from tests.browser.pages import FIND_FAULTS, MAIN_PAGES
from tests.browser.steps import button, expect_status, new_game, start_sample
from tests.sizes import size
from webapp.resources import STATIC

PHONES = [(320, 568), (568, 320), (390, 844), (667, 375), (844, 390)]
ALL_SIZES = [*PHONES, (768, 1024), (940, 1180), (1024, 768), (1280, 720), (1920, 1080)]
SIZES = size([(320, 568), (667, 375), (1280, 720)], ALL_SIZES)
DOWNLOADS = {
    "report",
    "config",
    "export",
    "kit",
    "table",
    "test_pack",
    "test_world",
    "as_csv",
    "as_workbook",
    "health",
    "static",
}

COVERED_BY_THE_BANNER = """() => {
  const banner = document.querySelector("#banner").getBoundingClientRect();
  const meets = (box) => box.width > 1 && box.left < banner.right && banner.left < box.right
    && box.top < banner.bottom && banner.top < box.bottom;
  return [...document.querySelectorAll("button, a.button, input, select, summary, nav a, #status")]
    .filter((each) => !each.closest("#banner") && each.checkVisibility() && meets(each.getBoundingClientRect()))
    .map((each) => each.outerHTML);
}"""


@pytest.mark.parametrize("part", range(4))
def test_every_page_is_right_at_every_size(site, sites_page, part):
    faults = {}
    for name, (url, pictures) in list(site.sample(*MAIN_PAGES).items())[part::4]:
        sites_page.goto(url)
        sites_page.evaluate("() => document.fonts.ready")
        for width, height in SIZES:
            sites_page.set_viewport_size({"width": width, "height": height})
            if found := sites_page.evaluate(FIND_FAULTS, pictures):
                faults[name, width, height] = found
    assert faults == {}


def test_the_sweep_has_every_page(app, site):
    routes = app.url_map.bind("")
    served = [url for url, _ in site.pages.values() if not url.startswith(("/nowhere", "file:"))]
    swept = {routes.match(urlsplit(url).path)[0] for url in served}
    offered = {rule.endpoint for rule in app.url_map.iter_rules() if "GET" in rule.methods}
    offered -= {endpoint for endpoint in offered if endpoint.startswith("class.")}  # see test_live_class_layout.py
    assert {
        endpoint for endpoint in offered if endpoint.rpartition(".")[2] not in {*DOWNLOADS, "ahead", "follow"}
    } == swept


@pytest.mark.parametrize(
    ("style", "fault"),
    [
        ({"position": "absolute", "width": "1px", "height": "1px", "clipPath": "inset(50%)"}, "the picture"),
        ({"translate": "120px"}, "cut"),
        ({"translate": "0 -35px"}, "overlap"),
    ],
)
@pytest.mark.sample(fault=["overlap"])
def test_the_sweep_notices_a_broken_map(site, sites_page, style, fault):
    url, pictures = site.pages["seven on day 0"]
    sites_page.set_viewport_size({"width": 390, "height": 844})
    sites_page.goto(url)
    sites_page.locator(".land").evaluate("(land, style) => Object.assign(land.style, style)", style)
    assert any(found.startswith(fault) for found in sites_page.evaluate(FIND_FAULTS, pictures))


@pytest.mark.full
def test_the_sweep_notices_a_crushed_button(site, sites_page):
    sites_page.goto(site.pages["seven on day 0"].url)
    button(sites_page, "Next day").evaluate("(next) => Object.assign(next.style, { minWidth: 0, width: '3rem' })")
    assert 'crushed: button#next "Next day"' in sites_page.evaluate(FIND_FAULTS, {})


def test_the_sweep_notices_words_that_are_cut_small_or_covered(site, sites_page):
    sites_page.goto(site.pages["3 named pots on day 2"].url)
    spoilt = [
        (".run-head > p", {"width": "3rem", "overflow": "hidden", "textOverflow": "ellipsis"}, 'cut: p "teams of 3'),
        ("#day", {"width": "1rem"}, 'cut in its box: day "2"'),
        ("#speed", {"width": "2rem"}, "cut in its box: speed"),
        ("#seat-0 small", {"fontSize": "10px"}, "too small to read, at 10.0 px: small"),
        ("#pot-2 > svg", {"fontSize": "6px"}, "too small to read, at 8.8 px: text"),
        ("#pot-0 .label", {"translate": "-9em -1.5em"}, 'overlap: text "Pot 0 · The Lonely…" and figure'),
    ]
    for selector, style, _ in spoilt:
        sites_page.locator(selector).evaluate("(part, style) => Object.assign(part.style, style)", style)
    sites_page.locator(".run-head > p").evaluate("rules => (rules.style.whiteSpace = 'nowrap')")
    found = "\n".join(sites_page.evaluate(FIND_FAULTS, {}))
    assert [fault for *_, fault in spoilt if fault not in found] == []


@pytest.mark.full
def test_sideways_the_controls_and_the_three_roads_show_without_scrolling(site, sites_page):
    for name in ("seven on day 0", "giving orders"):
        sites_page.goto(site.pages[name].url)
        for width, height in [(568, 320), (667, 375), (844, 390)]:
            sites_page.set_viewport_size({"width": width, "height": height})
            for part in ("#next", "#status", "#lane-0", "#lane-1", "#lane-2"):
                expect(sites_page.locator(part)).to_be_in_viewport(ratio=0.99)
    sites_page.locator("#vault").scroll_into_view_if_needed()
    for part in ("#next", "#status"):
        expect(sites_page.locator(part)).to_be_in_viewport(ratio=0.99)


@pytest.mark.full
def test_the_outcome_of_a_played_run_is_in_sight_and_larger_than_the_status(site, sites_page):
    sites_page.goto(site.pages["a played run's end"].url)
    outcome = sites_page.get_by_text("The same day as the manager.").filter(visible=True).first
    font_size = "words => parseFloat(getComputedStyle(words).fontSize)"
    for width, height in SIZES:
        sites_page.set_viewport_size({"width": width, "height": height})
        expect(outcome).to_be_in_viewport(ratio=0.99)
        assert outcome.evaluate(font_size) > sites_page.locator("#status").evaluate(font_size)


@pytest.mark.full
def test_a_phone_shows_next_day_and_the_three_roads_together(open_page):
    page = open_page(390, 844)
    start_sample(page)
    for day in range(10):
        button(page, "Next day").click()
        expect_status(page, f"Day {day}:")
        for part in ("#next", "#lane-0", "#lane-1", "#lane-2", "#vault"):
            expect(page.locator(part)).to_be_in_viewport(ratio=0.99)
    button(page, "Run to end").focus()
    page.keyboard.press("Tab")
    page.keyboard.press("Tab")
    expect(page.get_by_role("slider", name="Day")).to_be_focused()
    assert page.evaluate("() => scrollY") == 0


@pytest.mark.parametrize(("width", "height"), [(390, 844), (844, 390), (1280, 720)])
@pytest.mark.parametrize(
    ("name", "control"), [("a viewer", "Next day"), ("the meadow", "Step"), ("a hatchery", "Suggest a plan")]
)
@pytest.mark.sample(1)
def test_the_banner_covers_no_control_and_moves_none(site, sites_page, name, control, width, height):
    sites_page.set_viewport_size({"width": width, "height": height})
    sites_page.goto(site.pages[name].url)
    sites_page.route("**/runs/*/*", lambda route: route.abort())
    sites_page.evaluate("() => document.fonts.ready")
    before = button(sites_page, control).bounding_box()
    button(sites_page, control).dispatch_event("click")
    expect(sites_page.get_by_role("alert")).to_be_in_viewport(ratio=1)
    assert sites_page.evaluate(COVERED_BY_THE_BANNER) == []
    assert button(sites_page, control).bounding_box() == before


@pytest.mark.full
def test_the_grid_stands_still_when_its_status_grows(open_page):
    page = open_page(320, 568)
    new_game(page, "/life", "New world")
    expect(page.locator("#position")).to_contain_text("100x100")
    before = page.locator("#canvas").bounding_box()
    page.get_by_label("Jump to").fill("12345")
    page.keyboard.press("Enter")
    expect_status(page, "Step 12345: 0 cells. It has died out.")
    page.evaluate("() => scrollTo(0, 0)")
    assert page.locator("#canvas").bounding_box() == before


def css_questions(rules):
    """Each selector list, media query and declaration, as a pair of its kind or property and its text."""
    for rule in rules:
        assert rule.type != "error", rule.message
        if rule.type == "qualified-rule":
            yield "selectors", tinycss2.serialize(rule.prelude)
        if rule.type == "at-rule" and rule.lower_at_keyword == "media":
            yield "media", tinycss2.serialize(rule.prelude)
        if rule.type == "declaration":
            yield rule.name, tinycss2.serialize(rule.value)
        elif rule.type == "qualified-rule" or rule.lower_at_keyword != "font-face":
            yield from css_questions(tinycss2.parse_blocks_contents(rule.content, True, True))


DROPPED = """(questions) => questions.filter(([kind, text]) => {
  const sheet = new CSSStyleSheet();
  if (kind === "selectors") sheet.replaceSync(`${text} {}`);
  if (kind === "media") return matchMedia(text).media.includes("not all");
  return kind === "selectors" ? !sheet.cssRules.length : !CSS.supports(kind, text);
})"""


def dropped(page, css):
    return page.evaluate(DROPPED, list(css_questions(tinycss2.parse_stylesheet(css, True, True))))


def test_the_browser_drops_no_css(page):
    sheets = {str(path): path.read_text(encoding="utf-8") for path in (STATIC / "css").rglob("*.css")}
    assert {name: found for name, css in sheets.items() if (found := dropped(page, css))} == {}
    # The browser can't judge a value with var() in it until it is used, but a name that nothing sets is wrong.
    everything = "".join(sheets.values())
    assert set(re.findall(r"var\((--[\w-]+)\)", everything)) <= set(re.findall(r"(--[\w-]+):", everything))
    broken = '@media (width < 9em) { a { grid-template: "a a" / repeat(2, 1fr); top: 0 } b:hovers { colour: red } }'
    assert [kind for kind, _ in dropped(page, broken)] == ["grid-template", "selectors", "colour"]
