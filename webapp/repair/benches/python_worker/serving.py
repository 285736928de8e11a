"""Answers the requests that `webapp.repair.benches.workers` describes."""

import _thread
import gc
import os
import struct
import sys
import warnings
from collections.abc import Iterator, Sequence
from pathlib import Path
from time import process_time
from types import CodeType, FrameType
from typing import IO, Any

from .compiling import COMPILE_ERRORS, Source, Splices
from .running import Interpreter, Probe, Result, compared
from .watching import Watch, squeezed

Reply = Sequence[bytes | None]

_NUMBER = struct.Struct(">i")
_SLOWDOWN = 4  # an edited program may take this many times the steps and the time of the unedited one
_MIN_STEPS, _FIRST_STEPS = 1_000, 500_000  # for an edited program, and for the unedited one
_GUESSED_STEPS, _STEPS_FOR_CHARACTER = 20_000, 10  # where the unedited program doesn't show how many are needed


class Server:
    """Holds the program's sources and the probe, and runs trials. The unedited program gets `seconds` of CPU."""

    _probe: Probe

    def __init__(self, interpreter: Interpreter, seconds: float) -> None:
        self._interpreter, self._seconds = interpreter, seconds
        self._sources: dict[str, Source] = {}
        self._code: dict[str, CodeType | None] = {}
        self._inputs: list[Path] = []
        self._allowed: dict[int, tuple[int, float]] = {}  # the steps and seconds of a trial, by the probe's hash
        self._probe_hash = 0

    def answer(self, kind: bytes, fields: list[Any]) -> Iterator[Reply]:
        """Yield the replies to one request."""
        if kind == b"try":
            for path, splices in _read_edits(iter(fields)):
                ending, printed, written = self._try(path, splices)
                yield [ending.encode(), printed, written, *([b"threads are left"] if _thread._count() else [])]
        elif kind == b"trace":
            yield [field for path, line in self._trace() for field in (path.encode(), b"%d" % line)]
        else:
            (self._take_sources if kind == b"sources" else self._take_probe)(fields)
            yield [b"ok"]

    def _take_sources(self, fields: list[bytes]) -> None:
        """Compile the sources."""
        texts = zip(map(bytes.decode, fields[::2]), fields[1::2], strict=True)
        self._sources = {path: Source(path, data) for path, data in texts if path.endswith(".py")}
        self._code = {path: source.code for path, source in self._sources.items()}
        self._allowed.clear()

    def _take_probe(self, fields: list[Any]) -> None:
        """Keep the probe, and put its files in the place of the last probe's."""
        output_file, printed, written, max_output, stdin, count, *rest = fields
        printed, written = (None if text is None else squeezed(text.decode()) for text in (printed, written))
        arguments, files = [each.decode() for each in rest[: int(count)]], rest[int(count) :]
        self._probe = Probe(output_file.decode(), printed, written, int(max_output), stdin, arguments)
        self._probe_hash = hash(tuple(fields))
        for path in [*self._inputs, Path(self._probe.output_file)]:
            if path.is_file():
                path.unlink()
        self._inputs = [Path(name.decode()) for name in files[::2]]
        for path, data in zip(self._inputs, files[1::2], strict=True):
            path.write_bytes(data)

    def _try(self, path: str, splices: Splices) -> Result:
        """Run the program with one edit."""
        try:
            code = self._sources[path].edited(splices)
        except COMPILE_ERRORS:
            return Result("no-compile", b"", None)
        steps, seconds = self._allowance()
        watch = Watch(steps, self._probe.max_output, stops_at_difference=True)
        return compared(self._interpreter.run(self._code | {path: code}, self._probe, watch, seconds), self._probe)

    def _allowance(self) -> tuple[int, float]:
        """The steps that a trial may take without output, and its seconds. They are measured once for each probe."""
        if self._probe_hash not in self._allowed:
            self._allowed[self._probe_hash] = self._measure()
        return self._allowed[self._probe_hash]

    def _measure(self) -> tuple[int, float]:
        """Run the unedited program to its end, and work out from that what a mended one may need."""
        probe, began = self._probe, process_time()
        watch = Watch(_FIRST_STEPS, probe.max_output, stops_at_difference=False)
        ending, printed, written = self._interpreter.run(self._code, probe, watch, self._seconds)
        seconds = self._seconds / 10 + _SLOWDOWN * (process_time() - began)
        silence = max(watch.longest_silence, 0 if ending == "endless" else watch.silence)
        outputs = (printed, probe.printed), (written, probe.written)
        size = sum(len(data or b"") for data, expected in outputs if expected)
        right_size = sum(len(expected or "") for _, expected in outputs)
        if ending == "ended" and 2 * size >= right_size:
            return _MIN_STEPS + _SLOWDOWN * silence, seconds
        if 10 * size > right_size:  # it stopped early, but has shown how it goes from one output to the next
            return _SLOWDOWN * (_MIN_STEPS + silence), self._seconds / 2
        guess = _GUESSED_STEPS + _STEPS_FOR_CHARACTER * right_size
        # Most edits of an endless program are endless too, so each must cost little.
        return guess if ending == "endless" else _SLOWDOWN * max(guess, silence), self._seconds / 2

    def _trace(self) -> list[tuple[str, int]]:
        """List the lines that the unedited program runs until it stops, by their last run."""
        lines: dict[tuple[str, int], None] = {}
        steps, _ = self._allowance()
        watch = Watch(steps, self._probe.max_output, stops_at_difference=True)

        def note(frame: FrameType, event: str, _: object) -> Any:
            if watch.ending or (path := frame.f_code.co_filename) not in self._code:
                return None
            if event == "line" and frame.f_lineno:
                lines[path, frame.f_lineno] = lines.pop((path, frame.f_lineno), None)
            return note

        sys.settrace(note)
        self._interpreter.run(self._code, self._probe, watch, 2 * self._seconds)
        return list(lines)


def serve() -> None:
    """Answer requests until the input ends. The arguments are those of an Interpreter, and a Server's seconds."""
    requests, replies = os.fdopen(os.dup(0), "rb"), os.fdopen(os.dup(1), "wb")
    for descriptor in 0, 1:  # the program must not reach the pipes
        os.dup2(os.open(os.devnull, os.O_RDWR), descriptor)
    warnings.simplefilter("ignore")
    server = Server(Interpreter(*sys.argv[1:3]), float(sys.argv[3]))
    gc.freeze()  # the collector need not look at our own objects again
    while requests.peek(1):
        kind, *fields = [_read_field(requests) for _ in range(_read_number(requests))]
        for reply in server.answer(kind or b"", fields):
            parts = [_NUMBER.pack(-1) if field is None else _NUMBER.pack(len(field)) + field for field in reply]
            replies.write(_NUMBER.pack(len(reply)) + b"".join(parts))
            replies.flush()


def _read_number(pipe: IO[bytes]) -> int:
    """Read a count or a length."""
    return int(_NUMBER.unpack(pipe.read(_NUMBER.size))[0])


def _read_field(pipe: IO[bytes]) -> bytes | None:
    """Read one field of a message."""
    return None if (size := _read_number(pipe)) < 0 else pipe.read(size)


def _read_edits(fields: Iterator[bytes]) -> Iterator[tuple[str, Splices]]:
    """Yield the path and the splices of each edit in a request."""
    for path in fields:
        yield path.decode(), [(int(next(fields)), int(next(fields)), next(fields)) for _ in range(int(next(fields)))]
