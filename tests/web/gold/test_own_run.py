"""Watch my run draws whatever a mistaken program printed, and its own figures must still make sense."""

import pytest

from tests.simulations.gold.companies import company
from tests.simulations.gold.student import outputs
from tests.visitor import page_of


@pytest.mark.parametrize("mistake", ["full-load", "one-coin", "incomplete-team", "trip-doubled"])
@pytest.mark.sample(1)
def test_the_coins_in_pots_are_those_that_the_pots_show(visitor, mistake):
    url = visitor.start("/check", {"run": "example", "text": outputs(company(), mistake)["transcript"]})
    watch = page_of(visitor.get(url)).select_one("a:-soup-contains('Watch my run')")["href"].partition("?")[0]
    last_day = int(page_of(visitor.get(watch)).select_one("#stage")["data-last-day"])
    for day in range(last_day + 1):
        page = page_of(visitor.get(f"{watch}?day={day}"))
        assert int(page.select_one("#in-pots").text) == sum(int(pot.text) for pot in page.select(".coins"))
    assert ("≠" in page.select_one("#tally").text) == (mistake == "full-load")
