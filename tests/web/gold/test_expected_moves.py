"""A click on a run that the server has kept from the click before is checked like any other."""

import pytest
from sqlalchemy import event, update

from tests.visitor import text_of
from tests.web.test_devices import code_of, join
from webapp.storage.tables import runs


def click(visitor, run, number, **fields):
    fields = {"revision": number, "move": "next", "shown": number - 1, "drawn": 1} | fields
    return visitor.post(f"{run}/move", fields, htmx=True)


@pytest.fixture
def run(visitor):
    run = visitor.start("/gold/samples/seven-dwarves")
    click(visitor, run, 0)
    return run


def test_the_next_click_reads_nothing(app, visitor, run):
    statements = []
    event.listen(app.extensions["runs"].engine, "before_cursor_execute", lambda *call: statements.append(call[2]))
    assert text_of(click(visitor, run, 1), "#status").startswith("Day 2")
    assert not statements  # the update goes straight to the driver
    assert text_of(visitor.get(run), "#status").startswith("Day 1")
    assert statements


def test_it_gives_way_to_a_move_from_another_browser(visitor, stranger, run):
    join(stranger, code_of(visitor))
    stranger.post(f"{run}/move", {"revision": 1, "move": "to", "day": 6})
    reply = click(visitor, run, 1)
    assert "already moved on" in reply.text
    assert text_of(reply, "#status").startswith("Day 6")


@pytest.mark.parametrize("move", ["next", "take-over", "change"])
def test_a_browser_that_is_shut_out_can_not_go_on(visitor, stranger, run, move):
    join(stranger, code_of(visitor))
    assert click(stranger, run, 1).status_code == 200
    visitor.post("/devices", {"action": "shut-out"})
    assert click(stranger, run, 2, move=move).status_code == 404
    assert text_of(visitor.get(run), "#status").startswith("Day 1")


def test_a_stranger_and_a_deleted_run_get_404(visitor, stranger, run):
    assert click(stranger, run, 1).status_code == 404
    visitor.post(f"{run}/delete")
    assert click(visitor, run, 1).status_code == 404


def test_a_run_that_a_newer_server_has_upgraded_is_not_overwritten(app, visitor, run):
    with app.extensions["runs"].engine.connect() as connection:
        connection.execute(update(runs).values(format_version=runs.c.format_version + 1))
    assert click(visitor, run, 1).status_code == 409
