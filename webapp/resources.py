"""Where the templates, static files and samples are, and how this process uses the CPUs and the memory."""

import atexit
import gc
import os
from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
# A wheel carries them inside the package; a checkout keeps them beside it.
IS_CHECKOUT = not (PACKAGE / "templates").is_dir()
_ROOT = PACKAGE.parent if IS_CHECKOUT else PACKAGE

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
SAMPLES = _ROOT / "sample_configs"
PROJECT_FILE = _ROOT / "pyproject.toml"


def read_sample(simulation: str, file_name: str) -> str:
    """Read the text of one of a simulation's sample files."""
    return (SAMPLES / simulation / file_name).read_text(encoding="utf-8")


def available_cpus() -> int:
    """The number of CPUs available to this process."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def collect_garbage_rarely() -> None:
    """Make Python's garbage collector run less often for the rest of this process. Never call it in a web worker.

    A search caches many small objects, and collecting at the usual rate would take a quarter of its time.
    """
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)  # or Python would free the cached objects one by one when it exits
