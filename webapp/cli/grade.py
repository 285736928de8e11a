"""goldfetchers grade"""

import hashlib
import secrets
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from decimal import Decimal
from pathlib import Path, PureWindowsPath
from typing import Unpack

import click
import psutil

from webapp.checking.gradebooks import Gradebook
from webapp.checking.marks import Scheme, Tested, read_weights, rounded
from webapp.checking.submissions import Submission
from webapp.cli import handed_in
from webapp.cli.files import BadInput, refusing, write_output
from webapp.cli.marks_folder import Mark, MarksFolder, Record, Settings
from webapp.cli.tester import Tester
from webapp.cli.testing import Options, test_options, tester_for
from webapp.formats.decoding import MAX_FILE_BYTES
from webapp.formats.problems import Refusal
from webapp.formats.words import count, listing, printable, shorten
from webapp.programs import tools
from webapp.programs.machine import MachineFault, stopping
from webapp.programs.running import Runner
from webapp.programs.sandbox import Sandbox
from webapp.simulations.gold.checking.audit import ASPECTS

MOST_AT_ONCE = 8
SHARING_A_SEARCH = 15  # students; with no end to it, the memory would grow with the class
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
@click.option("--unsandboxed", is_flag=True, help=f"Without bubblewrap: {_UNSANDBOXED}.")
def command(
    download: Path,
    out: Path,
    points: float | None,
    weights: str | None,
    gradebook: Path | None,
    column: str | None,
    unsandboxed: bool,
    **options: Unpack[Options],
) -> None:
    """Build, test and mark each student's program in SUBMISSIONS, a course system's download or a folder.

    A rerun with late work adds to FOLDER, and redoes only what has changed.
    """
    if points != points:  # not a number
        raise BadInput("--points needs a number.")
    with refusing(str(out)):
        folder = MarksFolder(out)
        given = {
            "seed": options["seed"],
            "points": points and rounded(Decimal(str(points))),
            "weights": weights,
            "column": column,
        }
        settings = folder.settings() or Settings(seed=secrets.randbelow(10**6))
        settings = settings.model_copy(update={key: value for key, value in given.items() if value is not None})
    with refusing("--weights"):
        scheme = Scheme(settings.points, read_weights(settings.weights, ASPECTS))
    book_data, book = _gradebook(gradebook, folder, settings)
    private = [path for path in (out, gradebook, *map(Path, options["config_files"])) if path]
    students = _students(download, private)
    tester = tester_for(options, settings.seed, for_a_mark=True)
    tester.runner = tester.builder = _runner(options, [download, *private], unsandboxed=unsandboxed)
    with refusing(str(out)):
        waiting = _not_yet_marked(students, folder, _digest_of_tests(tester))
        folder.begin(settings)
        if book_data:
            write_output([book_data], str(folder.gradebook))
        kept = f", of whom {len(students) - len(waiting)} are marked already" * (len(waiting) < len(students))
        click.echo(f"{count(len(students), 'student')}{kept}. Seed {settings.seed}.", err=True)
        _mark(waiting, tester, folder, scheme)
        marks = [folder.write_feedback(record, scheme, settings.seed) for record in folder.records()]
        if book:
            marks += _fill_in(book, marks, folder, scheme, settings.seed)
            folder.begin(settings.model_copy(update={"entered": book.entered}))
        folder.write_tables(marks, scheme, settings.seed)
    tally = ", ".join(f"{n} {status}" for status, n in Counter(mark.status for mark in marks).most_common())
    write_output([f"{count(len(marks), 'student')}: {tally}.\nOpen {out / 'index.html'}\n".encode(errors="replace")])


def _gradebook(given: Path | None, folder: MarksFolder, settings: Settings) -> tuple[bytes, Gradebook | None]:
    if not given and not folder.gradebook.exists():
        return b"", None
    with refusing(str(given or folder.gradebook)), (given or folder.gradebook).open("rb") as file:
        data = file.read(MAX_FILE_BYTES + 1)
        return data, Gradebook(data, settings.points, settings.column, settings.entered)


def _students(download: Path, private: list[Path]) -> list[Submission]:
    """A loose file, such as a RAR archive, may be all that somebody handed in."""
    found = handed_in.submissions([str(download)], without=private, to_run=True)
    if [each.student for each in found] == [None]:
        with refusing(str(download)):
            found[0].handed_in[""].read()
            raise Refusal.because("Expected a course system’s download, or a ZIP or a folder with each student’s work.")
    taken: Counter[str] = Counter()
    for each in found:
        if each.student is None:
            name = PureWindowsPath(each.place).name
            each.student, each.handed_in = name, {name: each.handed_in[""]}
        each.student, each.id = shorten(printable(each.student), 200), shorten(printable(each.id), 200)
        taken[key := each.id or each.student] += 1
        each.id = f"{key} ({taken[key]})" if taken[key] > 1 else each.id
    return found


def _runner(options: Options, private: list[Path], *, unsandboxed: bool) -> Runner:
    if unsandboxed:
        click.echo(f"Warning: without the sandbox, {_UNSANDBOXED}.", err=True)
        return Runner(None)
    sandbox = Sandbox.for_other_peoples(tools.folders(options["build"], options["run"]), private)
    if why := sandbox.why_it_fails():
        raise BadInput(
            f"Students’ programs run in a sandbox, and {why}. On Debian or Ubuntu: apt install bubblewrap.\n"
            f"Or pass --unsandboxed, on a machine that you can throw away: then {_UNSANDBOXED}."
        )
    return Runner(sandbox)


def _digest_of_tests(tester: Tester) -> str:
    configs = [
        config.model_dump(include={"team_size", "rest_days", "pot_order", "crew", "dwarves", "pots"})
        for config in tester.configs.values()
    ]
    return hashlib.sha256(repr((configs, *tester.commands, tester.any_order)).encode()).hexdigest()


def _digest_of_work(submission: Submission) -> str:
    digest = hashlib.sha256()
    for path, file in sorted(submission.handed_in.items()):
        digest.update(repr((path, file.size)).encode())
        with suppress(Refusal):
            digest.update(file.read() if file.size <= handed_in.LARGEST_FILE else b"")
    return digest.hexdigest()


def _not_yet_marked(students: list[Submission], folder: MarksFolder, tests: str) -> list[Submission]:
    """A time-out is tried again, as the machine may have been busy or the limit been raised."""
    by_key, waiting = (
        {each.id or each.student: each for each in students},
        {each.id or each.student for each in students},
    )
    for record in folder.records():
        submission = by_key.get(key := record.id or record.student)
        if record.tests != tests and not submission:
            raise BadInput(
                f"{record.student} was marked with other configs or options, and is not in this download. "
                "Give the same options as before, or the whole class, or a new folder as --out."
            )
        if submission and (record.tests, record.work) == (tests, _digest_of_work(submission)):
            waiting -= {key} if record.tested.status != "timeout" else set()
    return [each for key, each in by_key.items() if key in waiting]


def _mark(waiting: list[Submission], tester: Tester, folder: MarksFolder, scheme: Scheme) -> None:
    tests, done = _digest_of_tests(tester), iter(range(1, len(waiting) + 1))

    def mark(submission: Submission) -> None:
        tested, student = tester.test(submission), submission.student or ""
        work = _digest_of_work(submission)
        folder.store(Record(student=student, id=submission.id, work=work, tests=tests, tested=tested))
        why = f"{tested.status} {tested.diagnosis_in_codes}".strip()
        number = next(done)
        click.echo(f"[{number:>3}/{len(waiting)}] {scheme.score(tested):>6}  {student}: {why}", err=True)
        if number % SHARING_A_SEARCH == 0:
            tester.forget()

    with ThreadPoolExecutor(min(MOST_AT_ONCE, _cores())) as pool:
        try:
            for _ in pool.map(mark, waiting):
                pass
        except MachineFault as error:
            raise BadInput(str(error)) from None
        finally:
            stopping.set()
            pool.shutdown(cancel_futures=True)


def _cores() -> int:
    """Those that we may use. More at once would make right programs miss the time limit."""
    ours = psutil.Process()
    return len(ours.cpu_affinity()) if hasattr(ours, "cpu_affinity") else psutil.cpu_count() or 1


def _fill_in(book: Gradebook, marks: list[Mark], folder: MarksFolder, scheme: Scheme, seed: int) -> list[Mark]:
    """Gives the marks of those who are in the gradebook, but handed in nothing."""
    found, strangers, kept, absent = set(), [], [], []
    for mark, listed in zip(marks, book.rows_for([(mark.student, mark.id) for mark in marks]), strict=True):
        if listed:
            found.add(listed.id)
            if not book.fill_in(listed, mark.score + mark.extra_credit, mark.comment):
                kept.append(mark.student)
        else:
            strangers.append(mark.student)
    for listed in (each for each in book.students if each.id not in found):
        nothing = Tested(status="missing", detail="No work was found under this name.")
        absent.append(folder.write_feedback(Record(student=listed.student, id=listed.id, tested=nothing), scheme, seed))
        if not strangers:  # or one of them may be this student
            book.fill_in(listed, Decimal(0), absent[-1].comment)
    write_output([book.as_bytes()], str(path := folder.path / "gradebook.csv"))
    click.echo(f"Filled in the column “{printable(book.entered.heading)}” of {path}.", err=True)
    if kept:
        names = listing(kept[:10], len(kept))
        click.echo(f"Warning: it had other marks for {names}, which stay. Empty a cell to get ours.", err=True)
    if strangers:
        names = listing(strangers[:10], len(strangers))
        click.echo(f"Warning: the gradebook has no row for {names}. Rows without work are left blank.", err=True)
    return absent
