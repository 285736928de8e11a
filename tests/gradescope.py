"""Run an assignment's Gradescope autograder, with a temporary folder in the place of /autograder.

It installs packages, so CI runs this apart from the tests, as root: python -m tests.gradescope
"""

import json
import shutil
import subprocess
from pathlib import Path
from tempfile import TemporaryDirectory
from zipfile import ZipFile

from tests.classes import project, written
from tests.installed import ROOT, install

SHORT_REST = "one idle day is enough, counting the day of return"


def run(script, folder):
    system = [word for path in map(str, Path("/").iterdir()) for word in ("--dev-bind-try", path, path)]
    command = ["bwrap", *system, "--bind", folder, "/autograder", "--chdir", "/autograder", script]
    done = subprocess.run(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", check=False)
    print(done.stdout)
    done.check_returncode()
    return done.stdout


def main():
    with TemporaryDirectory() as scratch:
        folder = written(Path(scratch), {"assignment.toml": 'exercise = "gold"'})
        # An installed package has another layout than the checkout, and must give a working autograder too.
        subprocess.run([install(ROOT, folder), "assignment", "assignment.toml", "--out", "."], cwd=folder, check=True)
        shutil.rmtree(folder / "venv")
        with ZipFile(folder / "gradescope.zip") as autograder:
            autograder.extractall(folder / "source")
        # Without a seed each upload gets new configs, and a mistake doesn't show on all that can be drawn.
        script = (folder / "source/run_autograder").read_text(encoding="utf-8")
        written(folder, {"run_autograder": script.replace("--gradescope", "--seed 1 --gradescope")})
        for name in ("source/setup.sh", "run_autograder"):
            (folder / name).chmod(0o755)
        (folder / "results").mkdir()
        run("/autograder/source/setup.sh", folder)
        for files, score, failed in [
            ({"essay.txt": "No program yet."}, 0, 7),
            (project("java_classes", SHORT_REST), 65, 2),
            (project("java_classes"), 100, 0),
            ({"gold.cpp": (ROOT / "tests/real_programs/gold.c").read_bytes()}, 100, 0),
        ]:
            shutil.rmtree(folder / "submission", ignore_errors=True)
            written(folder / "submission", files)
            said = run("/autograder/run_autograder", folder)
            results = json.loads((folder / "results/results.json").read_bytes())
            assert (results["score"], results["output_format"]) == (score, "text"), results
            assert sum(test["score"] for test in results["tests"]) == score, results
            assert sum(test["status"] == "failed" for test in results["tests"]) == failed, results
            assert "search for the line at fault failed" not in said, said
    print("The Gradescope autograder works.")


if __name__ == "__main__":
    main()
