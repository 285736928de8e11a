"""Find a live class for its teacher or for a member, and read where its question and its challenge stand."""

from threading import Condition
from typing import Literal, NamedTuple

from cachetools import TTLCache, cached
from flask import abort, session
from pydantic import BaseModel

from webapp.exercises.gold.predicting.questions import Question
from webapp.formats.problems import Refusal
from webapp.storage.classes import ClassStore, LiveClass, Round
from webapp.storage.store import Run
from webapp.web.frame.visitor import browser, is_run_id, own_run, store
from webapp.web.gold import stored as gold

KEY = "class"
TEACHING, JOINED = "teaching", "joined"  # in the cookie, so that other visitors' clicks ask the database nothing more
MAX_ROUNDS = 500


class Asked(BaseModel):
    """A question that was put to the class. Its `revision` is the one that the run had then."""

    kind: Literal["question"] = "question"
    number: int
    run: str
    title: str
    revision: int
    question: Question
    was_left: bool = False  # the teacher has gone on without showing its answer


class SetChallenge(BaseModel):
    """A challenge that was set for the class."""

    kind: Literal["challenge"] = "challenge"
    number: int
    key: str
    set_at: float
    is_open: bool = True


class Lesson(NamedTuple):
    """Where a class stands: the Gold Fetchers run that it sees, if any, and its latest question and challenge."""

    run: Run | None
    asked: Asked | None
    challenge: SetChallenge | None

    @property
    def phase(self) -> Literal["asking", "answered", None]:
        """Whether the question is open, or its answer is on the map. None once the teacher has gone on.

        This follows from the run, so a question closes in whatever way its day comes to be shown.
        """
        run, asked = self.run, self.asked
        if not (run and asked and run.id == asked.run):
            return None
        if run.revision == asked.revision:
            return None if asked.was_left else "asking"
        return "answered" if run.revision == asked.revision + 1 and gold.day_of(run) == asked.question.day else None

    @property
    def open_challenge(self) -> SetChallenge | None:
        """The latest challenge, unless the teacher has closed it."""
        return self.challenge if self.challenge and self.challenge.is_open else None

    @property
    def open_challenge_number(self) -> int:
        """The number of the round whose challenge is open, or 0."""
        return self.open_challenge.number if self.open_challenge else 0

    def next_number(self) -> int:
        """The number for a new round. Raises a Refusal if the class has had too many."""
        latest = max((each.number for each in (self.asked, self.challenge) if each), default=0)
        if latest >= MAX_ROUNDS:
            raise Refusal.because(f"A class has at most {MAX_ROUNDS} questions and challenges. Start a new one.")
        return latest + 1


def classes() -> ClassStore:
    """Return the object that reads and changes the classes in the database."""
    return ClassStore(store().engine)


def find_class(class_id: str) -> LiveClass | None:
    """Find a class by the id in an address, with this browser's place in it."""
    return classes().find(class_id, browser()) if is_run_id(class_id) else None


def taught_class(class_id: str, *, must_be_live: bool = True) -> LiveClass:
    """Find one of the visitor's own classes. Ends the request with 404 if there is none."""
    live = classes().find(own_run(class_id, KEY).id) or abort(404)
    if must_be_live and live.has_ended:
        raise Refusal.because("This class has ended. You can start a new one from any run.")
    return live


def remember(role: str, class_id: str) -> None:
    """Note in the cookie that this browser is TEACHING a class, or has JOINED it."""
    if session.get(role) != class_id:  # any assignment would send the cookie again
        session[role] = class_id


def version_of(live: LiveClass) -> int:
    """A number that rises whenever a phone must draw again. Other simulations' moves reach it through Follow."""
    moves = 1 + (live.shown_revision or 0) if live.shown_simulation == gold.KEY else 0
    return (live.revision << 32) + moves


def parse_round(stored: Round) -> Asked | SetChallenge:
    """Read a stored round."""
    return (Asked if stored.kind == "question" else SetChallenge).model_validate_json(stored.content)


def show_run(live: LiveClass, run_id: str) -> None:
    """Let the class see this run, and no longer the last one or its question."""
    if run_id != live.shown_run:
        leave_question(live)
        classes().show(live.id, run_id)


def leave_question(live: LiveClass) -> None:
    """Close the open question for good, if there is one. Its votes are kept."""
    if (lesson := lesson_of(live)).asked and lesson.phase == "asking":
        change_round(live, lesson.asked, was_left=True)


def change_round(live: LiveClass, old: Asked | SetChallenge, **changes: bool) -> None:
    """Store a round again, with these fields changed."""
    classes().change_round(live.id, old.number, old.model_copy(update=changes).model_dump_json())


def add_round(live: LiveClass, new: Asked | SetChallenge, shown_run: str | None) -> None:
    """Store a new round, and let the class see this run."""
    leave_question(live)
    classes().add_round(live.id, Round(new.number, new.kind, new.model_dump_json()), shown_run)


@cached(TTLCache(64, ttl=10), key=lambda live: (live.id, version_of(live)), condition=Condition())
def lesson_of(live: LiveClass) -> Lesson:
    """Read where a class stands. Cached, as all its phones ask at the same moment."""
    latest = list(map(parse_round, classes().rounds(live.id, only_latest=True)))
    return Lesson(
        store().find(live.owner, live.shown_run) if live.shown_run and live.shown_simulation == gold.KEY else None,
        next((each for each in latest if isinstance(each, Asked)), None),
        next((each for each in latest if isinstance(each, SetChallenge)), None),
    )
