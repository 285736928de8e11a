"""Edits for beginners' misunderstandings: one of them makes the function right, and it is at the line at fault."""

import pytest

from webapp.repair.edits import edits_of

CASES = {
    "unused result": ("def f(name):\n    name.strip()\n    return name\n", {(" a ",): "a"}, 2),
    "any for all": (
        "def f(a, b, c):\n    for n in [a, b, c]:\n        if n > 0:\n            return True\n    return False\n",
        {(1, 2, 3): True, (1, 0, 3): False, (0, 0, 0): False},
        3,
    ),
    "answer after the first": (
        "def f(a, b):\n    for n in [a, b]:\n        if n > 5:\n            return n\n"
        "        else:\n            return -1\n",
        {(1, 9): 9, (7, 1): 7, (1, 2): -1},
        6,
    ),
    "its own neighbour": (
        "def f(x, y):\n    total = 0\n    for a in range(x - 1, x + 2):\n        for b in range(y - 1, y + 2):\n"
        "            total += a * b\n    return total\n",
        {(2, 3): 48, (5, 1): 40},
        5,
    ),
    "two passes in one": (
        "def f(a, b):\n    row = []\n    for n in a, b:\n        row.append(n)\n        row.append(-n)\n"
        "    return row\n",
        {(1, 2): [1, 2, -1, -2]},
        5,
    ),
    "two passes in one if": (
        "def f(a, b):\n    row = ''\n    for n in a, b:\n        if n.isupper():\n            row += n\n"
        "        else:\n            row += n * 2\n    return row\n",
        {("a", "B"): "Baa", ("B", "a"): "Baa"},
        6,
    ),
    "acts before the team is whole": (
        "def f(a, b):\n    team, sent = [], []\n    for n in a, b:\n        if n:\n            team.append(n)\n"
        "            sent.append(-n)\n    if len(team) == 2:\n        sent.append(0)\n    return sent\n",
        {(1, 2): [-1, -2, 0], (1, 0): [], (0, 2): []},
        6,
    ),
    "starts from a copy": (
        "def f(a, b):\n    old = {a, b}\n    new = old.copy()\n    for n in old:\n        new.add(n * 5)\n"
        "    return new\n",
        {(1, 2): {5, 10}},
        3,
    ),
    "keeps the last call's lists": (
        "low = []\nhigh = []\ndef f(n):\n    low.append(n)\n    high.append(-n)\n    return low + high\n",
        {(1,): [1, -1], (2,): [2, -2]},
        1,
    ),
    "two lines outside their loop": (
        "def f(a, b):\n    x = y = 0\n    for n in a, b:\n        m = n\n    x += m\n    y += m * m\n    return x, y\n",
        {(2, 3): (5, 13), (4, 1): (5, 17)},
        5,
    ),
    "forgets negative indexes": (
        "def f(x, y):\n    if x < 3 and y < 3:\n        return 1\n    return 0\n",
        {(0, 0): 1, (-1, 0): 0, (0, -1): 0, (2, 2): 1, (3, 0): 0},
        2,
    ),
    "one slip twice in a line": (
        "def f(x, y):\n    return x > 4 and y > 7\n",
        {(4, 7): True, (3, 7): False, (4, 6): False, (9, 9): True},
        2,
    ),
    "no empty cell": (
        "def f(a, b):\n    row = []\n    for n in a, b:\n        if n:\n            row.append(n)\n    return row\n",
        {(None, "x"): ["", "x"], ("x", None): ["x", ""]},
        5,
    ),
    "no comma after the last": ("def f(a, b):\n    return ', '.join([a, b])\n", {("x", "y"): "x, y, "}, 2),
    "break for return": (
        "def f(a):\n    for n in a:\n        if n:\n            break\n    return 'lost'\n",
        {((0, 1),): None, ((0, 0),): "lost"},
        4,
    ),
    "the wrong one of its figures": ("PAID = 12\ndef f():\n    return [9, 'weeks']\n", {(): [12, "weeks"]}, 3),
    "rounds down": ("def f(coins, load):\n    return coins // load\n", {(7, 2): 4, (8, 2): 4, (1, 5): 1}, 2),
}


def gives(source, answers):
    names = {}
    try:
        exec(source, names)
        return all(names["f"](*arguments) == answer for arguments, answer in answers.items())
    except Exception:
        return False


@pytest.mark.parametrize(("source", "answers", "line"), CASES.values(), ids=CASES)
def test_a_misunderstanding_is_mended_at_its_line(source, answers, line):
    sources = {"a.py": source}
    assert not gives(source, answers)
    edits = [edit for edit in edits_of(sources) if "while" not in edit.applied_to(sources)["a.py"]]
    assert line in {edit.line for edit in edits if gives(edit.applied_to(sources)["a.py"], answers)}


def test_a_figure_that_was_copied_wrongly_from_the_starter_is_put_back():
    starter = "RENT = 1500\nWAGE = 437\nWEEKS = 12\n"
    sources = {"a.py": starter.replace("437", "473")}
    assert starter not in [edit.applied_to(sources)["a.py"] for edit in edits_of(sources)]
    assert edits_of(sources, {"start.py": starter})[0].applied_to(sources)["a.py"] == starter


POTS = """\
def make():
    return {"gold": 5, "team": []}
def send(pot, team):
    if pot["gold"] > 0 and not pot["team"]:
        pot["team"] = team
def come_back(pot, dwarf):
    print(pot["gold"], dwarf.name)
    pot["team"] = []
def leave(dwarf):
    dwarf.busy = True
def rest(dwarf):
    print(dwarf.name)
    dwarf.busy = False
def work(day):
    if day == 7:
        print("A day off")
        return
    print("Work")
class Dwarf:
    def __init__(self):
        self.busy = False
"""


@pytest.mark.parametrize(
    "forgotten", [' and not pot["team"]', '\n    pot["team"] = []', "\n    dwarf.busy = False", "\n        return"]
)
def test_a_forgotten_key_field_or_return_is_added(forgotten):
    sources = {"a.py": POTS.replace(forgotten, "")}
    assert POTS in [edit.applied_to(sources)["a.py"] for edit in edits_of(sources)]


def test_a_mistake_that_is_made_in_two_lines_is_mended_in_both():
    right = "def f(a, b):\n    main = a.copy()\n    spare = b.copy()\n    return main, spare\n"
    sources = {"a.py": right.replace(".copy()", "")}
    (echo,) = (edit for edit in edits_of(sources) if edit.applied_to(sources)["a.py"] == right)
    second, first = echo.parts(sources)
    assert (first.line, second.line, first.applied_to(second.applied_to(sources))["a.py"]) == (2, 3, right)


def test_a_java_loop_is_split_only_where_the_rest_has_its_variables():
    loop = "        for (int i = 0; i < 3; i++) {\n"
    body = "            int k = i;\n            a(k);\n", "            b(i);\n        }\n    }\n}\n"
    start = "class A {\n    void f() {\n" + loop + body[0]
    sources = {"A.java": start + body[1]}
    splits = [edit.applied_to(sources)["A.java"] for edit in edits_of(sources) if edit.kind == "split"]
    assert splits == [start + "        }\n" + loop + body[1]]


def test_a_negative_remainder_in_java_is_mended():
    sources = {"A.java": "class A {\n    int left(int x, int n) {\n        return (x - 1) % n;\n    }\n}\n"}
    assert any("Math.floorMod((x - 1), n)" in edit.applied_to(sources)["A.java"] for edit in edits_of(sources))
