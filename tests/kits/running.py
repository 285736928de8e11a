"""Kits on disk, and what their runners must do in either language."""

import re
from pathlib import Path
from zipfile import ZipFile

from tests.classes import written
from webapp.checking.runs import Call, RightOutput
from webapp.exercises.assignment_file import read_assignment
from webapp.kits.examples import Example, Task
from webapp.kits.kit import kit_files
from webapp.kits.runners import runner_files

GOLD = 'exercise = "gold"\noutputs = ["report", "transcript"]'
FILE = RightOutput("saved.txt", "0,Dís\n1,Ori\n", is_printed=False)
TEXT = RightOutput("shown.txt", "Day 0\n\nDís left\n")
FACTS = RightOutput("shown.txt", "", facts=[("the cash", r"^cash\D+10%$"), ("the end", r"10|\+\tend")])

# The right outputs, whether each is required, what a program prints and writes, and what the runner then says.
VERDICTS = [
    ([TEXT], False, "\ufeffWelcome\r\n\x1b[1mDAY  0 \r\nDís left", None, "pass"),
    ([TEXT], False, "Day 0\nDis left\n", None, "line 2 differs .*expected: D.s left\\s+yours:    Dis left"),
    ([TEXT], False, "Day 0\n", None, "yours:    \\(no more lines"),
    ([TEXT], False, TEXT.text + "Day 1\n", None, "expected: \\(no more lines"),
    ([TEXT], False, TEXT.text, "anything", "pass"),
    ([FILE, TEXT], False, "wrong", FILE.text, "pass"),
    ([FILE, TEXT], False, TEXT.text, None, "pass"),
    ([FILE, TEXT], False, TEXT.text, "0,Dís\n2,Ori", "In its output file, line 2"),
    ([FILE], False, "", None, "did not write"),
    ([FILE, TEXT], True, TEXT.text, FILE.text, "pass"),
    ([FILE, TEXT], True, TEXT.text, None, "did not write"),
    ([FILE, TEXT], True, "wrong", FILE.text, "In what it printed, line 1"),
    ([FACTS], False, "Hi\r\nCASH: 10%\r\n+\tEnd", None, "pass"),
    ([FACTS], False, "+\tend\ncash 10%\n", None, "missing or wrong: the end"),
    ([], False, "", None, "ran .*no right outputs.*upload"),
]


def kit_of(text):
    return kit_files(Task(read_assignment(text)))


def without_starters(kit):
    return {path: data for path, data in kit.items() if re.search(r"^examples/|RunTests|run_tests|toml$", path)}


def toy_kit(calls, right_outputs=(), needs_each=False):
    """A kit without starters, whose examples e0, e1, … have these calls. Its runners wait for 3 seconds."""
    task = Task(read_assignment(GOLD if needs_each else 'exercise = "gold"'))
    vars(task)["examples"] = [
        Example(f"e{n}", "", None, call, {f: f"e{n}.{f}" for f in call.files}, right_outputs)
        for n, call in enumerate(calls)
    ]
    files = runner_files(task) | {f"examples/{n}": t for each in task.examples for n, t in each.files().items()}
    return {path: text.replace("SECONDS = 10", "SECONDS = 3") for path, text in files.items()}


def copying(printed, saved):
    """A call for a program that prints its standard input, and copies the file `given`, if it is there."""
    return Call({"output": "my 100%+.txt"}, {} if saved is None else {"given": saved}, "my 100%+.txt", stdin=printed)


def results_in(kit):
    with ZipFile(kit / "results.zip") as archive:
        return {name: archive.read(name) for name in archive.namelist()}


def check_verdict(run, folder, program, verdict):
    right_outputs, needs_each, printed, saved, words = verdict
    done = run(written(folder, toy_kit([copying(printed, saved)], right_outputs, needs_each) | program))
    assert re.search(words.replace("pass", "pass e0"), done.stdout, re.DOTALL), done
    assert "\x1b" not in done.stdout
    assert done.returncode == (not words.startswith(("pass", "ran")))
    results = results_in(folder)
    assert re.fullmatch(rb"format=1\nkit=[0-9a-f]+\n", results.pop("results.txt"))
    expected = {"ended": "exit 0\n", "printed": printed, "errors": "", "written": saved}
    assert results == {f"e0/{name}.txt": text.encode() for name, text in expected.items() if text is not None}


def check_real_facts(run, folder, program, exercise):
    """The program prints its input: first an example's right output, and then only the first half of it."""
    (right,) = Task(read_assignment(f'exercise = "{exercise}"')).examples[0].right_outputs
    calls = copying(right.text, None), copying(right.text[: len(right.text) // 2], None)
    done = run(written(folder, toy_kit(calls, [right]) | program))
    assert re.search("pass e0\nFAIL e1\n.*missing or wrong", done.stdout), done


def check_unruly_program(run, folder, program):
    """The program does as its argument says. To loop, it first prints its process id."""
    ways = "crash", "exit", "ask", "flood", "loop", "crash"
    done = run(written(folder, toy_kit([Call({"way": way}) for way in ways], [TEXT]) | program))
    results = results_in(folder)
    endings = [data.decode().strip() for name, data in results.items() if name.endswith("ended.txt")]
    assert endings == ["exit 1", "exit 7", "exit 1", "too-much-output", "timeout"], done
    assert len(results["e3/printed.txt"]) == 1_000_000
    for words in ("by zero", "more input than", "were not run", "0 of 6"):
        assert words in done.stdout
    assert not Path("/proc", str(int(results["e4/printed.txt"]))).exists()
