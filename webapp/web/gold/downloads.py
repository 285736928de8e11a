"""A run's report and its config, as files."""

from flask import Blueprint, Response, request

from webapp.formats import values
from webapp.formats.problems import Refusal
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.reports import FORMATS
from webapp.simulations.gold.toml_format import write_toml
from webapp.web.gold.stored import computed, config_of, gold_run
from webapp.web.replies import download

blueprint = Blueprint("downloads", __name__)


@blueprint.get("/runs/<run_id>/report")
def report(run_id: str) -> Response:
    run = gold_run(run_id)
    kind = FORMATS[_format(list(FORMATS))]
    return download(kind.write(computed(run).schedule, run.title), run.title, kind.ending, kind.media_type)


@blueprint.get("/runs/<run_id>/config")
def config(run_id: str) -> Response:
    run = gold_run(run_id)
    if _format(["toml", "course"]) == "toml":
        return download([write_toml(config_of(run).model_dump()).encode()], run.title, ".toml", "application/toml")
    return download([write_course_format(config_of(run)).encode()], run.title, " config.txt", "text/plain")


def _format(choices: list[str]) -> str:
    try:
        return values.choice(request.args.get("format", choices[0]), "a format", choices)
    except ValueError as error:
        raise Refusal.because(str(error)) from None
