"""The Gold Fetchers part of a kit: the handout, the right outputs, and the rules that they don't test."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from itertools import zip_longest

from webapp.checking.runs import RightOutput
from webapp.exercises.gold import pack, suite
from webapp.exercises.gold.worked_example import WorkedExample, example_showing
from webapp.formats.problems import Refusal
from webapp.simulations.gold.config import Config, with_rules
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.reports import course_csv, transcript
from webapp.simulations.gold.rules import DEFAULT_RULES, POT_ORDER_WORDS
from webapp.simulations.gold.shortcut import simulate
from webapp.templating import render_markdown


def handout(rules: Mapping[str, str], outputs: Sequence[str], *, reads_config: bool) -> str:
    """Write the task as Markdown. A program that reads no config prints the transcript of the course's example."""
    example = example_showing(rules) if reads_config else WorkedExample(with_rules(suite.example(), **rules))
    company, outputs = example.config, sorted(set(outputs)) if reads_config else ["transcript"]
    tested = [suite.example(), *pack.configs(pack.STORED_SEED)]
    extra = company.extra_rest_every
    return render_markdown(
        "gold/handout.md",
        company=company,
        size=company.team_size if "team_size" in rules or not reads_config else None,  # None: each config has its own
        pot_order=POT_ORDER_WORDS[company.pot_order],
        trip_lengths=sorted({extra - 1, extra, 2 * extra + 1} - {0}) if extra else [2],
        days_off=_first_days(company.day_off_every),
        dragon_days=_first_days(company.dragon_every),
        reads_config=reads_config,
        outputs=outputs,
        shows_report=outputs != ["transcript"],
        shows_transcript=outputs != ["report"],
        lines=transcript,
        wording=transcript.wording_for(company),
        example=example,
        config_text=write_course_format(company),
        has_extra_credit=reads_config and any(_offers_extra_credit(config, rules) for config in tested),
    )


def _first_days(period: int) -> list[int]:
    """The first three days of something that happens once in `period` days."""
    return [times * period - 1 for times in (1, 2, 3)]


def _offers_extra_credit(config: Config, rules: Mapping[str, str]) -> bool:
    """Whether the manager leaves a dwarf of this company idle under the rules, and fair turns would not."""
    with suppress(Refusal):  # the company may be too small for the team size
        config = with_rules(config, **rules)
        return suite.leaves_a_dwarf_idle(config) and not suite.leaves_a_dwarf_idle(with_rules(config, crew="fair"))
    return False


def right_outputs(config: Config, *, with_report: bool) -> list[RightOutput]:
    """The report, if it is wanted, and the transcript of the manager's run."""
    schedule = simulate(config)
    printed = RightOutput("transcript.txt", "".join(transcript.lines(schedule)))
    if not with_report:
        return [printed]
    return [RightOutput("report.csv", "".join(course_csv.rows(schedule)), is_printed=False), printed]


def untested_rules(configs: Sequence[Config]) -> list[str]:
    """The changed rules that a program can leave out, and still pass all these configs. Any crew passes."""

    def shows(rule: str, config: Config) -> bool:
        with suppress(Refusal):  # without the rule, the run may be too long
            without = with_rules(config, **{rule: DEFAULT_RULES[rule]})
            pairs = zip_longest(transcript.lines(simulate(config)), transcript.lines(simulate(without)))
            return any(ours != theirs for ours, theirs in pairs)
        return True

    changed = [rule for rule, usual in DEFAULT_RULES.items() if getattr(configs[0], rule) != usual]
    return [rule for rule in changed if rule == "crew" or not any(shows(rule, config) for config in configs)]
