"""The dragon's flight."""

import pytest
from playwright.sync_api import expect

from tests.browser.steps import LOOKS, assert_accessible, button, expect_status, start_sample

# The ids of the pots that the dragon's middle passes over, in order, and whether it ends where it began.
FLIGHT = """() => {
  const middle = () => {
    const box = document.querySelector(".dragon").getBoundingClientRect();
    return [box.x + box.width / 2, box.y + box.height / 2];
  };
  const animations = document.getAnimations();
  const end = Math.max(...animations.map((animation) => animation.effect.getComputedTiming().endTime));
  const places = Array.from({ length: 101 }, (_, step) => {
    animations.forEach((animation) => (animation.pause(), (animation.currentTime = (end * step) / 100)));
    return middle();
  });
  const stays = places.filter(([x, y], step) => step && x === places[step - 1][0] && y === places[step - 1][1]);
  const pots = stays.map(([x, y]) => [...document.querySelectorAll(".halo")].find((halo) => {
    const box = halo.getBoundingClientRect();
    return Math.hypot(x - box.x - box.width / 2, y - box.y - box.height / 2) < box.width;
  })?.closest(".pot").id);
  return [[...new Set(pots.filter(Boolean))], String(places[0]) === String(places[100])];
}"""


@pytest.mark.parametrize("look", LOOKS)
@pytest.mark.sample(look=["desktop"])
def test_the_dragon_flies_to_each_pot_that_it_robs_and_home_again(open_page, look):
    page = open_page(**LOOKS[look])
    start_sample(page, "Dragon Valley")
    page.goto(f"{page.url.partition('?')[0]}?day=4")
    page.locator("#speed").select_option("0.5")
    button(page, "Next day").click()
    expect_status(page, "Day 5")
    assert page.evaluate(FLIGHT) == [["pot-2", "pot-3"], True]
    expect(page.locator("#stolen")).to_have_text("4")
    assert_accessible(page)


@pytest.mark.parametrize("window", [(1280, 720), (1024, 768)])
@pytest.mark.sample(window=[(1280, 720)])
def test_the_slider_stays_in_the_window_when_a_run_by_hand_has_every_rule(open_page, window):
    page = open_page(*window)
    start_sample(page, "Dragon Valley")
    button(page, "Take over").click()
    expect(page.locator(".run-head")).to_contain_text("orders given by hand")
    expect(page.get_by_role("slider")).to_be_in_viewport(ratio=1)
    expect(page.locator("#speed")).to_be_in_viewport(ratio=1)


def test_each_label_fits_its_bar_when_two_timelines_are_side_by_side(open_page):
    page = open_page(390, 844)
    start_sample(page, "Dragon Valley")
    button(page, "Take over").click()
    expect(page.locator(".run-head")).to_contain_text("orders given by hand")
    spare = page.locator(".bars text").evaluate_all(
        "labels => labels.map(it => it.parentNode.width.baseVal.value - it.getComputedTextLength())"
    )
    assert min(spare) >= 0
