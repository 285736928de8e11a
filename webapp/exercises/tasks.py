"""The job that judges uploaded outputs, for any exercise. It only computes: the pages store its rows."""

from base64 import b64decode
from collections.abc import Iterator
from typing import Any

from webapp import exercises
from webapp.checking.exercise import Countdown
from webapp.checking.records import Row
from webapp.marking.intake import downloads
from webapp.marking.tables import classes

Json = dict[str, Any]


def check(_run_config: Json, request: Json, countdown: Countdown) -> Iterator[tuple[float, Json]]:
    """Judge each submission in the request's uploads. After each, yield the progress and all the rows so far.

    The request names the `exercise`, and has its `settings` for each test, the `uploads` and their `grouping`.
    """
    exercise = exercises.load(request["exercise"])
    judges = {
        test: exercise.judge(exercise.settings_type.model_validate(settings), countdown)
        for test, settings in request["settings"].items()
    }
    parts = downloads.open_uploads((name, b64decode(data)) for name, data in request["uploads"])
    submissions = downloads.submissions(parts, request["grouping"], for_pack="" not in judges)
    rows = list((request.get("so_far") or {}).get("rows", []))
    for submission in submissions[len(rows) :]:
        row = Row(number=len(rows), who=submission.identity(), results=classes.judge_submission(submission, judges))
        rows.append(row.model_dump(exclude_defaults=True))
        yield len(rows) / len(submissions), {"rows": rows}
