"""goldfetchers grade"""

import secrets
from collections import Counter
from decimal import Decimal
from pathlib import Path, PureWindowsPath
from typing import Unpack

import click

from webapp.checking.records import Identity
from webapp.cli import handed_in, marks_folder
from webapp.cli.files import write_output
from webapp.cli.marking import Marking
from webapp.cli.marks_folder import UNMARKED, Mark, MarksFolder, Record, Settings, Work
from webapp.cli.marks_options import GivenOptions, as_typed, digest_of_tests
from webapp.cli.supervision import supervised
from webapp.cli.testing import Options, test_options
from webapp.exercises.gold.auditing.audit import ASPECTS
from webapp.formats.bad_input import BadInput, refusing
from webapp.formats.decoding import MAX_FILE_BYTES
from webapp.formats.problems import Refusal
from webapp.formats.words import count, listing, printable, shorten
from webapp.marking import same_student
from webapp.marking.gradebooks import Gradebook
from webapp.marking.marks import Scheme, Tested, read_weights, rounded
from webapp.marking.submissions import Submission
from webapp.programs import tools
from webapp.programs.program import Commands
from webapp.programs.running import CommandRunner
from webapp.programs.sandbox import Sandbox

_MOST_NAMES = 10
_UNSANDBOXED = "each program can read, change or delete all that you can, the marks too, and use the network"


@click.command("grade")
@click.argument("download", metavar="SUBMISSIONS", type=click.Path(exists=True, path_type=Path))
@click.option(
    "--out",
    metavar="FOLDER",
    required=True,
    type=click.Path(file_okay=False, path_type=Path),
    help="Where the marks go.",
)
@test_options
@click.option("--points", type=click.FloatRange(0.01, 100_000), metavar="N", help="The full mark: 100.")
@click.option("--weights", metavar="LIST", help=f"Such as rest=2,format=0.5. Of {', '.join(ASPECTS)}.")
@click.option(
    "--gradebook",
    metavar="FILE",
    type=click.Path(dir_okay=False, path_type=Path),
    help="Canvas's export or Moodle's worksheet.",
)
@click.option("--column", metavar="TITLE", help="The assignment's column in Canvas's export.")
@click.option("--regrade", is_flag=True, help="Allow other test options than FOLDER has, and mark everyone again.")
@click.option("--unsandboxed", is_flag=True, help=f"Without bubblewrap: {_UNSANDBOXED}.")
def command(
    download: Path,
    out: Path,
    points: float | None,
    weights: str | None,
    gradebook: Path | None,
    column: str | None,
    regrade: bool,
    unsandboxed: bool,
    **options: Unpack[Options],
) -> None:
    """Build, test and mark each student's program in SUBMISSIONS, a course system's download or a folder.

    A rerun with late work adds to FOLDER, with the options that it remembers, and redoes only what has changed.
    """
    if points != points:  # not a number
        raise BadInput("--points needs a number.")
    given = GivenOptions(options)
    changes = {
        "seed": options["seed"],
        "points": points and rounded(Decimal(str(points))),
        "weights": weights,
        "column": column,
    }
    private = [Path(path) for path in (out, gradebook, *options["config_files"]) if path]
    with supervised("Run it again to mark the rest."), marks_folder.opened(out) as folder:
        settings = folder.settings or Settings(seed=secrets.randbelow(10**6))
        settings = settings.model_copy(update={key: value for key, value in changes.items() if value is not None})
        settings.options = given.over(settings.options)
        with refusing("--weights"):
            scheme = Scheme(settings.points, read_weights(settings.weights, ASPECTS))
        book_data, book = _gradebook(gradebook, folder, settings)
        if download.is_dir():  # a config or gradebook that lies among the students' work is still not a student
            settings.left_out = sorted({*settings.left_out, *_inside(download, private[1:])})
            private += [download / name for name in settings.left_out]
        students = _students(download, private, folder.marked | folder.unmarked())
        tester = given.tester(settings.options, settings.seed)
        tester.runner = tester.builder = _runner(tester.commands, [download, *private], unsandboxed=unsandboxed)
        marking = Marking(folder, tester, digest_of_tests(tester, settings.options), scheme, folder.unmarked())
        _refuse_a_mix(marking, settings, students, regrade=regrade)
        marking.plan(students)

        with refusing(str(out)):
            folder.begin()
            folder.note_unmarked(marking.unmarked.values())
        if book_data:
            folder.write(folder.gradebook, book_data)
        folder.remember(settings)
        _announce(marking, settings, students)
        marking.run()
        _write_results(marking, settings, book)


def _announce(marking: Marking, settings: Settings, students: list[Submission]) -> None:
    done = len(students) - len(marking.jobs) - sum(map(len, marking.failures.values()))
    kept = f", of whom {done} are marked already" if done else ""
    click.echo(
        f"{count(len(students), 'student')}{kept}. Options: {as_typed(settings.options, settings.seed)}", err=True
    )
    for names in same_student.lookalikes(marking.folder.marked | marking.unmarked):
        click.echo(f"Warning: {names} count as different students.", err=True)


def _refuse_a_mix(marking: Marking, settings: Settings, students: list[Submission], *, regrade: bool) -> None:
    """All marks in a folder come from the same tests, and only --regrade changes those."""
    if not (outdated := marking.marked_otherwise()):
        return
    folder, now = marking.folder, as_typed(settings.options, settings.seed)
    if not regrade:
        if not (folder.settings and folder.settings.options):
            why = f"  Now: {now}\nThe release that made them did not remember its options. Give the same ones again."
        elif (before := as_typed(folder.settings.options, folder.settings.seed)) != now:
            why = f"  Before: {before}\n  Now:    {now}\nLeave the options out to use the earlier ones."
        else:
            why = "The options read the same, but a config has changed, or this release draws other configs."
        raise BadInput(
            f"{folder.path}: Its marks were made with other configs or options.\n{why}\n"
            "To mark the whole class again with the new ones, add --regrade."
        )
    here = {each.id or each.student for each in students}
    if absent := [work.student for work in outdated if work.key not in here]:
        raise BadInput(
            f"--regrade needs the whole class, and this download lacks {_some(absent)}. "
            "Give a download with everyone in it, or a new folder as --out."
        )


def _write_results(marking: Marking, settings: Settings, book: Gradebook | None) -> None:
    """Write the pages, the tables and the gradebook. Raises BadInput if anyone could not be marked."""
    folder, scheme, unmarked = marking.folder, marking.scheme, list(marking.unmarked.values())
    for cause, students in marking.failures.items():  # first, as the writing may fail for the same cause
        click.echo(f"Could not test {_some(sorted(students))}:\n  {cause}", err=True)
    with refusing(str(folder.path)):
        folder.note_unmarked(unmarked)
        records = (folder.record_of(key) for key in sorted(folder.marked) if key not in marking.unmarked)
        marks = [folder.write_feedback(record, scheme, settings.seed) for record in records if record]
        if book:
            marks += _fill_in(book, marks, unmarked, folder, scheme, settings.seed)
            # Before the gradebook is written, or an interruption could make our marks look like the teacher's.
            folder.remember(settings.model_copy(update={"entered": book.entered}))
            folder.write(path := folder.path / "gradebook.csv", book.as_bytes())
            click.echo(f"Filled in the column “{printable(book.entered.heading)}” of {path}.", err=True)
        folder.write_tables(marks, unmarked, scheme, settings.seed)
    statuses = Counter([*(mark.status for mark in marks), *(UNMARKED for _ in unmarked)])
    tally = ", ".join(f"{times} {status}" for status, times in statuses.most_common())
    summary = f"{count(statuses.total(), 'student')}: {tally}.\nOpen {folder.path / 'index.html'}\n"
    write_output([summary.encode(errors="replace")])
    if unmarked or marking.failures:
        left = sorted(work.student for work in unmarked)
        lead = f"There is no mark yet for {_some(left)}" if left else "Not all work could be tried again"
        advice = (
            "Run grade again on their work, once the cause is mended."
            if marking.failures
            else f"Run grade again on their work. Or delete their .{UNMARKED} file in {folder.path / 'records'}."
        )
        raise BadInput(f"{lead}. {advice}")


def _inside(folder: Path, paths: list[Path]) -> list[str]:
    root, resolved = folder.resolve(), [path.resolve() for path in paths]
    return [printable(path.relative_to(root).as_posix()) for path in resolved if root in path.parents]


def _some(names: list[str]) -> str:
    return listing(names[:_MOST_NAMES], len(names))


def _gradebook(given: Path | None, folder: MarksFolder, settings: Settings) -> tuple[bytes, Gradebook | None]:
    if not given and not folder.gradebook.exists():
        return b"", None
    with refusing(str(given or folder.gradebook)), (given or folder.gradebook).open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
        return data, Gradebook(data, settings.points, settings.column, settings.entered)


def _students(download: Path, private: list[Path], known: dict[str, Work]) -> list[Submission]:
    """Everyone in the download, under the name that is `known`. A loose file may be all that somebody handed in."""
    found = handed_in.submissions([str(download)], "programs", without=private)
    if [each.student for each in found] == [None]:
        with refusing(str(download)):
            found[0].handed_in[""].read()
            raise Refusal.because("Expected a course system’s download, or a ZIP or a folder with each student’s work.")
    taken: Counter[str] = Counter()
    for each in found:
        if each.student is None:
            name = PureWindowsPath(each.location).name
            each.student, each.handed_in = name, {name: each.handed_in[""]}
        each.student, each.id = shorten(printable(each.student), 200), shorten(printable(each.id), 200)
        taken[key := each.id or each.student] += 1
        each.id = f"{key} ({taken[key]})" if taken[key] > 1 else each.id
    earlier = [Identity(student=work.student, id=work.id) for work in known.values()]
    with refusing(str(download)):
        for warning in same_student.adopt_known_names(found, earlier):
            click.echo(f"Warning: {warning}", err=True)
    return found


def _runner(commands: Commands, private: list[Path], *, unsandboxed: bool) -> CommandRunner:
    if unsandboxed:
        click.echo(f"Warning: without the sandbox, {_UNSANDBOXED}.", err=True)
        return CommandRunner(None)
    sandbox = Sandbox.for_students_programs(tools.tool_folders(commands.build, commands.run), private)
    if why := sandbox.why_unavailable():
        raise BadInput(
            f"Students’ programs run in a sandbox, and {why}. On Debian or Ubuntu: apt install bubblewrap.\n"
            f"Or pass --unsandboxed, on a machine that you can throw away: then {_UNSANDBOXED}."
        )
    return CommandRunner(sandbox)


def _fill_in(
    book: Gradebook, marks: list[Mark], unmarked: list[Work], folder: MarksFolder, scheme: Scheme, seed: int
) -> list[Mark]:
    """Enter the marks, and leave the cells of the unmarked. Gives the marks of those who handed in nothing."""
    found, strangers, kept, absent = set(), [], [], []
    everyone: list[Mark | Work] = [*marks, *unmarked]
    for each, listed in zip(everyone, book.rows_for([(each.student, each.id) for each in everyone]), strict=True):
        if not listed:
            strangers.append(each.student)
            continue
        found.add(listed.id)
        if isinstance(each, Mark) and not book.fill_in(listed, each.score + each.extra_credit, each.comment):
            kept.append(each.student)
    for listed in (each for each in book.students if each.id not in found):
        nothing = Tested(status="missing", detail="No work was found under this name.")
        absent.append(folder.write_feedback(Record(student=listed.student, id=listed.id, tested=nothing), scheme, seed))
        if not strangers:  # or one of them may be this student
            book.fill_in(listed, Decimal(0), absent[-1].comment)
    if kept:
        warning = f"the gradebook has other marks for {_some(sorted(kept))}, which stay. Empty a cell to get ours."
        click.echo(f"Warning: {warning}", err=True)
    if strangers:
        warning = f"the gradebook has no row for {_some(sorted(strangers))}. Rows without work are left blank."
        click.echo(f"Warning: {warning}", err=True)
    return absent
