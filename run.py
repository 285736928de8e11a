"""Set up .venv, then start Gold Fetchers. `python3 run.py test` runs the tests instead."""

from __future__ import annotations

import hashlib
import os
import shutil
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = str(VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python"))
OLDEST_PYTHON = (3, 11)


def succeeds(*command: str) -> bool:
    """Run a command, and return whether its exit status is 0."""
    # Standard output is kept for results: `run.py run CONFIG > report.csv` must give a clean file.
    return subprocess.call(command, stdout=sys.stderr) == 0


def install(*, with_tests: bool) -> None:
    """Install the app into .venv, unless it was already installed from the same pyproject.toml."""
    stamp = VENV / "installed"
    digest = hashlib.sha256(os.fsencode(ROOT) + (ROOT / "pyproject.toml").read_bytes()).hexdigest()
    wanted = f"{digest} test" if with_tests else digest
    if Path(PYTHON).exists() and stamp.exists() and stamp.read_text().startswith(wanted):
        return
    print("Installing Gold Fetchers into .venv (needed once)...", file=sys.stderr)
    if not succeeds(sys.executable, "-m", "venv", str(VENV)):
        sys.exit("Could not make .venv. On Debian or Ubuntu, install python3-venv and try again.")
    target = f"{ROOT}[test]" if with_tests else str(ROOT)
    if not succeeds(PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check", "-e", target):
        sys.exit("Could not install the app's packages. Check your connection and try again.")
    stamp.write_text(wanted)


def chromium_on_path() -> str | None:
    """The path of a Chromium program on PATH, or None. The headless shell is preferred, as it is much faster."""
    names = "chromium-headless-shell chromium chromium-browser google-chrome google-chrome-stable chrome".split()
    return next(filter(None, map(shutil.which, names)), None)


def install_chromium() -> None:
    """Install Chromium for the browser tests, with apt if we are root, and else with Playwright."""
    is_root = hasattr(os, "geteuid") and os.geteuid() == 0
    if is_root and shutil.which("apt-get") and succeeds("apt-get", "update", "-qq"):
        succeeds("apt-get", "install", "-y", "-qq", "chromium-headless-shell")
    if not chromium_on_path() and not succeeds(PYTHON, "-m", "playwright", "install", "chromium"):
        sys.exit("The browser tests need Chromium. Install Chromium or Google Chrome and put it on PATH.")


def main(arguments: list[str]) -> None:
    """Install what is missing, and then run the app's command or the project's tests."""
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Gold Fetchers needs Python 3.11 or newer; this is {sys.version.split()[0]}.")
    testing = arguments[:1] == ["test"]
    install(with_tests=testing)
    if testing:
        if not chromium_on_path():
            install_chromium()
        os.chdir(ROOT)
    command = [PYTHON, "-m", "pytest", *arguments[1:]] if testing else [PYTHON, "-P", "-m", "webapp", *arguments]
    if os.name == "nt":  # Windows has no real exec
        sys.exit(subprocess.call(command))
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])
