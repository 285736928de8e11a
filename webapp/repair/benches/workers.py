"""A bench that shares its edits among workers, one for each CPU. The workers of all languages get the same requests.

`webapp.programs.worker` says how a message is sent. The requests and their replies are:

    "sources", (path, text)...                                  -> "ok"
    "probe", output file, printed, written, max output, stdin,
        number of arguments, argument..., (file name, text)...  -> "ok"
    "trace"                                                     -> (path, line)...
    "try", (path, number of splices, (start, end, text)...)...  -> for each edit, a reply: ending, printed, written

A worker writes the probe's files into its folder. It adds a fourth field to a trial's reply if it must be replaced.
"""

from collections import deque
from collections.abc import Callable, Iterator, Mapping, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from itertools import chain
from queue import LifoQueue

from webapp.programs.project import Project
from webapp.programs.running import Limits
from webapp.programs.worker import Field, Worker, WorkerLost
from webapp.repair.bench import Bench, Line, NoBench, Probe, Trial
from webapp.repair.edit import Edit

_SECONDS_TO_PREPARE = 15  # for every reply but a trial's
_POLL_SECONDS = 0.1


class _Seat:
    """The place of one worker, with what that worker has been told."""

    worker: Worker | None = None
    sources: Mapping[str, str] | None = None
    probe: Probe | None = None

    def empty(self) -> None:
        """End the worker. A new one is started when it is needed."""
        if self.worker:
            self.worker.close()
        self.worker = self.sources = self.probe = None


class WorkerBench(Bench):
    """Runs `command` in copies of the project's folder. A worker is replaced if a trial takes over `limits.seconds`."""

    def __init__(self, project: Project, command: Sequence[str], limits: Limits, cpus: int, batch: int = 24) -> None:
        self.sources, self._batch = project.sources, batch  # at most so many edits go into one request
        self.cleanup = ExitStack()  # what else `close` must end, such as the project's folder
        self._project, self._command, self._limits = project, command, limits
        self._seats, self._free = [_Seat() for _ in range(cpus)], LifoQueue[_Seat]()
        self._threads, self._is_closed = ThreadPoolExecutor(cpus), False
        for seat in self._seats:
            self._free.put(seat)
        for _ in self._seats:  # a worker takes a while to start, so all start now
            self._threads.submit(self._start, self.sources)

    def use(self, sources: Mapping[str, str]) -> None:
        """Take these sources as the program from now on."""
        self.sources = dict(sources)

    def trace(self, probe: Probe, seconds_left: Callable[[], float]) -> list[Line]:
        """List the lines that ran, latest last. Empty if the program ends its worker, or if the time is up."""
        lines = self._threads.submit(self._trace, self.sources, probe)
        while seconds_left() > 0:
            with suppress(TimeoutError):
                return lines.result(_POLL_SECONDS)
        lines.cancel()
        return []

    def try_edits(self, edits: Sequence[Edit], probe: Probe, seconds_left: Callable[[], float]) -> Iterator[Trial]:
        """Try each edit alone, and yield the trials in their order. The bench may be used between two of them."""
        sources, waiting, is_wanted = self.sources, deque[Future[list[Trial]]](), True
        size = max(1, min(self._batch, len(edits) // len(self._seats)))

        def should_go_on() -> bool:
            return is_wanted and not self._is_closed and seconds_left() > 0

        try:
            for start in range(0, len(edits), size):
                if not should_go_on():
                    break
                waiting.append(
                    self._threads.submit(self._try, edits[start : start + size], sources, probe, should_go_on)
                )
                if len(waiting) > 3 * len(self._seats):
                    yield from waiting.popleft().result()
            while waiting:
                yield from waiting.popleft().result()
        finally:
            is_wanted = False

    def close(self) -> None:
        """End the workers, and remove their folders."""
        self._is_closed = True
        with self.cleanup:
            for seat in self._seats:
                if worker := seat.worker:
                    worker.stop()
            self._threads.shutdown(cancel_futures=True)
            for seat in self._seats:
                seat.empty()

    def _start(self, sources: Mapping[str, str]) -> None:
        """Start a free worker. If that fails, its first request fails again, and tells why."""
        with self._free_seat() as seat:
            self._prepare(seat, sources, None)

    def _trace(self, sources: Mapping[str, str], probe: Probe) -> list[Line]:
        """Ask a free worker for the lines that run."""
        with self._free_seat() as seat:
            with suppress(WorkerLost, ValueError):
                fields = [(field or b"").decode() for field in _ask(self._prepare(seat, sources, probe), ["trace"])]
                return [(path, int(line)) for path, line in zip(fields[::2], fields[1::2], strict=True)]
            seat.empty()
            return []

    def _try(
        self, edits: Sequence[Edit], sources: Mapping[str, str], probe: Probe, should_go_on: Callable[[], bool]
    ) -> list[Trial]:
        """Try a batch of edits on a free worker. If it is lost, a new one takes the rest."""
        trials: list[Trial] = []
        with self._free_seat() as seat:
            while (rest := edits[len(trials) :]) and should_go_on():
                worker = self._prepare(seat, sources, probe)
                worker.send(["try", *chain.from_iterable(map(_edit_fields, rest))], _SECONDS_TO_PREPARE)
                for edit in rest:
                    trial, is_spent = self._receive_trial(worker, edit)
                    trials.append(trial)
                    if is_spent or (trial.ending == "endless" and not should_go_on()):  # the rest may be slow too
                        seat.empty()
                        break
        return trials

    def _receive_trial(self, worker: Worker, edit: Edit) -> tuple[Trial, bool]:
        """Wait for the trial of an edit. Return it, and whether the worker must be replaced."""
        try:
            ending, printed, written, *is_spent = worker.receive(self._limits.seconds)
            return Trial(edit, (ending or b"crash").decode(), printed or b"", written), bool(is_spent)
        except WorkerLost as lost:
            return Trial(edit, "endless" if lost.limit_exceeded == "timeout" else "crash", b"", None), True
        except ValueError:  # the program has written to the pipe
            return Trial(edit, "crash", b"", None), True

    @contextmanager
    def _free_seat(self) -> Iterator[_Seat]:
        """Take a seat for the `with` block. There is one for each thread."""
        seat = self._free.get()
        try:
            yield seat
        finally:
            self._free.put(seat)

    def _prepare(self, seat: _Seat, sources: Mapping[str, str], probe: Probe | None) -> Worker:
        """Return the seat's worker, which has these sources and this probe. Raises NoBench if it can't take them."""
        worker = seat.worker = seat.worker or Worker(
            self._project.runner, self._command, self._project.folder, self._limits
        )
        if self._is_closed:
            worker.stop()
        try:
            if seat.sources is not sources:
                _ask(worker, ["sources", *chain.from_iterable(sources.items())])
                seat.sources, seat.probe = sources, None
            if probe and seat.probe != probe:
                _ask(worker, ["probe", *_probe_fields(probe)])
                seat.probe = probe
        except WorkerLost:
            seat.empty()
            raise NoBench("The process that tries edits stopped before it could try one.") from None
        return worker


def _ask(worker: Worker, request: Sequence[Field]) -> list[bytes | None]:
    """Send a request, and return its reply."""
    worker.send(request, _SECONDS_TO_PREPARE)
    return worker.receive(_SECONDS_TO_PREPARE)


def _edit_fields(edit: Edit) -> list[Field]:
    """An edit as a worker gets it."""
    return [edit.path, len(edit.splices), *(field for start, end, text in edit.splices for field in (start, end, text))]


def _probe_fields(probe: Probe) -> list[Field]:
    """A probe as a worker gets it."""
    call = probe.call
    return [
        *(call.output_file, probe.printed, probe.written, probe.max_output, call.stdin, len(call.arguments)),
        *call.arguments.values(),
        *chain.from_iterable(call.files.items()),
    ]
