"""Check my output. A check belongs to a run of its config, which keeps the latest one and shows any day of it."""

import secrets
from collections.abc import Mapping
from types import MappingProxyType
from typing import NamedTuple

from flask import Blueprint, Response, render_template, request
from flask.typing import ResponseReturnValue
from flask_wtf import FlaskForm
from wtforms import BooleanField, StringField, TextAreaField

from webapp.exercises.gold import hand_in, pack
from webapp.exercises.gold.exercise import EXERCISE
from webapp.exercises.gold.explaining.report_and_transcript import are_report_and_transcript
from webapp.exercises.gold.suite import SINGLE_DWARVES
from webapp.formats import archives, kinds, values
from webapp.formats.problems import Refusal, as_refusal
from webapp.jobs.store import Json
from webapp.simulations.gold.config import Config, refuse_if_it_changes, with_rules
from webapp.simulations.gold.random_company import MAX_SEED
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.saved import saved_form
from webapp.storage.store import Run, as_stored
from webapp.web.frame import checks, jobs
from webapp.web.frame.admission import admit
from webapp.web.frame.limits import refuse_if_full
from webapp.web.frame.replies import download
from webapp.web.frame.simulation import Checking
from webapp.web.frame.uploads import file_name, receive
from webapp.web.frame.visitor import owner, store
from webapp.web.gold.page import page_if_it_changes
from webapp.web.gold.samples import SAMPLE_COMPANIES
from webapp.web.gold.stored import KEY, config_of, gold_run, load, new_gold_run

KIND = checks.KIND
EXAMPLE = "example"  # in the place of a run's id
RUNS_OFFERED = 50
PACK_SECONDS = 0.8  # the cost of making a test pack
QUICK_COMPANY = 1_000  # what is checked within the request

blueprint = Blueprint(KIND, __name__)


class CheckForm(FlaskForm):  # type: ignore[misc]
    run = StringField("Or use the example, or one of your runs")
    config_text = TextAreaField("The config’s text")
    single = BooleanField("Single dwarves and no rest, as in the course’s starter (not Lab 8)")
    text = TextAreaField("Or paste it")
    other_text = TextAreaField("The other output of the same run")
    strict = BooleanField("Strict: mind spacing, case and extra lines")
    any_order = BooleanField("Any order: accept every schedule that keeps the union’s rules")
    seed = StringField()

    @property
    def rules(self) -> dict[str, str]:
        return SINGLE_DWARVES if self.single.data else {}


class _Subject(NamedTuple):
    """What is checked against. A pack's check is kept with a run of its first config."""

    config: Config
    title: str = ""
    run: Run | None = None
    tests: Mapping[str, Config] = MappingProxyType({})


@blueprint.get("/check")
def form() -> ResponseReturnValue:
    return _form_page(CheckForm(run=request.args.get("run")))


@blueprint.post("/check")
def start() -> ResponseReturnValue:
    sent, is_pack = CheckForm(), "seed" in request.form
    try:
        subject = None if is_pack else _company(sent)
    except Refusal as refusal:
        return _form_page(sent, config_refusal=refusal), 422
    try:
        uploads = checks.handed_in({"Pasted output": sent.text.data, "Other pasted output": sent.other_text.data})
        if not (subject := subject or _pack_among(_files_of(uploads), sent) or _pack_of_the_seed(sent)):
            for _, data in uploads[: checks.OWN_FILES]:
                checks.refuse_if_of_another(KEY, data[:50_000].decode(errors="replace"))
            missing = Refusal.because("Choose the config file that your program ran on.")
            return _form_page(sent, config_refusal=missing), 422
        run = subject.run or checks.run_to_use_again(
            store().with_config(owner(), KEY, as_stored(saved_form(subject.config)))
        )
        options = {"strict": sent.strict.data, "any_order": sent.any_order.data}
        order = (
            _order_for(subject.tests, run, uploads, options) if subject.tests else checks.order(run, uploads, options)
        )
        refuse_if_full(0 if run else len(sent.config_text.data or ""), more_runs=0 if run else 1)
        configs = list(subject.tests.values()) or [subject.config]
        is_quick = order.is_small and all(map(_is_small, configs)) and not sent.any_order.data
        checks.admit(run, is_quick=is_quick)
    except Refusal as refusal:
        if "tab" in request.form and sent.run.data:
            return _run_page(gold_run(sent.run.data), sent, refusal), 422
        return _form_page(sent, **{"pack_refusal" if is_pack else "output_refusal": refusal}), 422
    run = run or new_gold_run(subject.config, subject.title)
    return checks.begin(run, order, is_quick=is_quick)


def _files_of(uploads: checks.Uploads) -> list[archives.File]:
    files = [file for name, data in uploads for file in archives.unpacked(name, data)]
    archives.refuse_if_too_many(files)
    return files


def _order_for(tests: Mapping[str, Config], run: Run | None, uploads: checks.Uploads, options: Json) -> checks.Order:
    of_pack = {"tests": {number: config.model_dump(mode="json") for number, config in tests.items()}}
    return checks.order(run, uploads, options | of_pack)


def _company(sent: CheckForm) -> _Subject | None:
    """None if no config is given, as the outputs may have a pack's among them."""
    file = request.files.get("config")
    if file and file_name(file).lower().endswith(".zip"):
        if subject := _pack_among(archives.unpacked(file_name(file), file.read()), sent):
            return subject
        file.seek(0)
    if file or (not sent.run.data and (sent.config_text.data or "").strip()):
        upload = receive(file, sent.config_text.data, if_missing="")
        sent.config_text.data, sent.run.data = upload.text, ""
        try:
            config = read_config(upload.text, sent.rules)
        except kinds.WrongKind as wrong:
            if wrong.found in (kinds.GOLD_REPORT, kinds.TRANSCRIPT):
                advice = "it belongs under “What it wrote”, and the file that your program read belongs here"
                raise Refusal.because(wrong.sentence(advice)) from None
            raise
        subject = _Subject(config, config.title or upload.stem)
    elif sent.run.data:
        run = None if sent.run.data == EXAMPLE else gold_run(sent.run.data)
        if run and not sent.rules and (job := jobs.follow(run, KIND)) and "tests" in job.request:
            tests = {number: Config.model_validate(test) for number, test in job.request["tests"].items()}
            return _Subject(config_of(run), run=run, tests=tests)
        config = config_of(run) if run else SAMPLE_COMPANIES["seven-dwarves"].config
        subject = _Subject(with_rules(config, **sent.rules)) if sent.rules else _Subject(config, run=run)
    else:
        return None
    refuse_if_it_changes(subject.config, "Check")
    return subject


def _pack_among(files: list[archives.File], sent: CheckForm, title: str = "A test pack") -> _Subject | None:
    tests = hand_in.tests_among(files, sent.rules)
    return _Subject(next(iter(tests.values())), title, tests=tests) if tests else None


def _pack_of_the_seed(sent: CheckForm) -> _Subject | None:
    if "seed" not in request.form:
        return None
    with as_refusal():
        seed = values.whole_number((sent.seed.data or "").strip(), "the seed, which is in the pack’s name", 0, MAX_SEED)
    admit(PACK_SECONDS)
    return _pack_among(archives.unpacked("", pack.zipped(seed)), sent, f"Test pack {seed}")


def _is_small(config: Config) -> bool:
    return sum(config.trips()) + len(config.dwarves) + len(config.pots) * config.team_size <= QUICK_COMPANY


def _form_page(sent: CheckForm, **problems: Refusal) -> str:
    runs = store().headings(owner(), range(RUNS_OFFERED), KEY)
    if sent.run.data and sent.run.data not in [EXAMPLE, *(run.id for run in runs)]:
        runs.append(gold_run(sent.run.data))
    seed = secrets.randbelow(1_000)
    return render_template("gold/check.html", form=sent, runs=runs, seed=seed, **problems)


def _tab(run: Run) -> ResponseReturnValue:
    return page_if_it_changes(run, "Check") or _run_page(run)


CHECKING = Checking(EXERCISE, "gold.check.form", _tab)


def _run_page(run: Run, sent: CheckForm | None = None, refusal: Refusal | None = None) -> str:
    loaded, table = load(run), checks.Table.of(run)
    asked = table.job.request if table else {}
    return render_template(
        "gold/checked.html",
        run=run,
        schedule=loaded.schedule,
        manager=loaded.manager,
        table=table,
        refusal=refusal,
        form=sent or CheckForm(data={key: asked.get(key) for key in ("strict", "any_order")}),
        of_one_run=table and are_report_and_transcript(table.results) and not (table.job.is_active or table.is_a_class),
    )


@blueprint.get("/check/pack")
def test_pack() -> Response:
    with as_refusal():
        seed = values.whole_number(request.args.get("seed", "").strip() or 1, "a seed", 0, MAX_SEED)
    admit(PACK_SECONDS)
    return download([pack.zipped(seed)], f"Test pack {seed}", ".zip", "application/zip")
