"""The configs that a student's program is given: ours, and those of --config."""

import json
from io import BytesIO
from zipfile import ZipFile

import pytest

from tests.classes import RIGHT, python_with, written
from tests.simulations.gold.companies import SEVEN_TEXT, company
from tests.simulations.gold.student import outputs
from webapp.cli import main
from webapp.cli.lists import spelled_out
from webapp.exercises.gold import pack, suite
from webapp.resources import SAMPLES
from webapp.simulations.gold.course_format import write_course_format
from webapp.simulations.gold.reading import read_config
from webapp.web.gold.samples import SAMPLE_COMPANIES

TOML = 'team_size = 1\ndwarves = ["Ori", "Nori"]\npots = [{ coins = 5, days = 1 }]\n'


def read_as_a_beginner_does(text):
    """Line by line, with no title, comment or blank line expected."""
    lines = iter(text.splitlines())
    team_size = int(next(lines))
    names = [next(lines) for _ in range(int(next(lines)))]
    pots = [tuple(map(int, next(lines).split(" "))) for _ in range(int(next(lines)))]
    assert not list(lines)
    return team_size, names, pots


def test_every_config_that_we_hand_out_for_a_program_is_in_the_plain_course_format(visitor):
    samples = [path.read_text("utf-8") for path in (SAMPLES / "gold").iterdir() if path.suffix != ".toml"]
    runs = [visitor.start(f"/gold/samples/{name}") for name in SAMPLE_COMPANIES]
    downloads = [visitor.get(f"{run}/config?format=course").text for run in runs]
    with ZipFile(BytesIO(pack.zipped(1))) as archive:
        packed = [archive.read(name).decode() for name in archive.namelist() if "config" in name]
    tested = list(map(write_course_format, suite.configs(1, {}).values()))
    for texts in (samples, downloads, packed, tested):
        assert texts
        for text in texts:
            config = read_config(text)
            pots = [(pot.coins, pot.days) for pot in config.pots]
            assert read_as_a_beginner_does(text) == (config.team_size, list(config.dwarves), pots)


def test_the_seven_dwarves_keep_their_title_as_a_sample():
    assert SAMPLE_COMPANIES["seven-dwarves"].config == company(title="Seven dwarves")


@pytest.mark.parametrize(
    ("rule", "flag"),
    [("rest_days = 2", "--rest-days 2"), ('pot_order = "nearest"', "--pot-order nearest")],
)
def test_a_program_is_not_blamed_for_a_rule_that_it_was_never_given(goldfetchers, tmp_path, rule, flag):
    pots = "pots = [{ coins = 3, days = 4 }, { coins = 6, days = 1 }]\n"
    config = f'team_size = 1\ndwarves = ["Ori"]\n{pots}{rule}'
    written(tmp_path, {"mine/gold.py": RIGHT["gold.py"], "rules.toml": config})
    done = goldfetchers("test", "mine", "--config", "rules.toml")
    assert (done.returncode, flag.encode() in done.stderr) == (2, True)


@pytest.mark.parametrize("flags", [(), ("--rest-days", 2)])
def test_a_program_that_has_the_configs_rule_built_in_passes(goldfetchers, tmp_path, flags):
    rests_longer = python_with(old="rest_left[member] = 2", new="rest_left[member] = 3")
    written(tmp_path, {"mine/gold.py": rests_longer["gold.py"], "rules.toml": TOML + "rest_days = 2"})
    assert goldfetchers("test", "mine", "--config", "rules.toml", *flags).returncode == 0


def test_a_student_who_keeps_the_courses_rules_is_marked_only_once_the_flag_is_given(goldfetchers, tmp_path):
    rests_longer = python_with(old="rest_left[member] = 2", new="rest_left[member] = 3")["gold.py"]
    files = {"class/ann/gold.py": rests_longer, "class/bob/gold.py": RIGHT["gold.py"]}
    written(tmp_path, files | {"rules.toml": TOML + "rest_days = 2"})
    for flags, status, bob in (((), 2, "unmarked"), (("--rest-days", 2), 0, "fail")):
        done = goldfetchers("grade", "class", "--out", "marks", "--unsandboxed", "--config", "rules.toml", *flags)
        assert (done.returncode, b"add --rest-days 2" in done.stderr) == (status, not flags)
        _, anns, bobs = (tmp_path / "marks/marks.csv").read_text(encoding="utf-8").splitlines()
        assert ",pass," in anns
        assert f",{bob}," in bobs


def test_several_configs_follow_one_flag_and_the_folder_may_follow_them(goldfetchers, tmp_path):
    written(tmp_path, {"mine/gold.py": RIGHT["gold.py"], "a": SEVEN_TEXT, "b.toml": TOML})
    found = json.loads(goldfetchers("test", "--config", "a", "b.toml", "mine", "--json").stdout)
    assert [(each["file"], each["status"]) for each in found["configs"]] == [("a", "pass"), ("b.toml", "pass")]


@pytest.mark.parametrize(
    ("command", "given", "meant"),
    [
        ("test", "--config a.txt gold.py", "--config a.txt gold.py"),
        ("grade", "--config a b class.zip --out c", "--config a --config b class.zip --out c"),
        ("test", "--config a --config b c --seed 1", "--config a --config b --config c --seed 1"),
        ("life", "world --check a - b.rle --json", "world --check a --check - --check b.rle --json"),
    ],
)
def test_a_list_ends_at_the_next_flag_or_at_the_program(command, given, meant):
    assert spelled_out(main.get_command(None, command), given.split()) == meant.split()


@pytest.mark.parametrize(("config", "output"), [("01", "01"), ("01", "1"), ("1", "001")])
def test_zeros_before_a_tests_number_do_not_count(goldfetchers, tmp_path, config, output):
    report = outputs(company())["report"]
    written(tmp_path, {f"pack/test{config}_config.txt": SEVEN_TEXT, f"test{output}_out.csv": report})
    assert goldfetchers("check", "pack", f"test{output}_out.csv").returncode == 0


def test_a_hatchery_plan_of_ours_says_what_it_needs(goldfetchers):
    done = goldfetchers("hatchery", "--plan", "trade")
    assert (done.returncode, b"--decisions" in done.stderr, b"No such file" in done.stderr) == (2, True, False)


def test_the_stored_default_pack_is_the_one_that_its_seed_draws():
    assert pack.configs(pack.STORED_SEED) == list(pack.cases(pack.STORED_SEED))
