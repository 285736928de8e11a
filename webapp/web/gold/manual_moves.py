"""Take over a run, and handle the moves of a run that is played by hand."""

import json
import re
from typing import Any

from flask import request
from werkzeug import Response

from webapp.formats import values
from webapp.formats.problems import Refusal
from webapp.formats.words import shorten
from webapp.simulations.gold.config import Config, engine_size_problem, make_config
from webapp.simulations.gold.manual_play import Move, Past, Play
from webapp.simulations.gold.saved import check_plan, checked_past, replay_manual_run, saved_form
from webapp.simulations.gold.schedule import Day
from webapp.storage.store import Run
from webapp.storage.upgrades import Export
from webapp.web.frame.admission import admit
from webapp.web.frame.inheritance import CHALLENGE, HINTS, PLAN, Way, inherited
from webapp.web.frame.moves import Json, MoveLoop
from webapp.web.frame.new_runs import go_to_run, new_run
from webapp.web.frame.visitor import store
from webapp.web.gold import manual_runs
from webapp.web.gold.known_plans import INHERITED, as_part, best_known
from webapp.web.gold.orders_panel import find_hint
from webapp.web.gold.page import stage_context
from webapp.web.gold.stored import KEY, Loaded, load
from webapp.web.gold.view import View

MAX_MOVES = 10_000
IMPORT_SECONDS = 1  # the cost of replaying an imported run, which is not known until it has been checked

_MOVES = {"end-day": "next", "skip": "skip", "finish": "finish"}
_SUFFIX = re.compile(r"(: (taken over|changed) on day \d+)+$")


class ManualMoveLoop(MoveLoop[Play]):
    """Handles the moves, undo, redo and import of a run that is played by hand.

    Beside its moves, the run's state has the number of `hints` used, which Undo doesn't lower, and the current `hint`.
    """

    nothing_to_undo = "Undo goes back as far as the day that you took over."
    nothing_to_redo = "Nothing has been undone."

    def start(self, config: Json, seed: int) -> Play:
        """Build the state of a run before its first move, from its saved form."""
        return replay_manual_run(config)

    def apply(self, state: Play, move: Move) -> Play:
        """Make one move and return the new state."""
        return state.after(move)

    def replay(self, run: Run, at: int | None = None) -> Play:
        """The state of a run after its first `at` moves, or after all of them."""
        return manual_runs.replay_moves(run, run.state["moves"][:at])

    def is_over(self, state: Play) -> bool:
        """Whether the run has ended."""
        return state.is_over

    def progress(self, state: Play) -> str:
        """The run's progress in words, for the list of runs."""
        return f"{'Completed on' if state.is_over else 'Waits for orders on'} day {state.schedule.last_day}"

    def posted_move(self, state: Play) -> Move:
        """Read the move from the posted form, in the form in which it is stored."""
        sent = request.form.get("move", "")
        if sent == "finish":
            admit(manual_runs.engine_cost(state.schedule.config))
        if sent == "skip" and state.company.can_send:
            return "next"  # a team that is held back can leave tomorrow. A stored `skip` would pass that day.
        return _MOVES.get(sent) or " ".join([sent, *request.form.getlist("team")])

    def posted_note(self, run: Run, state: Play) -> Json | None:
        """If the player asked for a hint, return the hint and the new count of hints to store. Otherwise return None.

        Raises a Refusal if the run has reached its limit of moves.
        """
        if len(run.state["moves"]) >= MAX_MOVES and request.form.get("move") != "finish":
            raise Refusal.because(
                f"A run takes at most {MAX_MOVES:,} moves. Let the manager finish, or take over anew."
            )
        if request.form.get("move") != "hint":
            return None
        if run.state.get("hint"):
            return {"hint": run.state["hint"]}
        return {"hint": find_hint(run, state.schedule), HINTS: run.state[HINTS] + 1}

    def save(self, run: Run, state: Play, moves: list[Move], **more: Any) -> Run | None:
        """Store the run's new list of moves, and the achievement if they solve a challenge.

        Returns None if another request has changed the run meanwhile.
        """
        manual_runs.remember(run, moves, state)
        stored = {"moves": moves, **inherited("undo", run.state), "hint": _hint_after(run, moves), **more}
        challenge, mark = manual_runs.start_of(run).challenge, None
        if challenge and state.is_over and state.schedule.last_day == challenge["best_day"]:
            mark = solved(challenge["key"], with_hints=stored[HINTS] > 0)
        return store().move(run, run.revision, stored, mark or self.progress(state), earns=mark)

    def view(self, run: Run, state: Play, refusal: Refusal | None) -> Json:
        """The template values for the run's page, with the refusal of the last move if there was one."""
        loaded = load(run)
        return stage_context(run, loaded, View.read(loaded.schedule.config, request.form), refusal=refusal)

    def validate_config(self, config: Json) -> Json:
        """Validate the company and the past of an imported run, and return its saved form."""
        company = make_config(config["company"])
        return saved_form(company, past=checked_past(company, config["past"]))

    def validate_move(self, state: Play, move: Any) -> Move:
        """Normalize the spaces in an imported move. The move is checked against the rules when it is replayed."""
        return " ".join(move.split())

    def check_import(self, run: Export) -> tuple[Export, str]:
        """Validate an imported run with its moves, hint count and plan. Returns the run and its progress in words."""
        if len(run.state["moves"]) > MAX_MOVES + 1:
            raise Refusal.because(f"The file is damaged: it has more than {MAX_MOVES:,} moves.")
        admit(IMPORT_SECONDS)
        checked, progress = super().check_import(run)
        checked.state[HINTS] = values.whole_number(run.state.get(HINTS, 0), "a count of hints", 0, 10**9)
        if INHERITED in run.parts:
            plan, _ = check_plan(make_config(checked.config["company"]), json.loads(run.parts[INHERITED]))
            checked.parts.update(as_part(plan))
        return checked, progress


LOOP = ManualMoveLoop()


def _hint_after(run: Run, moves: list[Move]) -> tuple[list[int], str] | None:
    """The run's hint after the latest move, without the pot just served. None if that move did not follow the hint."""
    pots, words = run.state.get("hint") or ([], "")
    sent = moves[-1].split()[1:2] if len(moves) > len(run.state["moves"]) else []
    return ([pot for pot in pots if [str(pot)] != sent], words) if sent and int(sent[0]) in pots else None


def solved(challenge: str, *, with_hints: bool) -> str:
    """The name of the achievement for solving a challenge. It is also shown as the run's progress."""
    return f"Solved challenge {challenge}{' with hints' if with_hints else ''}"


def start_manual_run(title: str, config: Config, past: Past, given: Json) -> Response:
    """Create a run that is played by hand from the end of `past`, and redirect to it.

    `given` has what it inherits from another run, or the challenge that it begins.
    """
    if too_large := engine_size_problem(config):
        raise Refusal.because(too_large)
    saved, state = saved_form(config, past=past), {"moves": [], HINTS: 0, **given}
    if CHALLENGE in state:
        saved[CHALLENGE] = state.pop(CHALLENGE)
    parts = as_part(state.pop(PLAN)) if PLAN in state else {}
    return go_to_run(new_run(KEY, title, saved, state, f"Taken over on day {past.day}", parts))


def inheritance(way: Way, run: Run) -> Json:
    """The challenge, hint count and known plan that a new manual run gets when made from `run` in this `way`."""
    known = best_known(run)
    held = {**run.state, CHALLENGE: manual_runs.challenge_of(run), PLAN: known.plan if known else None}
    return inherited(way, held, is_shared=run.is_read_only)


def derived_title(run: Run, what: str, day: Day) -> str:
    """The title of a run that is made from this one, such as "Seven dwarves: changed on day 4"."""
    return f"{shorten(_SUFFIX.sub('', run.title), 65)}: {what} on day {day}"


def take_over(run: Run, loaded: Loaded, day: Day) -> Response:
    """Create a run that keeps this run's past and is played by hand from `day` on, and redirect to it."""
    config, day = loaded.schedule.calendar.start, max(0, day)
    past = Past.of(loaded.schedule, loaded.manager, day)
    return start_manual_run(derived_title(run, "taken over", day), config, past, inheritance("take over", run))
