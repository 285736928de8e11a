"""A challenge for the whole class: set it, note each member's best result, and put a plan on the map."""

import time
from collections import Counter
from typing import NamedTuple

from flask import Blueprint, Response, abort, request, session, url_for
from flask.typing import ResponseReturnValue
from pydantic import BaseModel

from webapp.formats.problems import Refusal
from webapp.simulations.gold.challenges import Challenge
from webapp.simulations.gold.manual_play import Past
from webapp.simulations.gold.saved import saved_form
from webapp.simulations.gold.schedule import Day
from webapp.simulations.gold.shortcut import last_day
from webapp.storage.classes import MAX_MEMBERS, LiveClass
from webapp.storage.store import Run, as_stored
from webapp.web.classroom import stored
from webapp.web.classroom.names import name_of
from webapp.web.classroom.stored import JOINED, Lesson, SetChallenge, classes, lesson_of, taught_class
from webapp.web.frame.inheritance import HINTS, SAW_ANSWER
from webapp.web.frame.new_runs import go_to_run
from webapp.web.frame.replies import go_to
from webapp.web.frame.visitor import browser, is_run_id, owner, store
from webapp.web.gold import challenges
from webapp.web.gold.manual_runs import challenge_of
from webapp.web.gold.stored import KEY, load, new_gold_run

MAX_BARS = 12  # in the spread of last days; the last one also counts all later days
_RUNS_SEARCHED = 10  # for a member's unfinished try

blueprint = Blueprint("challenge", __name__)


class Result(BaseModel):
    """A member's best finished try."""

    last_day: Day
    hints: int
    saw_best_plan: bool
    orders: Past

    @property
    def rank(self) -> tuple[Day, bool, int]:
        """The lower the better: the last day decides, and then the help that was used."""
        return self.last_day, self.saw_best_plan, self.hints


class Board(NamedTuple):
    """A challenge, and how the class is doing at it."""

    setting: SetChallenge
    challenge: Challenge
    managers_day: Day
    results: dict[int, Result]  # by member, the best first

    @property
    def spread(self) -> dict[Day, int]:
        """How many have finished on each day, from the best possible to the manager's or the latest result."""
        best, days = self.challenge.best_day, [each.last_day for each in self.results.values()]
        last = max(self.managers_day, min(max(days, default=0), best + MAX_BARS - 1))
        counts = Counter(min(day, last) for day in days)
        return {day: counts[day] for day in range(best, last + 1)}


def board_of(live: LiveClass, setting: SetChallenge | None = None) -> Board | None:
    """The board of this challenge, or else of the class's latest one. None if it has had none."""
    if not (setting := setting or lesson_of(live).challenge):
        return None
    found, answers = challenges.find_challenge(setting.key), classes().answers(live.id, setting.number)
    results = [(member, Result.model_validate_json(content)) for member, content in answers.items()]
    return Board(setting, found, last_day(found.config), dict(sorted(results, key=lambda each: each[1].rank)))


class Offer(NamedTuple):
    """An open challenge as one member sees it, with their best result so far."""

    challenge: Challenge
    result: Result | None

    @property
    def managers_day(self) -> Day:
        """The day on which the manager finishes."""
        return last_day(self.challenge.config)


def offer_to(live: LiveClass, lesson: Lesson) -> Offer | None:
    """What this browser's member may play. None if no challenge is open."""
    if not (setting := lesson.open_challenge):
        return None
    return Offer(challenges.find_challenge(setting.key), _result_of(live, setting, live.member))


def _result_of(live: LiveClass, setting: SetChallenge, member: int | None) -> Result | None:
    """A member's stored result, or None."""
    content = None if member is None else classes().answer(live.id, setting.number, member)
    return Result.model_validate_json(content) if content else None


@blueprint.post("/runs/<run_id>/class/challenge")
def set_challenge(run_id: str) -> ResponseReturnValue:
    """Set the posted challenge, in place of the run that the class sees. Without one, close the open challenge."""
    lesson = lesson_of(live := taught_class(run_id))
    current, key = lesson.open_challenge, request.form.get("key")
    if key and not (current and current.key == key):
        new = SetChallenge(number=lesson.next_number(), key=challenges.find_challenge(key).key, set_at=time.time())
        stored.add_round(live, new, None)
    elif current and not key:
        stored.change_round(live, current, is_open=False)
    return go_to(url_for("runs.show", run_id=live.id))


@blueprint.post("/class/<class_id>/challenge")
def play(class_id: str) -> ResponseReturnValue:
    """Open a member's unfinished try at the challenge, or else start a new one."""
    live = stored.find_class(class_id)
    if not live or not (setting := _open_challenge(live)):
        raise Refusal.because("The teacher has closed this challenge.")
    for heading in store().headings(owner(), range(_RUNS_SEARCHED), KEY):
        run = store().find(owner(), heading.id) if heading.updated_at >= setting.set_at else None
        if run and _is_a_try(run, setting) and load(run).schedule.today is not None:
            return go_to_run(run)
    return challenges.start(setting.key)


@blueprint.after_app_request
def _note_a_finished_try(response: Response) -> Response:
    """If a member's request shows a finished try at their class's challenge, keep it if it is their best.

    Opening the run's page counts too, so a reload mends a request that was cut off.
    """
    if request.endpoint not in ("runs.move", "runs.show") or response.status_code >= 400 or JOINED not in session:
        return response
    run_id = (request.view_args or {})["run_id"]
    for live in classes().joined_by(browser()) if is_run_id(run_id) else ():
        setting = _open_challenge(live)
        if setting and (run := store().find(browser(), run_id, by_browser=True)) and _is_a_try(run, setting):
            _keep_if_best(live, setting, run)
    return response


def _keep_if_best(live: LiveClass, setting: SetChallenge, run: Run) -> None:
    """Store a member's try as their result, if it is finished and better than the one that they have."""
    day = (loaded := load(run)).schedule.last_day
    if loaded.schedule.today is None and live.member is not None:
        help_used = {"hints": run.state[HINTS], "saw_best_plan": bool(run.state.get(SAW_ANSWER))}
        new = Result(last_day=day, orders=Past.of(loaded.schedule, loaded.manager, day), **help_used)
        if (old := _result_of(live, setting, live.member)) is None or new.rank < old.rank:
            classes().set_answer(live.id, setting.number, live.member, new.model_dump_json())


def _open_challenge(live: LiveClass) -> SetChallenge | None:
    """The challenge that this browser may play in the class now, or None."""
    return None if live.has_ended or live.member is None or live.is_removed else lesson_of(live).open_challenge


def _is_a_try(run: Run, setting: SetChallenge) -> bool:
    """Whether a run plays this challenge, and was started after it was set."""
    played = challenge_of(run) if run.simulation == KEY and run.created_at >= setting.set_at else None
    return played is not None and played["key"] == setting.key


@blueprint.post("/runs/<run_id>/class/plan")
def show_plan(run_id: str) -> ResponseReturnValue:
    """Open a run of the teacher's that follows the posted member's plan."""
    board, member = board_of(taught_class(run_id, must_be_live=False)), request.form.get("member", MAX_MEMBERS, int)
    if not board or member not in board.results:
        abort(404)
    config, orders, title = board.challenge.config, board.results[member].orders, f"The plan of {name_of(member)}"
    alike = store().with_config(owner(), KEY, as_stored(saved_form(config, past=orders)))
    earlier = next((run for run in alike if run.title == title), None)
    return go_to_run(earlier or new_gold_run(config, title, past=orders))
