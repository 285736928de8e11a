"""Finds where compilers and interpreters are installed, following links, wrapper scripts and virtual environments."""

import re
import shutil
import subprocess
import sys
from functools import cache
from pathlib import Path

from webapp.programs.machine import MachineFault

_C_COMPILERS, _CPP_COMPILERS = ("gcc", "clang"), ("g++", "clang++")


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
    folders = [Path(home[1], "bin"), Path(home[1]).parent / "bin"] if home else []  # Java 8's home is its JDK's jre
    return next((folder for folder in folders if shutil.which("javac", path=folder)), None)


@cache
def javac_version() -> str:
    """The Java compiler's name and version, such as "javac 17.0.15". Empty if it doesn't say."""
    if not (folder := jdk_bin_folder()):
        return ""
    asked = subprocess.run([folder / "javac", "-version"], capture_output=True, check=False)
    found = re.search(rb"javac \d[\w.]*", asked.stdout + asked.stderr)
    return found[0].decode() if found else ""


def c_compiler(*, is_cpp: bool) -> str:
    """The full path of the compiler for C or for C++. Raises MachineFault if none is installed."""
    names = _CPP_COMPILERS if is_cpp else _C_COMPILERS
    return required(next(filter(shutil.which, names), names[0]), "C++" if is_cpp else "C")


def required(name: str, language: str) -> str:
    """The full path of a tool that programs in this language need. Raises MachineFault if it is not installed."""
    if not (found := shutil.which(name)):
        raise MachineFault(f"{language} programs need {name}, which is not installed or not on the PATH.")
    return str(Path(found).parent.resolve() / Path(found).name)  # a compiler acts on the name that it is called by


def tool_folders(*commands: str | None) -> list[Path]:
    """List the folders that hold Python, the JDK, the C compilers, and any program that these shell commands name."""
    words = [word for command in commands for word in re.findall(r"(?:^|[;&|])\s*([\w./+-]+)", command or "")]
    named = [shutil.which(word) for word in words if not re.fullmatch(r"python[\d.]*|javac?|\..*", word)]
    found = [python_executable().parent, jdk_bin_folder(), *(Path(each).resolve().parent for each in named if each)]
    compilers = filter(None, map(shutil.which, [*_C_COMPILERS, *_CPP_COMPILERS]))
    found += [folder for each in compilers for folder in (Path(each).parent.resolve(), Path(each).resolve().parent)]
    return list(dict.fromkeys(filter(None, found)))
