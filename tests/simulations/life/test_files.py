import json
from contextlib import suppress
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.simulations.life import oracle
from tests.simulations.life.oracle import cropped, live, world_of, worlds
from tests.sizes import examples
from webapp.formats.decoding import decode
from webapp.formats.problems import Refusal
from webapp.simulations.life.animals import SHEEP, WOLF, Agent, Habits
from webapp.simulations.life.files.pattern import read_size
from webapp.simulations.life.files.reading import read_pattern
from webapp.simulations.life.files.sheets import read_agents, read_habits, read_rule_file
from webapp.simulations.life.files.writing import FORMATS
from webapp.simulations.life.grid import Grid
from webapp.simulations.life.world import World

GLIDER = {(1, 0), (2, 1), (0, 2), (1, 2), (2, 2)}
GLIDERS = [
    "x = 3, y = 3, rule = B3/S23\nbo$2bo$3o!",
    "#N Name\n\nX=3,Y=3,Rule=23/3\nb\no$2b\no$ 3\no\n",
    "#C no header\nbo$2bo$3o! then words, 12345678 $$",
    "x = 1, y = 1\nbx$2bx$3x!",
    "x = 3, y = 3\n.A$2.A$3A!",
    "!Name: Glider\n.O\n..O\nOOO\n\n",
    "#Life 1.05\n#N\n#P -1 -1\n.*\n..*\n#P -1 1\n***\n",
    "#Life 1.06\n0 -1\n1 0\n-1 1\n0 1\n1 1\n",
    "0;1;0;\n0;0;1;\n1;1;1;\n",
    "# from NumPy\n0.00e+00 1.00e+00 0.00e+00\n0 0 1\n1 1 1\n",
    ";1;\n;;1\n#DIV/0!;1;1\n",
    'sep=,\n"0", "1"\n0,0.0,7\nTRUE,1.0,1\n',
    "0\t1\t0\n\n0\t\t1\n\n1\t1\t1\n\n",
]


def load(text, size=None):
    return read_pattern(decode(text if isinstance(text, bytes) else text.encode())).load_into(
        World(Grid(100, 100)), size
    )[0]


def saved(world, kind):
    return decode("".join(FORMATS[kind].write(world)).encode())


@pytest.mark.parametrize("text", GLIDERS)
def test_a_glider_in_every_format_and_habit(text):
    assert cropped(live(load(text))) == cropped(live(load(text.replace("\n", "\r\n").encode("utf-16")))) == GLIDER


def test_a_pattern_is_centred_and_the_grid_grows_unless_its_size_is_given():
    assert live(load(GLIDERS[0])) == {(x + 49, y + 49) for x, y in GLIDER}
    assert load("150o3$o!").facts().items() >= {"width": 150, "height": 100}.items()
    assert (
        load("x=1,y=1,rule=B36/S23:T30,8\no!").facts().items()
        >= {"width": 30, "height": 8, "border": "looping"}.items()
    )
    assert live(load("#CXRLE Pos=-5,2\nx=1,y=1,rule=B3/S23:P10,10\no!")) == {(0, 7)}
    with pytest.raises(Refusal, match="150x4, which doesn’t fit a grid of 100x100"):
        load("150o3$o!", (100, 100))


def test_odd_values_and_short_rows_are_pointed_out():
    odd, short = read_pattern("0;2;0\n1\n").notices
    assert ('such as "2"' in odd, "1 short row" in short) == (True, True)
    assert read_pattern("0;1;\n1;0;\n").notices == []


@pytest.mark.parametrize(
    ("header", "runs", "notices"),
    [
        ("x = 3, y = 3", "bo$2bo$3o", []),
        ("x = 3, y = 5", "bo$2bo$3o3$", ["The header says 3x5, but the pattern is 3x3. Some rows may be missing."]),
        ("x = 2, y = 3", "bo$2bo$3o!", ["The header says 2x3, but the pattern is 3x3. All of it is loaded."]),
        ("x = 3, y = 2", "bk$2bm$3n!", ["The header says 3x2, but the pattern is 3x3. All of it is loaded."]),
        ("x = 9, y = 9, rule = B3/S23:P9,9", "bo$2bo$3o!", []),
        ("x = 9, y = 9, rule = B3/S23:P9,9", "bo$2bo$3o", ["The pattern has no closing !, so its end may be missing."]),
    ],
)
def test_a_whole_pattern_loads_and_says_how_its_header_disagrees(header, runs, notices):
    assert cropped(live(load(f"{header}\n{runs}"))) == GLIDER
    assert read_pattern(f"{header}\n{runs}").notices == notices


@given(worlds(), st.data())
def test_no_cut_loses_a_cell_in_silence(world, data):
    header, runs = saved(world, "rle").split("\n", 1)
    text = f"{header}\n{runs[: data.draw(st.integers(0, len(runs)))]}"
    with suppress(Refusal):
        assert read_pattern(text).notices or live(load(text)) == live(world)


def test_a_size_with_a_comma_that_may_part_thousands_asks():
    assert [read_size(typed) for typed in ("100,80", "100,100", "3,24", "1024")] == [
        (100, 80),
        (100, 100),
        (3, 24),
        (1024, 1024),
    ]
    causes = {" 1,024": "mean 1024, or 1x24", "2,500": "or 2x500", "1,000": "mean 1000[?]", "1,024x768": "separators"}
    for typed, cause in causes.items():
        with pytest.raises(Refusal, match=cause):
            read_size(typed)


@given(worlds(), st.data())
def test_what_we_save_loads_back_the_same(world, data):
    spots = [st.integers(0, side - 1) for side in (2, world.grid.width, world.grid.height)]
    place = st.tuples(*spots).map(lambda three: Agent(*three))
    world = replace(world, agents=tuple(sorted(data.draw(st.lists(place, max_size=3)))))
    from_rle, from_csv = load(saved(world, "rle")), load(saved(world, "csv"))
    assert live(from_rle) == live(from_csv) == live(world) == oracle.cells_of_rle(saved(world, "rle"))
    assert (from_rle.rule, from_rle.looping, from_csv.grid.width) == (world.rule, world.looping, world.grid.width)
    assert max(map(len, saved(world, "rle").splitlines())) <= 70
    assert read_rule_file(saved(world, "rule")) == world.rule
    assert read_agents(saved(world, "agents"), world.grid) == world.agents


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("x = 5000, y = 1\no!", "Line 1: The pattern is at least 5,000 wide"),
        ("x = 1, y = 1\n999999999999o!", 'Expected a run of at most 4,096 cells, found "999999999999o"'),
        ("x = 1, y = 1\n1000\n0000\n0001o!", "a run of at most 4,096"),
        ("4000o4000o!", "8,000 wide"),
        ("o4000$o4000$o!", "8,001 high"),
        ("x = 1, y = 1, rule = B3/S23:T99999,5\no!", "99,999 wide"),
        ("x = 1, y = 1, rule = B3/S23:K10*,10\no!", 'The grid ":K10*,10" doesn’t run here'),
        ("#C\nx = 1, y = 1, rule = B2/S34H\no!", 'Line 2: "B2/S34H" is a hexagonal rule'),
        ("x = three\no!", "Expected a header"),
        ("x = 1, y = 1\no$\no?o!", 'Line 3: Expected counts, b, o, $ or ! in an RLE pattern, found "?"'),
        ("x = 3, y = 3\nbo$\n2bo$\n", "Line 3: The pattern is cut short: the header says 3 rows, but it stops after 2"),
        ("x = 3, y = 3\nbo$2b", "Line 2: The pattern is cut short"),
        ("bo$2bo$3", "Line 1: The pattern is cut short: it ends in the middle of a run"),
        ("#N Glider\nx = 3, y = 3\n", "Line 2: The header says 3x3, but no cells follow it"),
        ("x = 3, y = 3\nhello!", "Line 2: Expected the pattern’s cells"),
        ("x = 3, y = 3\nSEE PAGE 3 OF THE BOOK!", "Line 2: Expected the pattern’s cells"),
        ("x = 3, y = 3\nbo$2bo$3o\nThanks for reading", "Line 3: Expected the pattern’s cells"),
        ("#Life 1.06\n0 0\n0 999999999999", "high; the limit is 4096x4096"),
        ("#Life 1.06\n0 0\n1.5 2", "Line 3: Expected a position"),
        ("#Life 1.05\n#P 0 0\n*\n#P 99999999 0\n*", "wide; the limit"),
        (".O.\n.Q.", "Line 2: Expected a row of ."),
        ("0;" * 5000, "5,000 wide"),
        ("0;1\n" * 5000, "5,000 high"),
        ("0;1;0\n0,1,0", 'single values with ";" between them'),
        ("0110\n1001", "digits alone"),
        ("Dear diary", "Expected a world as CSV, RLE"),
        ("#C nothing", "only comments"),
    ],
    ids=lambda value: value[:24],
)
def test_a_bad_world_is_refused_by_cause(text, cause):
    with pytest.raises(Refusal) as refusal:
        load(text)
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("text", "rule"),
    [
        ("2;3\n3", "B3/S23"),
        ("2,3,\n3,,\n", "B3/S23"),
        ("\n2", "B2/S"),
        (";\n2;\n", "B2/S"),
        ("2;3\n", "B/S23"),
        ("B36/S23\n", "B36/S23"),
    ],
)
def test_a_rule_file_has_survival_first(text, rule):
    assert str(read_rule_file(text)) == rule


@pytest.mark.parametrize(
    "text",
    [
        "1,2;3,4;\n5,6",
        '"1,2","3,4"\n"5,6",',
        "1\t2;3\t4\n5\t6;",
        "1 , 2 ; 3 , 4\n5 , 6",
        "Sheep,1,2\nSHEEP;3;4\nwolf, 5, 6",
        "Type,X,Y\nSheep,1,2\nSheep,3,4\nWolf,5,6",
        "id,kind,x,y,note\n1,Sheep,1,2\n2,Sheep,3,4,lame\n3,Wolf,5,6",
        "y;x;kind\n2;1;Sheep\n4;3;Sheep\n6;5;Wolf",
    ],
)
def test_agents_in_either_form(text):
    assert read_agents(text, Grid(9, 9)) == (Agent(SHEEP, 1, 2), Agent(SHEEP, 3, 4), Agent(WOLF, 5, 6))


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("1,2\n3,9", "Line 2: The wolf at 3,9 is outside the grid"),
        ("Sheep,-1,0", "The sheep at -1,0 is outside"),
        ("#REF!,2;3,4\n5,6", "Line 1"),
        ("Goat,1,1", "Expected an agent"),
        ("Name;Grade;Class", "Line 1: Expected an agent"),
        ("Dear diary, nothing happened.", "Line 1: Expected an agent"),
        ("# Shopping\n\n", "only comments"),
        ("1,2,3", "Expected a position"),
        ("1,1\n2,2\n3,3", "found a third"),
        ("1,1;" * 20_001, "limit of 20,000"),
    ],
    ids=lambda value: value[:24],
)
def test_bad_agents_are_refused_by_cause(text, cause):
    with pytest.raises(Refusal, match=cause):
        read_agents(text, Grid(9, 9))


@pytest.mark.parametrize("agents", [(), (Agent(SHEEP, 1, 2),), (Agent(WOLF, 5, 6),)])
@pytest.mark.parametrize("cell", ["{}", "{};;", '"{}",,', " {}\t"])
def test_the_animals_settings_are_saved_with_them_and_survive_a_spreadsheet(agents, cell):
    plain = World(Grid(9, 9), agents=agents)
    world = replace(plain, habits=Habits(sight=3, bite=0, wolf_hunger=1000, sheep_breeding=7))
    text = "".join(cell.format(line) + "\n" for line in saved(world, "animals").splitlines())
    assert (read_agents(text, world.grid), read_habits(text)) == (agents, world.habits)
    assert (read_habits(saved(plain, "animals")), saved(plain, "agents")) == (Habits(), saved(world, "agents"))
    for remark in ("as in the lecture", "seed=2, size=100", "default sight"):
        assert read_habits(saved(plain, "agents") + f"# Settings: {remark}\n") is None


@pytest.mark.parametrize(
    ("said", "cause"),
    [
        ("sight=21", "from 1 to 20"),
        ("bite=1,000", "without separators"),
        ("sihgt=3", 'Did you mean "sight"'),
        ("sight 3", "each setting once"),
        ("sight=3 sight=4", "each setting once"),
    ],
)
def test_a_bad_setting_is_refused_with_its_line(said, cause):
    with pytest.raises(Refusal, match=f"Line 3: .*{cause}"):
        read_habits(f"1,2\n3,4\n# settings: {said}\n")


def test_the_command_applies_the_animals_settings(goldfetchers, tmp_path):
    (tmp_path / "empty").write_text("0;0\n0;0\n")
    for remark, sheep in (("", 1), ("# settings: sheep_hunger = 2\n", 0)):
        (tmp_path / "agents").write_text(f"1,1\n\n{remark}")
        facts = goldfetchers("life", "empty", "--agents", "agents", "--steps", 5, "--format", "json")
        assert json.loads(facts.stdout)["sheep"] == sheep


@examples(600)
@given(st.sampled_from([*GLIDERS, "2;3\n3", "1,2;3,4\n5,6", "x,y,kind\n1,2,Sheep"]), st.data())
def test_a_damaged_file_is_read_or_refused(text, data):
    junk = st.sampled_from([*'$!#;,\n "-=:0x٣²é\xa0', "9" * 5000, "4096", "#P", "#R", "#r", ":T"]) | st.text(max_size=2)
    for _ in range(data.draw(st.integers(1, 3))):
        at = data.draw(st.integers(0, len(text)))
        text = text[:at] + data.draw(junk) + text[at + data.draw(st.integers(0, 4)) :]
    with suppress(Refusal):
        assert load(text).grid.width <= 4096
    with suppress(Refusal):
        assert read_rule_file(text).birth <= set(range(9))
    with suppress(Refusal):
        assert all(agent.x < 9 for agent in read_agents(text, Grid(9, 9)))


def test_patterns_from_the_wild_are_what_golly_makes_of_them(reference, tmp_path):
    paths = sorted((reference / "life_patterns").iterdir())
    assert len(paths) == 11
    for path in paths:
        world = load(path.read_bytes())
        assert cropped(live(world)) == oracle.golly(path, 0, tmp_path), path.name
        assert str(world.rule) == "B3/S23"


def test_the_courses_csv_files(reference):
    def text(name):
        return (reference / "life_csv" / f"{name}.csv").read_text()

    for name in ("glider", "gosperGliderGun", "r_pento", "interestingGas"):
        rows = [row.rstrip(";").split(";") for row in text(name).splitlines()]
        assert live(load(text(name))) == {(x, y) for y in range(100) for x in range(100) if rows[y][x] != "0"}
    assert [str(read_rule_file(text(name))) for name in ("ConwayRule", "BlobRule")] == ["B3/S23", "B357/S1358"]
    herds = [world_of([], agents=read_agents(text(name), Grid(100, 100))) for name in ("flock", "wolfAndSheep")]
    assert [(herd.sheep, herd.wolves) for herd in herds] == [(4, 0), (5, 5)]


def test_the_command(goldfetchers, tmp_path):
    for name, text in {"glider": GLIDERS[0], "rule.csv": "2;3\n3;6\n", "agents": "1,1;2,2\n9,9"}.items():
        (tmp_path / name).write_text(text)
    round_trip = goldfetchers("life", "glider", "--size", "8x8", "--border", "looping", "--steps", 32)
    assert round_trip.stdout == b"x = 8, y = 8, rule = B3/S23:T8,8\n3$4bo$5bo$3b3o!\n"
    facts = goldfetchers("life", "glider", "--rule", "rule.csv", "--agents", "agents", "--steps", 1, "--format", "json")
    expected = {"step": 1, "width": 100, "height": 100, "rule": "B36/S23", "population": 5, "sheep": 2, "wolves": 1}
    assert json.loads(facts.stdout).items() >= expected.items()
    for flags in ("--size 0x5", "--size 2x2", "--rule B2/S34H", "--rule none.csv", "--agents glider", "--steps -1"):
        refused = goldfetchers("life", "glider", *flags.split())
        assert (refused.returncode, refused.stdout, b"Traceback" in refused.stderr) == (2, b"", False)
