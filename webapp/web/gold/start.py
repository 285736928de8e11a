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
    """The form for uploading or pasting a config."""

    config = FileField("Config file")
    text = TextAreaField("Or paste its text")


@blueprint.get("/")
def home() -> ResponseReturnValue:
    """Show the home page."""
    return _page(UploadForm())


@blueprint.post("/")
def upload() -> ResponseReturnValue:
    """Start a run from an uploaded or pasted config, or show the home page with the config's problems."""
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
    """Start a run of the sample company with this name."""
    if name not in SAMPLE_COMPANIES:
        abort(404)
    return start_run(SAMPLE_COMPANIES[name].config)


@blueprint.post("/gold/random")
def random() -> ResponseReturnValue:
    """Start a run of a random company from the posted seed, or show the home page with the seed's problem."""
    seed = request.form.get("seed", "")
    try:
        return start_run(company_from_seed(seed))
    except ValueError as error:
        return _page(UploadForm(), seed=seed, seed_problem=error), 422


def company_from_seed(typed: str) -> Config:
    """Generate the random company for a typed seed, or for a random seed if the text is blank."""
    return random_company(
        values.whole_number(typed, "a seed", 0, MAX_SEED) if typed.strip() else secrets.randbelow(100_000)
    )


def _page(form: UploadForm, **problems: object) -> str:
    """Render the home page, with any problems to show."""
    return render_template("gold/home.html", form=form, samples=SAMPLE_COMPANIES, **problems)
