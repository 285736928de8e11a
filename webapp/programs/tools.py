"""Where the compilers and interpreters really are, past links, shims and virtual environments."""

import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path


@cache
def python() -> Path:
    """The one behind our own virtual environment, so that a program doesn't see our packages."""
    return Path(getattr(sys, "_base_executable", sys.executable)).resolve()


@cache
def jdk() -> Path | None:
    """The folder that holds java and javac."""
    if not (found := shutil.which("javac")):
        return None
    javac = Path(found).resolve()
    if (javac.parents[1] / "lib" / "modules").exists():
        return javac.parent
    asked = subprocess.run([found, "-J-XshowSettings:properties", "-version"], capture_output=True, check=False)
    home = re.search(r"java\.home = (.*\S)", asked.stderr.decode(errors="replace"))
    return Path(home[1], "bin") if home and shutil.which("javac", path=Path(home[1], "bin")) else None


def folders(*commands: str | None) -> list[Path]:
    """Those of Python, of the JDK, and of any other program that the commands name."""
    words = [word for command in commands for word in re.findall(r"(?:^|[;&|])\s*([\w./+-]+)", command or "")]
    named = [shutil.which(word) for word in words if not re.fullmatch(r"python[\d.]*|javac?|\..*", word)]
    found = [python().parent, jdk(), *(Path(each).resolve().parent for each in named if each)]
    return list(dict.fromkeys(filter(None, found)))
