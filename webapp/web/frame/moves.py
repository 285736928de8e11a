"""Handles moves for any run that is stored as a start and a list of moves, and renders a run's page."""

import json
from abc import ABC, abstractmethod
from typing import Any, Generic, NamedTuple, TypeVar

from flask import abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Refusal
from webapp.storage.store import Run
from webapp.storage.upgrades import Export
from webapp.web.frame.inheritance import inherited
from webapp.web.frame.new_runs import go_to_run
from webapp.web.frame.replies import from_htmx
from webapp.web.frame.visitor import own_run, refuse_if_shared, store

MOVED_ON = "This run had already moved on, so here is where it stands now."
_STALE = Refusal.because(f"That changed nothing. {MOVED_ON}")

State = TypeVar("State")
Json = dict[str, Any]


class Replay(NamedTuple):
    """Where a viewer of a shared run is: after `at` moves, out of `last`."""

    at: int
    last: int


class MoveLoop(ABC, Generic[State]):
    """The base class for a simulation that is played move by move.

    A subclass gives the start, the rule for a move and the values for its templates. This class stores the moves, and
    handles Undo, Redo, moves from an outdated page, replays and imports.
    """

    nothing_to_undo: str | None = None  # the message when there is no move to undo. None if Undo is not offered.
    nothing_to_redo: str | None = None  # the same for Redo

    @abstractmethod
    def start(self, config: Json, seed: int) -> State:
        """Return the state before the first move."""

    @abstractmethod
    def apply(self, state: State, move: Any) -> State:
        """Return the state after a move. If the move breaks a rule, raise a Refusal and leave `state` unchanged."""

    @abstractmethod
    def is_over(self, state: State) -> bool:
        """Whether the game has ended, so that no more moves can be made."""

    @abstractmethod
    def progress(self, state: State) -> str:
        """Describe in a few words how far the game has got, for the list of runs."""

    @abstractmethod
    def posted_move(self, state: State) -> object | None:
        """Read the posted move, as it will be stored. None for a button that makes no move, such as Hint."""

    @abstractmethod
    def view(self, run: Run, state: State, refusal: Refusal | None) -> Json:
        """Return the values that the run's templates need. `refusal` is why the last move was refused, if it was."""

    @abstractmethod
    def validate_config(self, config: Json) -> Json:
        """Check an imported run's config, and return it as it will be stored. Raises an error if it is invalid."""

    @abstractmethod
    def validate_move(self, state: State, move: Any) -> object:
        """Check one move of an imported run, and return it as it will be stored. Raises an error if it is invalid."""

    def view_without_move(self, run: Run, state: State) -> Json:
        """Return the values for the templates after a button that makes no move. This may raise a Refusal."""
        return self.view(run, state, None)

    def posted_note(self, run: Run, state: State) -> Json | None:
        """Return what to store beside the moves if the posted button makes no move but is remembered, or None."""
        return None

    def replay(self, run: Run, at: int | None = None) -> State:
        """Compute the run's state after all its moves, or after the first `at` moves."""
        state = self.start(json.loads(run.config), run.seed)
        for move in run.state["moves"][:at]:
            state = self.apply(state, move)
        return state

    def show(self, run: Run, refusal: Refusal | None = None) -> ResponseReturnValue:
        """Render the run's current state. A viewer of a shared run can ask for an earlier one with `?at=`."""
        last = len(run.state["moves"])
        at = max(0, min(request.args.get("at", last, type=int), last)) if run.is_read_only else last
        view = self.view(run, self.replay(run, at), refusal)
        return stage_reply(run, replay=Replay(at, last) if run.is_read_only else None, **{"refusal": refusal} | view)

    def move(self, run: Run) -> ResponseReturnValue:
        """Handle a posted move, Undo or Redo: store it and show the new state, or show why it was refused."""
        refuse_if_shared(run)
        moves, redo = run.state["moves"], run.state.get("redo", [])
        if posted_revision() != run.revision:
            return self.show(run, _STALE)
        try:
            if self.nothing_to_undo and request.form.get("move") == "undo":
                if not moves:
                    raise Refusal.because(self.nothing_to_undo)
                state = self.replay(run, len(moves) - 1)
                undone = {"redo": [*redo, moves[-1]]} if self.nothing_to_redo else {"undone": moves[-1]}
                moved = self.save(run, state, moves[:-1], **undone)
            elif self.nothing_to_redo and request.form.get("move") == "redo":
                if not redo:
                    raise Refusal.because(self.nothing_to_redo)
                state = self.apply(self.replay(run), redo[-1])
                moved = self.save(run, state, [*moves, redo[-1]], redo=redo[:-1])
            elif self.is_over(state := self.replay(run)):
                raise Refusal.because("This game is over. Start a new one to play on.")
            elif (note := self.posted_note(run, state)) is not None:
                moved = self.save(run, state, moves, redo=redo, **note)
            elif (move := self.posted_move(state)) is None:
                return stage_reply(run, replay=None, **self.view_without_move(run, state))
            else:
                moved = self.save(run, state := self.apply(state, move), [*moves, move])
        except Refusal as refusal:
            return self.show(run, refusal)
        if moved is None:
            return self.show(own_run(run.id), _STALE)
        return stage_reply(moved, replay=None, **self.view(moved, state, None)) if from_htmx() else go_to_run(moved)

    def move_copy_to(self, run: Run, at: int) -> None:
        """Cut a newly copied run back to its first `at` moves."""
        self.save(run, self.replay(run, max(0, at)), run.state["moves"][: max(0, at)])

    def check_import(self, run: Export) -> tuple[Export, str]:
        """Check an imported run by replaying its moves. Return it as it will be stored, and its progress in words."""
        config, moves = self.validate_config(run.config), []
        state = self.start(config, run.seed)
        for move in run.state["moves"]:
            if self.is_over(state):
                raise Refusal.because("The file is damaged: it has moves after the end.")
            moves.append(self.validate_move(state, move))
            state = self.apply(state, moves[-1])
        return run._replace(config=config, state={"moves": moves}, parts={}), self.progress(state)

    def save(self, run: Run, state: State, moves: list[Any], **more: Any) -> Run | None:
        """Store these moves, and `more` beside them. Return the updated run, or None if it has changed meanwhile."""
        stored = {"moves": moves, **inherited("undo", run.state), **more}
        return store().move(run, run.revision, stored, self.progress(state))


def posted_revision() -> int:
    """Read the revision of the run that the posted form was made for. Ends the request with 400 if it is missing."""
    revision = request.form.get("revision", type=int)
    if revision is None:
        abort(400, "A move must name the revision it was made against.")
    return revision


def stage_reply(run: Run, **context: Any) -> tuple[str, int]:
    """Render a run: only its stage (the part that changes) for htmx, and otherwise the whole page.

    The status is 422 if the context has a `refusal`, and otherwise 200.
    """
    template = f"{run.simulation}/{'_stage' if from_htmx() else 'run'}.html"
    return render_template(template, run=run, **context), 422 if context.get("refusal") else 200
