"""Check my output. A check belongs to a run of its config, which keeps the latest one and shows any day of it."""

import secrets
from base64 import b64encode
from collections import Counter

from flask import Blueprint, Response, abort, render_template, request, url_for
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import BooleanField, StringField, TextAreaField

from webapp.checking.verdicts import Result, common_mistakes, csv_lines
from webapp.formats import archives, values
from webapp.formats.problems import Refusal, as_refusal
from webapp.formats.streaming import utf8_chunks
from webapp.jobs.store import Job
from webapp.simulations.gold.checking import pack
from webapp.simulations.gold.checking.mistakes import MISTAKES
from webapp.simulations.gold.config import Config, refuse_if_it_changes
from webapp.simulations.gold.random_company import MAX_SEED
from webapp.simulations.gold.reading import read_config
from webapp.storage.store import Run
from webapp.web.frame import jobs
from webapp.web.frame.limits import refuse_if_full
from webapp.web.frame.paging import Page
from webapp.web.frame.replies import download, go_to
from webapp.web.frame.uploads import file_name, receive
from webapp.web.frame.visitor import owner, store
from webapp.web.gold.page import page_if_it_changes
from webapp.web.gold.stored import KEY, config_of, gold_run, load, new_gold_run

KIND = "check"
RUNS_OFFERED = 50
FILES_A_PAGE = 50
QUICK_BYTES, QUICK_COMPANY = 30_000, 1_000  # a few hundredths of a second

Uploads = list[tuple[str, bytes]]

blueprint = Blueprint(KIND, __name__)


class CheckForm(FlaskForm):  # type: ignore[misc]
    run = StringField("Or use one of your runs")
    config_text = TextAreaField("The config’s text")
    text = TextAreaField("Or paste it")
    strict = BooleanField("Strict: mind spacing, case and extra lines")


@blueprint.get("/check")
def form() -> ResponseReturnValue:
    return _form_page(CheckForm(run=request.args.get("run")))


@blueprint.post("/check")
def start() -> ResponseReturnValue:
    sent = CheckForm()
    try:
        run, config, title = _company(sent)
        refuse_if_it_changes(config, "Check")
    except Refusal as refusal:
        return _form_page(sent, config_refusal=refusal), 422
    try:
        uploads = _uploads(sent)
        files = [file for name, data in uploads for file in archives.unpacked(name, data)]
        archives.refuse_if_too_many(files)
        refuse_if_full(0 if run else len(sent.config_text.data or ""), more_runs=0 if run else 1)
        is_quick = _is_quick(config, files)
        if not is_quick:
            jobs.refuse_if_busy(run, KIND)
    except Refusal as refusal:
        if run and "tab" in request.form:
            return _run_page(run, sent, refusal), 422
        return _form_page(sent, output_refusal=refusal), 422
    run = run or new_gold_run(config, title)
    asked = {"strict": sent.strict.data, "files": len(files), "names": [file.name for file in files]}
    attachment = {"uploads": [(name, b64encode(data).decode()) for name, data in uploads]}
    if is_quick:
        jobs.store_done(run, KIND, asked, jobs.run_now(run, KIND, asked | attachment))
    else:
        jobs.start(run, KIND, asked, attachment)
    return go_to(url_for(".show", run_id=run.id))


def _company(sent: CheckForm) -> tuple[Run | None, Config, str]:
    """The run to check against, if there is one yet, its config and a title for a new one."""
    if sent.run.data and not request.files.get("config"):
        run = gold_run(sent.run.data)
        return run, config_of(run), ""
    missing = "Choose the config file that your program ran on."
    upload = receive(request.files.get("config"), sent.config_text.data, if_missing=missing)
    sent.config_text.data, sent.run.data = upload.text, ""
    config = read_config(upload.text)
    return None, config, config.title or upload.stem


def _uploads(sent: CheckForm) -> Uploads:
    if uploads := [(file_name(file), file.read()) for file in request.files.getlist("output") if file]:
        return uploads
    if not (sent.text.data or "").strip():
        raise Refusal.because("Choose or paste what your program wrote.")
    return [("Pasted output", (sent.text.data or "").encode())]


def _is_quick(config: Config, files: list[archives.File]) -> bool:
    company = sum(config.trips()) + len(config.dwarves) + len(config.pots) * config.team_size
    return company <= QUICK_COMPANY and sum(file.size + 1_000 for file in files) <= QUICK_BYTES


def _form_page(sent: CheckForm, **problems: Refusal) -> str:
    runs = store().headings(owner(), range(RUNS_OFFERED), KEY)
    if sent.run.data and sent.run.data not in [run.id for run in runs]:
        runs.append(gold_run(sent.run.data))
    seed = secrets.randbelow(1_000)
    return render_template("gold/check.html", form=sent, runs=runs, seed=seed, limits=archives, **problems)


@blueprint.get("/runs/<run_id>/check")
def show(run_id: str) -> ResponseReturnValue:
    return page_if_it_changes(run := gold_run(run_id), "Check") or _run_page(run)


def _run_page(run: Run, sent: CheckForm | None = None, refusal: Refusal | None = None) -> str:
    loaded, job = load(run), jobs.follow(run, KIND)
    results = _results(job)
    chosen = request.args.get("file", type=int) if job and job.request["files"] > 1 else 1
    return render_template(
        "gold/checked.html",
        run=run,
        schedule=loaded.schedule,
        manager=loaded.manager,
        job=job,
        refusal=refusal,
        unchecked=_unchecked(job, len(results)) if job else [],
        form=sent or CheckForm(strict=job and job.request["strict"]),
        results=results,
        result=results[chosen - 1] if chosen and 1 <= chosen <= len(results) else None,
        page=Page.nearest(request.args.get("page", 1, type=int), FILES_A_PAGE, job.request["files"] if job else 0),
        back_page=Page.holding((chosen or 1) - 1, FILES_A_PAGE, len(results)),
        verdicts=Counter(result.verdict for result in results),
        common=common_mistakes(results),
        mistakes=MISTAKES,
        limits=archives,
    )


@blueprint.get("/runs/<run_id>/check.csv")
def table(run_id: str) -> Response:
    run = gold_run(run_id)
    job = jobs.follow(run, KIND) or abort(404)
    results = _results(job)
    unchecked = _unchecked(job, len(results))
    ending = f" verdicts{' (unfinished)' if unchecked else ''}.csv"
    return download(utf8_chunks(csv_lines(results, unchecked)), run.title, ending, "text/csv")


def _results(job: Job | None) -> list[Result]:
    return [Result.model_validate(row) for row in job.rows] if job else []


def _unchecked(job: Job, checked: int) -> list[str]:
    """The files that it has not come to. An older stored check has only their number."""
    names: list[str] = job.request.get("names") or [f"File {n + 1}" for n in range(job.request["files"])]
    return names[checked:]


@blueprint.get("/check/pack")
def test_pack() -> Response:
    with as_refusal():
        seed = values.whole_number(request.args.get("seed", "").strip() or 1, "a seed", 0, MAX_SEED)
    return download([pack.zipped(seed)], f"Test pack {seed}", ".zip", "application/zip")
