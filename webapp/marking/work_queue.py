"""Decide whose work needs testing, test it, and store the results. Work that we fail to test stays unmarked."""

import hashlib
from collections.abc import Callable, Generator
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import closing, suppress
from dataclasses import dataclass, field
from typing import Any

from webapp.formats.problems import Refusal
from webapp.formats.words import count, printable
from webapp.marking.intake import handed_in
from webapp.marking.intake.submissions import Submission
from webapp.marking.lines.hints import may_have_a_slip
from webapp.marking.marks_folder import MarksFolder, Record, Work
from webapp.marking.pages.student_texts import has_texts, store_texts
from webapp.marking.scoring.scheme import Scheme
from webapp.marking.testing.one_program import ProgramTester
from webapp.marking.testing.results import ProgramResult
from webapp.marking.testing.supervision import describe_error
from webapp.programs.machine import MachineFault, stopping
from webapp.resources import available_cpus

MAX_AT_ONCE = 8
STUDENTS_SHARING_A_SEARCH = 15  # without a limit, the memory would grow with the class


@dataclass
class WorkQueue:
    """The work in one download that needs testing, and what became of it. Call `plan` and then `mark_all`."""

    folder: MarksFolder
    tester: ProgramTester[Any]
    scheme: Scheme
    to_test: dict[str, tuple[Work, Submission]] = field(default_factory=dict)  # by `Work.key`, as is `unmarked`
    failures: dict[str, list[str]] = field(default_factory=dict)  # the students that we couldn't test, by the cause
    maybe_older: list[str] = field(default_factory=list)  # the students whose changed work isn't known to be newer

    def __post_init__(self) -> None:
        self.unmarked, self._digest = self.folder.read_unmarked(), self.tester.digest()
        self.tester.formula = self.scheme.formula
        self._timed_out: dict[str, ProgramResult] = {}  # by `Work.key`; these don't count yet

    def outdated_marks(self) -> list[Work]:
        """List the stored work that was marked with other configs or options, or with a longer time limit."""
        marked = self.folder.marked
        return [work for key, work in marked.items() if not (key in self.unmarked or self._had_same_tests(work))]

    def plan(self, submissions: list[Submission]) -> None:
        """Decide which submissions need testing, and put them in `to_test`. New or changed work becomes `unmarked`."""
        waiting, worksheet = dict(self.unmarked), self.folder.gradebook_hash()
        for submission in submissions:
            stopping.raise_if_asked()
            work = Work.of(submission, self._digest, self.tester.options.seconds)
            self.unmarked[work.key] = work
            try:
                work.work = hash_files(in_memory := handed_in.in_memory(submission))
            except MachineFault as fault:
                self.failures.setdefault(str(fault), []).append(work.student)
                continue
            record = self.folder.read_record(work.key)
            if submission.is_from_moodle:
                work.older_worksheet = _older_worksheet(work, [record, waiting.get(work.key)], worksheet)
            if record and record.work == work.work and self._had_same_tests(record):
                del self.unmarked[work.key]
                self.folder.update_hand_in(record, work)
                if not has_texts(self.folder, record):  # an earlier release kept none
                    store_texts(self.folder, record, in_memory)
                if not _deserves_another_try(record):
                    continue
            elif record and record.work != work.work and not work.is_newer_than(record):
                self.maybe_older.append(work.student)
            self.to_test[work.key] = work, submission

    def mark_all(self, show: Callable[[str], None]) -> None:
        """Test and store all that `plan` chose, several at a time, and `show` a line for each student.

        A program that times out may only have had too little of the machine. So it is tried again at the end, alone.
        """
        with closing(self._mark_each()) as lines:
            for number, line in enumerate(filter(None, lines), 1):
                show(f"[{number:>3}/{len(self.to_test)}] {line}")
                if number % STUDENTS_SHARING_A_SEARCH == 0:
                    self.tester.examiner.free_memory()

    def find_lines(self, submissions: list[Submission], show: Callable[[str], None], *, again: bool) -> None:
        """Search each failing program that has had no search for its line at fault, and store what is found.

        They go one at a time, as a search has a time limit. With `again`, those that reached it are repeated.
        """
        waiting = [each for each in submissions if self._needs_search(each.key, again=again)]
        if waiting:
            show(f"Looking for the line at fault in {count(len(waiting), 'program')}…")
        for number, submission in enumerate(waiting, 1):
            stopping.raise_if_asked()
            try:
                outcome = self._search(submission)
            except Exception as error:  # it must not be stored as a search that found nothing
                self.failures.setdefault(describe_error(error), []).append(submission.student or "")
                outcome = "could not be searched"
            show(f"[{number:>3}/{len(waiting)}] {submission.student}: {outcome}")

    def _needs_search(self, key: str, *, again: bool) -> bool:
        """Whether a student's program is marked, fails, and is still to be searched."""
        if key in self.unmarked or not (record := self.folder.read_record(key)):
            return False
        search = record.tested.line_search
        return may_have_a_slip(record.tested) and (not search or (again and search.outcome == "timeout"))

    def _search(self, submission: Submission) -> str:
        """Search one student's marked work, and add the search to their record. Returns its end in a few words."""
        record = self.folder.read_record(submission.key)
        submission = handed_in.in_memory(submission)
        if not record or hash_files(submission) != record.work:
            raise MachineFault("The work changed while the class was being marked.")
        search = self.tester.find_lines(submission, record.tested, lambda _: None)
        stopping.raise_if_asked()
        tested = record.tested.model_copy(update={"line_search": search})
        self.folder.store(record.model_copy(update={"tested": tested}))
        return printable(", ".join(f"{line.file}:{line.line}" for line in search.lines)) or search.outcome

    def _mark_each(self) -> Generator[str, None, None]:
        """Yield what `_try_to_mark` returns for each student, and then again for those who timed out."""
        with ThreadPoolExecutor(min(MAX_AT_ONCE, available_cpus())) as pool:
            try:
                futures = [pool.submit(self._try_to_mark, *each) for each in self.to_test.values()]
                yield from (future.result() for future in as_completed(futures))
                for key in sorted(self._timed_out):
                    yield pool.submit(self._try_to_mark, *self.to_test[key]).result()
            except BaseException:
                stopping.is_asked = True
                pool.shutdown(cancel_futures=True)
                raise

    def _try_to_mark(self, work: Work, submission: Submission) -> str:
        """Mark one student, or add them to `failures` if we can't. Returns a line of progress, unless they wait."""
        stopping.raise_if_asked()
        try:
            if not (result := self._mark(work, submission)):
                return ""
        except Exception as error:  # whatever it is, it must not become the student's mark
            self.failures.setdefault(describe_error(error), []).append(work.student)
            return f"{'-':>6}  {work.student}: could not be tested"
        line = f"{self.scheme.score(result):>6}  {work.student}: {result.status} {result.diagnosis_in_codes}".rstrip()
        extra = self.scheme.extra_credit(result)
        return f"{line} (+{extra} extra credit)" if extra else line

    def _mark(self, work: Work, submission: Submission) -> ProgramResult | None:
        """Test one student's work and store the result, unless an earlier try was better. Returns what is stored.

        After the first time-out of new work, it stores nothing and returns None.
        """
        submission = handed_in.in_memory(submission)
        if hash_files(submission) != work.work:
            raise MachineFault("The work changed while the class was being marked.")
        first = self._timed_out.get(work.key)
        result = first if first and self.tester.times_out_again(submission, first) else self.tester.test(submission)
        if result.has_timed_out and not first and work.key in self.unmarked:
            self._timed_out[work.key] = result
            return None
        earlier = None if work.key in self.unmarked else self.folder.read_record(work.key)
        if earlier and not self._should_replace(earlier.tested, result):
            result = earlier.tested
        else:
            store_texts(self.folder, work, submission)
            self.folder.store(Record(**work.model_dump(), tested=result))
        self.unmarked.pop(work.key, None)
        return result

    def _should_replace(self, old: ProgramResult, new: ProgramResult) -> bool:
        """Whether a new try of the same work counts: it scores more, or scores the same without a time-out."""
        gain = self.scheme.score(new) - self.scheme.score(old)
        return gain > 0 or (gain == 0 and not new.has_timed_out)

    def _had_same_tests(self, work: Work) -> bool:
        """Whether stored work was tested with the present configs and options, and with no longer a time limit."""
        return work.tests == self._digest and (work.seconds or 0) <= self.tester.options.seconds


def _older_worksheet(work: Work, earlier: list[Work | None], present: str) -> str:
    """Find the hash of the worksheet that this work came after. For changed work, that is the `present` one."""
    worksheets = {each.work: each.older_worksheet for each in earlier if each and each.work}
    return worksheets.get(work.work, present if worksheets else "")


def _deserves_another_try(record: Record) -> bool:
    """Whether to test unchanged work again.

    That is so after a time-out, as the limit may have been raised. It is also so for a record of format 1 with no
    runs, as that format stored a full disk as a program that didn't run.
    """
    return record.tested.has_timed_out or (record.seconds is None and not record.tested.cases)


def hash_files(submission: Submission) -> str:
    """Hash the paths and contents of a submission's files, to tell later whether they have changed."""
    digest = hashlib.sha256()
    for path, file in sorted(submission.handed_in.items()):
        digest.update(repr((path, file.size)).encode())
        with suppress(Refusal):
            digest.update(file.read() if file.size <= handed_in.LARGEST_FILE else b"")
    return digest.hexdigest()
