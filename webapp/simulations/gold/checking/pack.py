"""A test pack: a few small configs with their right outputs, which between them expose every known mistake."""

from collections.abc import Iterator
from io import BytesIO
from itertools import islice
from zipfile import ZIP_DEFLATED, ZipFile, ZipInfo

from webapp.checking.mistakes import STOPS_EARLY, singles
from webapp.simulations.chance import Chance
from webapp.simulations.gold import engine
from webapp.simulations.gold.checking.mistakes import CATALOGUE, MISTAKES
from webapp.simulations.gold.config import Config, make_config
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.quick import simulate
from webapp.simulations.gold.random_company import NAMES
from webapp.simulations.gold.reports import course_csv, transcript
from webapp.simulations.gold.rules import COURSE

FEWEST_CONFIGS = 3


def cases(seed: int) -> dict[Config, list[str]]:
    """Configs, each with the mistakes that it tells from the right run and from all other mistakes."""
    chosen: dict[Config, list[str]] = {}
    unexposed = set(MISTAKES)
    companies = _small_companies(Chance(seed))
    while unexposed or len(chosen) < FEWEST_CONFIGS:
        exposing = {config: _singled_out(config) for config in islice(companies, 4)}
        config = max(exposing, key=lambda config: len(unexposed.intersection(exposing[config])))
        if unexposed.intersection(exposing[config]) or not unexposed:
            chosen[config] = exposing[config]
            unexposed.difference_update(exposing[config])
    return chosen


def zipped(seed: int) -> bytes:
    files = {}
    guide = [
        f"Gold Fetchers test pack {seed}\n",
        "Run your program on each config, and compare what it writes with the report and the transcript.",
        "If they differ, “Check my output” says where and why.",
    ]
    for number, (config, codes) in enumerate(cases(seed).items(), 1):
        schedule = simulate(config)
        files[f"test{number}_config.txt"] = write_course_format(config)
        files[f"test{number}_report.csv"] = "".join(course_csv.rows(schedule))
        files[f"test{number}_transcript.txt"] = "".join(transcript.lines(schedule))
        guide += [f"\ntest{number} exposes:", *[f"- {MISTAKES[code].title} ({code})" for code in codes]]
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
    write_day = course_csv.day_writer(config)  # the transcript says all that the report does
    right = "".join(map(write_day, engine.play(config)))
    wrong: dict[str, str] = {}
    for (code,), rules in singles(COURSE, CATALOGUE):
        wrong.setdefault(code, "".join(map(write_day, engine.play(config, rules))))
    reports = list(wrong.values())
    return [
        *[code for code, text in wrong.items() if reports.count(text) == 1 and not right.startswith(text)],
        STOPS_EARLY,
    ]
