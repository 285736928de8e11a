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
