"""Programs that go wrong in earnest, marked as one class in the real sandbox."""

import socket
import sys

import psutil
import pytest

from tests.classes import RIGHT, marks_in, python_with, written
from tests.simulations.gold.companies import SEVEN_TEXT

CHILD = "[sys.executable, '-c', 'import time; time.sleep(100)', {!r}]"


def java(body):
    return {"P.java": f"import java.util.*; class P {{ public static void main(String[] args) {{ {body} }} }}"}


def trouble(tmp_path):
    child = CHILD.format(str(tmp_path))
    return [
        ("timeout", java("while (true) {}")),
        ("timeout", python_with("import signal; signal.signal(signal.SIGTERM, signal.SIG_IGN); time.sleep(100)")),
        ("too-much-output", java('while (true) System.out.println("Simulating day 0".repeat(50));')),
        ("too-much-output", python_with("file = open(sys.argv[2], 'w')\nwhile True: file.write('0,false\\n' * 99)")),
        ("out-of-memory", java("var all = new ArrayList<long[]>(); while (true) all.add(new long[1000000]);")),
        ("out-of-memory", python_with("kept = []\nwhile True: kept.append(b'x' * 10**7)")),
        ("folder-full", python_with("for n in range(200): open(str(n), 'wb').write(b'x' * 10**6)\ntime.sleep(9)")),
        ("folder-full", python_with("for n in range(20_000): os.mkdir(str(n))\ntime.sleep(9)")),
        ("too-many-processes", python_with("for _ in range(90): subprocess.Popen(['sleep', '100'])\ntime.sleep(9)")),
        ("left-processes", python_with(last=f"subprocess.Popen({child}, start_new_session=True)")),
        ("waits-for-input", java("new Scanner(System.in).nextLine();")),
        ("waits-for-input", python_with("input('Which file? ')")),
        ("crash", java("int[] none = {}; none[0] = 1;")),
        ("no-compile", java("int missing = 1")),
        ("no-output", java("")),
        ("pass", python_with(last="child = subprocess.Popen(['sh', '-c', 'cat; sleep 0.05'], stdin=subprocess.PIPE)")),
        ("pass", python_with("import multiprocessing\nwith multiprocessing.Pool(2) as pool: pool.map(abs, [1, 2])")),
        ("pass", RIGHT),
    ]


def graded(goldfetchers, tmp_path, projects, *options):
    for number, files in enumerate(projects):
        written(tmp_path / "class" / f"s{number:02}", files)
    written(tmp_path, {"seven.txt": SEVEN_TEXT})
    done = goldfetchers("grade", "class", "--out", "marks", "--config", "seven.txt", *options, env={"TEACHERS": "x"})
    assert done.returncode == 0, done.stderr
    return [row["status"] for row in marks_in(tmp_path / "marks").values()]


@pytest.mark.parametrize("options", [[], ["--unsandboxed"]])
def test_each_gets_a_clear_status_and_the_class_goes_on(goldfetchers, tmp_path, options):
    statuses, projects = zip(*trouble(tmp_path), strict=True)
    assert graded(goldfetchers, tmp_path, projects, "--seconds", 8, *options) == list(statuses)
    assert not [each for each in psutil.process_iter(["cmdline"]) if str(tmp_path) in (each.info["cmdline"] or ())]


@pytest.mark.parametrize(("options", "is_kept_in"), [([], True), (["--unsandboxed"], False)])
def test_the_sandbox_is_what_keeps_a_program_in(goldfetchers, tmp_path, options, is_kept_in):
    with socket.create_server(("127.0.0.1", 0)) as ours:
        reaches = [
            f"open({str(tmp_path / 'outside.txt')!r}, 'w')",
            f"open({str(tmp_path / 'seven.txt')!r})",
            f"open({str(tmp_path / 'class/s00/gold.py')!r})",
            f"import socket; socket.create_connection({ours.getsockname()})",
            "os.environ['TEACHERS']",
        ]
        statuses = graded(goldfetchers, tmp_path, [RIGHT, *map(python_with, reaches)], *options)
    assert statuses == ["pass", *(["outside-folder"] * 3 + ["crash"] * 2 if is_kept_in else ["pass"] * 5)]
    assert (tmp_path / "outside.txt").exists() != is_kept_in


def test_the_sandboxs_shared_memory_counts_as_the_programs_folder(goldfetchers, tmp_path):
    fill = "for n in range(200): open(f'/dev/shm/{n}', 'wb').write(b'x' * 10**6)\ntime.sleep(9)"
    assert graded(goldfetchers, tmp_path, [python_with(fill), RIGHT], "--seconds", 8) == ["folder-full", "pass"]


def test_an_interpreter_under_the_teachers_home_works_and_shows_nothing_beside_it(goldfetchers, tmp_path, monkeypatch):
    tool = written(tmp_path / "home/tools", {"bin/snake": f'#!/bin/sh\nexec {sys._base_executable} "$@"\n', "key": "x"})
    (tool / "bin/snake").chmod(0o755)
    monkeypatch.setenv("PATH", str(tool / "bin"), prepend=":")
    projects = [RIGHT, python_with(f"open({str(tool / 'key')!r})")]
    statuses = graded(goldfetchers, tmp_path, projects, "--run", "snake gold.py {config} {output}")
    assert statuses == ["pass", "outside-folder"]
