"""Mark a whole class: read the download, test the new work, and write the pages and the gradebook."""

import secrets
import shlex
from collections import Counter
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from decimal import Decimal
from pathlib import Path, PureWindowsPath
from typing import Any, NamedTuple

from webapp.checking.assignment import Assignment
from webapp.checking.exercise import Flags, RunnableExercise
from webapp.checking.marks_table import Marks
from webapp.checking.records import Identity
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.decoding import MAX_FILE_BYTES
from webapp.formats.problems import Refusal
from webapp.formats.words import agree, count, list_names, printable, shorten
from webapp.marking import moodle_ids
from webapp.marking.gradebooks.entering import Gradebook
from webapp.marking.intake import handed_in, same_student
from webapp.marking.intake.submissions import Submission
from webapp.marking.lines.hints import rows_of_fix
from webapp.marking.marks_folder import UNMARKED, FolderSettings, MarksFolder, Work, open_marks_folder
from webapp.marking.pages.class_overview import SLIP_IN_DOUBT
from webapp.marking.pages.feedback_pages import PageWriter
from webapp.marking.scoring.by_hand import FILE_NAME, Sheet
from webapp.marking.scoring.class_list import ClassList, Student
from webapp.marking.scoring.groups import GROUPS_FILE, Groups
from webapp.marking.scoring.marks import NO_WORK, Mark, mark_for, name_order, write_marks_csv
from webapp.marking.scoring.scheme import NEWEST_FORMULA, Scheme, full_mark, read_weights, round_mark
from webapp.marking.testing.one_program import ProgramTester
from webapp.marking.testing.options import Options
from webapp.marking.testing.results import UNCLEAR
from webapp.marking.testing.supervision import supervised
from webapp.marking.work_queue import WorkQueue
from webapp.programs import tools
from webapp.programs.running import CommandRunner
from webapp.programs.sandbox import Sandbox

RISK_WITHOUT_SANDBOX = "each program can read, change or delete all that you can, the marks too, and use the network"

Show = Callable[[str], None]
ExerciseFinder = Callable[[Assignment | None], RunnableExercise[Any]]
"""Gives the exercise that an assignment names, or the default one."""


@dataclass
class GradeRequest:
    """What a teacher asks of `grade`. A setting that is None stays as the marks folder remembers it."""

    download: Path | None  # without one, the stored marks are written again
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
        if not (request.download or folder.settings):
            raise BadInput(f"{request.out}: It has no marks yet. Give the students’ work as SUBMISSIONS.")
        settings, options = _merge_settings(folder.settings, request)
        exercise = exercise_for(options.assignment)
        table = _marks_table(options.assignment, settings.points)
        with refusing("--weights"):
            weights = read_weights(settings.weights, list(exercise.aspects))
        scheme = Scheme(round_mark(table.automatic_points), weights, settings.formula, table.one_slip)
        book_data, book = _read_gradebook(request.gradebook, folder, settings, exercise.title_pattern)
        private = [request.out, *_teachers_files(request, settings)]
        known = folder.marked | folder.read_unmarked()
        submissions = _read_submissions(request.download, private, known, Groups(folder.path, book), show)
        if book and request.gradebook:
            works = known | {work.key: work for work in (Work.of(each, "", 0) for each in submissions)}
            with refusing(str(request.gradebook)):
                _refuse_another_class(book, list(works.values()), folder)
        submissions = _without_older_work(submissions, known, folder, show)
        tester = ProgramTester(exercise, options, settings.seed, show, for_a_mark=True)
        if request.download and request.unsandboxed:
            show(f"Warning: without the sandbox, {RISK_WITHOUT_SANDBOX}.")
        elif request.download:
            tester.runner = tester.builder = _sandboxed_runner(options.shell_commands, [request.download, *private])
        queue, command_line = WorkQueue(folder, tester, scheme), options.as_command_line(settings.seed)
        _refuse_mixed_tests(queue, command_line, submissions, regrade=request.regrade)
        queue.plan(submissions)
        Sheet(folder, table, _everyone(queue, book))  # refuse a bad sheet before the long wait

        with refusing(str(request.out)):
            folder.make_subfolders()
            folder.store_unmarked(queue.unmarked.values())
        if book_data:
            folder.write(folder.gradebook, book_data)
        folder.store_settings(settings)
        if request.download:
            _show_plan(queue, command_line, len(submissions), show)
        queue.mark_all(show)
        if options.assignment and options.assignment.asks_for_lines:
            queue.find_lines(submissions, show, again=request.regrade)
        return _summarize(queue, _write_results(queue, settings, table, book, show))


def _merge_settings(stored: FolderSettings | None, request: GradeRequest) -> tuple[FolderSettings, Options]:
    """Apply a request to the settings that a folder remembers. Returns the new settings, and their test options."""
    settings = stored or FolderSettings(seed=secrets.randbelow(10**6), formula=NEWEST_FORMULA)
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


def _marks_table(assignment: Assignment | None, points: Decimal) -> Marks:
    """The assignment's [marks], with this full mark. Raises BadInput if that leaves no points for the tests."""
    table = (assignment.marks if assignment else Marks()).model_copy(update={"points": points})
    if round_mark(table.automatic_points) <= 0:
        raise BadInput(
            f"--points: The assignment gives {round_mark(points - table.automatic_points)} points by hand, which "
            f"leaves none of {points} for the tests. Give more points, or change [marks] in the assignment."
        )
    return table


def _teachers_files(request: GradeRequest, settings: FolderSettings) -> list[Path]:
    """List the teacher's gradebook, assignment and configs. Programs must not read them, and they are nobody's work.

    Those that lie inside the download are added to `settings.left_out`, so that a rerun leaves them out too.
    """
    paths = [Path(path) for path in (request.gradebook, request.assignment_file, *(request.configs or ())) if path]
    if not (request.download and request.download.is_dir()):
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
        title = settings.options.assignment.title if settings.options and settings.options.assignment else ""
        return data, Gradebook(data, settings.points, settings.column, settings.entered, title_pattern, title)


def _refuse_another_class(book: Gradebook, works: list[Work], folder: MarksFolder) -> None:
    """Raise a Refusal if a gradebook has a row for none of the work, and no student of the folder's earlier one."""
    if not works or ClassList(works, [], book, folder).fits_gradebook:
        return
    if folder.gradebook.exists():
        if book.shares_a_student_with(folder.gradebook.read_bytes()):
            return
    elif book.is_moodle and any(work.id.isdecimal() for work in works):
        return  # it may all be the work of groups whose members are still to be listed
    raise Refusal.because(
        f"It has no row for {list_names(work.student for work in works)}, so it seems to be from another course. "
        "Nothing was changed. Give this class’s gradebook. Or, if the work has the names of groups or other names, "
        f"list whose it is in {folder.path / GROUPS_FILE}, under the headings group,student,id."
    )


def _read_submissions(
    download: Path | None, private: list[Path], known: dict[str, Work], groups: Groups, show: Show
) -> list[Submission]:
    """Read each student's work in a download, and give it a unique name. Students who are `known` keep theirs."""
    if not download:
        return []
    found = handed_in.submissions([str(download)], "programs", without=private)
    if [each.student for each in found] == [None]:
        with refusing(str(download)):
            found[0].handed_in[""].read()
            raise Refusal.because("Expected a course system’s download, or a ZIP or a folder with each student’s work.")
    for each in found:
        if each.student is None:  # a loose file may be all that somebody handed in
            name = PureWindowsPath(each.location).name
            each.student, each.handed_in = name, {name: each.handed_in[""]}
        each.student, each.id = shorten(printable(each.student), 200), shorten(printable(each.id), 200)
    for warning in moodle_ids.tell_apart(found, known, groups):
        show(f"Warning: {warning}")
    times_seen: Counter[str] = Counter()
    for each in found:
        times_seen[key := each.key] += 1
        each.id = f"{key} ({times_seen[key]})" if times_seen[key] > 1 else each.id
    earlier = [Identity(student=work.student, id=work.id) for work in known.values()]
    with refusing(str(download)):
        for warning in same_student.adopt_known_names(found, earlier):
            show(f"Warning: {warning}")
    return found


def _without_older_work(
    submissions: list[Submission], known: dict[str, Work], folder: MarksFolder, show: Show
) -> list[Submission]:
    """Leave out the submissions that are older than their students' `known` work, and say so."""
    kept = {each.key for each in submissions if each.key in known and known[each.key].is_newer_than(each)}
    if kept:
        show(
            f"Kept the newer work of {list_names(known[key].student for key in kept)}, as this download has older "
            f"work. To mark the older work instead, first delete their files in {folder.records}."
        )
    return [each for each in submissions if each.key not in kept]


def _sandboxed_runner(commands: list[str | None], private: list[Path]) -> CommandRunner:
    """Make a runner whose sandbox hides the `private` paths. Raises BadInput if this machine has no sandbox."""
    sandbox = Sandbox.for_students_programs(tools.tool_folders(*commands), private)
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
    present = {each.key for each in submissions}
    if absent := [work.student for work in outdated if work.key not in present]:
        raise BadInput(
            f"--regrade needs the whole class, and this download lacks {list_names(absent)}. "
            "Give a download with everyone’s newest work in it, or a new folder as --out."
        )


def _show_plan(queue: WorkQueue, command_line: str, students: int, show: Show) -> None:
    """Tell the teacher how many students there are and which options are used, and warn of what may be a mix-up."""
    done = students - len(queue.to_test) - sum(map(len, queue.failures.values()))
    already = f", of whom {done} {agree(done, 'is', 'are')} marked already" if done else ""
    show(f"{count(students, 'student')}{already}. Options: {command_line}")
    for names in same_student.lookalikes(queue.folder.marked | queue.unmarked):
        show(f"Warning: {names} count as different students.")
    if queue.maybe_older:
        show(
            f"Warning: this download replaces the work of {list_names(queue.maybe_older)}, and we can’t tell which is "
            "newer. If this is an older download, run grade on the newer one again."
        )


def _everyone(queue: WorkQueue, book: Gradebook | None) -> list[Student]:
    """List the students that the class will have once all work is marked."""
    works = queue.folder.marked | queue.unmarked
    return ClassList([works[key] for key in sorted(works)], [], book, queue.folder).students


def _write_results(
    queue: WorkQueue, settings: FolderSettings, table: Marks, book: Gradebook | None, show: Show
) -> list[Mark]:
    """Write the feedback pages, the class's tables and the gradebook. Returns the mark of each marked student."""
    folder, exercise, unmarked = queue.folder, queue.tester.exercise, list(queue.unmarked.values())
    for cause, students in queue.failures.items():  # first, as the writing may fail for the same cause
        show(f"Could not test {list_names(students)}:\n  {cause}")
    pages, marks = PageWriter(folder, exercise, queue.scheme, settings), []
    with refusing(str(folder.path)):
        folder.store_unmarked(unmarked)
        marked = [work for key, work in sorted(folder.marked.items()) if key not in queue.unmarked]
        class_list = ClassList(marked, unmarked, book, folder)
        # The sheet is read again, as the teacher may have saved it while the tests ran.
        everyone = {(each.name, each.id): each for each in (*_everyone(queue, book), *class_list.students)}
        entries = Sheet(folder, table, list(everyone.values())).update(show)
        for name, kept in folder.generated.set_edits_aside().items():
            show(f"Warning: you have edited {name}, so your version is kept as “{kept}”. Change marks in {FILE_NAME}.")
        for student in class_list.students:
            record = folder.read_record(student.work.key) if student.work else None
            result = record.tested if record else NO_WORK
            marks.append(mark_for(student, result, exercise, queue.scheme, table, entries[student.name, student.id]))
            pages.write_student(student, marks[-1], result)
        if book:
            class_list.fill_in(marks, show)
            # Before the gradebook is written, or an interruption could make our marks look like the teacher's.
            folder.store_settings(settings.model_copy(update={"entered": book.entered}))
            folder.write(path := folder.path / "gradebook.csv", book.as_bytes())
            show(f"Filled in the column “{printable(book.entered.heading)}” of {path}.")
        write_marks_csv(folder, marks, unmarked)
        pages.write_class(class_list.students, marks, unmarked)
        folder.generated.finish()
    _show_warnings(marks, show)
    return marks


def _show_warnings(marks: list[Mark], show: Show) -> None:
    """Show the first sentence of each warning about the students' work, with the names of those who got it."""
    warned: dict[str, list[str]] = {}
    for mark in marks:
        for warning in mark.warnings:
            warned.setdefault(warning.partition(". ")[0].removesuffix("."), []).append(mark.student)
    for sentence, students in warned.items():
        show(f"Warning for {list_names(students)}: {sentence}.")


def _describe_slips(marks: list[Mark]) -> Iterator[str]:
    """Yield lines that list who is one edit from passing, with the edit, and whose credit for that is in doubt."""
    if slips := [(mark.student, mark.slip) for mark in sorted(marks, key=name_order) if mark.slip]:
        yield "One edit from passing:\n"
    for student, slip in slips:
        yield f"  {student}: {printable(slip.file)}, line {slip.line}\n"
        yield from (f"    {row}\n" for row in rows_of_fix(slip.fix))
    for doubt, reason in SLIP_IN_DOUBT.items():
        if students := [mark.student for mark in marks if mark.slip_in_doubt == doubt]:
            yield f"{reason.title}: {list_names(students)}. {reason.advice}\n"


def _summarize(queue: WorkQueue, marks: list[Mark]) -> GradeSummary:
    """Count the students by status, and say what to do about any work that could not be tested."""
    folder, unmarked = queue.folder, sorted(work.student for work in queue.unmarked.values())
    statuses = Counter([*(mark.status for mark in marks), *(UNMARKED for _ in unmarked)])
    tally = ", ".join(f"{times} {status}" for status, times in statuses.most_common())
    text = f"{count(statuses.total(), 'student')}: {tally}.\nOpen {folder.path / 'index.html'}\n"
    text += "".join(_describe_slips(marks))
    if unclear := sorted(mark.student for mark in marks if mark.status == UNCLEAR and not mark.is_final):
        text += (
            f"Mark by hand: {list_names(unclear)}. We can’t read all of their output, so their scores may be too low, "
            "and are not entered in a gradebook.\n"
        )
    if waiting := [mark.student for mark in marks if not mark.is_final]:
        text += (
            f"Not final yet: {list_names(waiting)}. Their scores in marks.csv are provisional, and no gradebook gets "
            f"them. Fill in {folder.path / FILE_NAME}, and then run: "
            f"goldfetchers grade --out {shlex.quote(str(folder.path))}\n"
        )
    if not (unmarked or queue.failures):
        return GradeSummary(text, "")
    lead = f"There is no mark yet for {list_names(unmarked)}" if unmarked else "Not all work could be tried again"
    if queue.failures:
        return GradeSummary(text, f"{lead}. Run grade again on their work, once the cause is mended.")
    advice = f"Run grade again on their work. Or delete their .{UNMARKED} file in {folder.records}."
    return GradeSummary(text, f"{lead}. {advice}")
