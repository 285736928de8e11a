"""What the run pages share: a move names a revision, and the reply is the page's stage or the whole page."""

from collections.abc import Callable
from typing import Any

from flask import abort, render_template, request, url_for
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Refusal
from webapp.runs.store import Run
from webapp.web.replies import from_htmx, go_to
from webapp.web.visitor import store

MOVED_ON = "This run had already moved on, so here is where it stands now."


class Stale(Refusal):
    def __init__(self) -> None:
        super().__init__(Refusal.because(f"That changed nothing. {MOVED_ON}").problems)


def revision_sent() -> int:
    revision = request.form.get("revision", type=int)
    if revision is None:
        abort(400, "A move must name the revision it was made against.")
    return revision


def refuse_if_stale(run: Run) -> None:
    if revision_sent() != run.revision:
        raise Stale


def moves_of(run: Run) -> list[Any]:
    """The log of a run that is replayed from its start."""
    return list(run.state["moves"])


def store_moves(run: Run, moves: list[Any], progress: str, **more: object) -> Run:
    moved = store().move(run, revision_sent(), {"moves": moves, **more}, progress)
    if moved is None:
        raise Stale
    return moved


def stage_reply(run: Run, **context: Any) -> tuple[str, int]:
    """From the templates in the simulation's folder. With a `refusal`, the status is 422."""
    template = f"{run.simulation}/{'_stage' if from_htmx() else 'run'}.html"
    return render_template(template, run=run, **context), 422 if context.get("refusal") else 200


def after_move(run: Run, show: Callable[[Run], ResponseReturnValue]) -> ResponseReturnValue:
    return show(run) if from_htmx() else go_to(url_for("runs.show", run_id=run.id))
