"""Works out whose work needs testing, and tests it. Work that we fail to test stays unmarked."""

import hashlib
from concurrent.futures import ThreadPoolExecutor, as_completed
from contextlib import suppress
from dataclasses import dataclass, field

import click
import psutil

from webapp.cli import handed_in
from webapp.cli.marks_folder import MarksFolder, Record, Work
from webapp.cli.supervision import cause_of
from webapp.cli.tester import Tester
from webapp.formats.problems import Refusal
from webapp.marking.marks import Scheme, Tested
from webapp.marking.submissions import Submission
from webapp.programs.machine import MachineFault, stopping

MOST_AT_ONCE = 8
SHARING_A_SEARCH = 15  # students; with no end to it, the memory would grow with the class


@dataclass
class Marking:
    """One run of `grade`. `tests` is the digest of its configs and options."""

    folder: MarksFolder
    tester: Tester
    tests: str
    scheme: Scheme
    unmarked: dict[str, Work]  # by key, as are `jobs`
    jobs: dict[str, tuple[Work, Submission]] = field(default_factory=dict)
    failures: dict[str, list[str]] = field(default_factory=dict)  # students, by the cause

    def marked_otherwise(self) -> list[Work]:
        """Those whose marks come from other configs or options, or from a longer time limit."""
        return [work for key, work in self.folder.marked.items() if not (key in self.unmarked or self._stands(work))]

    def plan(self, students: list[Submission]) -> None:
        """Fill in `jobs`, and count all who have new work as unmarked."""
        for submission in students:
            stopping.raise_if_asked()
            work = Work(student=submission.student or "", id=submission.id, tests=self.tests)
            work.seconds = self.tester.seconds
            self.unmarked[work.key] = work
            try:
                work.work = _digest_of_work(handed_in.in_memory(submission))
            except MachineFault as fault:
                self.failures.setdefault(str(fault), []).append(work.student)
                continue
            record = self.folder.record_of(work.key)
            if record and record.work == work.work and self._stands(record):
                del self.unmarked[work.key]
                if not _deserves_another_try(record):
                    continue
            self.jobs[work.key] = work, submission

    def run(self) -> None:
        with ThreadPoolExecutor(min(MOST_AT_ONCE, _cores())) as pool:
            try:
                jobs = [pool.submit(self._attempt, work, submission) for work, submission in self.jobs.values()]
                for number, job in enumerate(as_completed(jobs), 1):
                    click.echo(f"[{number:>3}/{len(jobs)}] {job.result()}", err=True)
                    if number % SHARING_A_SEARCH == 0:
                        self.tester.forget()
            except BaseException:
                stopping.is_asked = True
                pool.shutdown(cancel_futures=True)
                raise

    def _attempt(self, work: Work, submission: Submission) -> str:
        """Mark one student, or note why we couldn't. Gives a line of progress."""
        stopping.raise_if_asked()
        try:
            tested = self._mark(work, submission)
        except Exception as error:  # whatever it is, it is not a verdict
            self.failures.setdefault(cause_of(error), []).append(work.student)
            return f"{'-':>6}  {work.student}: could not be tested"
        return f"{self.scheme.score(tested):>6}  {work.student}: {tested.status} {tested.diagnosis_in_codes}".rstrip()

    def _mark(self, work: Work, submission: Submission) -> Tested:
        submission = handed_in.in_memory(submission)
        if _digest_of_work(submission) != work.work:
            raise MachineFault("The work changed while the class was being marked.")
        tested = self.tester.test(submission)
        earlier = None if work.key in self.unmarked else self.folder.record_of(work.key)
        if earlier and not self._replaces(tested, earlier.tested):
            tested = earlier.tested
        else:
            self.folder.store(Record(**work.model_dump(), tested=tested))
        self.unmarked.pop(work.key, None)
        return tested

    def _replaces(self, new: Tested, old: Tested) -> bool:
        """Another try of the same work never lowers a mark, and one time-out doesn't replace another."""
        gain = self.scheme.score(new) - self.scheme.score(old)
        return gain > 0 or (gain == 0 and not _has_timed_out(new))

    def _stands(self, work: Work) -> bool:
        return work.tests == self.tests and (work.seconds or 0) <= self.tester.seconds


def _deserves_another_try(record: Record) -> bool:
    """A time-out, as the limit may have been raised. And format 1 stored a full disk as a program that didn't run."""
    return _has_timed_out(record.tested) or (record.seconds is None and not record.tested.cases)


def _has_timed_out(tested: Tested) -> bool:
    return any(case.status == "timeout" for case in tested.cases)


def _digest_of_work(submission: Submission) -> str:
    digest = hashlib.sha256()
    for path, file in sorted(submission.handed_in.items()):
        digest.update(repr((path, file.size)).encode())
        with suppress(Refusal):
            digest.update(file.read() if file.size <= handed_in.LARGEST_FILE else b"")
    return digest.hexdigest()


def _cores() -> int:
    """The number of CPUs available to this process."""
    ours = psutil.Process()
    return len(ours.cpu_affinity()) if hasattr(ours, "cpu_affinity") else psutil.cpu_count() or 1
