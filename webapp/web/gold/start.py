"""The home page: start a run from a file, a sample or a seed."""

import secrets

from flask import Blueprint, abort, render_template, request
from flask.typing import ResponseReturnValue

from webapp.formats import values
from webapp.formats.problems import Refusal
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.random_company import random_company
from webapp.simulations.gold.reading import read_config
from webapp.web.frame.uploads import receive
from webapp.web.gold.samples import SAMPLE_COMPANIES
from webapp.web.gold.stored import start_run

blueprint = Blueprint("start", __name__)


@blueprint.get("/")
def home(**context: object) -> str:
    """Show the home page. After a refused form, `context` has what was typed and what is wrong with it."""
    return render_template("gold/home.html", samples=SAMPLE_COMPANIES, **context)


@blueprint.post("/")
def upload() -> ResponseReturnValue:
    """Start a run from an uploaded or pasted config, or show the home page with the config's problems."""
    text = request.form.get("text", "")
    try:
        sent = receive(request.files.get("config"), text, if_missing="Choose a file or paste a config first.")
        config = read_config(text := sent.text)
        return start_run(config, config.title or sent.stem)
    except Refusal as refusal:
        return home(text=text, refusal=refusal), 422


@blueprint.post("/gold/samples/<name>")
def sample(name: str) -> ResponseReturnValue:
    """Start a run of the sample company with this name."""
    chosen = SAMPLE_COMPANIES.get(name) or abort(404)
    return start_run(chosen.config)


@blueprint.post("/gold/random")
def random() -> ResponseReturnValue:
    """Start a run of a random company from the posted seed, or show the home page with the seed's problem."""
    seed = request.form.get("seed", "")
    try:
        return start_run(company_from_seed(seed))
    except ValueError as error:
        return home(seed=seed, seed_problem=error), 422


def company_from_seed(typed: str) -> Config:
    """Generate the random company for a typed seed, or for a random seed if the text is blank."""
    seed = values.whole_number(typed, "a seed", 0, values.MAX_SEED) if typed.strip() else secrets.randbelow(100_000)
    return random_company(seed)
