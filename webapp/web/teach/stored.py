"""Store an assignment as a run. Its state has the text of its file, and its share link is the link for the class."""

import time
from functools import lru_cache
from threading import Lock

from flask import url_for

from webapp.exercises.assignment_file import read_assignment, write_assignment
from webapp.formats.problems import Refusal
from webapp.kits.examples import Task
from webapp.storage.store import Run, as_stored
from webapp.storage.upgrades import Export
from webapp.web.frame.limits import refuse_if_full
from webapp.web.frame.new_runs import new_run
from webapp.web.frame.visitor import own_run, owner, store

KEY = "teach"
_SECONDS_BETWEEN_TOUCHES = 3_600

_creating = Lock()


def text_of(run: Run) -> str:
    """The text of a stored assignment's file."""
    return str(run.state["file"])


def task_of(run: Run) -> Task:
    """Read a stored assignment. Raises a Refusal if its exercise is no longer installed."""
    return _read(text_of(run))


@lru_cache(maxsize=64)
def _read(text: str) -> Task:
    """Read an assignment file. It is cached, as finding the exercise takes longer than drawing a page."""
    return Task(read_assignment(text))


def create(task: Task) -> Run:
    """Store an assignment for the visitor. If they have the same one already, as after a double click, return that."""
    state = {"file": write_assignment(task.assignment)}  # the config keeps the first file, so that it can be found
    with _creating:
        same = [run for run in store().with_config(owner(), KEY, as_stored(state)) if run.state == state]
        return same[0] if same else new_run(KEY, task.title, state, state, _progress(task))


def update(run: Run, task: Task, against: int) -> None:
    """Replace a stored assignment, and keep its link. Raises a Refusal if it is no longer at the revision `against`."""
    state = {"file": write_assignment(task.assignment)}
    if state == run.state:
        return
    refuse_if_full(len(state["file"]))
    if not store().move(run, against, state, _progress(task)):
        raise Refusal.because("This assignment was changed in another tab. Save again to replace it with this one.")
    if task.title != task_of(run).title:  # or else a name that was given in the list of runs stays
        store().rename(run, task.title)


def class_link(run: Run) -> str:
    """The address of the class's page. An assignment that has no share key gets one."""
    if not run.share_key:
        store().share(run)
        run = own_run(run.id)
    return url_for("runs.show", run_id=run.share_key)


def mark_as_used(run: Run) -> None:
    """Record that somebody uses the assignment, so that `prune` keeps it."""
    if run.updated_at < time.time() - _SECONDS_BETWEEN_TOUCHES:
        store().touch(run)


def check_import(run: Export) -> tuple[Export, str]:
    """Validate an imported or copied assignment. Returns the cleaned run, and its line in the list of runs."""
    task = Task(read_assignment(run.state["file"]))
    state = {"file": write_assignment(task.assignment)}
    return run._replace(config=state, state=state, parts={}), _progress(task)


def _progress(task: Task) -> str:
    """What the list of runs says about an assignment."""
    return f"Assignment for {task.exercise.title or task.exercise.name}"[:100]
