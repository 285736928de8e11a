"""The home page: start a run from a file, a sample or a seed."""

import secrets

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import FileField, TextAreaField

from webapp.formats import values
from webapp.formats.problems import Refusal
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.random_company import MAX_SEED, random_company
from webapp.simulations.gold.reading import read_config
from webapp.web.frame.uploads import receive
from webapp.web.gold.samples import SAMPLE_COMPANIES
from webapp.web.gold.stored import start_run

blueprint = Blueprint("start", __name__)


class UploadForm(FlaskForm):  # type: ignore[misc]
    config = FileField("Config file")
    text = TextAreaField("Or paste its text")


@blueprint.get("/")
def home() -> ResponseReturnValue:
    return _page(UploadForm())


@blueprint.post("/")
def upload() -> ResponseReturnValue:
    form = UploadForm()
    try:
        sent = receive(request.files.get("config"), form.text.data, if_missing="Choose a file or paste a config first.")
        form.text.data = sent.text
        config = read_config(sent.text)
        return start_run(config, config.title or sent.stem)
    except Refusal as refusal:
        return _page(form, refusal=refusal), 422


@blueprint.post("/gold/samples/<name>")
def sample(name: str) -> ResponseReturnValue:
    if name not in SAMPLE_COMPANIES:
        abort(404)
    return start_run(SAMPLE_COMPANIES[name].config)


@blueprint.post("/gold/random")
def random() -> ResponseReturnValue:
    seed = request.form.get("seed", "")
    try:
        return start_run(company_from_seed(seed))
    except ValueError as error:
        return _page(UploadForm(), seed=seed, seed_problem=error), 422


def company_from_seed(typed: str) -> Config:
    """With no seed typed, one is picked; the company's title shows it."""
    return random_company(
        values.whole_number(typed, "a seed", 0, MAX_SEED) if typed.strip() else secrets.randbelow(100_000)
    )


def _page(form: UploadForm, **problems: object) -> str:
    return render_template("gold/home.html", form=form, samples=SAMPLE_COMPANIES, **problems)
