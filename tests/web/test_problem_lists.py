"""In an editor's list of problems, each entry names the row or the setting that it is about."""

import pytest

from tests.visitor import fields_of, page_of

GOLD = {"dwarves-0": "Ori", "pots-0-coins": "3", "pots-0-days": "2"}


def listed(visitor, editor, typed):
    """The words of each entry's link."""
    fields = fields_of(visitor.get(editor), "#editor") | typed
    entries = page_of(visitor.post(editor, fields)).select("[role=alert] li")
    return [link.get_text(strip=True) for entry in entries for link in entry.select("a, button")]


@pytest.mark.parametrize(
    ("editor", "typed", "place"),
    [
        ("/gold/editor", GOLD | {"dwarves-0": ""}, "Dwarf 1"),
        ("/gold/editor", GOLD | {"pots-0-days": "soon"}, "Pot 0"),
        ("/gold/editor", GOLD | {"rest_days": "some"}, "Rest days"),
        ("/hatchery/editor", {"species-1-price": "dear"}, "Species 2 (Timpani Snapper)"),
        ("/hatchery/editor", {"species-1-name": " "}, "Species 2"),
        ("/hatchery/editor", {"species-0-needs-2": "some"}, "Species 1 (Clef Fins), Salt"),
        ("/hatchery/editor", {"suppliers-0-prices-1": ""}, "Supplier 1 (Slippery Lakes), Feed"),
        ("/hatchery/editor", {"supplies-2-main": "-1"}, "Supply 3 (Salt)"),
        ("/hatchery/editor", {"staff-fewest": "9"}, "Fewest technicians"),
        ("/hatchery/editor", {"quarters": "0"}, "Quarters"),
    ],
)
@pytest.mark.sample(3)
def test_an_entry_names_its_place(visitor, editor, typed, place):
    assert listed(visitor, editor, typed) == [place]


def test_the_same_mistake_in_every_box_of_the_hatchery_gives_entries_that_all_differ(visitor):
    fields = fields_of(visitor.get("/hatchery/editor"), "#editor")
    typed = {name: "?" if value[:1].isdigit() else value for name, value in fields.items()}
    page = page_of(visitor.post("/hatchery/editor", typed))
    entries = page.select("[role=alert] li:has(a)")
    assert len({entry.text for entry in entries}) == len(entries) == 20
    assert all(page.select_one(entry.a["href"])["aria-invalid"] for entry in entries)
