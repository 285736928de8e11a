"""Make test packs. A pack is a few small configs with their right outputs, which together expose the known mistakes."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from pathlib import Path
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from webapp.checking.mistakes import Variant, Variants
from webapp.exercises.gold.explaining.mistaken_outputs import MistakenOutputs, RunCache
from webapp.exercises.gold.mistakes import COMMONEST, MISTAKES, VARIANTS_BY_FORMAT
from webapp.exercises.gold.mistakes.order import STOPS_EARLY
from webapp.simulations.chance import Chance
from webapp.simulations.gold.config import Config, make_config
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.random_company import NAMES
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.reports import course_csv, transcript
from webapp.simulations.gold.shortcut import simulate

STORED_SEED, STORED_PACK = 1, Path(__file__).with_name("default_pack.txt")  # a test holds it equal to the drawn pack
MIN_CONFIGS = 3
_MAX_DAYS = 200  # no small company takes so long, unless it never ends
_MAX_FRUITLESS_ROUNDS = 2  # some mistakes, such as keeping a short team, never show under the course's manager


def configs(seed: int) -> list[Config]:
    """Get the configs of the test pack for this seed. Drawing takes most of a second, so the default one is stored."""
    if seed != STORED_SEED:
        return list(cases(seed))
    return [read_config(text) for text in STORED_PACK.read_text(encoding="utf-8").split("\n\n")]


def cases(seed: int) -> dict[Config, list[str]]:
    """Draw the configs of the test pack for this seed, each with the codes of the mistakes that it exposes.

    The first few configs tell the commonest mistakes apart. The others expose the remaining mistakes.
    """
    chosen: dict[Config, list[str]] = {}
    unexposed = set(COMMONEST)
    companies = _small_companies(Chance(seed))
    while unexposed or len(chosen) < MIN_CONFIGS:
        exposing = {config: _mistakes_told_apart(config) for config in islice(companies, 4)}
        config = max(exposing, key=lambda config: len(unexposed.intersection(exposing[config])))
        if unexposed.intersection(exposing[config]) or not unexposed:
            chosen[config] = exposing[config]
            unexposed.difference_update(exposing[config])
    hidden = list(dict.fromkeys([*VARIANTS_BY_FORMAT["report"], *VARIANTS_BY_FORMAT["transcript"]]))
    for config in chosen:
        hidden = hidden_by(config, hidden)
    fruitless_rounds = 0
    while fruitless_rounds < _MAX_FRUITLESS_ROUNDS:
        hiding = {config: hidden_by(config, hidden) for config in islice(companies, 30)}
        config = min(hiding, key=lambda config: len(hiding[config]))
        if shown := [variant.mistake.code for variant in hidden if variant not in hiding[config]]:
            chosen[config], hidden = list(dict.fromkeys(shown)), hiding[config]
        fruitless_rounds += not shown
    return chosen


def hidden_by(config: Config, variants: list[Variant]) -> list[Variant]:
    """Find the variants of mistakes that change neither the report nor the transcript for this config."""
    runs = RunCache(config)
    for output_format in VARIANTS_BY_FORMAT:
        programs = MistakenOutputs(runs, config, output_format, strict=False)
        right = _whole_output(programs, ())
        variants = [variant for variant in variants if _gives_output(programs, variant, right)]
    return variants


def _whole_output(programs: MistakenOutputs, variants: Variants) -> str:
    """Return all that a program with these variants of mistakes writes."""
    return "".join(programs.day_texts(variants, _MAX_DAYS))


def _gives_output(programs: MistakenOutputs, variant: Variant, output: str) -> bool:
    """Whether a program with this variant of a mistake writes exactly this output. It stops at the first difference."""
    length = 0
    for text in programs.day_texts((variant,), _MAX_DAYS):
        if not output.startswith(text, length):
            return False
        length += len(text)
    return length == len(output)


def zipped(seed: int) -> bytes:
    """Build the ZIP of the test pack for this seed: a README, and each config with its right report and transcript."""
    files = {}
    guide = [
        f"Gold Fetchers test pack {seed}\n",
        "Run your program on each config, and compare what it writes with the report and the transcript.",
        "Or keep the test’s number in the name of each output, as in test1_out.csv, and hand them all in on the page",
        f"“Check my output”, with the seed {seed}. It says where they differ, and why.",
    ]
    for number, (config, codes) in enumerate(cases(seed).items(), 1):
        schedule = simulate(config)
        files[f"test{number}_config.txt"] = write_course_format(config)
        files[f"test{number}_report.csv"] = "".join(course_csv.rows(schedule))
        files[f"test{number}_transcript.txt"] = "".join(transcript.lines(schedule))
        guide += [f"\ntest{number} exposes, among others:", *[f"- {MISTAKES[code].title} ({code})" for code in codes]]
    packed = BytesIO()
    with ZipFile(packed, "w") as archive:
        for name, text in {"README.txt": "\n".join(guide) + "\n", **files}.items():
            entry = ZipInfo(name)  # undated, so that a seed always gives the same bytes
            entry.external_attr = 0o644 << 16
            archive.writestr(entry, text, ZIP_DEFLATED)
    return packed.getvalue()


def _small_companies(chance: Chance) -> Iterator[Config]:
    """Yield small random companies without end. The course's format can hold each of them."""
    while True:
        size = chance.between(2, 4)
        dwarves = chance.shuffled(NAMES)[: chance.between(size + 1, 3 * size)]
        pots = [
            {"coins": chance.between(1, 3 * size), "days": chance.between(1, 4)} for _ in range(chance.between(2, 4))
        ]
        yield make_config({"team_size": size, "dwarves": dwarves, "pots": pots})


def _mistakes_told_apart(config: Config) -> list[str]:
    """List the codes of the commonest mistakes that give a wrong report for this config, unlike that of any other."""
    # The transcript says all that the report does, so the report is enough.
    programs = MistakenOutputs(RunCache(config), config, "report", strict=False)
    right = _whole_output(programs, ())
    wrong = {
        code: _whole_output(programs, MISTAKES[code].variants[:1]) for code in COMMONEST if MISTAKES[code].variants
    }
    reports = list(wrong.values())
    return [
        *[code for code, text in wrong.items() if reports.count(text) == 1 and not right.startswith(text)],
        STOPS_EARLY.code,
    ]
