import pytest

from tests.simulations.gold.companies import NAMES, SEVEN_TEXT, company
from tests.visitor import fields_of, page_of, text_of
from webapp.simulations.gold.reading import read_config


def open_editor(visitor, run):
    return visitor.get(f"/gold/editor?from={run.rpartition('/')[2]}")


def act(visitor, page, action, **typed):
    fields = fields_of(page, "#editor") | {name.replace("__", "-"): value for name, value in typed.items()}
    return visitor.post("/gold/editor", fields | {"action": action})


def applied(visitor, page, **typed):
    run = act(visitor, page, "apply", **typed).request.path
    return read_config(visitor.get(f"{run}/config").text).model_copy(update={"title": ""})


@pytest.fixture
def editor(visitor):
    return open_editor(visitor, visitor.start("/", {"text": SEVEN_TEXT}))


def test_a_company_is_built_from_nothing(visitor):
    page = act(visitor, visitor.get("/gold/editor"), "add dwarves 0", dwarves__0="Ori")
    config = applied(visitor, page, dwarves__1="Nori", pots__0__coins=" 5 ", pots__0__days="2", crew="fair")
    assert config == company(1, ["Ori", "Nori"], [(5, 2)], crew="fair")


def test_rows_are_removed_and_reordered_and_the_old_run_is_kept(visitor, editor):
    for action in ("remove dwarves 0", "down dwarves 0", "up pots 2"):
        editor = act(visitor, editor, action)
    assert applied(visitor, editor) == company(3, ["Dís", "Balin", *NAMES[3:]], [(3, 2), (4, 3), (3, 1)])
    assert len(page_of(visitor.get("/")).select(".run-list li")) == 2


def test_problems_stand_beside_their_fields_and_nothing_typed_is_lost(visitor, editor):
    page = act(visitor, editor, "apply", team_size="9", pots__1__days="soon", title="Mine")
    assert "roster of 7" in text_of(page, "#team_size-problem")
    assert 'found "soon"' in text_of(page, "#pots-1-days-problem")
    assert {"9", "soon", "Mine"} <= set(fields_of(page, "#editor").values())


def test_the_text_view_holds_the_same_config(visitor, editor):
    as_text = act(visitor, editor, "text", rest_days="4")
    text = fields_of(as_text, "#editor")["text"].replace("Balin", "Ori")
    assert applied(visitor, act(visitor, as_text, "form", text=text)) == company(
        dwarves=[name.replace("Balin", "Ori") for name in NAMES], rest_days=4
    )


def test_a_large_company_is_edited_a_page_at_a_time_and_stays_whole(visitor):
    run = visitor.start("/gold/samples/whole-kingdom")
    before = read_config(visitor.get(f"{run}/config").text)
    after = applied(visitor, act(visitor, open_editor(visitor, run), "show dwarves 500"), dwarves__1="Newcomer")
    assert after.dwarves == (*before.dwarves[:501], "Newcomer", *before.dwarves[502:])
    assert after.pots == before.pots


@pytest.mark.parametrize("unseen", ["", "[" * 50_000, '{"dwarves": [[1], []], "pots": [[], []]}'], ids=len)
def test_a_damaged_form_is_refused(visitor, editor, unseen):
    assert "arrived damaged" in text_of(act(visitor, editor, "apply", unseen=unseen), "[role=alert]")


def test_every_problem_is_listed_and_leads_to_its_page(visitor):
    page = act(
        visitor, open_editor(visitor, visitor.start("/gold/samples/whole-kingdom")), "show dwarves 500", dwarves__0=""
    )
    page = act(visitor, page, "apply", dwarves__7="")
    assert [item.button.text for item in page_of(page).select("[role=alert] li")] == ["Dwarf 1", "Dwarf 508"]
    assert "a dwarf's name" in text_of(act(visitor, page, "fix dwarves 507"), "#dwarves-507-problem")


def test_an_unfinished_company_goes_to_text_and_back(visitor, editor):
    as_text = act(visitor, editor, "text", pots__1__days="", team_size="many")
    again = fields_of(act(visitor, as_text, "form"), "#editor")
    assert (again["pots-1-days"], again["team_size"], again["dwarves-0"]) == ("", "many", NAMES[0])
    broken = act(visitor, as_text, "form", text="dwarves = [")
    assert broken.status_code == 422
    assert fields_of(act(visitor, broken, "take-back"), "#editor") == again


def test_each_edit_gets_a_title_of_its_own(visitor):
    editor = open_editor(visitor, visitor.start("/gold/samples/seven-dwarves"))
    titles = [text_of(act(visitor, editor, "apply"), "h1") for _ in range(3)]
    assert titles == ["Seven dwarves (edited)", "Seven dwarves (edited 2)", "Seven dwarves (edited 3)"]
