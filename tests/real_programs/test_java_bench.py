"""The Java bench: how trials end, and which lines a trace lists."""

from contextlib import closing

import pytest

from tests.classes import project
from webapp.checking.runs import Call
from webapp.exercises.gold.exercise import EXERCISE
from webapp.formats.archives import File
from webapp.programs.running import CommandRunner
from webapp.repair.bench import Probe
from webapp.repair.benches import open_bench
from webapp.repair.edit import Edit, Splice
from webapp.repair.edits import edits_of

pytestmark = pytest.mark.usefixtures("patient_search")

MAIN = """package a; public class Main { public static void main(String[] a) throws Exception {
    java.io.PrintWriter out = new java.io.PrintWriter(a[0]); out.print("x");
    for (int i = 0; i < 1; i++)
        System.out.print(new b.Pot().next() + new java.util.Scanner(System.in).next());
    out.close();
} }"""
POT = "package b; public class Pot { static int n; public Pot() { super(); } public int next() { return ++n; } }"
TRIALS = [
    ("out.close();", "ended", b"x"),
    ("", "ended", b""),
    ("System.exit(0); out.close();", "ended", b""),
    ("System.exit(1);", "crash", b""),
    ("System.out.print(7); out.close();", "differs", b""),
    ("out.print(7); out.close();", "differs", b"x7"),
    ("while (true) try { for (;;); } catch (Throwable e) {}", "endless", b""),
    ('String s = ""; for (int i = 0; i < 40_000; i++) s += ",";', "endless", b""),  # few steps, but 800 MB
    ("new Object() { void f() { f(); } }.f();", "crash", b""),
    ("long[] all = new long[1 << 30];", "crash", b""),
    ("out.close()", "no-compile", None),
    ("out.shut();", "no-compile", None),
    ("out.close();", "ended", b"x"),
]


def test_trials_end_as_real_runs_do():
    sources = {"Main.java": MAIN, "Pot.java": POT, "Draft.java": "class Draft {"}
    files = {path: File(path, len(text), text.encode) for path, text in sources.items()}
    probe = Probe(Call({"output": "out.txt"}, {}, "out.txt", stdin="Go\n"), "1go", "x", 1000)
    start = MAIN.index("out.close();")
    edits = [Edit("Main.java", (Splice(start, start + 12, text),), 5, "test", 1) for text, _, _ in TRIALS]
    with closing(open_bench(files, CommandRunner(None), 1)) as bench:
        assert bench.trace(probe, lambda: 1)[-3:] == [("Main.java", 4), ("Pot.java", 1), ("Main.java", 5)]
        trials = list(bench.try_edits(edits, probe, lambda: 1))
    assert [(trial.ending, trial.written) for trial in trials] == [row[1:] for row in TRIALS]
    assert trials[-1].printed == b"1Go"


def test_edits_that_share_a_build_run_as_they_do_alone():
    sources = {path: text for path, text in project("java_classes").items() if path.endswith(".java")}
    files = {path: File(path, len(text), text.encode) for path, text in sources.items()}
    case = next(iter(EXERCISE.cases(1).values()))
    probe, edits = Probe(EXERCISE.call(case), None, None, 20_000), edits_of(sources)[::130]
    with closing(open_bench(files, CommandRunner(None), 1)) as bench:
        alone = [trial for edit in edits for trial in bench.try_edits([edit], probe, lambda: 1)]
        bench.use(sources)  # so that it forgets those builds
        together = list(bench.try_edits(edits, probe, lambda: 1))
    # A shared build may accept dead code or an unset final field, and an endless run may be stopped anywhere.
    pairs = [pair for pair in zip(alone, together, strict=True) if pair[0].ending not in ("no-compile", "endless")]
    assert len({one.printed for one, _ in pairs}) > 5
    assert [one.edit for one, other in pairs if one != other] == []


PARTS = """public class Main {
    static int n = 1;
    final int size;
    Main() {
        size = 2;
    }
    public static void main(String[] a) {
        int late, kept = 3;
        n = 4;
        late = 5;
        if (n > 4) System.out.print("}");
        System.out.print(late); // a brace: {
        Runnable show = () -> { System.out.print(kept + 0); };
        show.run();
        System.out.print(n + "" + Main.n + new Main().size);
    }
}"""


@pytest.mark.parametrize(
    "changes",
    [
        pytest.param(
            [("n = 4;", "int n = 4;", b"53412"), ("n = 4;", "int k = 6; n = k;", b"}53662")], id="a declaration"
        ),
        pytest.param(
            [("late = 5;", "", None), ("print(late)", "print(late + 1)", b"63442")], id="a variable left unset"
        ),
        pytest.param([("n = 4;", "kept++;", None), ("kept + 0", "kept + 1", b"54442")], id="a variable of a lambda"),
        pytest.param(
            [
                ("System.out.print(late)", "else System.out.print(7)", b"73442"),
                ("late = 5;", "late = 5; if (n < 0)", b"53442"),
            ],
            id="joined statements",
        ),
        pytest.param(
            [("n = 4;", "n = 5;", b"}53552"), ("late = 5;", "late = 6; }", None), ("size = 2", "size = 8", b"53448")],
            id="braces",
        ),
        pytest.param(
            [("n = 4;", "", b"53112"), ("kept = 3", "kept = 9", b"59442"), ("n = 4", "n = no", None)], id="nested parts"
        ),
    ],
)
def test_an_edit_in_a_shared_build_keeps_its_meaning_and_harms_no_other(changes):
    edits = [
        Edit("Main.java", (Splice(PARTS.index(old), PARTS.index(old) + len(old), new),), 1, "test", 1)
        for old, new, _ in changes
    ]
    with closing(
        open_bench({"Main.java": File("Main.java", len(PARTS), PARTS.encode)}, CommandRunner(None), 1)
    ) as bench:
        trials = list(bench.try_edits(edits, Probe(Call({}, {}, ""), None, None, 1000), lambda: 1))
    assert [None if trial.ending == "no-compile" else trial.printed for trial in trials] == [row[2] for row in changes]
