"""C and C++ projects as beginners hand them in, each built and run for real."""

import pytest

from tests.classes import written
from webapp.checking.runs import Call
from webapp.formats.archives import File
from webapp.programs import tools
from webapp.programs.finding import CannotRun
from webapp.programs.machine import MachineFault
from webapp.programs.program import Commands, build_program
from webapp.programs.running import CommandRunner, Limits
from webapp.programs.sandbox import Sandbox


def built(files, *, is_sandboxed=True):
    runner = CommandRunner(Sandbox.for_students_programs(tools.tool_folders(), []) if is_sandboxed else None)
    data = {path: text.encode() if isinstance(text, str) else text for path, text in files.items()}
    files = {path: File(path, len(each), each.__bytes__) for path, each in data.items()}
    return build_program(files, Commands(), runner, runner)


def main(first='#include "dwarf.h"'):
    return f'#include <stdio.h>\n{first}\nint main(int n, char *v[])\n{{ printf("%s %s", name(), v[1]); }}\n'


def dwarf(name="Náin", first='#include "dwarf.h"'):
    return f'{first}\nconst char *name(void) {{ return "{name}"; }}\n'


HEADER, OTHER_MAIN = "const char *name(void);\n", "int main(int n, char **v) { return v[n] == 0; }\n"
SPLIT = {"gold.c": main(), "dwarf.c": dwarf(), "dwarf.h": HEADER}
CPP = main('#include <string>\nstd::string text = "Náin";\nconst char *name() { return text.c_str(); }')
PROJECTS = {
    "one file, with math.h and warnings": {
        "gold.c": main(dwarf(first="#include <math.h>\nint *p = 5; f(double x) { return sqrt(x) + atoi(p); }"))
    },
    "src and include": {"src/gold.c": main(), "src/dwarf.c": dwarf(), "include/dwarf.h": HEADER, "Makefile": "x"},
    "a header in angle brackets": {"src/gold.c": main("#include <dwarf.h>"), "src/d.c": dwarf(), "inc/dwarf.h": HEADER},
    "a variable in a header": SPLIT | {"dwarf.h": f"int vault;\n{HEADER}"},
    "old versions": SPLIT | {"goldOld.c": OTHER_MAIN, "a_old.c": dwarf("Old"), "backup/dwarf.c": dwarf("Old")},
    "a second version and a broken draft": SPLIT | {"d2.c": dwarf("Old"), "ideas.c": "to do"},
    "a module with its own main": SPLIT | {"dwarf.c": dwarf() + OTHER_MAIN},
    "the Makefile tells": SPLIT | {"p3.c": OTHER_MAIN, "Makefile": "# p3.c\ngold: gold.o dwarf.o"},
    "an included source": {"gold.c": main('#include "dwarf.c"'), "dwarf.c": dwarf(first="")},
    "a binary and a helper script": SPLIT | {"gold": b"\x7fELF\0", "gold.o": b"\0", "check.py": "import sys; sys.argv"},
    "saved on Windows": {
        "Gold.c": main('#include "Lib\\DWARF.H"').replace("\n", "\r\n").encode("utf-16"),
        "lib/dwarf.c": dwarf(first="// Náin’s café").replace("\n", "\r\n").encode("cp1252"),
        "lib/dwarf.h": HEADER,
    },
    "names like options": {"-o.c": main(HEADER), "@x y.c": dwarf(first="")},
    "C in .C": {"GOLD.C": main(dwarf(first="int new, class;"))},
    "C++ with a module in C": {"gold.cpp": main(), "dwarf.c": dwarf(), "dwarf.h": HEADER},
    **{f"C++ in {ending}": {f"gold{ending}": CPP} for ending in (".cc", ".cxx", ".C", ".c")},
}


@pytest.mark.parametrize("name", PROJECTS)
def test_a_project_is_found_and_built(name):
    with built(PROJECTS[name]) as program:
        outcome = program.run(Call({"config": "a.txt"}), Limits(60))
    assert (outcome.errors, outcome.printed.decode()) == (b"", "Náin a.txt")


@pytest.mark.parametrize(
    ("files", "words"),
    [
        (SPLIT | {"dwarf.c": "int x = ;", "d2.c": dwarf("Old")}, r"dwarf\.c:1:\d+: error"),
        ({"gold.c": main(HEADER), "rest.c": "int x = ;"}, r"rest\.c:1:\d+: error"),
        ({"gold.c": main(HEADER)}, "undefined reference to .name"),
        ({"gold.cpp": main("#include <conio.h>")}, "^conio.h exists only on Windows"),
    ],
)
def test_the_error_that_matters_is_shown(files, words):
    with pytest.raises(CannotRun, match=words) as raised, built(files):
        pass
    assert raised.value.status == "no-compile"


def running(statement):
    headers = "".join(f"#include <{name}>\n" for name in "cassert cstdlib cstring iostream vector".split())
    return {"gold.cpp": f'{headers}int main(int n, char **) {{ std::cout << "Day 0\\n"; {statement} }}'}


@pytest.mark.parametrize("is_sandboxed", [True, False])
@pytest.mark.parametrize(
    ("statement", "words"),
    [
        ("*(int *) 0 = 1;", "a segmentation fault."),
        ("return 7 / (n - 1);", "a division by zero."),
        ("assert(n == 3);", "n == 3"),
        ("std::vector<int>().at(2);", "std::out_of_range (vector"),
        ("void *p = malloc(8); free(p); free(p);", "an abort (free(): double free"),
    ],
)
def test_a_crash_is_named_and_what_was_printed_is_kept(statement, words, is_sandboxed):
    with built(running(statement), is_sandboxed=is_sandboxed) as program:
        outcome = program.run(Call({}), Limits(60))
    crash = outcome.find_crash()
    assert (outcome.error_kind, outcome.printed, bool(crash.meaning)) == ("crash", b"Day 0\n", True)
    assert words in crash.sentence


@pytest.mark.parametrize(
    ("statement", "limits", "exceeded"),
    [
        ("for (;;);", Limits(0.3), "timeout"),
        ('for (;;) std::cout << "One more day of work!\\n";', Limits(60), "too-much-output"),
        ("memset(malloc(1 << 27), 1, 1 << 27); for (;;);", Limits(60, memory=1 << 26), "out-of-memory"),
    ],
)
def test_the_limits_hold(statement, limits, exceeded):
    with built(running(statement)) as program:
        assert program.run(Call({}), limits).limit_exceeded == exceeded


@pytest.mark.parametrize(
    ("compiler", "words"), [(None, r"need g\+\+"), ("#!/bin/sh\necho no cc1plus; exit 1", "cc1plus")]
)
def test_a_missing_or_broken_compiler_is_not_the_students_fault(tmp_path, monkeypatch, compiler, words):
    if compiler:
        (written(tmp_path, {"g++": compiler}) / "g++").chmod(0o755)
    monkeypatch.setenv("PATH", str(tmp_path))
    with pytest.raises(MachineFault, match=words), built({"gold.cpp": CPP}, is_sandboxed=False):
        pass
