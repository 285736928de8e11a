"""Gold Fetchers as an `Exercise`."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Self

from webapp.checking.exercise import Countdown, Flags, RunnableExercise
from webapp.checking.runs import Call, Outputs, RightOutput
from webapp.exercises.gold import kit, suite
from webapp.exercises.gold.auditing.patterns import ASPECT_WORDS
from webapp.exercises.gold.judge import GoldJudge
from webapp.exercises.gold.mistakes import MISTAKES
from webapp.exercises.gold.pack_reading import read_pack_configs
from webapp.exercises.gold.program_examiner import LAB_8, LAB_9, GoldExaminer
from webapp.exercises.gold.settings import GoldSettings
from webapp.formats.archives import File
from webapp.formats.bad_input import BadInput
from webapp.formats.validation import validate
from webapp.simulations.gold.config import Config, notices, refuse_if_it_changes, with_rules
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.random_company import NAMES
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.reports import transcript
from webapp.simulations.gold.rules import RULES, Rules
from webapp.simulations.gold.shortcut import simulate
from webapp.templating import render_folder

CONFIG_FILE, OUTPUT_FILE = "configuration.txt", "output.txt"
_EXAMPLE_FILE_NAMES = {CONFIG_FILE: "config.txt"}
_SECONDS_FOR_BEST_SCHEDULE = 0.1  # for each config of a program; it changes only a sentence of the feedback
_STATUS_MESSAGES = {
    "no-output": "It writes neither the report nor the transcript.",
    "ignores-config": "It writes the same for every config. Read the file that the first argument names.",
    "pasted": "It prints output that was pasted into it, and doesn’t work the days out.",
    "too-much-output": "It went on writing until it was stopped. Look at the test that ends your loop of days.",
}


@dataclass(frozen=True)
class GoldExercise(RunnableExercise[GoldSettings]):
    """A program that reads a company's config, and writes the report or the transcript of its run."""

    name = "gold"
    settings_type = GoldSettings
    mistakes = MISTAKES
    aspects = ASPECT_WORDS
    stages = LAB_8, LAB_9
    outputs = Outputs(written="report", printed="transcript", aspect="format")
    status_messages = _STATUS_MESSAGES
    extra_credit_task = "Every dwarf gets to work"
    title_pattern = r"\b(?:gold(?:\W*fetchers?)?|dwar(?:fs?|ves)|proj\w*\W*3)\b"
    title = "Gold Fetchers"
    example_file_names = _EXAMPLE_FILE_NAMES

    rules: Mapping[str, str] = field(default_factory=dict)  # those that a program is meant to have built in
    stage: str | None = None  # None leaves it to the program, unless it is tested for a mark
    any_order: bool = False
    strict: bool = False

    def judge(self, settings: GoldSettings, countdown: Countdown) -> GoldJudge:
        """Make a judge for the reports and transcripts of one config."""
        return GoldJudge(settings.config, strict=settings.strict, any_order=countdown if settings.any_order else None)

    def with_rules(self, table: Mapping[str, object]) -> Self:
        """Return the exercise with these rules built in. Without a team size, each config has its own."""
        rules = validate(Rules, {"team_size": 1, **table})
        return replace(self, rules={rule: str(getattr(rules, rule)) for rule in RULES if rule in table})

    def with_flags(self, flags: Flags) -> Self:
        """Return the exercise as varied by --stage, --any-order, --strict and the flags for the rules."""
        rules = {rule: str(flags[rule]) for rule in RULES if rule in flags}
        stage = str(flags["stage"]) if "stage" in flags else self.stage
        any_order, strict = bool(flags.get("any_order")), bool(flags.get("strict"))
        return replace(self, rules={**self.rules, **rules}, stage=stage, any_order=any_order, strict=strict)

    def cases(self, seed: int) -> dict[str, GoldSettings]:
        """Make the configs for this seed under the given rules. Lab 8 has only the course's example."""
        if self.stage == LAB_8:
            configs = {suite.EXAMPLE: with_rules(suite.example(), **self.rules)}
        else:
            configs = suite.configs(seed, self.rules)
        return {name: _as_a_case(self._settings(config)) for name, config in configs.items()}

    def refuse_if_it_has_no_cases(self) -> None:
        """Raise a Refusal unless the rules suit a company that every seed gives."""
        dwarves = suite.example().dwarves if self.stage == LAB_8 else NAMES[: suite.DWARVES_OF_EVERY_SEED]
        with_rules(suite.example(), dwarves=dwarves, **self.rules)

    def read_case(self, text: str, warn: Callable[[str], None]) -> GoldSettings:
        """Read a user's own config, and apply the given rules to it."""
        if self.stage == LAB_8:
            raise BadInput("At --stage teams a program reads no config, so leave out --config.")
        return _as_a_case(self._read(text, warn, "A test"))

    def read_settings(self, text: str, warn: Callable[[str], None]) -> GoldSettings:
        """Read the config that outputs were written for, and apply the given rules to it."""
        return self._read(text, warn, "Check")

    def read_pack(self, files: Sequence[File]) -> dict[str, GoldSettings]:
        """Read the configs of a test pack, and apply the given rules to them."""
        return {number: self._settings(config) for number, config in read_pack_configs(files, self.rules).items()}

    def _read(self, text: str, warn: Callable[[str], None], feature: str) -> GoldSettings:
        """Read a config under the given rules. A company with changes is refused in the name of the `feature`."""
        config = read_config(text, self.rules)
        refuse_if_it_changes(config, feature)
        for notice in notices(config):
            warn(f"Note: {notice}")
        return self._settings(config)

    def _settings(self, config: Config) -> GoldSettings:
        """The settings for judging an output for this config."""
        return GoldSettings(config=config, strict=self.strict, any_order=self.any_order)

    def call(self, case: GoldSettings) -> Call:
        """Give a program the config as a file in the course's format, and the name of the file to write."""
        return Call(
            arguments={"config": CONFIG_FILE, "output": OUTPUT_FILE},
            files={CONFIG_FILE: write_course_format(case.config)},
            output_file=OUTPUT_FILE,
            right_output_size=sum(map(len, transcript.lines(simulate(case.config)))),
        )

    def smaller(self, case: GoldSettings) -> Iterator[GoldSettings]:
        """Yield configs with fewer dwarves, pots, coins or days. A team size that was given as a flag stays."""
        return map(case.with_config, suite.smaller_configs(case.config, keeps_team_size="team_size" in self.rules))

    def size(self, case: GoldSettings) -> int:
        """Measure a config by adding up its team size, dwarves, pots, coins and days."""
        return suite.config_size(case.config)

    def describe(self, case: GoldSettings) -> str:
        """Explain what each line of the config file means."""
        return suite.describe_config(case.config)

    def handout(self, outputs: Sequence[str]) -> str:
        """Write the task for these rules and this stage, with a worked example that shows the rules."""
        return kit.handout(self.rules, outputs, reads_config=self.stage != LAB_8)

    def starters(self) -> dict[str, str]:
        """Return the company from before the union, in Java and in Python."""
        return render_folder("gold/starter")

    def right_outputs(self, case: GoldSettings) -> list[RightOutput]:
        """Write the report and the transcript for a config. Lab 8 has no report."""
        return kit.right_outputs(case.config, with_report=self.stage != LAB_8)

    def untested_rules(self, cases: Sequence[GoldSettings]) -> list[str]:
        """Name the rules that differ from the course's, and that a program can pass these cases without."""
        return kit.untested_rules([case.config for case in cases])

    def case_key(self, case: GoldSettings) -> object:
        """Return the config's dwarves, rules and pots, in the order that existing marks folders were hashed with."""
        values = case.config.model_dump()
        return {name: values[name] for name in ("dwarves", *RULES, "pots") if name in values}

    def flags_key(self) -> Sequence[object]:
        """Return --any-order and --stage, in the form that existing marks folders were hashed with."""
        return [self.any_order, ("stage", self.stage)] if self.stage else [self.any_order]

    def examiner(self, countdown: Countdown) -> GoldExaminer:
        """Make the examiner for Gold Fetchers programs. Its judges search only briefly for the best schedule."""

        def make_judge(case: GoldSettings) -> GoldJudge:
            return self.judge(case, lambda _: countdown(_SECONDS_FOR_BEST_SCHEDULE))

        return GoldExaminer(make_judge, self.rules, self.stage)


def _as_a_case(settings: GoldSettings) -> GoldSettings:
    """Return these settings, or raise BadInput if a program that does nothing would pass a test with them."""
    if settings.any_order and settings.config.dragon_every:
        raise BadInput("With a dragon, --any-order would pass a program that sends nobody. Leave out one of the two.")
    return settings


EXERCISE = GoldExercise()
