"""Runs your program on the examples, says which pass, and writes results.zip for the assignment's page.

Press Run in your editor, or type: python run_tests.py
It needs only Python 3.8 or later. You don't have to read or change this file.
"""

import ast
import os
import re
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from contextlib import suppress
from itertools import zip_longest
from pathlib import Path
from urllib.parse import unquote
from zipfile import ZIP_DEFLATED, ZipFile

MAIN = ""  # If you have several programs, name the one to test, such as "main.py".
SECONDS = 10  # for each example
MAX_BYTES = 1_000_000  # of each output
MAX_STOPPED = 2  # After this many runs had to be stopped, the other examples are left out.
MAX_EXPLAINED = 3

HERE = Path(__file__).resolve().parent
LIMITS = {
    "timeout": "It did not end in time. Look for a loop that never ends.",
    "too-much-output": "It went on writing until it was stopped. Look for a loop that never ends.",
}


class Example:
    """One example from examples/tests.txt."""

    def __init__(self, name: str) -> None:
        self.name, self.arguments, self.files, self.stdin, self.output_file = name, [], {}, b"", ""
        self.rights = {}  # for "written" and "printed": the right text, and the facts to look for


def find_examples() -> Path:
    """Find the folder of examples, beside this file or above it."""
    for folder in [HERE, *HERE.parents]:
        if (folder / "examples" / "tests.txt").is_file():
            return folder / "examples"
    sys.exit("I can't find examples/tests.txt. Unpack the whole kit, or copy its folder 'examples' beside this file.")


def read_list(folder: Path) -> tuple:
    """Read the list of tests. Return its settings and its examples."""
    settings, examples = {}, []
    for line in filter(None, (folder / "tests.txt").read_text("utf-8-sig").split("\n")):
        key, *values = map(unquote, line.split("\t"))
        if key == "example":
            examples.append(example := Example(values[0]))
        elif key == "argument":
            example.arguments.append(values[0])
        elif key == "file":
            example.files[values[0]] = (folder / values[1]).read_bytes()
        elif key == "input":
            example.stdin = (folder / values[0]).read_bytes()
        elif key == "output":
            example.output_file = values[0]
        elif key in ("written", "printed"):
            example.rights[key] = as_text((folder / values[0]).read_bytes()), (facts := [])
        elif key == "fact":
            facts.append(values)
        elif values:
            settings[key] = values[0]
    return settings, examples


def find_program() -> Path:
    """Find the file in which your program starts: it does something, and no other file imports it."""
    if MAIN:
        return HERE / MAIN if (HERE / MAIN).is_file() else sys.exit(f"MAIN is {MAIN!a}, but there is no such file.")
    sources = {path: path.read_bytes() for path in python_files(HERE)}
    imports = re.findall(r"(?m)^\s*(?:import|from) [^#\n]*", as_text(b"\n".join(sources.values())))
    imported = set(re.findall(r"\w+", " ".join(imports)))
    programs = [path for path, source in sources.items() if does_something(source)]
    programs = [path for path in programs if path.stem not in imported] or programs
    if not programs:
        sys.exit("I can't find your program. Put it in the same folder as run_tests.py. Does it call its main()?")
    if len(programs) > 1:
        names = plain(", ".join(path.relative_to(HERE).as_posix() for path in programs))
        sys.exit(f"There are several programs: {names}\nWrite the name of yours after MAIN at the top of run_tests.py.")
    return programs[0]


def python_files(folder: Path) -> list:
    """List the Python files in a folder and below it, without tests, hidden folders and virtual environments."""
    found = []
    for path in sorted(folder.iterdir()):
        if re.match(r"\.|run_tests|tests?[_.]|.*_test\.py$", path.name):
            continue
        if path.is_dir() and not path.is_symlink() and not (path / "pyvenv.cfg").exists():
            found += python_files(path)
        elif path.suffix == ".py":
            found.append(path)
    return found


def does_something(source: bytes) -> bool:
    """Whether a file does more than define things. One with a syntax error counts, so that you see the error."""
    try:
        statements = ast.parse(source).body
    except (SyntaxError, ValueError):
        return True
    actions = ast.If, ast.For, ast.While, ast.With, ast.Try, ast.Raise
    return any(
        isinstance(each, actions) or (isinstance(each, ast.Expr) and isinstance(each.value, ast.Call))
        for each in statements
    )


def run(program: Path, example: Example) -> dict:
    """Run the program in a new folder. Return how it ended, and what it printed and wrote, as bytes."""
    start = [str(program)]
    if re.search(rb"(?m)^from \.", program.read_bytes()):  # it is part of a package
        start = ["-m", ".".join(program.relative_to(HERE).with_suffix("").parts)]
    folder = Path(tempfile.mkdtemp(prefix="run-tests-"))
    try:
        (work := folder / "work").mkdir()
        for name, data in example.files.items():
            (work / name).write_bytes(data)
        (folder / "input").write_bytes(example.stdin)
        paths = {"printed": folder / "printed", "errors": folder / "errors", "written": work / example.output_file}
        with (folder / "input").open() as stdin, paths["printed"].open("w") as out, paths["errors"].open("w") as errors:
            process = subprocess.Popen(
                [sys.executable, "-B", "-u", *start, *example.arguments],
                cwd=work,
                stdin=stdin,
                stdout=out,
                stderr=errors,
                env={**os.environ, "PYTHONUTF8": "1", "PYTHONIOENCODING": "utf-8", "PYTHONPATH": str(HERE)},
                start_new_session=True,
                # The alarm ends the program even if your editor kills this runner.
                preexec_fn=None if os.name == "nt" else lambda: signal.alarm(SECONDS + 5),
            )
        try:
            result = {"ended": wait_for(process, paths.values()).encode()}
        finally:
            stop(process)
        for name, path in paths.items():
            if path.is_file():
                with path.open("rb") as file:
                    result[name] = file.read(MAX_BYTES)
        return result
    finally:
        shutil.rmtree(folder, ignore_errors=True)


def wait_for(process: subprocess.Popen, outputs: list) -> str:
    """Wait until the program ends or breaks a limit, and say which."""
    deadline = time.monotonic() + SECONDS
    while time.monotonic() < deadline:
        status = process.poll()
        if any(path.is_file() and path.stat().st_size > MAX_BYTES for path in outputs):
            return "too-much-output"
        if status is not None:
            return f"exit {status}"
        time.sleep(0.01)
    return "timeout"


def stop(process: subprocess.Popen) -> None:
    """End the program, and the processes that it started."""
    with suppress(OSError):
        if os.name != "nt":
            os.killpg(process.pid, signal.SIGKILL)
        elif process.poll() is None:
            subprocess.run(["taskkill", "/F", "/T", "/PID", str(process.pid)], capture_output=True, check=False)
    process.kill()
    process.wait()


def find_faults(example: Example, result: dict, needs_each: bool) -> list:
    """Say in a few lines what is wrong with a run. The list is empty if nothing is."""
    ended, rights = result["ended"].decode(), example.rights
    if ended in LIMITS:
        return [LIMITS[ended]]
    faults = []
    if needs_each:
        for place, right in rights.items():
            faults += compare(place, result.get(place), *right)
    elif rights:  # the file is judged, or else what was printed, and any right output will do
        place = "written" if "written" in result and "written" in rights else "printed"
        if all(compare(place, result[place], *right) for right in rights.values()):
            place = place if place in rights else "written"
            faults = compare(place, result.get(place), *rights[place])
    if ended != "exit 0" and (faults or not rights):
        errors = as_text(result["errors"]).strip().splitlines()[-6:]
        if any(line.startswith("EOFError") for line in errors):
            errors.append("It asks for more input than the example gives.")
        return [f"It ended with an error ({ended}).", *errors, *faults]
    return faults


def compare(place: str, data: bytes, right: str, facts: list) -> list:
    """Say where an output first goes wrong. Spacing, letter case, blank lines and lines before it don't matter."""
    if data is None:
        return ["It did not write its output file."]
    where, text, position = "In its output file" if place == "written" else "In what it printed", as_text(data), 0
    for subject, pattern in facts:
        if not (found := re.compile(pattern, re.IGNORECASE | re.MULTILINE).search(text, position)):
            return [f"{where}, this is missing or wrong: {subject}"]
        position = found.end()
    if facts:
        return []
    expected, yours = ([line for line in each.split("\n") if squeezed(line)] for each in (right, text))
    first = next((n for n, line in enumerate(yours) if expected and squeezed(line) == squeezed(expected[0])), 0)
    for number, (wanted, line) in enumerate(zip_longest(expected, yours[first:], fillvalue="(no more lines)"), first):
        if squeezed(wanted) != squeezed(line):
            heading = f"{where}, line {number + 1} differs (blank lines are not counted):"
            return [heading, f"  expected: {wanted}", f"  yours:    {line}"]
    return []


def as_text(data: bytes) -> str:
    """Decode an output, without colour codes and with one kind of line end."""
    return re.sub(r"\r\n?", "\n", re.sub(r"\ufeff|\x1b\[[\d;]*m", "", data.decode("utf-8", "replace")))


def squeezed(line: str) -> str:
    """The part of a line that is compared."""
    return "".join(line.lower().split()).replace("\u2026", "...").replace("\u2019", "'")


def plain(text: str) -> str:
    """Shorten a line, and put a ? for each character that the console can't show."""
    encoding = getattr(sys.stdout, "encoding", None) or "ascii"
    return re.sub(r"[\x00-\x08\n-\x1f\x7f-\x9f]", "?", text[:300]).encode(encoding, "replace").decode(encoding)


def main() -> int:
    """Run each example, and write results.zip. Return 1 if any fails."""
    folder = find_examples()
    settings, examples = read_list(folder)
    program, passed, failed, stopped = find_program(), 0, 0, 0
    print(plain(f"Testing {program.relative_to(HERE)}"), flush=True)
    with ZipFile(results := folder.parent / "results.zip", "w", ZIP_DEFLATED) as archive:
        archive.writestr("results.txt", f"format=1\nkit={settings['kit']}\n")
        for example in examples:
            if stopped == MAX_STOPPED:
                print(f"It had to be stopped {stopped} times, so the others were not run.")
                break
            result = run(program, example)
            for name, data in result.items():
                archive.writestr(f"{example.name}/{name}.txt", data + b"\n" if name == "ended" else data)
            faults = find_faults(example, result, settings["needs"] == "each")
            passed, failed = passed + (not faults), failed + bool(faults)
            stopped += result["ended"].decode() in LIMITS
            print("FAIL" if faults else "pass" if example.rights else "ran ", example.name, flush=True)
            for line in faults if failed <= MAX_EXPLAINED else []:
                print("    ", plain(line))
    if any(example.rights for example in examples):
        print(f"\n{passed} of {len(examples)} examples pass. This is only a quick check.")
    else:
        print("\nThis kit has no right outputs to compare with.")
    print("If your teacher gave you a link, upload this file there for the full check:")
    print(plain(str(results)))
    return 1 if failed else 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(plain(f"I can't read or write a file: {error}"))
