"""The outputs of a right solution under tests/solutions, broken by each slip and each natural bug in turn.

`python -m tests.benchmarks.broken NAME` fills the cache and prints the counts.
"""

import hashlib
import json
import os
import re
import resource
import select
import subprocess
import sys
import tempfile
import tomllib
from contextlib import suppress
from itertools import dropwhile
from pathlib import Path
from time import monotonic
from typing import Literal, NamedTuple

from tests.benchmarks.slips import masked, slips

BENCHMARKS = Path(__file__).resolve().parent
ROOT = BENCHMARKS.parents[1]
SOLUTIONS = ROOT / "tests" / "solutions"
CACHE = Path(tempfile.gettempdir()) / "goldfetchers-broken"
FAMILIES = {"rest", "teams", "trips", "coins", "order", "reading", "printing", "files", "crash"}

MAX_PRINTED_BYTES = 300_000
MAX_SECONDS = 3
MAX_FILE_BYTES = 2_000_000
MAX_PYTHON_BYTES = 256_000_000
JAVA = ["java", "-XX:+UseSerialGC", "-XX:TieredStopAtLevel=1", "-XX:-UsePerfData"]
JAVA_UTF8 = [f"-D{name}.encoding=UTF-8" for name in ("file", "stdout", "stderr", "sun.stdout", "sun.stderr")]


class Broken(NamedTuple):
    kind: Literal["slip", "bug"]
    cause: str
    family: str
    config: str
    layout: Literal["report", "transcript"]
    output: str


class Variant(NamedTuple):
    kind: str
    cause: str
    family: str
    sources: dict[str, str]


def course_config(team_size, names, pots):
    lines = [team_size, len(names), *names, len(pots), *(f"{coins} {days}" for coins, days in pots)]
    return "".join(f"{line}\n" for line in lines)


def bare_sample(name):
    """A sample config without its title and comments, which no student's program expects."""
    lines = (ROOT / "sample_configs" / "gold" / name).read_text("utf-8").splitlines()
    from_first_number = dropwhile(lambda line: not line.isdecimal(), lines)
    return "".join(f"{line}\n" for line in from_first_number if line and not line.startswith("#"))


# One dwarf, none and two are left over when all teams are out.
CONFIGS = [
    bare_sample("seven_dwarves.txt"),
    course_config(2, "Bofur Kili Ori Nori".split(), [(5, 2), (3, 1), (7, 3), (1, 2)]),
    course_config(
        4,
        "Thorin Fili Dwalin Oin Bifur Bombur Dori Dain Frerin Gror Fundin Farin Nar Gloin".split(),
        [(6, 3), (9, 1), (3, 4), (5, 2), (7, 1)],
    ),
]


def broken_outputs(folder, *, with_slips=True) -> list[Broken]:
    """Every output of every variant that compiles, right ones too. The folder is a path, or a solution's name."""
    folder = Path(folder) if Path(folder).is_dir() else SOLUTIONS / folder
    sources = read_sources(folder)
    variants = [*bug_variants(folder, sources), *(slip_variants(sources) if with_slips else ())]
    recipe = [sources, variants, CONFIGS, MAX_PRINTED_BYTES, MAX_SECONDS, MAX_FILE_BYTES]
    key = hashlib.sha256(json.dumps(recipe).encode()).hexdigest()
    cache_file = CACHE / f"{folder.resolve().name}{'' if with_slips else '-bugs'}.json"
    if cache_file.exists() and (cached := json.loads(cache_file.read_text("utf-8")))["key"] == key:
        return [Broken(*fields) for fields in cached["outputs"]]
    with tempfile.TemporaryDirectory() as scratch:
        assert_right(sources, Path(scratch) / "right")
        outputs = list(run_variants(variants, Path(scratch) / "broken"))
    CACHE.mkdir(exist_ok=True)
    unfinished = cache_file.with_suffix(f".{os.getpid()}")
    unfinished.write_text(json.dumps({"key": key, "outputs": outputs}), "utf-8")
    unfinished.replace(cache_file)
    return outputs


def read_sources(folder):
    files = sorted(folder.rglob("*.java"))
    if not files:
        files = list(folder.glob("*.py"))
        assert len(files) == 1, f"{folder} needs Java files or one Python file"
    return {file.name: file.read_text("utf-8") for file in files}


def bug_variants(folder, sources):
    bugs_file = folder / "bugs.toml"
    for bug in tomllib.loads(bugs_file.read_text("utf-8"))["bug"] if bugs_file.exists() else []:
        assert bug["family"] in FAMILIES, f"{bug['cause']}: unknown family"
        edited = dict(sources)
        for path, old, new in bug["edits"]:
            name = Path(path).name
            assert edited[name].count(old) == 1, f"{bug['cause']}: {old!r} must occur once in {name}"
            edited[name] = edited[name].replace(old, new)
        yield Variant("bug", bug["cause"], bug["family"], edited)


def slip_variants(sources):
    for name, source in sources.items():
        for slip in slips(name, source):
            yield Variant("slip", slip.cause, "", sources | {name: slip.source})


def assert_right(sources, scratch):
    (command,) = build([sources], scratch)
    assert command, "The unbroken solution doesn't compile"
    for config in CONFIGS:
        outputs = run(command, config)
        for layout, right in right_outputs(config).items():
            assert outputs.get(layout) == right, f"The unbroken solution's {layout} is wrong for\n{config}"


def right_outputs(config):
    with tempfile.TemporaryDirectory() as scratch:
        config_file = Path(scratch) / "config.txt"
        config_file.write_text(config, "utf-8")
        command = [sys.executable, "-X", "utf8", "-m", "webapp", "run", config_file, "--format"]
        return {
            layout: subprocess.check_output([*command, report_format], cwd=ROOT).decode()
            for layout, report_format in [("transcript", "transcript"), ("report", "csv")]
        }


def run_variants(variants, scratch):
    built = list(zip(variants, build([variant.sources for variant in variants], scratch), strict=True))
    unbuilt_bugs = [variant.cause for variant, command in built if variant.kind == "bug" and not command]
    assert not unbuilt_bugs, f"These bugs don't compile: {unbuilt_bugs}"
    for variant, command in built:
        for config in CONFIGS if command else []:
            for layout, output in run(command, config).items():
                yield Broken(variant.kind, variant.cause, variant.family, config, layout, output)


def build(programs, scratch):
    """The command that runs each program, or None where it doesn't compile."""
    folders = [scratch / str(number) for number in range(len(programs))]
    for folder, sources in zip(folders, programs, strict=True):
        folder.mkdir(parents=True)
        for name, source in sources.items():
            (folder / name).write_text(source, "utf-8")
    if not any(name.endswith(".java") for name in programs[0]):
        return [python_command(*folder.iterdir()) for folder in folders]
    compiled = subprocess.check_output([*JAVA, BENCHMARKS / "CompileEach.java", scratch], text=True).split()
    return [
        [*JAVA, *JAVA_UTF8, "-Xmx64m", "-cp", folder, main_class(sources)] if folder.name in compiled else None
        for folder, sources in zip(folders, programs, strict=True)
    ]


def python_command(script):
    try:
        compile(script.read_text("utf-8"), script.name, "exec")
    except SyntaxError:
        return None
    return [sys.executable, "-I", "-u", "-X", "utf8", script]


def main_class(sources):
    for name, source in sources.items():
        code = masked(source, is_java=True)
        if re.search(r"\bvoid\s+main\s*\(", code):
            return ".".join([*re.findall(r"\bpackage\s+([\w.]+)", code), Path(name).stem])
    raise AssertionError("No class has a main")


def run(command, config):
    """A program's transcript, and its report if it left one."""

    def set_limits():
        resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
        resource.setrlimit(resource.RLIMIT_FSIZE, (MAX_FILE_BYTES, MAX_FILE_BYTES))
        if command[0] == sys.executable:  # Java reserves far more than it uses, and has -Xmx instead.
            resource.setrlimit(resource.RLIMIT_AS, (MAX_PYTHON_BYTES, MAX_PYTHON_BYTES))

    with tempfile.TemporaryDirectory() as scratch:
        (Path(scratch) / "config.txt").write_text(config, "utf-8")
        with subprocess.Popen(
            [*command, "config.txt", "output.csv"],
            cwd=scratch,
            stdin=subprocess.DEVNULL,
            stdout=subprocess.PIPE,
            stderr=subprocess.STDOUT,
            preexec_fn=set_limits,
        ) as process:
            try:
                outputs = {"transcript": watch(process)}
            finally:
                process.kill()
        report = Path(scratch) / "output.csv"
        if report.exists():
            outputs["report"] = report.read_bytes()
    return {layout: output.decode(errors="replace") for layout, output in outputs.items()}


def watch(process):
    """What a process prints until it ends, or until a student would stop it."""
    deadline = monotonic() + MAX_SECONDS
    printed = bytearray()
    while len(printed) < MAX_PRINTED_BYTES and (seconds_left := deadline - monotonic()) > 0:
        if select.select([process.stdout], [], [], seconds_left)[0]:
            chunk = os.read(process.stdout.fileno(), MAX_PRINTED_BYTES - len(printed))
            if chunk:
                printed += chunk
                continue
            # A program may close its streams first and write its report afterwards.
            with suppress(subprocess.TimeoutExpired):
                process.wait(deadline - monotonic())
            break
    return printed


def print_counts(name):
    start = monotonic()
    outputs = broken_outputs(name)
    right = {config: right_outputs(config) for config in CONFIGS}
    for kind in ("bug", "slip"):
        of_kind = [broken for broken in outputs if broken.kind == kind]
        programs = sum(broken.layout == "transcript" for broken in of_kind) // len(CONFIGS)
        wrong = sum(broken.output != right[broken.config][broken.layout] for broken in of_kind)
        print(f"{name}: {programs} {kind}s, {len(of_kind)} outputs, {wrong} unlike the right ones")
    print(f"{name}: {monotonic() - start:.0f} s")


if __name__ == "__main__":
    for solution in sys.argv[1:] or sys.exit("Name a folder under tests/solutions."):
        print_counts(solution)
