"""The small edits: they mend common slips, leave the system alone, and survive any source."""

import ast
import random
from pathlib import Path

import pytest

from webapp.repair.edits import edits_of, syntax_edits, text_edits

SOLUTIONS = Path(__file__).parents[1] / "solutions"
PYTHON = """\
def play(sizes, limit):
    total = 0
    seen = [False] * limit
    for i in range(limit):
        load = min(sizes[i], limit)
        if load > 0 and not seen[i]:
            total += load
            seen[i] = True
        print("Total: é " + str(total))
    return total // limit
"""
JAVA = """\
class Pot {
    private int coins;
    private boolean open;
    private String name;
    Pot(int coins) {
        this.coins = coins;
    }
    void shut() {
        open = false;
    }
    int take(int wanted, String who) {
        int load = Math.min(wanted, coins);
        if (who.equals(name) && open) {
            coins -= load;
            shut();
        }
        return load;
    }
}
"""


def results(sources, edits=None):
    return [edit.applied_to(sources)[edit.path] for edit in (edits_of(sources) if edits is None else edits)]


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
@pytest.mark.parametrize(
    ("path", "right", "wrong", "line"),
    [
        ("a.py", "load > 0", "load >= 0", 6),
        ("a.py", "load > 0", "load >= limit", 6),
        ("a.py", "total = 0", "total = 1", 2),
        ("a.py", "sizes[i]", "sizes[total]", 5),
        ("a.py", "range(limit)", "range(limit - 1)", 4),
        ("a.py", "total += load", "total = load", 7),
        ("a.py", "not seen", "seen", 6),
        ("a.py", "min(sizes[i], limit)", "sizes[i]", 5),
        ("a.py", "str(total)", "total", 9),
        ("a.py", "//", "/", 10),
        ("a.py", "        print", "    print", 9),
        ("a.py", "\n            seen[i] = True", "", 7),
        ("a.py", "    return", "    total = 0\n    return", 10),
        ("Pot.java", "this.coins", "coins", 6),
        ("Pot.java", "private int", "private static int", 2),
        ("Pot.java", "who.equals(name)", "who == name", 13),
        ("Pot.java", " && open", "", 13),
        ("Pot.java", "&& open) {", "&& open); {", 13),
        ("Pot.java", "open = false", "boolean open = false", 9),
        ("Pot.java", "\n            shut();", "", 14),
        ("Pot.java", "return load", "return coins", 17),
    ],
)
def test_a_slip_is_mended_at_its_line(path, right, wrong, line, newline):
    good = PYTHON if path == "a.py" else JAVA
    sources = {path: good.replace(right, wrong).replace("\n", newline)}
    mends = [edit for edit in edits_of(sources) if edit.applied_to(sources)[path] == good.replace("\n", newline)]
    assert mends[0].line == line


LAMP = """\
enum Colour { RED, GREEN }
class Lamp {
    String state = "off";
    Colour colour = Colour.RED;
    boolean[] lit = new boolean[3];
    void reset() {
        state = "on";
        java.util.Arrays.fill(lit, false);
    }
    boolean dark() {
        return state.equals("off");
    }
}
"""


@pytest.mark.parametrize(
    ("right", "wrong"),
    [('= "off"', '= "Off"'), (".RED", ".GREEN"), ("\n        java.util.Arrays.fill(lit, false);", "")],
)
def test_a_wrong_state_or_a_forgotten_refill_is_mended(right, wrong):
    assert LAMP in results({"Lamp.java": LAMP.replace(right, wrong)})


def test_every_edit_to_python_parses_and_the_cheapest_come_first():
    sources = {"a.py": PYTHON}
    costs = [edit.cost for edit in edits_of(sources)]
    assert costs == sorted(costs)
    for text in results(sources):
        ast.parse(text)
        assert text != PYTHON


def test_java_gets_only_variables_of_the_right_type_that_are_in_scope():
    edits = [edit for edit in edits_of({"Pot.java": JAVA}) if edit.kind == "variable" and edit.line == 17]
    assert {edit.splices[0].text for edit in edits} == {"coins", "wanted", "Math.min(wanted, coins)"}


@pytest.mark.parametrize(
    ("path", "right", "wrong", "errors"),
    [
        ("a.py", "range(limit):", "range(limit)", 'File "/x/a.py", line 4'),
        ("a.py", "[i], limit)", "[i], limit", 'File "a.py", line 5'),
        ("a.py", "    seen = ", "     seen = ", 'File "a.py", line 3'),
        ("Pot.java", "-= load;", "-= load", "Pot.java:14: error: ';' expected"),
        ("Pot.java", "shut();\n        }", "shut();", "Pot.java:18: error: reached end of file while parsing"),
        ("Pot.java", "return load", "return laod", "Pot.java:17: error: cannot find symbol"),
    ],
)
def test_a_source_that_does_not_compile_is_mended(path, right, wrong, errors):
    good = PYTHON if path == "a.py" else JAVA
    sources = {path: good.replace(right, wrong)}
    assert good in results(sources, syntax_edits(sources, errors))


@pytest.mark.parametrize("wrong", ["Totl: é ", "Total: é", "total: é ", "Total é ", "Total: è "])
def test_printed_text_is_mended(wrong):
    sources = {"a.py": PYTHON.replace("Total: é ", wrong)}
    assert PYTHON in results(sources, text_edits(sources, "Total: é 3", wrong + "3"))


# What is between « and » must stay as it is.
DELICATE_PYTHON = """\
«import os, sys»
«from shutil import copy as duplicate»
def save(text, «where»):
    with «open(where, "w")» as out:
        «out.write»(text + "1")
def name_of(«number»):
    «return "day" + str(number + 1)»
«first = sys.argv[1]»
«last = 3»
other = "notes.txt"
count = 2
log = «open("log.txt", "a")»
save(other, «first»)
for «day in range(last)»:
    count += 1
    «log.write»(other)
    if «day == 1»:
        «continue»
    «os.remove(name_of(day))»
if «count > 1»:
    «duplicate(first, "copy.txt")»
"""
DELICATE_JAVA = """\
«import java.io.*;»
class Main {
    static «String ending = ".txt"»;
    static void wipe(«String name», int times) {
        «new File(name + ending).delete()»;
    }
    public static void main(String[] args) throws Exception {
        String «input = args[0]»;
        String other = "notes.txt";
        int «place = 1»;
        int count = 2;
        PrintWriter out = «new PrintWriter(new FileWriter(args[place], false))»;
        PrintWriter log = «new PrintWriter("log.txt")»;
        «out.print»ln(other + count);
        wipe(«input», count);
        «Runtime.getRuntime().exec("ls")»;
    }
}
"""


@pytest.mark.parametrize(
    ("path", "marked", "names"),
    [
        ("a.py", DELICATE_PYTHON, ["where", "number", "first", "last"]),
        ("Main.java", DELICATE_JAVA, ["ending", "input", "place", "args"]),
    ],
)
def test_file_names_and_calls_to_the_system_are_left_alone(path, marked, names):
    text = marked.replace("«", "").replace("»", "")
    kept = [piece.partition("»")[0] for piece in marked.split("«")[1:]]
    sources = {path: text}
    edits = edits_of(sources) + text_edits(sources, "log.csv", "log.txt") + text_edits(sources, "week", "day")
    assert len(edits) > 20
    for edit, result in zip(edits, results(sources, edits), strict=True):
        may_go = ("out.write", "log.write", "out.print") if edit.kind == "drop" else ()
        assert [piece for piece in kept if piece not in result and piece not in may_go] == [], edit
        assert [name for name in names if result.count(name) != text.count(name)] == [], edit


def test_a_condition_that_leads_to_the_system_through_other_functions_is_left_alone():
    text = "import os\ndef wipe():\n    os.remove('a')\ndef tidy():\n    wipe()\nn = 1\nif n > 5:\n    tidy()\n"
    edits = edits_of({"a.py": text})
    assert edits
    assert [result for result in results({"a.py": text}, edits) if "n > 5" not in result] == []


@pytest.mark.parametrize(
    ("path", "text"),
    [
        (
            "A.java",
            "class R extends PrintWriter { R(String n) throws Exception { super(n); } }\n"
            "class A { static void go(String[] args) throws Exception { int k = 2; new R(args[1]); } }\n",
        ),
        (
            "a.py",
            "import io, sys\nclass R(io.FileIO):\n    def __init__(self, n):\n        super().__init__(n, 'w')\n"
            "k, args = 2, sys.argv\nR(args[1])\n",
        ),
    ],
)
def test_a_file_name_that_goes_to_a_class_of_the_system_through_super_is_left_alone(path, text):
    changed = [result for result in results({path: text}) if "R(args" in result]
    assert changed
    assert [result for result in changed if "R(args[1])" not in result] == []


def test_a_broken_line_that_opens_a_file_is_only_closed():
    sources = {"a.py": 'out = open("a" + ".bak", "w"\n'}
    texts = results(sources, syntax_edits(sources, 'File "a.py", line 1'))
    assert 'out = open("a" + ".bak", "w")\n' in texts
    assert all(text.startswith('out = open("a" + ".bak", "w"') for text in texts)


@pytest.mark.parametrize("seed", range(20))
@pytest.mark.parametrize("file", ["python_lists/gold.py", "java_classes/Team.java"])
def test_a_damaged_source_gives_edits_that_can_be_made(file, seed):
    chance, text = random.Random(seed), (SOLUTIONS / file).read_text("utf-8")[:900]
    for _ in range(seed):
        at = chance.randrange(len(text))
        text = text[:at] + chance.choice(["", *"(){}[]\"':;=\t\r\n\0é😀\\"]) + text[at + chance.randrange(9) :]
    sources = {file: text}
    edits = edits_of(sources) + syntax_edits(sources, f"{file}:{seed}") + text_edits(sources, "é a", "Team")
    assert text not in results(sources, edits)


@pytest.mark.parametrize(
    "text", ["", "x = " + "(" * 5000 + "1" + ")" * 5000, "x = 1" + " + 1" * 5000, "'\ud800'"], ids=len
)
def test_an_empty_or_unreadable_source_gets_no_edits(text):
    assert edits_of({"a.py": text, "A.java": text, "notes.txt": "x = 1"}) == []


def test_a_long_source_gets_a_limited_number_of_each_kind(monkeypatch):
    monkeypatch.setattr("webapp.repair.edits.MOST_OF_A_KIND", 50)
    assert sum(edit.kind == "move" for edit in edits_of({"a.py": "x = 1\ny = x\n" * 100})) in range(1, 51)


def test_a_program_with_a_huge_source_gets_no_edits():
    assert edits_of({"big.py": "x = 1\n" * 10_000, "a.py": PYTHON}) == []
