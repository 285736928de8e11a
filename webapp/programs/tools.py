"""Finds where compilers and interpreters are installed, following links, wrapper scripts and virtual environments."""

import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path


@cache
def python_executable() -> Path:
    """The Python from which our virtual environment was made. A program run with it can't see our packages."""
    return Path(getattr(sys, "_base_executable", sys.executable)).resolve()


@cache
def jdk_bin_folder() -> Path | None:
    """The folder that holds java and javac. None if no JDK is installed."""
    if not (found := shutil.which("javac")):
        return None
    javac = Path(found).resolve()
    if (javac.parents[1] / "lib" / "modules").exists():
        return javac.parent
    asked = subprocess.run([found, "-J-XshowSettings:properties", "-version"], capture_output=True, check=False)
    home = re.search(r"java\.home = (.*\S)", asked.stderr.decode(errors="replace"))
    return Path(home[1], "bin") if home and shutil.which("javac", path=Path(home[1], "bin")) else None


def tool_folders(*commands: str | None) -> list[Path]:
    """List the folders that hold Python, the JDK, and any other program that these shell commands name."""
    words = [word for command in commands for word in re.findall(r"(?:^|[;&|])\s*([\w./+-]+)", command or "")]
    named = [shutil.which(word) for word in words if not re.fullmatch(r"python[\d.]*|javac?|\..*", word)]
    found = [python_executable().parent, jdk_bin_folder(), *(Path(each).resolve().parent for each in named if each)]
    return list(dict.fromkeys(filter(None, found)))
