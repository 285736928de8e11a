"""The one way in which a run comes to be."""

import json
from typing import Any

from flask import url_for
from werkzeug import Response

from webapp.runs.store import Part, Run, State
from webapp.web.limits import refuse_if_full
from webapp.web.replies import go_to
from webapp.web.visitor import owner, store


def new_run(
    simulation: str,
    title: str,
    config: dict[str, Any],
    state: State,
    progress: str,
    parts: dict[Part, bytes] | None = None,
    seed: int | None = None,
) -> Run:
    stored = json.dumps(config, separators=(",", ":"))
    refuse_if_full(len(stored) + sum(map(len, (parts or {}).values())), more_runs=1)
    return store().create(owner(), simulation, title, stored, state, progress, parts, seed)


def go_to_run(run: Run) -> Response:
    return go_to(url_for("runs.show", run_id=run.id))
