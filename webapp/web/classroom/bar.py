"""What a class adds to every other page: the bar of its teacher or member, and following the teacher to a run."""

from typing import NamedTuple

from flask import Blueprint, g, redirect, request, session, url_for
from werkzeug import Response

from webapp.storage.classes import LiveClass
from webapp.web.classroom import stored
from webapp.web.classroom.address import JoinAddress, join_address, qr_code
from webapp.web.classroom.stored import JOINED, TEACHING, classes
from webapp.web.frame.codes import in_groups
from webapp.web.frame.replies import from_htmx
from webapp.web.frame.simulation import simulation_of
from webapp.web.frame.visitor import browser, is_run_id, owner, store

_SHOWING_A_RUN = ("runs.show", "runs.move", "life.watch.frames")  # and not its checks, comparisons or best plan

blueprint = Blueprint("bar", __name__)


class TeachersBar(NamedTuple):
    """What the teacher's bar shows."""

    live: LiveClass
    code: str
    members: int
    address: JoinAddress
    qr: str
    is_asking: bool


@blueprint.before_app_request
def _notice_the_class() -> Response | None:
    """If this browser is teaching, let the class see the run that it shows. Prepare the bar of a whole page."""
    if request.endpoint == "static" or not (TEACHING in session or JOINED in session):
        return None
    is_a_page = not from_htmx()
    if JOINED in session and is_a_page:
        if joined := classes().joined_by(browser()):
            g.joined = next((each for each in joined if each.id == session[JOINED]), joined[0])
            g.open_challenge_number = stored.lesson_of(g.joined).open_challenge_number
        else:
            session.pop(JOINED)
    if TEACHING in session and (is_a_page or request.endpoint in _SHOWING_A_RUN):
        live = classes().find(session[TEACHING])
        if live is None or live.has_ended or live.owner != owner():
            session.pop(TEACHING)
            return None
        if request.endpoint in _SHOWING_A_RUN and (reply := _lead(live, (request.view_args or {})["run_id"])):
            return reply
        if is_a_page:
            teach(classes().find(live.id) or live)
    return None


def _lead(live: LiveClass, run_id: str) -> Response | None:
    """Let the class see the run of this request, if it is the teacher's. Return a redirect if it must not be shown."""
    opens_its_page = request.endpoint == "runs.show" and not from_htmx()
    if stored.lesson_of(live).phase == "asking":
        if opens_its_page and run_id == live.shown_run:  # that page would put the answer on the projector
            return redirect(url_for("class.asking.show", run_id=live.id))
        if not opens_its_page:  # a run that plays on in another window must not take the question away
            return None
    run = store().find(live.owner, run_id) if run_id != live.shown_run and is_run_id(run_id) else None
    if run and simulation_of(run).can_be_shown_to_a_class:
        stored.show_run(live, run.id)
    return None


def teach(live: LiveClass) -> None:
    """Make this browser the one that leads the class, and give the page the teacher's bar."""
    stored.remember(TEACHING, live.id)
    address, members = join_address(), len(classes().members(live.id))
    qr, is_asking = qr_code(f"{address.url}?code={live.code}"), stored.lesson_of(live).phase == "asking"
    g.teaching = TeachersBar(live, in_groups(live.code, 4), members, address, qr, is_asking)
