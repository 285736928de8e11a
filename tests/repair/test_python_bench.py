"""The Python bench: a trial ends as a real run of the edited program would, and leaves nothing behind."""

import io
import random
import re
import tempfile
import time
from contextlib import closing, redirect_stdout, suppress
from itertools import pairwise

import psutil
import pytest

from webapp.checking.runs import Call
from webapp.countdown import countdown
from webapp.formats.archives import File
from webapp.programs.finding import CannotRun
from webapp.programs.machine import Stopped, stopping
from webapp.programs.program import Commands, build_program
from webapp.programs.running import CommandRunner, Limits
from webapp.programs.sandbox import Sandbox
from webapp.repair.bench import Probe
from webapp.repair.benches import NoBench, open_bench, python, workers
from webapp.repair.edit import Edit, Splice

pytestmark = pytest.mark.usefixtures("patient_search")

CALL = Call({"config": "in.txt", "output": "out.txt"}, {"in.txt": "3 4\n"}, "out.txt", stdin="Åsa\n")
RUNNER = CommandRunner(None)
SLOT = {"main.py": "import os, sys\nsys.argv\nSLOT = 0\nprint('done')\n"}
MAIN = """from __future__ import annotations
import csv, sys
from pathlib import Path
from {}pots import Pot, made

def main() -> None:
    first, second = map(int, Path(sys.argv[1]).read_text().split())
    rows = csv.writer(open(sys.argv[2], "w", newline=""))  # never closed
    pot: Later = Pot(first + second)
    while pot.take(2) > 0:
        rows.writerow([len(made), first - 1, "é"])
    print(input("Who? "), second + 1)
    sys.exit(first - 3)

if __name__ == "__main__":
    main()
"""
POTS = """made = []

class Base:
    def __init__(self, coins):
        made.append(coins + 1)

class Pot(Base):
    def __init__(self, coins):
        super().__init__(coins - 1)
        self.__coins = coins + 0

    def take(self, most):
        load = min(most + 0, self.__coins)
        self.__coins = self.__coins - load
        print(load, made, [load + each for each in range(2)])
        return load"""


def as_files(sources):
    return {path: File(path, len(text), text.encode) for path, text in sources.items()}


def opened(sources, runner=RUNNER, cpus=1):
    return closing(open_bench(as_files(sources), runner, cpus))


def replacing(sources, old, new, path="main.py"):
    start = sources[path].encode().index(old.encode())
    return Edit(path, (Splice(start, start + len(old.encode()), new),), 1, "test", 1)


def try_all(bench, edits, printed=None, written=None):
    return list(bench.try_edits(edits, Probe(CALL, printed, written, 10_000), lambda: 1))


def real_run(sources):
    """The ending and the outputs of an ordinary run. None if it is stopped."""
    try:
        with build_program(as_files(sources), Commands(), RUNNER, RUNNER) as program:
            outcome = program.run(CALL, Limits(seconds=20, output=10_000))
    except CannotRun:
        return "no-compile", b"", None
    ending = "crash" if outcome.error_kind else "ended"
    return None if outcome.limit_exceeded else (ending, outcome.printed, outcome.written)


@pytest.mark.parametrize(("folder", "prefix"), [("", ""), ("mine/", "."), ("", "mine.")])
def test_trials_agree_with_real_runs(folder, prefix):
    sources = {f"{folder}main.py": MAIN.format(prefix), f"{folder}pots.py": POTS, "notes.txt": "Hello"}
    if prefix:
        sources[f"{folder}__init__.py"] = "# a package\n"
    edits = [
        Edit(path, (Splice(*found.span(), text),), 1, "test", 1)
        for path in sources
        for found in re.finditer(rb" [-+] ", sources[path].encode())
        for text in (" * ", " // ", " - ")
    ]
    edits = [
        *random.Random(prefix).sample(edits, 5),
        replacing(sources, "    sys.exit", "sys.exit", f"{folder}main.py"),
    ]
    with opened(sources, cpus=2) as bench:
        trials = try_all(bench, edits)
    assert [trial.edit for trial in trials] == edits
    assert "ended" in {trial.ending for trial in trials}
    for trial in trials:
        assert (None if trial.ending == "endless" else trial[1:]) == real_run(trial.edit.applied_to(sources))


ENDINGS = {
    "sys.exit()": "ended",
    "print(' D O', end=''); sys.exit(0)": "ended",
    "import time; time.sleep(1000)": "ended",
    "sys.exit('bad')": "crash",
    "input(); input()": "crash",
    "def f(): f()\nf()": "crash",
    "os.abort()": "crash",
    "open('../outside', 'w')": "crash",
    "x = (": "no-compile",
    "print('x')\nwhile True: pass": "differs",
    "sys.stdout.buffer.write(b'x')": "differs",
    "while True:\n try: print('x')\n except: pass": "differs",
    "f = open('out.txt', 'w'); f.write('x')\nwhile True: pass": "differs",
    "import pathlib; pathlib.Path('out.txt').write_bytes(b'x')": "differs",
    "while True: print()": "endless",
    "a = [1]\nfor x in a: a.append(x)": "endless",
    "while True:\n try:\n  while True: pass\n except: pass": "endless",
    "x = 3\nwhile True: x *= x": "endless",
}


@pytest.mark.parametrize("wants_sandbox", [False, True])
def test_each_ending_is_named_and_the_next_trial_is_unharmed(wants_sandbox):
    sandbox = Sandbox.for_own_program()
    runner = CommandRunner(sandbox if wants_sandbox and not sandbox.why_unavailable() else None)
    edits = [replacing(SLOT, "SLOT = 0", text) for each in ENDINGS for text in (each, "pass")]
    with opened(SLOT, runner) as bench:
        trials = try_all(bench, edits, "Done", "row")
    assert dict(zip(ENDINGS, [trial.ending for trial in trials[::2]], strict=True)) == ENDINGS
    assert {(trial.ending, trial.printed.strip(), trial.written) for trial in trials[1::2]} == {
        ("ended", b"done", None)
    }


@pytest.mark.full
@pytest.mark.parametrize(
    ("code", "ending"),
    [
        ("import threading; threading.Event().wait()", "endless"),
        ("import threading; x = b'x' * 600_000_000; threading.Event().wait()", "crash"),
        ("import threading; open('big', 'wb').truncate(60_000_000); threading.Event().wait()", "crash"),
    ],
)
def test_a_worker_that_goes_over_a_limit_is_replaced(code, ending, monkeypatch):
    # Only the limit in question is within reach.
    monkeypatch.setattr(python, "_LIMITS", Limits(seconds=3 if ending == "endless" else 900))
    with opened(SLOT) as bench:
        trials = try_all(bench, [replacing(SLOT, "SLOT = 0", text) for text in (code, "pass")])
    assert [trial.ending for trial in trials] == [ending, "ended"]


def test_nothing_leaks_from_one_trial_to_the_next():
    look = "print(queue.items, sorted(os.listdir()), open('in.txt').read(), sys.getrecursionlimit(), Decimal(1) / 3)"
    sources = {
        "main.py": f"import os, sys, queue\nfrom decimal import *\nsys.argv\n{look}\nSLOT = 0\n",
        "queue.py": "items = []\n",
    }
    changes = [
        "queue.items.append(1); getcontext().prec = 2; sys.setrecursionlimit(99)",
        "open('in.txt', 'w'); open('out.txt', 'a').write('x')",
        "os.rename('in.txt', 'other'); os.mkdir('new'); os.chdir('new'); open('log', 'w')",
        "import builtins; builtins.print = None; sys.stdout.close()",
        "pass",
    ]
    with opened(sources) as bench:
        trials = try_all(bench, [replacing(sources, "SLOT = 0", text) for text in changes])
    assert len({(trial.ending, trial.printed) for trial in trials}) == 1
    assert trials[0].printed.startswith(b"[] [")
    assert [trial.written for trial in trials] == [None, b"x", None, None, None]


@pytest.mark.parametrize(
    ("last", "lines"), [("print('wrong')", [1, 4, 3, 5]), ("1 / 0", [1, 4, 3, 5]), ("while 1: pass", [1, 4, 3, 5])]
)
def test_the_trace_ends_where_the_program_stopped(last, lines):
    with opened({"main.py": f"if not __name__:\n    pass\nfor _ in 1, 2:\n    pass\n{last}\nprint()\n"}) as bench:
        assert bench.trace(Probe(CALL, "right", None, 1000), lambda: 1) == [("main.py", line) for line in lines]


def test_a_source_that_does_not_compile_can_be_mended_and_used():
    sources = {"main.py": "print('a'\n"}
    with opened(sources) as bench:
        assert bench.trace(Probe(CALL, None, None, 1000), lambda: 1) == []
        mend = replacing(sources, "\n", ")\n")
        assert [trial.ending for trial in try_all(bench, [replacing(sources, "a", "b"), mend])] == [
            "no-compile",
            "ended",
        ]
        bench.use(mend.applied_to(bench.sources))
        assert try_all(bench, [replacing(bench.sources, "a", "b")])[0].printed.strip() == b"b"


def test_nothing_is_tried_once_the_time_is_up():
    with opened(SLOT) as bench:
        assert not list(bench.try_edits([replacing(SLOT, "0", "1")], Probe(CALL, None, None, 1000), lambda: 0))


def test_a_trace_is_given_up_once_the_time_is_up(monkeypatch):
    monkeypatch.setattr(workers, "_SECONDS_TO_PREPARE", 900)
    seconds = [0, 1, 1]
    with opened({"main.py": "import threading\nthreading.Event().wait()\n"}) as bench:
        assert bench.trace(Probe(CALL, None, None, 1000), seconds.pop) == []
    assert not seconds


def test_an_interrupted_bench_leaves_no_process_or_folder(tmp_path, monkeypatch):
    monkeypatch.setattr(tempfile, "tempdir", str(tmp_path))
    before = set(psutil.Process().children(recursive=True))
    with opened(SLOT) as bench:
        try_all(
            bench, [replacing(SLOT, "0", "__import__('subprocess').Popen([sys.executable, '-c', 'while 1: pass'])")]
        )
        started = set(psutil.Process().children(recursive=True)) - before
        monkeypatch.setattr(stopping, "is_asked", True)
        with pytest.raises(Stopped):
            try_all(bench, [replacing(SLOT, "0", "__import__('threading').Event().wait()")])
    assert len(started) >= 2
    assert not list(tmp_path.iterdir())
    seconds_left = countdown(120)  # none would end by itself, but one that is killed needs a CPU to end
    while any(map(is_alive, started)):
        assert seconds_left() > 0
        time.sleep(0.05)


def is_alive(process):
    with suppress(psutil.NoSuchProcess):
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    return False


@pytest.mark.parametrize(
    ("sources", "commands", "reason"),
    [({"main.c": "int main() {}"}, None, "only on Python and Java"), (SLOT, Commands(run="x"), "its own commands")],
)
def test_other_programs_have_no_bench(sources, commands, reason):
    with pytest.raises(NoBench, match=reason):
        open_bench(as_files(sources), RUNNER, 1, commands)


SCRIPT = '''import sys
total, words = 0, """
for each in this:
while away"""
for n in 1, 2, 3:  # in: a tuple
    total += n
    if n == 1:
        continue
    elif n == 2: total *= 2
    else:
        for c in words[1:3]:
            total -= 1; print(c)

        # a comment
        if sum(k
               for k in (1, 2)) > (2):
            break
    print(n, total)
while left := total - 1:
    total = 1
class A:
    @staticmethod
    def twice(x):
        y = x + 1
        if y > 2:
            y *= 2
        return y
    def __str__(self): return "A"
print(words, total, A.twice(total + n), str(A())[0])
'''


@pytest.mark.parametrize("line_end", ["\n", "\r\n"])
def test_compiling_a_part_gives_what_compiling_the_whole_does(line_end):
    sources = {"main.py": SCRIPT.replace("\n", line_end)}
    with opened(sources) as bench:
        text = bench.sources["main.py"]
        lines = [found.span() for found in re.finditer(".*\n", text)]
        changes = [[Splice(start, end, "")] for start, end in lines]
        changes += [[Splice(start, start, "    ")] for start, _ in lines]
        changes += [[Splice(*found.span(), "")] for found in re.finditer("(?m)^    |el(?=if)", text)]
        changes += [[Splice(*found.span(), "3")] for found in re.finditer("2", text)]
        changes += [[Splice(at, at, "    " * depth + "print(7)\n")] for _, at in lines for depth in range(4)]
        changes += [[Splice(a, b, ""), Splice(d, d, text[a:b])] for (a, b), (_, d) in pairwise(lines)]
        trials = try_all(bench, [Edit("main.py", tuple(splices), 1, "test", 1) for splices in changes])
    assert sum(trial.ending == "ended" for trial in trials) > 50
    for trial in trials:
        if trial.ending != "endless":
            edited = trial.edit.applied_to({"main.py": text})["main.py"]
            assert (trial.ending, trial.printed.decode().split()) == plain_run(edited), edited


def plain_run(text):
    """The ending of a script that is compiled whole, and the words that it prints."""
    with redirect_stdout(io.StringIO()) as printed:
        try:
            exec(text, {})
            ending = "ended"
        except Exception as error:
            ending = "no-compile" if isinstance(error, SyntaxError) else "crash"
    return ending, printed.getvalue().split()


@pytest.mark.parametrize("fault", ["pass", "1 / 0", "exit()", "while True: pass"])
def test_a_mend_gets_the_steps_that_the_faulty_program_never_took(fault):
    sources = {"main.py": f"{fault}\nfor _ in range(15_000):\n    pass\nprint('done')\n"}
    with opened(sources) as bench:
        assert try_all(bench, [replacing(sources, fault, "pass")], "done")[0].ending == "ended"
