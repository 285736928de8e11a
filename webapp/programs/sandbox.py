"""Bubblewrap: no network, no other processes, and nothing to write to but the program's own folder."""

import os
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from webapp.programs.scratch import scratch_folder

_APART = "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"
_SYSTEM = "/usr /bin /sbin /lib /lib32 /lib64 /etc/alternatives /etc/ld.so.cache /etc/crypto-policies".split()
_OF_A_TOOL = "bin lib lib64 libexec conf".split()  # what lies beside these may be the teacher's own


class Sandbox(NamedTuple):
    """`view` says what a program can read. With a `path`, it gets that as PATH and no other setting of ours."""

    view: Sequence[str]
    path: str | None = None

    @classmethod
    def for_ones_own_program(cls) -> "Sandbox":
        return cls(["--ro-bind", "/", "/"])

    @classmethod
    def for_other_peoples(cls, tools: Sequence[Path], hidden: Iterable[Path]) -> "Sandbox":
        """It shows the system and the folders of the `tools`, but never what is `hidden`."""
        parts = [tool.parent / part for tool in tools for part in _OF_A_TOOL if tool.name == "bin"]
        shown = [*map(Path, _SYSTEM), *Path("/etc").glob("java*"), *parts, *tools]
        shown = [path for path in dict.fromkeys(shown) if path.exists()]
        shown = [path for path in shown if not any(other in path.parents for other in shown)]
        view = [word for path in shown for word in ("--ro-bind", str(path), str(path))]
        for path in (path.resolve() for path in hidden if path.exists()):
            if any(each in path.parents for each in shown):
                mask = ["--tmpfs", str(path), "--remount-ro"] if path.is_dir() else ["--ro-bind", os.devnull]
                view += [*mask, str(path)]
        return cls(view, os.pathsep.join([*map(str, tools), "/usr/local/bin", "/usr/bin", "/bin"]))

    def around(self, command: Sequence[str], folder: Path) -> list[str]:
        own = "--bind", str(folder), str(folder), "--chdir", str(folder)
        system = "--proc", "/proc", "--dev", "/dev", "--remount-ro", "/dev"
        bwrap = shutil.which("bwrap") or "bwrap"
        return [bwrap, *_APART, *self.view, *system, *own, "--remount-ro", "/", "--", *command]

    def why_it_fails(self) -> str:
        """Empty if it works here."""
        if not shutil.which("bwrap"):
            return "bubblewrap is not installed"
        with scratch_folder() as folder:
            command = self.around(["/bin/sh", "-c", ":"], folder)
            # In its own session, as Ctrl+C would kill bubblewrap halfway and leave its child asleep.
            tried = subprocess.run(command, capture_output=True, check=False, start_new_session=True)
        why = tried.stderr.decode(errors="replace").strip()
        return f"bubblewrap doesn’t work here ({why})" if tried.returncode else ""
