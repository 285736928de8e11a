"""The check page of Gold Fetchers. A check is kept with a run of its config, and a pack's with one of its first."""

import secrets
from collections.abc import Mapping, Sequence
from functools import partial
from typing import Any

from flask import Response, request
from flask_wtf import FlaskForm
from pydantic import BaseModel
from wtforms import BooleanField, StringField, TextAreaField

from webapp.checking.verdicts import Result
from webapp.exercises.gold import pack, pack_reading
from webapp.exercises.gold.explaining.report_and_transcript import are_report_and_transcript
from webapp.exercises.gold.settings import GoldSettings
from webapp.exercises.gold.suite import SINGLE_DWARVES
from webapp.formats import archives, kinds, values
from webapp.formats.problems import Refusal, as_refusal
from webapp.marking.intake import downloads
from webapp.simulations.gold.config import Config, refuse_if_it_changes, with_rules
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.rules import FURTHER_RULES, RULES
from webapp.simulations.gold.saved import saved_form
from webapp.storage import checks as stored_checks
from webapp.storage.store import Run, as_stored
from webapp.web.frame import checks
from webapp.web.frame.admission import admit
from webapp.web.frame.check_page import CheckPage, Subject, Uploads, posted_uploads
from webapp.web.frame.replies import download
from webapp.web.frame.uploads import file_name, receive
from webapp.web.frame.visitor import owner, store
from webapp.web.gold.page import page_if_it_changes
from webapp.web.gold.samples import SAMPLE_COMPANIES
from webapp.web.gold.stored import KEY, config_of, gold_run, load, new_gold_run

EXAMPLE = "example"  # is posted in place of a run's id
RUNS_OFFERED = 50
PACK_SECONDS = 0.8  # the cost of making a test pack
ANY_ORDER_SECONDS = 3  # the cost of searching for the best schedule
COMPANY_SIZE_PER_SECOND = 4_000  # trips, dwarves and places in teams, for the cost of judging


_FurtherRuleFields = type(
    "_FurtherRuleFields",
    (FlaskForm,),
    {name: StringField(RULES[name].label, description=RULES[name].explanation) for name in FURTHER_RULES},
)


class CheckForm(_FurtherRuleFields):  # type: ignore[misc, valid-type]
    """The fields of the check form, apart from its files."""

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
        """The rules that the form sets in place of the config's own."""
        return {**(SINGLE_DWARVES if self.single.data else {}), **self.further_rules}

    @property
    def further_rules(self) -> dict[str, str]:
        """The further rules whose boxes are filled in."""
        return {name: typed for name in FURTHER_RULES if (typed := (self[name].data or "").strip())}


class GoldOptions(BaseModel, frozen=True):
    """How a check of Gold Fetchers judges. Without `tests`, outputs are judged against the run's own config."""

    strict: bool = False
    any_order: bool = False
    tests: dict[str, Config] = {}  # a pack's configs, by their numbers


class GoldCheckPage(CheckPage[GoldOptions]):
    """Checks reports and transcripts against a config, a run or a test pack."""

    name = KEY
    title = "Check my output"
    introduction = (
        "Give us a config and what your own program wrote for it. "
        "We say what is wrong and where to look in your code, and play your run on the map."
    )
    has_narrow_form = True
    options_type = GoldOptions

    def __init__(self) -> None:
        self.form = CheckForm(run=request.args.get("run"))
        self.part_being_read = "config"  # "config", "output" or "pack": the part of the page that shows a refusal

    def read_form(self) -> tuple[Subject, Uploads]:
        is_pack = "seed" in request.form
        subject = None if is_pack else self._chosen_config()
        self.part_being_read = "pack" if is_pack else "output"
        uploads = posted_uploads(
            {"Pasted output": self.form.text.data, "Other pasted output": self.form.other_text.data}
        )
        subject = subject or self._pack_in(uploads) or (self._pack_of_seed() if is_pack else None)
        if not subject:
            _refuse_other_exercises(uploads)
            self.part_being_read = "config"
            raise Refusal.because("Choose the config file that your program ran on.")
        return subject, uploads

    def subject_of(self, run: Run, options: GoldOptions, uploads: Uploads) -> Subject:
        return _subject(config_of(run), options, run.title, run)

    def context(self, run: Run | None, options: GoldOptions | None) -> dict[str, Any]:
        if run:
            if options and request.method == "GET":
                self.form.strict.data, self.form.any_order.data = options.strict, options.any_order
            loaded = load(run)
            return {"form": self.form, "schedule": loaded.schedule, "manager": loaded.manager}
        runs, picked = store().headings(owner(), range(RUNS_OFFERED), KEY), self.form.run.data
        if picked and picked not in [EXAMPLE, *(each.id for each in runs)]:
            runs.append(gold_run(picked))
        return {"form": self.form, "runs": runs, "seed": secrets.randbelow(1_000), "refused_part": self.part_being_read}

    def posted_tab(self) -> str:
        return super().posted_tab() if "tab" in request.form else ""

    def page_instead(self, run: Run) -> str | None:
        return page_if_it_changes(run, "Check")

    def order_shown_together(self, results: Sequence[Result]) -> Sequence[int]:
        """A report and a transcript of one run are shown together, and a wrong one comes first."""
        if not are_report_and_transcript(results):
            return ()
        first, second = results
        return (2, 1) if first.passes or (second.format == "transcript" and not second.passes) else (1, 2)

    def _options(self, tests: Mapping[str, Config] | None = None) -> GoldOptions:
        """The options that the form chooses, with a pack's configs if there are any."""
        return GoldOptions(strict=self.form.strict.data, any_order=self.form.any_order.data, tests=dict(tests or {}))

    def _chosen_config(self) -> Subject | None:
        """Read the config, pack or run that the form chooses. None if it chooses none."""
        form, file = self.form, request.files.get("config")
        if file and archives.has_archive_name(file_name(file)):
            if subject := self._pack_in([(file_name(file), file.read())]):
                return subject
            file.seek(0)
        if file or (not form.run.data and (form.config_text.data or "").strip()):
            upload = receive(file, form.config_text.data, if_missing="")
            form.config_text.data, form.run.data = upload.text, ""
            config = _read_config(upload.text, form.rules)
            return _subject(config, self._options(), config.title or upload.stem)
        if not form.run.data:
            return None
        run = None if form.run.data == EXAMPLE else gold_run(form.run.data)
        config = config_of(run) if run else SAMPLE_COMPANIES["seven-dwarves"].config
        if form.rules:
            return _subject(with_rules(config, **form.rules), self._options(), "")
        check = stored_checks.find(store().engine, run) if run else None
        tests = GoldOptions.model_validate(check.options).tests if check else {}
        return _subject(config, self._options(tests), run.title if run else "", run)

    def _pack_in(self, uploads: Uploads, title: str = "A test pack") -> Subject | None:
        """The test pack whose configs are among these uploads, if there is one."""
        # A single archive is opened even if it is named for one student.
        parts = [archives.folder_or_file(*uploads[0])] if len(uploads) == 1 else downloads.open_uploads(uploads)
        tests = pack_reading.read_pack_configs(list(downloads.numbered_files(parts).values()), self.form.rules)
        return _subject(next(iter(tests.values())), self._options(tests), title) if tests else None

    def _pack_of_seed(self) -> Subject | None:
        """Make the test pack of the form's seed."""
        with as_refusal():
            typed = (self.form.seed.data or "").strip()
            seed = values.whole_number(typed, "the seed, which is in the pack’s name", 0, values.MAX_SEED)
        admit(PACK_SECONDS)
        return self._pack_in([("", pack.zipped(seed))], f"Test pack {seed}")


def _subject(config: Config, options: GoldOptions, title: str, run: Run | None = None) -> Subject:
    """The subject for a config. `title` is for a new run. Raises a Refusal if the company changes during its run."""
    refuse_if_it_changes(config, "Check")
    configs = options.tests or {"": config}
    settings = {
        test: GoldSettings(config=each, strict=options.strict, any_order=options.any_order)
        for test, each in configs.items()
    }
    size = max(sum(each.trips()) + len(each.dwarves) + len(each.pots) * each.team_size for each in configs.values())
    return Subject(
        options,
        settings,
        cost=size / COMPANY_SIZE_PER_SECOND + (ANY_ORDER_SECONDS if options.any_order else 0),
        new_run=partial(new_gold_run, config, title),
        picked_run=run,
        similar_runs=lambda: store().with_config(owner(), KEY, as_stored(saved_form(config))),
    )


def _read_config(text: str, rules: Mapping[str, str]) -> Config:
    """Read a config. If the text is an output, the Refusal says where in the form that belongs."""
    try:
        return read_config(text, rules)
    except kinds.WrongKind as wrong:
        if wrong.found in (kinds.GOLD_REPORT, kinds.TRANSCRIPT):
            advice = "it belongs under “What it wrote”, and the file that your program read belongs here"
            raise Refusal.because(wrong.sentence(advice)) from None
        raise


def _refuse_other_exercises(uploads: Uploads) -> None:
    """Raise a Refusal that names the other exercise, if one of the first two uploads is a file of another."""
    for _, data in uploads[:2]:
        kind = kinds.kind_of(data[:50_000].decode(errors="replace"))
        if kind and kind.exercise not in ("", KEY):
            raise kinds.NotAnOutput(kind, "it belongs to another assignment")


blueprint = checks.form_blueprint(GoldCheckPage, "/check")


@blueprint.get("/check/pack")
def test_pack() -> Response:
    """Download the test pack of a seed."""
    with as_refusal():
        seed = values.whole_number(request.args.get("seed", "").strip() or 1, "a seed", 0, values.MAX_SEED)
    admit(PACK_SECONDS)
    return download([pack.zipped(seed)], f"Test pack {seed}", ".zip", "application/zip")
