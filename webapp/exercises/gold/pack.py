"""A test pack: a few small configs with their right outputs, which between them expose every known mistake."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from webapp.checking.mistakes import Variant, Variants
from webapp.exercises.gold.explaining.matcher import MistakenOutputs, RunCache
from webapp.exercises.gold.mistakes import COMMONEST, MISTAKES, VARIANTS_BY_FORMAT
from webapp.exercises.gold.mistakes.order import STOPS_EARLY
from webapp.simulations.chance import Chance
from webapp.simulations.gold.config import Config, make_config
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.random_company import NAMES
from webapp.simulations.gold.reports import course_csv, transcript
from webapp.simulations.gold.shortcut import simulate

FEWEST_CONFIGS = 3
_MOST_DAYS = 200  # no small company takes so long, unless it never ends
_ROUNDS_IN_VAIN = 2  # some mistakes, such as keeping a short team, show only with the extra credit


def cases(seed: int) -> dict[Config, list[str]]:
    """Configs, each with the mistakes that it is there for.

    The first few tell each of the commonest mistakes from all the others of those. Any more show the rest.
    """
    chosen: dict[Config, list[str]] = {}
    unexposed = set(COMMONEST)
    companies = _small_companies(Chance(seed))
    while unexposed or len(chosen) < FEWEST_CONFIGS:
        exposing = {config: _singled_out(config) for config in islice(companies, 4)}
        config = max(exposing, key=lambda config: len(unexposed.intersection(exposing[config])))
        if unexposed.intersection(exposing[config]) or not unexposed:
            chosen[config] = exposing[config]
            unexposed.difference_update(exposing[config])
    hidden = list(dict.fromkeys([*VARIANTS_BY_FORMAT["report"], *VARIANTS_BY_FORMAT["transcript"]]))
    for config in chosen:
        hidden = hidden_by(config, hidden)
    in_vain = 0
    while in_vain < _ROUNDS_IN_VAIN:
        hiding = {config: hidden_by(config, hidden) for config in islice(companies, 30)}
        config = min(hiding, key=lambda config: len(hiding[config]))
        if shown := [variant.mistake.code for variant in hidden if variant not in hiding[config]]:
            chosen[config], hidden = list(dict.fromkeys(shown)), hiding[config]
        in_vain += not shown
    return chosen


def hidden_by(config: Config, variants: list[Variant]) -> list[Variant]:
    """Those that change neither output."""
    runs = RunCache(config)
    for output_format in VARIANTS_BY_FORMAT:
        programs = MistakenOutputs(runs, config, output_format, strict=False)
        right = _written(programs, ())
        variants = [variant for variant in variants if _written(programs, (variant,), len(right)) == right]
    return variants


def _written(programs: MistakenOutputs, variants: Variants, most: int = 10**6) -> str:
    text = ""
    for piece in programs.day_texts(variants, _MOST_DAYS):
        if len(text := text + piece) > most:
            break
    return text


def zipped(seed: int) -> bytes:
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
    """All within what the course's format can say."""
    while True:
        size = chance.between(2, 4)
        dwarves = chance.shuffled(NAMES)[: chance.between(size + 1, 3 * size)]
        pots = [
            {"coins": chance.between(1, 3 * size), "days": chance.between(1, 4)} for _ in range(chance.between(2, 4))
        ]
        yield make_config({"team_size": size, "dwarves": dwarves, "pots": pots})


def _singled_out(config: Config) -> list[str]:
    programs = MistakenOutputs(
        RunCache(config), config, "report", strict=False
    )  # the transcript says all that the report does
    right = _written(programs, ())
    wrong = {code: _written(programs, MISTAKES[code].variants[:1]) for code in COMMONEST if MISTAKES[code].variants}
    reports = list(wrong.values())
    return [
        *[code for code, text in wrong.items() if reports.count(text) == 1 and not right.startswith(text)],
        STOPS_EARLY.code,
    ]
