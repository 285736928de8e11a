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


def test_a_negative_remainder_in_java_is_mended():
    sources = {"A.java": "class A {\n    int left(int x, int n) {\n        return (x - 1) % n;\n    }\n}\n"}
    assert any("Math.floorMod((x - 1), n)" in edit.applied_to(sources)["A.java"] for edit in edits_of(sources))
