"""Judge what a student uploads for an assignment: the results.zip of the kit's runners, or single outputs."""

import re
from collections.abc import Mapping
from typing import Any

from webapp.checking.examiner import StudentProgram
from webapp.checking.runs import JudgedRun, Outcome, classify_errors
from webapp.countdown import countdown
from webapp.exercises.assignment_file import FILE_NAME
from webapp.formats import archives
from webapp.formats.archives import File, Folder
from webapp.formats.decoding import MAX_FILE_BYTES, MEGABYTE, decode
from webapp.formats.problems import Refusal, describe
from webapp.formats.source_files import SOURCE_ENDINGS
from webapp.formats.words import count, listing, printable, shorten
from webapp.kits.examples import Example, Task
from webapp.kits.which_example import ExampleFinder
from webapp.marking.testing.judging import ProgramJudge
from webapp.marking.testing.results import ProgramResult

INDEX_FILE, FORMAT = "results.txt", "1"
MAX_OUTPUTS = 40

_WHAT_TO_UPLOAD = "Upload the results.zip that RunTests.java or run_tests.py writes, or your program’s output."
_RUN_AGAIN = "Run the tests again, and upload the new results.zip."
_GET_THE_KIT = "Download this assignment’s kit, run its tests, and upload the new results.zip."
_ENDED = re.compile(r"exit (?P<status>-?\d{1,10})|(?P<limit>timeout|too-much-output)")
_SOURCE_CODE = re.compile(
    r"^[ \t]*+(?:import [\w.*]++;?$|from [\w.]++ import |def \w++\(.*:$|(?:public )?class \w++.*[{:]$)|\bvoid main ?\(",
    re.MULTILINE,
)


def judge_uploads(task: Task, uploads: list[tuple[str, bytes]]) -> ProgramResult:
    """Judge the uploaded files, each with its name. Raises a Refusal that says what to upload instead.

    Single outputs give a result with `only` set, as they never show that the whole assignment passes.
    """
    files = _unpack(uploads)
    indexes = [path for path, file in files.items() if _is_index(path, file)]
    if len(indexes) > 1:
        raise Refusal.because("These are the results of several runs of the tests. Upload only the newest results.zip.")
    if indexes:
        return _judge_results(task, files, indexes[0])
    return _judge_outputs(task, files)


def _unpack(uploads: list[tuple[str, bytes]]) -> dict[str, File]:
    """List the uploaded files by their paths, with each archive as a folder."""
    files: dict[str, File] = {}
    for number, (name, data) in enumerate(uploads):
        try:
            found = archives.opened(name, data) or archives.in_memory(name, data)
            inside = found.files if isinstance(found, Folder) else {name: found}
            files |= {f"{number}/{path}": file for path, file in inside.items()}
            archives.refuse_if_too_many(list(files.values()))
        except Refusal as refusal:
            raise _refusal(name, str(refusal)) from None
    if not files:
        raise Refusal.because(f"There are no files in what was uploaded. {_WHAT_TO_UPLOAD}")
    return files


def _refusal(name: str, cause: str, advice: str = _WHAT_TO_UPLOAD) -> Refusal:
    """Make the refusal of one file: its name, what is wrong with it, and what to do."""
    return Refusal.because(f"{_shown(name)}: {cause} {advice}")


def _shown(name: str) -> str:
    """A file's name as a message shows it."""
    return shorten(printable(name), 200) or "The text"


def _read(file: File, advice: str = _RUN_AGAIN) -> bytes:
    """Get the bytes of a file. Raises a Refusal with the `advice` if it is damaged or too large."""
    if file.size > MAX_FILE_BYTES:
        raise _refusal(file.name, f"It is larger than the limit of {MAX_FILE_BYTES // MEGABYTE} MB.", advice)
    try:
        return file.read()
    except Refusal as refusal:
        raise _refusal(file.name, str(refusal), advice) from None


def _is_index(path: str, file: File) -> bool:
    """Whether a file is the one with which the runners mark their results. A student's output may have its name."""
    return path.endswith(f"/{INDEX_FILE}") and _read(file).startswith(b"format=")


def _judge_results(task: Task, files: Mapping[str, File], index: str) -> ProgramResult:
    """Judge the runs in a results.zip as `test` judges its own. `index` is the path of its results.txt."""
    told = dict(re.findall(r"(?m)^(\w+)=(\S*)", _read(files[index]).decode(errors="replace")))
    if told["format"] != FORMAT:
        raise Refusal.because(f"These results are in a format that we don’t know. {_GET_THE_KIT}")
    if told.get("kit") != task.fingerprint:
        raise Refusal.because(f"These results are for another assignment, or an older version of it. {_GET_THE_KIT}")
    folder = index.removesuffix(INDEX_FILE)
    outcomes = [(example, _read_outcome(example, files, f"{folder}{example.name}/")) for example in task.examples]
    runs = [((example.title, example.case), outcome) for example, outcome in outcomes if outcome]
    missing = [example.name for example, outcome in outcomes if not outcome]
    if missing and not any(outcome.limit_exceeded for _, outcome in runs):
        lacked = listing(missing) if runs else "any example"
        raise Refusal.because(f"These results don’t have the run of {lacked}. {_RUN_AGAIN} Upload the whole ZIP.")
    examiner = task.exercise.examiner(countdown)
    return ProgramJudge(task.exercise, examiner, StudentProgram(), task.assignment.outputs).judge_runs(runs)


def _read_outcome(example: Example, files: Mapping[str, File], folder: str) -> Outcome | None:
    """Read what the program did on one example, from this folder of a results.zip. None if it was not run."""
    ended, printed, errors, written = (
        files.get(f"{folder}{it}.txt") for it in ("ended", "printed", "errors", "written")
    )
    if not (ended and printed and errors):
        return None
    if not (how := _ENDED.fullmatch(text := _read(ended).decode(errors="replace").strip())):
        raise _refusal(ended.name, f"It should say how the run ended, but has {describe(text)}.", _RUN_AGAIN)
    out, err = _read(printed), _read(errors)
    # We don't have the source. A program that is given answers surely reads its standard input.
    kind = classify_errors(err, out, lambda _: bool(example.call.stdin), has_failed=how["status"] != "0")
    return Outcome(how["limit"] or "", kind, written and _read(written), out, err, [])


def _judge_outputs(task: Task, files: Mapping[str, File]) -> ProgramResult:
    """Judge each file as the output for the example that it fits. An example with several has its worst judged."""
    _refuse_if_a_project(files)
    if len(files) > MAX_OUTPUTS:
        raise Refusal.because(f"Expected at most {MAX_OUTPUTS} outputs, found {len(files):,}. {_WHAT_TO_UPLOAD}")
    examiner = task.exercise.examiner(countdown)
    judge = ProgramJudge(task.exercise, examiner, StudentProgram())
    finder, found = ExampleFinder(task.examples, examiner), dict[str, list[JudgedRun[Any]]]()
    sentences = []
    for file in files.values():
        text = _read_output(task, file)
        try:
            example, result = finder.find(file.name, text)
        except Refusal as refusal:
            raise Refusal.because(f"{_shown(file.name)}: {refusal}") from None
        outcome = Outcome(
            limit_exceeded="", error_kind="", written=text.encode(), printed=b"", errors=b"", other_files=[]
        )
        found.setdefault(example.name, []).append(JudgedRun(example.case, outcome, result))
        verdict = "is right for" if result.passes else "was judged against"
        sentences.append(f"{_shown(file.name)} {verdict} the example {example.name}.")
    program = judge.judge_outputs([min(runs, key=lambda run: run.result.passes) for runs in found.values()])
    only = f"the output for {next(iter(found)) if len(found) == 1 else count(len(found), 'example')}"
    detail = " ".join([*sentences, program.detail, "To check your whole program, upload results.zip."])
    return program.model_copy(update={"only": only, "detail": " ".join(detail.split())})


def _refuse_if_a_project(files: Mapping[str, File]) -> None:
    """Raise a Refusal if the files are the kit or a program, which we never run."""
    names = {path.rpartition("/")[2].lower() for path in files}
    if {"handout.md", FILE_NAME} <= names:
        raise Refusal.because(f"This is the kit, and not the results of its tests. {_WHAT_TO_UPLOAD}")
    if any(name.endswith((*SOURCE_ENDINGS, ".class", ".jar", ".ipynb")) for name in names):
        raise Refusal.because(f"This is a program, and we run no code here. {_WHAT_TO_UPLOAD}")


def _read_output(task: Task, file: File) -> str:
    """Get the text of an output. Raises a Refusal for a file that is no text, or is clearly something else."""
    data = _read(file, _WHAT_TO_UPLOAD)
    try:
        text = decode(data, captured=True)
    except Refusal as refusal:
        raise _refusal(file.name, str(refusal)) from None
    if cause := _why_not_an_output(task, file.name, text):
        raise _refusal(file.name, cause)
    return text


def _why_not_an_output(task: Task, name: str, text: str) -> str:
    """Say what a text is, if it is a part of the kit or source code. Empty if it may be an output."""
    words = text.split()
    if any(words == output.text.split() for example in task.examples for output in example.right_outputs):
        return ""  # an example's output may be the same as its input
    for example in task.examples:
        is_named_so = name.endswith(tuple(example.inputs.values()))
        if is_named_so or (words == example.call.input_text.split() and not example.right_outputs):
            return f"This is the input of the example {example.name}, and not an output."
    if re.search(r"\bhandout[^/]*\.(?:md|html)$", name) or text.startswith(f"# {task.title}\n"):
        return "This is the handout, and not an output."
    if "Traceback (most recent" not in text and _SOURCE_CODE.search(text):
        return "This is source code, and we run no code here."
    return ""
