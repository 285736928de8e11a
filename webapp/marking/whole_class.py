"""Mark a whole class: read the download, test the new work, and write the pages and the gradebook."""

import secrets
from collections import Counter
from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from webapp.checking.assignment import Assignment
from webapp.checking.exercise import Flags, RunnableExercise
from webapp.checking.records import Identity
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.decoding import MAX_FILE_BYTES
from webapp.formats.problems import Refusal
from webapp.formats.words import agree, count, listing, printable, shorten
from webapp.marking import handed_in, same_student
from webapp.marking.feedback_pages import Mark, PageWriter
from webapp.marking.gradebooks import Gradebook
from webapp.marking.marks_folder import UNMARKED, FolderSettings, MarksFolder, Record, Work, open_marks_folder
from webapp.marking.one_program import ProgramTester
from webapp.marking.options import Options
from webapp.marking.results import UNCLEAR, ProgramResult
from webapp.marking.scheme import Scheme, full_mark, read_weights
from webapp.marking.submissions import Submission
from webapp.marking.supervision import supervised
from webapp.marking.work_queue import WorkQueue
from webapp.programs import tools
from webapp.programs.program import Commands
from webapp.programs.running import CommandRunner
from webapp.programs.sandbox import Sandbox

RISK_WITHOUT_SANDBOX = "each program can read, change or delete all that you can, the marks too, and use the network"
_MAX_NAMES = 10

Show = Callable[[str], None]
ExerciseFinder = Callable[[Assignment | None], RunnableExercise[Any]]
"""Gives the exercise that an assignment names, or the default one."""


@dataclass
class GradeRequest:
    """What a teacher asks of `grade`. A setting that is None stays as the marks folder remembers it."""

    download: Path
    out: Path
    flags: Flags = field(default_factory=dict)
    configs: dict[str, str] | None = None  # the text of each --config file, by its path
    assignment_file: str | None = None  # its path; "" makes the folder forget its assignment
    assignment: Assignment | None = None  # what that file says
    seed: int | None = None
    points: Decimal | None = None
    weights: str | None = None
    gradebook: Path | None = None
    column: str | None = None
    regrade: bool = False
    unsandboxed: bool = False


class GradeSummary(NamedTuple):
    """What `grade` tells the teacher at its end."""

    text: str
    problem: str  # says whose work could not be tested; empty if there is none


def grade_class(exercise_for: ExerciseFinder, request: GradeRequest, show: Show) -> GradeSummary:
    """Test and mark all new or changed work in a download, and bring the marks folder up to date.

    `show` gets each line of progress and each warning. Raises BadInput if the marking can't start or be stored.
    """
    with supervised("Run it again to mark the rest."), open_marks_folder(request.out) as folder:
        settings, options = _merge_settings(folder.settings, request)
        exercise = exercise_for(options.assignment)
        with refusing("--weights"):
            scheme = Scheme(settings.points, read_weights(settings.weights, list(exercise.aspects)))
        book_data, book = _read_gradebook(request.gradebook, folder, settings, exercise.title_pattern)
        private = [request.out, *_teachers_files(request, settings)]
        submissions = _read_submissions(request.download, private, folder.marked | folder.read_unmarked(), show)
        tester = ProgramTester(exercise, options, settings.seed, show, for_a_mark=True)
        if request.unsandboxed:
            show(f"Warning: without the sandbox, {RISK_WITHOUT_SANDBOX}.")
        else:
            tester.runner = tester.builder = _sandboxed_runner(options.commands, [request.download, *private])
        queue, command_line = WorkQueue(folder, tester, scheme), options.as_command_line(settings.seed)
        _refuse_mixed_tests(queue, command_line, submissions, regrade=request.regrade)
        queue.plan(submissions)

        with refusing(str(request.out)):
            folder.make_subfolders()
            folder.store_unmarked(queue.unmarked.values())
        if book_data:
            folder.write(folder.gradebook, book_data)
        folder.store_settings(settings)
        _show_plan(queue, command_line, len(submissions), show)
        queue.mark_all(show)
        return _summarize(queue, _write_results(queue, settings, book, show))


def _merge_settings(stored: FolderSettings | None, request: GradeRequest) -> tuple[FolderSettings, Options]:
    """Apply a request to the settings that a folder remembers. Returns the new settings, and their test options."""
    settings = stored or FolderSettings(seed=secrets.randbelow(10**6))
    configs = request.configs and {printable(path): text for path, text in request.configs.items()}
    options = (settings.options or Options()).updated(request.flags, configs)
    points, earlier = request.points, options.assignment
    if request.assignment or request.assignment_file == "":
        options.assignment = request.assignment
    if points is None and full_mark(options.assignment) != full_mark(earlier):  # or an earlier --points stays
        points = full_mark(options.assignment)
    given = {"seed": request.seed, "points": points, "weights": request.weights, "column": request.column}
    changes = {name: value for name, value in given.items() if value is not None}
    return settings.model_copy(update={**changes, "options": options}), options


def _teachers_files(request: GradeRequest, settings: FolderSettings) -> list[Path]:
    """List the teacher's gradebook, assignment and configs. Programs must not read them, and they are nobody's work.

    Those that lie inside the download are added to `settings.left_out`, so that a rerun leaves them out too.
    """
    paths = [Path(path) for path in (request.gradebook, request.assignment_file, *(request.configs or ())) if path]
    if not request.download.is_dir():
        return paths
    root = request.download.resolve()
    inside = [printable(path.relative_to(root).as_posix()) for path in map(Path.resolve, paths) if root in path.parents]
    settings.left_out = sorted({*settings.left_out, *inside})
    return [*paths, *(request.download / name for name in settings.left_out)]


def _read_gradebook(
    given: Path | None, folder: MarksFolder, settings: FolderSettings, title_pattern: str
) -> tuple[bytes, Gradebook | None]:
    """Read the given gradebook, or else the folder's copy of an earlier one. Returns its bytes too."""
    if not given and not folder.gradebook.exists():
        return b"", None
    with refusing(str(given or folder.gradebook)), (given or folder.gradebook).open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
        return data, Gradebook(data, settings.points, settings.column, settings.entered, title_pattern)


def _read_submissions(download: Path, private: list[Path], known: dict[str, Work], show: Show) -> list[Submission]:
    """Read each student's work in a download, and give it a unique name. Students who are `known` keep theirs."""
    found = handed_in.submissions([str(download)], "programs", without=private)
    if [each.student for each in found] == [None]:
        with refusing(str(download)):
            found[0].handed_in[""].read()
            raise Refusal.because("Expected a course system’s download, or a ZIP or a folder with each student’s work.")
    times_seen: Counter[str] = Counter()
    for each in found:
        if each.student is None:  # a loose file may be all that somebody handed in
            name = PureWindowsPath(each.location).name
            each.student, each.handed_in = name, {name: each.handed_in[""]}
        each.student, each.id = shorten(printable(each.student), 200), shorten(printable(each.id), 200)
        times_seen[key := each.id or each.student] += 1
        each.id = f"{key} ({times_seen[key]})" if times_seen[key] > 1 else each.id
    earlier = [Identity(student=work.student, id=work.id) for work in known.values()]
    with refusing(str(download)):
        for warning in same_student.adopt_known_names(found, earlier):
            show(f"Warning: {warning}")
    return found


def _sandboxed_runner(commands: Commands, private: list[Path]) -> CommandRunner:
    """Make a runner whose sandbox hides the `private` paths. Raises BadInput if this machine has no sandbox."""
    sandbox = Sandbox.for_students_programs(tools.tool_folders(commands.build, commands.run), private)
    if why := sandbox.why_unavailable():
        raise BadInput(
            f"Students’ programs run in a sandbox, and {why}\n"
            f"Or pass --unsandboxed, on a machine that you can throw away: then {RISK_WITHOUT_SANDBOX}."
        )
    return CommandRunner(sandbox)


def _refuse_mixed_tests(queue: WorkQueue, command_line: str, submissions: list[Submission], *, regrade: bool) -> None:
    """Raise BadInput if this run would leave marks from different configs or options in one folder."""
    if not (outdated := queue.outdated_marks()):
        return
    if not regrade:
        stored = queue.folder.settings
        if not (stored and stored.options):
            why = (
                f"  Now: {command_line}\n"
                "The release that made them did not remember its options. Give the same ones again."
            )
        elif (before := stored.options.as_command_line(stored.seed)) != command_line:
            why = f"  Before: {before}\n  Now:    {command_line}\nLeave the options out to use the earlier ones."
        else:
            why = "The options read the same, but a config or a rule has changed, or this release draws other configs."
        raise BadInput(
            f"{queue.folder.path}: Its marks were made with other configs or options.\n{why}\n"
            "To mark the whole class again with the new ones, add --regrade."
        )
    present = {each.id or each.student for each in submissions}
    if absent := [work.student for work in outdated if work.key not in present]:
        raise BadInput(
            f"--regrade needs the whole class, and this download lacks {_list_names(absent)}. "
            "Give a download with everyone in it, or a new folder as --out."
        )


def _show_plan(queue: WorkQueue, command_line: str, students: int, show: Show) -> None:
    """Tell the teacher how many students there are and which options are used, and warn of names that look alike."""
    done = students - len(queue.to_test) - sum(map(len, queue.failures.values()))
    already = f", of whom {done} {agree(done, 'is', 'are')} marked already" if done else ""
    show(f"{count(students, 'student')}{already}. Options: {command_line}")
    for names in same_student.lookalikes(queue.folder.marked | queue.unmarked):
        show(f"Warning: {names} count as different students.")


def _write_results(queue: WorkQueue, settings: FolderSettings, book: Gradebook | None, show: Show) -> list[Mark]:
    """Write the feedback pages, the class's tables and the gradebook. Returns the mark of each marked student."""
    folder, unmarked = queue.folder, list(queue.unmarked.values())
    for cause, students in queue.failures.items():  # first, as the writing may fail for the same cause
        show(f"Could not test {_list_names(sorted(students))}:\n  {cause}")
    pages = PageWriter(folder, queue.tester.exercise, queue.scheme, settings)
    with refusing(str(folder.path)):
        folder.store_unmarked(unmarked)
        records = (folder.read_record(key) for key in sorted(folder.marked) if key not in queue.unmarked)
        marks = [pages.write_feedback(record) for record in records if record]
        if book:
            marks += _fill_in_gradebook(book, marks, unmarked, pages, show)
            # Before the gradebook is written, or an interruption could make our marks look like the teacher's.
            folder.store_settings(settings.model_copy(update={"entered": book.entered}))
            folder.write(path := folder.path / "gradebook.csv", book.as_bytes())
            show(f"Filled in the column “{printable(book.entered.heading)}” of {path}.")
        pages.write_tables(marks, unmarked)
    _show_warnings(marks, show)
    return marks


def _show_warnings(marks: list[Mark], show: Show) -> None:
    """Show the first sentence of each warning about the students' work, with the names of those who got it."""
    warned: dict[str, list[str]] = {}
    for mark in marks:
        for warning in mark.warnings:
            warned.setdefault(warning.partition(". ")[0].removesuffix("."), []).append(mark.student)
    for sentence, students in warned.items():
        show(f"Warning for {_list_names(sorted(students))}: {sentence}.")


def _fill_in_gradebook(
    book: Gradebook, marks: list[Mark], unmarked: list[Work], pages: PageWriter, show: Show
) -> list[Mark]:
    """Enter the marks in the gradebook, and leave the cells of unmarked or unclear work as they are.

    Returns a mark of 0 for each student in the gradebook who handed in nothing, and writes their feedback.
    """
    found, without_a_row, with_teachers_mark, absent = set(), [], [], []
    everyone: list[Mark | Work] = [*marks, *unmarked]
    for each, row in zip(everyone, book.find_rows([(each.student, each.id) for each in everyone]), strict=True):
        if not row:
            without_a_row.append(each.student)
            continue
        found.add(row.id)
        if not isinstance(each, Mark) or each.status == UNCLEAR:
            continue
        if not book.fill_in(row, each.score + each.extra_credit, each.comment):
            with_teachers_mark.append(each.student)
    nothing = ProgramResult(status="missing", detail="No work was found under this name.")
    for row in (row for row in book.students if row.id not in found):
        absent.append(pages.write_feedback(Record(student=row.student, id=row.id, tested=nothing)))
        if not without_a_row:  # otherwise one of those may be this student
            book.fill_in(row, Decimal(0), absent[-1].comment)
    if with_teachers_mark:
        names = _list_names(sorted(with_teachers_mark))
        show(f"Warning: the gradebook has other marks for {names}, which stay. Empty a cell to get ours.")
    if without_a_row:
        names = _list_names(sorted(without_a_row))
        show(f"Warning: the gradebook has no row for {names}. Rows without work are left blank.")
    return absent


def _summarize(queue: WorkQueue, marks: list[Mark]) -> GradeSummary:
    """Count the students by status, and say what to do about any work that could not be tested."""
    folder, unmarked = queue.folder, sorted(work.student for work in queue.unmarked.values())
    statuses = Counter([*(mark.status for mark in marks), *(UNMARKED for _ in unmarked)])
    tally = ", ".join(f"{times} {status}" for status, times in statuses.most_common())
    text = f"{count(statuses.total(), 'student')}: {tally}.\nOpen {folder.path / 'index.html'}\n"
    if unclear := sorted(mark.student for mark in marks if mark.status == UNCLEAR):
        text += (
            f"Mark by hand: {_list_names(unclear)}. We can’t read all of their output, so their scores may be too low, "
            "and are not entered in a gradebook.\n"
        )
    if not (unmarked or queue.failures):
        return GradeSummary(text, "")
    lead = f"There is no mark yet for {_list_names(unmarked)}" if unmarked else "Not all work could be tried again"
    if queue.failures:
        return GradeSummary(text, f"{lead}. Run grade again on their work, once the cause is mended.")
    advice = f"Run grade again on their work. Or delete their .{UNMARKED} file in {folder.records}."
    return GradeSummary(text, f"{lead}. {advice}")


def _list_names(names: Sequence[str]) -> str:
    """List the first ten names in words, and count the rest."""
    return listing(names[:_MAX_NAMES], len(names))
