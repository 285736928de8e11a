"""Start a hatchery from the defaults, a sample or a file."""

from flask import Blueprint, render_template, request
from flask.typing import ResponseReturnValue

from webapp.formats.problems import Refusal
from webapp.resources import read_sample
from webapp.simulations.hatchery.config import make_config, read_config
from webapp.web.frame.uploads import receive
from webapp.web.hatchery.play import start_run

blueprint = Blueprint("start", __name__)


@blueprint.get("/hatchery")
def home() -> ResponseReturnValue:
    """Show the page on which a hatchery game is started."""
    return render_template("hatchery/home.html")


@blueprint.post("/hatchery")
def new_game() -> ResponseReturnValue:
    """Start a game from the uploaded or pasted config, or from the default config if there is neither."""
    text = request.form.get("text", "")
    try:
        if not request.files.get("config") and not text.strip():
            return start_run(make_config({}))
        sent = receive(request.files.get("config"), text, if_missing="")
        config = read_config(text := sent.text)
        return start_run(config, config.title or sent.stem)
    except Refusal as refusal:
        return render_template("hatchery/home.html", refusal=refusal, text=text), 422


@blueprint.post("/hatchery/seasons")
def seasons() -> ResponseReturnValue:
    """Start a game from the sample config with four seasons."""
    return start_run(read_config(read_sample("hatchery", "four_seasons.toml")))
