"""What the run pages share: a move names a revision, and the reply is the page's stage or the whole page."""

from collections.abc import Callable
from dataclasses import replace
from typing import Any, NamedTuple

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Refusal
from webapp.runs.store import Run
from webapp.web.replies import from_htmx
from webapp.web.starting import go_to_run
from webapp.web.visitor import refuse_if_shared, store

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
    refuse_if_shared(run)
    if revision_sent() != run.revision:
        raise Stale


def moves_of(run: Run) -> list[Any]:
    """The log of a run that is replayed from its start."""
    return list(run.state["moves"])


class Replay(NamedTuple):
    at: int
    last: int


def as_viewed(run: Run) -> tuple[Run, Replay | None]:
    """A viewer sees the run as it was after `?at=` moves."""
    if not run.is_read_only:
        return run, None
    moves = moves_of(run)
    at = max(0, min(request.args.get("at", len(moves), type=int), len(moves)))
    return replace(run, state={"moves": moves[:at]}), Replay(at, len(moves))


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
    return show(run) if from_htmx() else go_to_run(run)
