"""Runs a program within this process, each time as if it were new."""

import atexit
import builtins
import io
import os
import runpy
import signal
import sys
import time
from collections.abc import Mapping, Sequence
from contextlib import suppress
from functools import partial
from importlib.machinery import SourceFileLoader
from itertools import compress
from pathlib import Path
from types import CodeType, ModuleType
from typing import NamedTuple

from .compiling import EXEC
from .folder import Folder
from .steps import COUNTED, STEP
from .watching import CheckedText, Output, Screen, Watch, print_at_once, squeezed


class Probe(NamedTuple):
    """One call of the program. The expected outputs are squeezed."""

    output_file: str
    printed: str | None
    written: str | None
    max_output: int
    stdin: bytes
    arguments: Sequence[str]


class Result(NamedTuple):
    """How a run ended, and its outputs."""

    ending: str
    printed: bytes
    written: bytes | None


class Interpreter:
    """Runs the script `start`, or the module of that name if there is a `search_path`. A process has only one."""

    def __init__(self, start: str, search_path: str) -> None:
        self._folder, self._start, self._is_module = Folder(), start, bool(search_path)
        folders = [Path(each).absolute() for each in (search_path or str(Path(start).parent)).split(os.pathsep)]
        for name in {file.stem for folder in folders for file in folder.glob("*.py")} - {*sys.builtin_module_names}:
            sys.modules.pop(name, None)  # the program's own module may have the name of one that we have imported
        self._search_path = [*map(str, folders), *sys.path]
        self._script, self._script_file = Path(start).as_posix(), str(Path(start).absolute())
        self._code: Mapping[str, CodeType | None] = {}
        self._watch = Watch(0, 0, stops_at_difference=False)
        self._replace_library_functions()
        self._builtins, self._recursion_limit = dict(vars(builtins)), sys.getrecursionlimit()
        self._library = set(sys.modules)  # the modules that stay from one run to the next

    def run(self, code: Mapping[str, CodeType | None], probe: Probe, watch: Watch, seconds: float) -> Result:
        """Run the program, from the code of each source by its path. Except on Windows, it gets `seconds` of CPU."""
        self._code, self._watch, screen = code, watch, Screen()
        stdout = sys.stdout = sys.__stdout__ = CheckedText(screen, "utf-8")  # type: ignore[misc]
        stdout.output = Output(watch, probe.printed)
        sys.stdin, sys.stderr = io.TextIOWrapper(io.BytesIO(probe.stdin), "utf-8"), io.TextIOWrapper(Screen(), "utf-8")
        sys.argv, sys.path = [self._start, *probe.arguments], list(self._search_path)
        vars(builtins).update({STEP: watch.ticks.__next__, COUNTED: partial(compress, selectors=watch.ticks)})
        self._folder.begin_run(probe.output_file, Output(watch, probe.written))
        ending = self._run_to_end(seconds)
        self._forget_run()
        written = self._folder.end_run(probe.max_output)
        with suppress(ValueError):
            stdout.flush()
        return Result(watch.ending or ending, screen.getvalue()[: probe.max_output], written)

    def _run_to_end(self, seconds: float) -> str:
        """Run the program, and return "ended" or "crash"."""
        main = sys.modules["__main__"] = ModuleType("__main__")
        main.__file__ = self._script_file
        try:
            try:
                _set_alarm(seconds)
                if self._is_module:
                    runpy.run_module(self._start, run_name="__main__", alter_sys=True)
                else:
                    exec(self._code_of(self._script), vars(main))
            finally:
                atexit._run_exitfuncs()
                vars(main).clear()  # or else its objects would be finalized during a later run
                _set_alarm(0)
        except SystemExit as end:
            return "crash" if end.code else "ended"
        except BaseException:
            return "crash"
        return "ended"

    def _forget_run(self) -> None:
        """Drop the program's modules, and reset the state that programs commonly change."""
        sys.settrace(None)
        vars(builtins).update(self._builtins)
        sys.setrecursionlimit(self._recursion_limit)
        if len(sys.modules) != len(self._library):
            added = sys.modules.keys() - self._library
            own = {name for name in added if self._is_own(sys.modules[name])}
            for name in own:
                del sys.modules[name]
            self._library = set(sys.modules)
        if random := sys.modules.get("random"):
            random.seed(0)
        if decimal := sys.modules.get("decimal"):
            decimal.setcontext(decimal.Context())
        if logging := sys.modules.get("logging"):
            logging.root.handlers.clear()
            logging.root.setLevel(logging.WARNING)
            logging.root.manager.loggerDict.clear()

    def _is_own(self, module: ModuleType) -> bool:
        """Whether a module or a package is in the program's folder."""
        places = [getattr(module, "__file__", None) or "", *getattr(module, "__path__", ())]
        return any(place.startswith(str(self._folder.path)) for place in places)

    def _code_of(self, path: str) -> CodeType:
        """The code of a source. Raises SyntaxError if it doesn't compile."""
        if not (code := self._code[path]):
            raise SyntaxError(path)
        return code

    def _replace_library_functions(self) -> None:
        """Make imports use our code, and keep a program from sleeping or ending this process."""
        read_code, inside = SourceFileLoader.get_code, f"{self._folder.path}{os.sep}"

        def get_code(loader: SourceFileLoader, name: str) -> CodeType | None:
            parts = Path(loader.path.removeprefix(inside)).parts if loader.path.startswith(inside) else ()
            # A folder whose name begins with a dot holds a copy of the project, under its package's name.
            for skipped in range(len(parts) if parts and parts[0].startswith(".") else 1):
                if (path := "/".join(parts[skipped:])) in self._code:
                    return self._code_of(path)
            return read_code(loader, name)

        SourceFileLoader.get_code = get_code  # type: ignore[method-assign, assignment]
        vars(builtins).update({EXEC: exec, "print": print_at_once})
        time.sleep, os._exit = lambda _: None, sys.exit  # type: ignore[assignment]
        if hasattr(signal, "setitimer"):
            signal.signal(signal.SIGPROF, lambda *_: self._watch.stop("endless"))


def compared(result: Result, probe: Probe) -> Result:
    """Compare a run's whole outputs, as bytes and unusual ways of writing are not checked while it runs."""
    if result.ending == "ended":
        for data, expected in (result.printed, probe.printed), (result.written, probe.written):
            if data and expected is not None and not expected.startswith(squeezed(data.decode("utf-8-sig", "replace"))):
                return result._replace(ending="differs")
    return result


def _set_alarm(seconds: float) -> None:
    """Stop the run after this much CPU time, or never for 0. That ends slow work which has few steps."""
    if hasattr(signal, "setitimer"):
        signal.setitimer(signal.ITIMER_PROF, seconds)
