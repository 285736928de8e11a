"""A sandbox, made with bubblewrap. A program in it has no network, and can write only to its own folder."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterable, Sequence
from pathlib import Path
from typing import NamedTuple

from webapp.programs.scratch import scratch_folder

_ISOLATION = "--unshare-all", "--die-with-parent", "--new-session", "--cap-drop", "ALL"
_SYSTEM_PATHS = "/usr /bin /sbin /lib /lib32 /lib64 /etc/alternatives /etc/ld.so.cache /etc/crypto-policies".split()
_TOOL_SUBFOLDERS = "bin lib lib64 libexec conf jre".split()  # other folders beside these may hold the teacher's files
_BLOCKED_BY_APPARMOR = re.compile(r"uid map: Permission denied|RTM_NEWADDR: Operation not permitted")
_APPARMOR_CURE = """On Ubuntu 24.04 and later, AppArmor blocks it. To allow it, run:
  sudo apt install apparmor-profiles
  sudo cp /usr/share/apparmor/extra-profiles/bwrap-userns-restrict /etc/apparmor.d/
  sudo apparmor_parser -r /etc/apparmor.d/bwrap-userns-restrict"""


class Sandbox(NamedTuple):
    """What a sandboxed program can see.

    `mounts` are bubblewrap's arguments for the files that it can read. If `path` is given, the program gets it as its
    PATH, and inherits none of our environment variables.
    """

    mounts: Sequence[str]
    path: str | None = None

    @classmethod
    def for_own_program(cls) -> "Sandbox":
        """Make a sandbox for the user's own program, which may read every file that the user can."""
        return cls(["--ro-bind", "/", "/"])

    @classmethod
    def for_students_programs(cls, tools: Sequence[Path], hidden: Iterable[Path]) -> "Sandbox":
        """Make a sandbox that can read only the system's folders and those of the `tools`, and never `hidden` paths."""
        parts = [tool.parent / part for tool in tools for part in _TOOL_SUBFOLDERS if tool.name == "bin"]
        visible = [*map(Path, _SYSTEM_PATHS), *Path("/etc").glob("java*"), *parts, *tools]
        visible = [path for path in dict.fromkeys(visible) if path.exists()]
        visible = [path for path in visible if not any(other in path.parents for other in visible)]
        mounts = [word for path in visible for word in ("--ro-bind", str(path), str(path))]
        for path in (path.resolve() for path in hidden if path.exists()):
            if any(each in path.parents for each in visible):
                mask = ["--tmpfs", str(path), "--remount-ro"] if path.is_dir() else ["--ro-bind", os.devnull]
                mounts += [*mask, str(path)]
        return cls(mounts, os.pathsep.join([*map(str, tools), "/usr/local/bin", "/usr/bin", "/bin"]))

    def wrap_command(self, command: Sequence[str], folder: Path) -> list[str]:
        """Return the command line that runs `command` in this sandbox, with `folder` as its writable folder."""
        own = "--bind", str(folder), str(folder), "--chdir", str(folder)
        # Python's multiprocessing needs /dev/shm. As the same folder, it falls under the same limits.
        system = "--proc", "/proc", "--dev", "/dev", "--bind", str(folder), "/dev/shm", "--remount-ro", "/dev"
        bwrap = shutil.which("bwrap") or "bwrap"
        return [bwrap, *_ISOLATION, *self.mounts, *system, *own, "--remount-ro", "/", "--", *command]

    def why_unavailable(self) -> str:
        """Try the sandbox, and return the reason why it can't be used here, with any cure. Empty if it works."""
        if not shutil.which("bwrap"):
            return "bubblewrap is not installed. On Debian or Ubuntu: apt install bubblewrap."
        with scratch_folder() as folder:
            command = self.wrap_command(["/bin/sh", "-c", ":"], folder)
            # In its own session, as Ctrl+C would kill bubblewrap halfway and leave its child asleep.
            tried = subprocess.run(command, capture_output=True, check=False, start_new_session=True)
        why = tried.stderr.decode(errors="replace").strip()
        cure = f" {_APPARMOR_CURE}" if _BLOCKED_BY_APPARMOR.search(why) else ""
        return f"bubblewrap doesn’t work here ({why}).{cure}" if tried.returncode else ""
