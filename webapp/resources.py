"""Where the templates, static files and samples are, and how many CPUs there are."""

import os
from pathlib import Path

_PACKAGE = Path(__file__).resolve().parent
# A wheel carries them inside the package; a checkout keeps them beside it.
_ROOT = _PACKAGE if (_PACKAGE / "templates").is_dir() else _PACKAGE.parent

TEMPLATES = _ROOT / "templates"
STATIC = _ROOT / "static"
SAMPLES = _ROOT / "sample_configs"


def read_sample(simulation: str, file_name: str) -> str:
    """Read the text of one of a simulation's sample files."""
    return (SAMPLES / simulation / file_name).read_text(encoding="utf-8")


def available_cpus() -> int:
    """The number of CPUs available to this process."""
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1
