"""Runs the messy hatcheries under tests/solutions, with any of their bugs mended, and labels what each run shows.

Each folder has a program with several bugs, `bugs.toml` with the edits that mend each, and a typist for its prompts.
The program is a text file, so that no formatter tidies it.
"""

import re
import runpy
import tomllib
from codecs import encode
from contextlib import redirect_stdout, suppress
from functools import cache
from io import StringIO
from typing import NamedTuple

from tests.classes import SOLUTIONS
from webapp.exercises.hatchery.auditing.findings import ASPECTS
from webapp.simulations.chance import Chance
from webapp.simulations.hatchery.config import make_config
from webapp.simulations.hatchery.plan import make_plan

FOLDER = SOLUTIONS / "messy_hatcheries"
CONFIG = make_config({})
NAMES = "Mara Kofi Yuki Tomas Priya Olu Sven Ines Wei Noor Hugo Lila Omar Zoe Ravi Edda Finn Gita Ivan Jules".split()


class Run(NamedTuple):
    """A console, and whether each aspect is right in it. None if only figures that decide nothing are wrong."""

    console: str
    aspects: dict[str, bool | None]

    @property
    def label(self):
        return "wrong" if False in self.aspects.values() else "doubtful" if None in self.aspects.values() else "right"


def programs(group):
    return sorted(path.name for path in FOLDER.glob(f"{group}_*"))


@cache
def bugs_of(program):
    return tomllib.loads((FOLDER / program / "bugs.toml").read_text("utf-8"))["bugs"]


def console(program, plans, bugs, *, echoes=True):
    """What a program with just these bugs shows. Without `echoes`, what is typed is missing, as in a redirected run."""
    source = (FOLDER / program / "hatchery.py.txt").read_text("utf-8")
    for wrong, right in (edit for bug in bugs_of(program) if bug not in bugs for edit in bug["edits"]):
        assert source.count(wrong) == 1
        source = source.replace(wrong, right)
    typist = runpy.run_path(str(FOLDER / program / "typist.py"))["Typist"]([plan.model_dump() for plan in plans])
    screen, seen = StringIO(), 0

    def typed(prompt=""):
        nonlocal seen
        screen.write(str(prompt))
        answer = typist.answer(screen.getvalue()[seen:])
        screen.write(f"{answer}\n" if echoes else "")
        seen = screen.tell()
        return answer

    with redirect_stdout(screen), suppress(SystemExit):
        exec(compile(source, program, "exec"), {"__name__": "__main__", "input": typed})
    return screen.getvalue()


def run(program, plans, bugs, **options):
    """Run a program. An aspect is wrong in this run if mending its bugs, and no others, changes the console."""
    shown, aspects = console(program, plans, bugs, **options), {}
    for aspect in ASPECTS:
        others = [bug for bug in bugs if bug["aspect"] != aspect]
        mended = console(program, plans, others, **options) if others != list(bugs) else shown
        # A wrong count of working days may be printed, and yet change no sale.
        is_harmless = aspect == "sales" and _end(mended) == _end(shown)
        aspects[aspect] = True if mended == shown else None if is_harmless else False
    return Run(shown, aspects)


def _end(text):
    """A console's last lines with figures, where any change in the cash shows."""
    lines = [
        line
        for line in text.splitlines()
        if re.search(r"\d", line) and not re.search(r"(?i)day|dys|week|wk|labou?r|time", line)
    ]
    return lines[-8:]


def free_game(seed):
    """Plans such as a student types to try their program: 2 to 8 quarters, changes of staff, some orders too large."""
    chance, staff, plans = Chance(seed), [], []
    names, species = iter(chance.shuffled(NAMES)), [each.name for each in CONFIG.species]
    for _ in range(chance.shuffled([2, 2, 3, 3, 4, 8])[0]):
        change = chance.between(-1, 1) if staff else chance.between(1, 3)
        if change < 0 and len(staff) > 1:
            staff.pop(chance.between(0, len(staff) - 1))
        while change > 0 and len(staff) < 4:
            staff.append({"name": next(names), "specialty": chance.shuffled(["", "", "", "", *species])[0]})
            change -= 1
        demands = {each.name: int(each.demand[0]) for each in CONFIG.species}
        sell = {name: chance.shuffled([0, most, *[chance.between(1, most)] * 2])[0] for name, most in demands.items()}
        supplier = chance.shuffled(CONFIG.suppliers)[0].name
        plans.append(make_plan(CONFIG, {"technicians": list(staff), "sell": sell, "supplier": supplier}))
    return plans


def reworded(text):
    """Yield a console once for each kind of line in it, with that line's words changed to words that mean nothing.

    The names of fish, suppliers, supplies and people stay, and so do short words, which may be units or typed keys.
    """
    names = [*NAMES, "Ada", "Cleo", *(it.name for it in (*CONFIG.species, *CONFIG.suppliers, *CONFIG.supplies))]
    known = " ".join([*names, "fertilizer"]).lower()

    def words_in(line):
        return tuple(word for word in re.findall(r"[A-Za-z]{3,}", line) if not re.search(rf"\b{word.lower()}", known))

    lines = [(line, words_in(line)) for line in text.split("\n")]
    for kind in dict.fromkeys(words for _, words in lines if words):
        pattern = re.compile(rf"(?<![A-Za-z])(?:{'|'.join(kind)})(?![A-Za-z])")
        changed = (pattern.sub(lambda it: encode(it[0], "rot13"), line) if its == kind else line for line, its in lines)
        yield " ".join(kind), "\n".join(changed)
