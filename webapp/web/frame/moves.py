"""The move loop, for any run that is a start and a list of moves. Also what every run page's replies share."""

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
    """How far a viewer has stepped through the moves."""

    at: int
    last: int


class MoveLoop(ABC, Generic[State]):
    """A simulation gives a start, `apply` and a view. Stale moves, storing, undo, replay and imports are done here."""

    nothing_to_undo: str | None = None  # a loop that offers Undo says this when there is no move
    nothing_to_redo: str | None = None  # and one that offers Redo, this

    @abstractmethod
    def start(self, config: Json, seed: int) -> State: ...

    @abstractmethod
    def apply(self, state: State, move: Any) -> State:
        """Raises a Refusal for a move that breaks a rule, and then leaves the state as it was."""

    @abstractmethod
    def is_over(self, state: State) -> bool: ...

    @abstractmethod
    def progress(self, state: State) -> str:
        """For the list of runs."""

    @abstractmethod
    def move_sent(self, state: State) -> object | None:
        """The request's move, as it is stored. None for a button that stores nothing, such as Hint."""

    @abstractmethod
    def view(self, run: Run, state: State, refusal: Refusal | None) -> Json:
        """What the templates need."""

    @abstractmethod
    def checked_config(self, config: Json) -> Json:
        """An imported config, as it is stored."""

    @abstractmethod
    def checked_move(self, state: State, move: Any) -> object:
        """An imported move, as it is stored."""

    def view_without_move(self, run: Run, state: State) -> Json:
        """The view after a button that stores nothing. It may raise a Refusal."""
        return self.view(run, state, None)

    def note_sent(self, run: Run, state: State) -> Json | None:
        """What to store beside the moves, for a button that makes none but is remembered."""
        return None

    def replay(self, run: Run, at: int | None = None) -> State:
        """After all its moves, or after the first `at`."""
        state = self.start(json.loads(run.config), run.seed)
        for move in run.state["moves"][:at]:
            state = self.apply(state, move)
        return state

    def show(self, run: Run, refusal: Refusal | None = None) -> ResponseReturnValue:
        last = len(run.state["moves"])
        at = max(0, min(request.args.get("at", last, type=int), last)) if run.is_read_only else last
        view = self.view(run, self.replay(run, at), refusal)
        return stage_reply(run, replay=Replay(at, last) if run.is_read_only else None, **{"refusal": refusal} | view)

    def move(self, run: Run) -> ResponseReturnValue:
        refuse_if_shared(run)
        moves, redo = run.state["moves"], run.state.get("redo", [])
        if revision_sent() != run.revision:
            return self.show(run, _STALE)
        try:
            if self.nothing_to_undo and request.form.get("move") == "undo":
                if not moves:
                    raise Refusal.because(self.nothing_to_undo)
                state = self.replay(run, len(moves) - 1)
                taken_back = {"redo": [*redo, moves[-1]]} if self.nothing_to_redo else {"undone": moves[-1]}
                moved = self.save(run, state, moves[:-1], **taken_back)
            elif self.nothing_to_redo and request.form.get("move") == "redo":
                if not redo:
                    raise Refusal.because(self.nothing_to_redo)
                state = self.apply(self.replay(run), redo[-1])
                moved = self.save(run, state, [*moves, redo[-1]], redo=redo[:-1])
            elif self.is_over(state := self.replay(run)):
                raise Refusal.because("This game is over. Start a new one to play on.")
            elif (note := self.note_sent(run, state)) is not None:
                moved = self.save(run, state, moves, redo=redo, **note)
            elif (move := self.move_sent(state)) is None:
                return stage_reply(run, replay=None, **self.view_without_move(run, state))
            else:
                moved = self.save(run, state := self.apply(state, move), [*moves, move])
        except Refusal as refusal:
            return self.show(run, refusal)
        if moved is None:
            return self.show(own_run(run.id), _STALE)
        return stage_reply(moved, replay=None, **self.view(moved, state, None)) if from_htmx() else go_to_run(moved)

    def go_to(self, run: Run, at: int) -> None:
        self.save(run, self.replay(run, max(0, at)), run.state["moves"][: max(0, at)])

    def check_import(self, run: Export) -> tuple[Export, str]:
        config, moves = self.checked_config(run.config), []
        state = self.start(config, run.seed)
        for move in run.state["moves"]:
            if self.is_over(state):
                raise Refusal.because("The file is damaged: it has moves after the end.")
            moves.append(self.checked_move(state, move))
            state = self.apply(state, moves[-1])
        return run._replace(config=config, state={"moves": moves}, parts={}), self.progress(state)

    def save(self, run: Run, state: State, moves: list[Any], **more: Any) -> Run | None:
        stored = {"moves": moves, **inherited("undo", run.state), **more}
        return store().move(run, run.revision, stored, self.progress(state))


def revision_sent() -> int:
    revision = request.form.get("revision", type=int)
    if revision is None:
        abort(400, "A move must name the revision it was made against.")
    return revision


def stage_reply(run: Run, **context: Any) -> tuple[str, int]:
    """The page's stage, or without htmx the whole page. With a `refusal`, the status is 422."""
    template = f"{run.simulation}/{'_stage' if from_htmx() else 'run'}.html"
    return render_template(template, run=run, **context), 422 if context.get("refusal") else 200
