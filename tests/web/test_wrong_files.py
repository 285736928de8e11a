"""Every kind of file at every entrance: it is read where it belongs, and elsewhere refused by what it is."""

import random
from functools import cache, partial
from io import BytesIO

import numpy as np
import pytest

from tests.exercises.gold.checks import check
from tests.simulations.gold.companies import SEVEN_TEXT
from tests.simulations.hatchery.playing import play
from tests.sizes import size
from tests.visitor import fields_of
from webapp.exercises.assignment_file import read_assignment
from webapp.exercises.gold.exercise import EXERCISE
from webapp.exercises.hatchery.judge import HatcheryJudge
from webapp.formats import kinds
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.formats.spreadsheet import csv_lines
from webapp.simulations.go_fish import rules as go_fish
from webapp.simulations.gold import reports as gold_reports
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.planning import sweep
from webapp.simulations.gold.random_company import random_company
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.shortcut import simulate
from webapp.simulations.gold.toml_format import write_toml
from webapp.simulations.hatchery import config as hatchery
from webapp.simulations.hatchery import reports as hatchery_reports
from webapp.simulations.hatchery.game import play_plan_file
from webapp.simulations.hatchery.plan import make_plan, write_plans
from webapp.simulations.life import census
from webapp.simulations.life.animals import Agent, Habits
from webapp.simulations.life.files import writing
from webapp.simulations.life.files.reading import read_pattern
from webapp.simulations.life.files.sheets import read_agents, read_rule_file
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.rule import rule_of
from webapp.simulations.life.world import World
from webapp.simulations.mastermind import rules as mastermind
from webapp.simulations.over_under import rules as over_under
from webapp.storage.export import Export, read_export, write_export

CONFIG, REPORT, TRANSCRIPT = (f"a Gold Fetchers {word}" for word in ("config", "report", "transcript"))
WORLD, RULE, AGENTS, JSON = "a Life world", "a rule file", "an agents file", "a report as JSON"
CONSOLE = "a hatchery program’s console"
# A format that is added to either table of writers must be named here.
GOLD_FORMATS = {
    "csv": REPORT,
    "transcript": TRANSCRIPT,
    "missions": "a list of Gold Fetchers missions",
    "json": JSON,
    "html": "a web page",
}
LIFE_FORMATS = {"rle": WORLD, "csv": WORLD, "json": JSON, "rule": RULE, "agents": AGENTS, "animals": AGENTS}


def gold_files(chance):
    config = random_company(chance.randrange(10**6))
    yield CONFIG, write_course_format(config)
    yield CONFIG, write_toml(config.model_dump())
    for key, writer in gold_reports.FORMATS.items():
        if key != "xlsx":  # not text
            yield GOLD_FORMATS[key], b"".join(writer.write(simulate(config), "A title")).decode()
    rows = list(sweep.sweep(config, sweep.SweepValues([1, 2], [chance.randrange(3)], ["listed"])))
    yield "a comparison of Gold Fetchers rules", "".join(sweep.csv_lines(config, rows))
    yield "a table of verdicts", "".join(csv_lines(EXERCISE.table_rows([check("0,false", config)])))
    yield "an assignment file", f'exercise = "gold"\n[rules]\nrest_days = {config.rest_days}\n'
    yield "an exported run", write_export(Export("gold", "A title", config.model_dump(), 1, {"day": 0}, {}))


def hatchery_files(chance):
    config = hatchery.make_config({"cash": chance.randint(20_000, 50_000)})
    sell = {chance.choice(config.species).name: chance.randrange(3)}
    plan = make_plan(config, {"technicians": [{"name": "Bo"}], "sell": sell, "supplier": config.suppliers[0].name})
    plans = [plan] * chance.randint(1, 2)
    yield "a hatchery config", hatchery.write_config(config)
    yield "a hatchery plan", write_plans(plans)
    yield "a hatchery report", "".join(csv_lines(hatchery_reports.csv_rows(play(config, plans))))
    yield CONSOLE, f"== Quarter 1 ==\nCash: {chance.randint(1, 50_000)}.50\n"
    yield JSON, hatchery_reports.as_json(play(config, plans))


def life_files(chance):
    """Large enough to be no other kind as well."""
    width, height = chance.randint(3, 30), chance.randint(3, 30)
    cells = np.array([[x == y or chance.random() < 0.4 for x in range(width)] for y in range(height)])
    agents = [Agent(chance.randrange(2), chance.randint(2, 40), chance.randint(2, 40)) for _ in range(3)]
    world = World(
        Grid.of(cells),
        rule=rule_of(*[chance.sample(range(9), size) for size in (chance.randint(0, 4), chance.randint(3, 5))]),
        agents=tuple(agents * chance.choice([1, 400])),
        habits=Habits(sight=chance.randint(1, 9)),
    )
    for key, writer in writing.FORMATS.items():
        yield LIFE_FORMATS[key], "".join(writer.write(world))
    picture = "".join("".join(".O"[cell] for cell in row) + "\n" for row in cells.tolist())
    yield WORLD, "!Name: 3 sheep\n" + picture
    yield WORLD, "#Life 1.05\n#P 0 0\n" + picture.replace("O", "*")
    yield WORLD, "#Life 1.06\n" + "".join(f"{x} {y}\n" for y, x in np.argwhere(cells)[: chance.choice([2, 99])])
    yield AGENTS, "Kind,X,Y\n" + "".join(f"{('Sheep', 'Wolf')[each.kind]},{each.x},{each.y}\n" for each in agents)
    yield "a Life history", "".join(csv_lines(census.csv_rows(np.array([[chance.randrange(9), 1, 0, 0]] * 3))))


def game_files(chance):
    for rules in (go_fish, mastermind, over_under):
        yield "a game’s history", "".join(csv_lines(rules.Game(rules.Settings(), chance.randrange(99)).history()))


@cache
def files(seed):
    chance = random.Random(seed)
    return [*gold_files(chance), *hatchery_files(chance), *life_files(chance), *game_files(chance)]


def read_output(text):
    if (checked := check(text)).verdict == "unreadable":
        raise Refusal.because(checked.message)


def read_console(text):
    config = hatchery.make_config({})
    plan = make_plan(config, {"technicians": [{"name": "Bo"}], "sell": {}, "supplier": config.suppliers[0].name})
    HatcheryJudge(config, [plan]).judge(text.encode())


ENTRANCES = {
    (CONFIG,): read_config,
    (REPORT, TRANSCRIPT): read_output,
    (CONSOLE,): read_console,
    ("a hatchery config",): hatchery.read_config,
    ("a hatchery plan",): partial(play_plan_file, hatchery.make_config({})),
    (WORLD,): read_pattern,
    (RULE,): read_rule_file,
    (AGENTS,): partial(read_agents, grid=Grid(50, 50)),
    ("an exported run",): read_export,
    ("an assignment file",): read_assignment,
}
SAVED = {
    "as written": str,
    "on Windows": lambda text: "\ufeff" + text.replace("\n", "\r\n"),
    "with blank lines": lambda text: text.replace("\n", "\n\n"),
}


def said(read, text):
    try:
        read(decode(text.encode()))
    except Refusal as refusal:
        return str(refusal)
    return "read"


@pytest.mark.parametrize("takes", ENTRANCES, ids=lambda takes: takes[0])
@pytest.mark.parametrize("saved", SAVED)
@pytest.mark.sample(8)
def test_each_entrance_reads_its_own_kind_and_names_any_other(takes, saved):
    for kind, text in [file for seed in range(size(1, 12)) for file in files(seed)]:
        if CONSOLE in takes and kind in (RULE, AGENTS):
            continue  # numbers alone may be typed cash
        answer = said(ENTRANCES[takes], SAVED[saved](text))
        assert answer.startswith("read" if kind in takes else f"This is {kind}"), text[:300]


def test_every_kind_is_tried_and_every_kind_that_is_read_has_its_entrance():
    assert {kind for kind, _ in files(0)} == {kind.name for kind in kinds.KINDS}
    assert {kind for takes in ENTRANCES for kind in takes} == {
        kind.name for kind in kinds.KINDS if kind.advice_on_pages
    }


@pytest.mark.parametrize(
    ("kind", "text", "line"),
    [
        (CONFIG, "3\n7\n", 2),
        (CONFIG, SEVEN_TEXT.replace("Gimli\n", "").replace("Balin", "Wolf,1,2"), 2),
        (CONFIG, "team_size = 1\ndwarves = ['Ori']\npots = []\ncash = 3\n", 4),
        ("a hatchery config", "cash = 3\nsupplier = 'Acme'\n", 2),
        ("a hatchery plan", "quarters = 2\ntechnicians = []\n", 1),
        (WORLD, "0;1;0\n0;1;0\n" + "0;" * 5000, None),
        (RULE, "23\n3", 1),
        (RULE, "2,3\n3,9", 2),
        (RULE, "2;3\n3;6\n4;5", 3),
        (AGENTS, "1,2\n3", 2),
        (AGENTS, "1,2\n3,4\n5,6", 3),
    ],
    ids=lambda value: str(value)[:20],
)
def test_a_mistyped_file_of_the_right_kind_keeps_its_own_refusal(kind, text, line):
    assert said(ENTRANCES[kind,], text).startswith(f"Line {line}: " if line else "The pattern")


@pytest.mark.parametrize(("text", "takers"), [("2,3\n3,6", [RULE, AGENTS]), ("0,1\n1,0", [WORLD, RULE, AGENTS])])
def test_a_file_of_two_kinds_is_read_as_asked(text, takers):
    assert {said(ENTRANCES[kind,], text) for kind in takers} == {"read"}


def test_the_page_names_its_button_and_keeps_the_world(visitor):
    run = visitor.start("/life/samples/meadow")
    before = visitor.get(f"{run}/report?format=json").text
    sent = {"move": "world", "file": (BytesIO(b"10,10;11,11\n3,4\n"), "flock.csv")}
    reply = visitor.post(f"{run}/load", sent | fields_of(visitor.get(run), "#moves"))
    assert (reply.status_code, "This is an agents file: use Load agents" in reply.text) == (422, True)
    assert visitor.get(f"{run}/report?format=json").text == before


def test_a_command_names_its_flag(goldfetchers):
    refused = goldfetchers("life", "-", input=b"10,10;11,11\n3,4\n")
    assert (refused.returncode, b"This is an agents file: use --agents" in refused.stderr) == (2, True)
