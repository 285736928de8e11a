"""The next day is drawn from what was fetched ahead."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import button, expect_status, replies_held

# The stage as it stands, and as the server would draw it whole.
BOTH_STAGES = """async () => {
  const reply = await fetch(location.href, { headers: { "HX-Request": "true" } });
  const whole = new DOMParser().parseFromString(await reply.text(), "text/html").querySelector("#stage");
  const attributes = (node) => [...node.attributes].map(({ name, value }) => `${name}=${value}`).sort();
  const said = (node) => node.data ?? [node.nodeName, attributes(node), [...node.childNodes].map(said)];
  return [document.querySelector("#stage").cloneNode(true), whole].map((stage) => {
    stage.querySelectorAll("[name=csrf_token], noscript").forEach((each) => each.remove());
    stage.querySelectorAll("[data-htmx-powered]").forEach((each) => each.removeAttribute("data-htmx-powered"));
    return JSON.stringify(said(stage), null, 1);
  });
}"""


def with_the_day_ahead(page, action):
    with page.expect_response(lambda reply: "x-revision" in reply.headers) as ahead:
        action()
    ahead.value.finished()
    page.wait_for_timeout(30)
    return ahead.value.text()


def open_sample(page, sample="seven-dwarves", query=""):
    token = page.locator("[name=csrf_token]").first.input_value()
    run = page.request.post(f"/gold/samples/{sample}", form={"csrf_token": token}).url
    return with_the_day_ahead(page, lambda: page.goto(run + query))


@pytest.mark.parametrize(
    ("sample", "query", "days"),
    [
        ("seven-dwarves", "", 10),
        ("seven-dwarves", "?find=nobody", 4),
        ("copper-hill", "?pot=1", 25),
        ("whole-kingdom", "?find=kili", 6),
        ("whole-kingdom", "?dwarf=40", 8),
        ("the-union-arrives", "", 11),
        ("dragon-valley", "?pot=3", 14),
    ],
)
@pytest.mark.sample(sample=["seven-dwarves"])
def test_a_days_changes_give_the_same_page_as_the_whole_day(open_page, sample, query, days):
    page = open_page(reduced_motion="reduce")
    replies = [open_sample(page, sample, query)]
    for day in range(days):
        replies.append(with_the_day_ahead(page, button(page, "Next day").click))
        expect(page.locator("#moves [name=revision]")).to_have_value(str(day + 1))
        changed, whole = page.evaluate(BOTH_STAGES)
        assert changed == whole
    assert sum("data-outside" in reply for reply in replies) > days // 4  # the rest changed the layout


def test_a_day_is_shown_before_the_server_answers_and_taken_back_if_it_is_not_stored(page):
    open_sample(page)
    with page.expect_response("**/move") as stored, replies_held(page):
        button(page, "Next day").click()
        expect_status(page, "Day 0")
    stored.value.finished()
    page.route("**/move", lambda route: route.fulfill(status=503, content_type="text/plain", body="No room."), times=1)
    button(page, "Next day").click()
    expect(page.get_by_role("alert")).to_have_text("No room. The page is back on day 0.")
    expect_status(page, "Day 0")
    expect(page.locator("#vault")).to_have_text("0")
    button(page, "Next day").click()
    expect_status(page, "Day 1")
    page.reload()
    expect_status(page, "Day 1")


@pytest.mark.full
def test_a_day_drawn_ahead_gives_way_to_where_the_run_has_moved_in_another_tab(page):
    open_sample(page)
    token = page.locator("[name=csrf_token]").first.input_value()
    page.request.post(f"{page.url}/move", form={"csrf_token": token, "revision": 0, "move": "to", "day": 6})
    button(page, "Next day").click()
    expect(page.get_by_role("alert")).to_contain_text("already moved on")
    expect_status(page, "Day 6")
