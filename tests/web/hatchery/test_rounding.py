"""Amounts are exact and each is shown to the penny, so shown rows may miss their total. A note then says so."""

import re
from decimal import Decimal

from tests.visitor import fields_of, page_of

CONFIG = """
cash = 100000.004
[[supplies]]
name = "Feed"
main = 101
auxiliary = 0
loss_percent = 7
storage = 0.0137
[[suppliers]]
name = "Pond Stores"
prices = {Feed = 0.3333}
[[species]]
name = "Carp"
needs = {Feed = 1}
days = 0.1
demand = 100
price = 1.0045
"""


def amounts(elements):
    return [Decimal(re.sub(r"[£,+]", "", each.text).replace("−", "-")) for each in elements]


def stated_gap(part):
    """How much more than the total the note says that the rows come to."""
    note = part.select_one(".rounding")
    if not note:
        return 0
    gap, way = re.search(r"£(\S+) (more|less)", note.text).groups()
    return Decimal(gap) if way == "more" else -Decimal(gap)


def test_a_note_accounts_for_every_penny_that_the_rows_miss(visitor):
    run, outlooks = visitor.start("/hatchery", {"text": CONFIG}), []
    for sold in range(1, 9):
        plan = fields_of(visitor.get(run), "#plan") | {"sell-0": sold}
        outlook = page_of(visitor.post(f"{run}/move", plan | {"move": "preview"})).select_one("#outlook")
        sales, costs, profit, _ = amounts(outlook.select(".sums dd"))
        outlooks.append(stated_gap(outlook))
        assert sales + costs - profit == outlooks[-1]
        visitor.post(f"{run}/move", plan | {"move": "run"})
    assert 0 in outlooks
    assert any(outlooks)

    for page in (visitor.get(run), visitor.get(f"{run}/report?format=html")):
        gaps = []
        for ledger in page_of(page).select(".ledger"):
            *rows, closing = amounts(ledger.select("td"))
            gaps.append(stated_gap(ledger.parent))
            assert sum(rows) - closing == gaps[-1]
        assert len(gaps) == 8
        assert 0 in gaps
        assert any(gaps)
