"""Run the manual's two Gradescope scripts as written, with a temporary folder in the place of /autograder.

They install packages, so CI runs this apart from the tests, as root: python -m tests.gradescope
"""

import json
import re
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.classes import project, written
from tests.installed import PIP, ROOT

SHORT_REST = "one idle day is enough, counting the day of return"


def run(script, folder):
    system = [word for path in map(str, Path("/").iterdir()) for word in ("--dev-bind-try", path, path)]
    subprocess.run(["bwrap", *system, "--bind", folder, "/autograder", "--chdir", "/autograder", script], check=True)


def main():
    page = (ROOT / "docs" / "gradescope.md").read_text(encoding="utf-8")
    setup, autograder = re.findall(r"```sh\n(#!.*?)```", page, re.DOTALL)
    with TemporaryDirectory() as scratch:
        folder = written(Path(scratch), {"source/setup.sh": setup, "run_autograder": autograder})
        subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", folder / "source", ROOT], check=True)
        for name in ("source/setup.sh", "run_autograder"):
            (folder / name).chmod(0o755)
        (folder / "results").mkdir()
        run("/autograder/source/setup.sh", folder)
        for files, score, failed in [
            ({"essay.txt": "No program yet."}, 0, 6),
            (project("java_classes", SHORT_REST), 83.33, 1),
            (project("java_classes"), 100, 0),
        ]:
            written(folder / "submission", files)
            run("/autograder/run_autograder", folder)
            results = json.loads((folder / "results/results.json").read_bytes())
            assert (results["score"], results["output_format"]) == (score, "text"), results
            assert sum(test["status"] == "failed" for test in results["tests"]) == failed, results
    print("The Gradescope scripts work.")


if __name__ == "__main__":
    main()
