"""The manual keeps up with the product."""

import re
import subprocess
import sys
from pathlib import Path

import pytest

from tests.manual.reader import PAGES_WITH_OUTPUT, Reader
from webapp import exercises
from webapp.cli import COMMANDS, main
from webapp.marking.testing.results import STATUSES
from webapp.simulations.gold.reading import read_config
from webapp.simulations.hatchery import config as hatchery_config
from webapp.simulations.hatchery.game import play_plan_file
from webapp.web.app import SIMULATIONS

ROOT = Path(__file__).resolve().parents[1]
PAGES = {path: path.read_text(encoding="utf-8") for path in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]}
REFERENCE = PAGES[ROOT / "docs" / "reference.md"]


def examples(page, language):
    return re.findall(rf"```{language}\n(.*?)```", PAGES[ROOT / "docs" / page], re.DOTALL)


@pytest.mark.parametrize("name", COMMANDS)
def test_every_command_and_flag_is_in_the_reference(name):
    usage = re.search(rf"^goldfetchers \[?{name}\b.*(\n .*)*", REFERENCE, re.MULTILINE)[0]
    for group in ("TESTS", "RULES"):
        usage = usage.replace(f"[{group}]", re.search(f"{group}:.*", REFERENCE)[0])
    flags = {flag for parameter in main.get_command(None, name).params for flag in parameter.opts if flag[0] == "-"}
    assert set(re.findall(r"--[\w-]+", usage)) == flags


def test_every_setting_is_in_the_reference():
    setting = re.compile(r"GOLDFETCHERS_[A-Z_]+")
    source = (ROOT / "webapp" / "settings.py").read_text(encoding="utf-8")
    assert set(setting.findall(source)) == set(setting.findall(REFERENCE))


def test_every_route_in_the_reference_exists(app):
    offered = {f"{method} {rule.rule}" for rule in app.url_map.iter_rules() for method in rule.methods}
    documented = set(re.findall(r"`((?:GET|POST) /\S*)`", REFERENCE.replace("<id>", "<run_id>")))
    assert documented
    assert documented <= offered


def test_every_link_leads_somewhere_and_every_page_is_linked():
    links = {
        (path.parent / target).resolve()
        for path, text in PAGES.items()
        for target in re.findall(r"\]\(([^)#:]+)[)#]", text)
    }
    assert [link for link in links if not link.exists()] == []
    assert set(PAGES) - links == {ROOT / "README.md"}


def test_every_link_to_a_section_finds_its_heading():
    sections = {
        (path, re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-"))
        for path, text in PAGES.items()
        for heading in re.findall(r"(?m)^#+ (.*)", text)
    }
    links = {
        ((path.parent / page).resolve() if page else path, section)
        for path, text in PAGES.items()
        for page, section in re.findall(r"\]\(([^)#:]*)#([^)]+)\)", text)
    }
    assert links
    assert links - sections == set()


@pytest.mark.parametrize("name", PAGES_WITH_OUTPUT)
def test_the_output_that_a_page_shows_is_real(name):
    assert examples(name, "console")
    reader = Reader(name)
    reader.type_all()
    assert reader.guide == PAGES[reader.path]


def test_each_example_student_handed_in_what_their_program_writes(tmp_path):
    programs = list((ROOT / "docs/examples/teacher").rglob("*.py"))
    assert len(programs) == 5
    for program in programs:
        config = ROOT / "sample_configs/gold/seven_dwarves.txt"
        subprocess.run([sys.executable, program, config, tmp_path / "out.csv"], check=True)
        assert (tmp_path / "out.csv").read_text("utf-8") == program.with_name("out.csv").read_text("utf-8")


def test_the_hatcherys_examples_run():
    figures, plan = examples("hatchery.md", "toml")
    assert play_plan_file(hatchery_config.read_config(figures), plan).status().startswith("1 quarter completed")


def test_the_example_configs_run():
    texts = [*examples("gold-fetchers.md", "text"), *examples("gold-fetchers.md", "toml")]
    assert [read_config(text).total_coins for text in texts] == [13, 13, 9]


@pytest.mark.parametrize("simulation", [each for each in SIMULATIONS if each.check_page], ids=lambda each: each.key)
def test_every_mistake_is_in_the_manual(simulation):
    assert set(exercises.load(simulation.key).mistakes) <= set(
        re.findall(r"`([\w-]+)`", PAGES[ROOT / "docs" / "checking.md"])
    )


def test_every_status_is_in_the_manual():
    assert set(STATUSES) <= set(re.findall(r"`([\w-]+)`", PAGES[ROOT / "docs" / "testing.md"]))
