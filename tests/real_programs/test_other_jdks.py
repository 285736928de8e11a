"""The oldest and the newest Java that courses use, installed from conda-forge with micromamba."""

import os
import subprocess

import pytest

from tests.classes import marks_in, project, written
from tests.simulations.gold.companies import SEVEN_TEXT

pytestmark = pytest.mark.full

RIGHT = project("java_classes")


def compact(body):
    return {"Gold.java": f"record Pot(int coins) {{}}\nvoid main(String[] args) throws Exception {{ {body} }}"}


def classic(body):
    return {
        "P.java": f"import java.io.*; class P {{ public static void main(String[] a) throws Exception {{ {body} }} }}"
    }


READ_LINE = "new BufferedReader(new InputStreamReader(System.in)).readLine()"
PROJECTS = {
    8: [
        ("pass", RIGHT),
        ("waits-for-input", classic(f"new File({READ_LINE});")),
        ("no-compile", classic("var newer = 1;")),
    ],
    25: [
        ("pass", RIGHT),
        ("no-output", compact("")),
        ("waits-for-input", compact('new Scanner(new File(IO.readln("Which file? ")));')),
        ("waits-for-input", compact("Files.readString(Path.of(IO.readln()));")),
        ("waits-for-input", compact("String name = IO.readln(); name.trim();")),
        ("waits-for-input", compact("Integer.parseInt(IO.readln());")),
        ("crash", compact("if (args.length == 0) IO.readln(); Pot pot = null; pot.coins();")),
    ],
}


@pytest.mark.parametrize("version", PROJECTS)
def test_a_class_is_marked_in_the_sandbox_with_this_jdk(goldfetchers, tmp_path, version):
    conda_forge = "--override-channels", "-c", "conda-forge"
    subprocess.run(
        ["micromamba", "create", "-yq", "-p", tmp_path / "jdk", *conda_forge, f"openjdk={version}"], check=True
    )
    statuses, projects = zip(*PROJECTS[version], strict=True)
    for number, files in enumerate(projects):
        written(tmp_path / "class" / f"s{number}", files)
    written(tmp_path, {"seven.txt": SEVEN_TEXT})
    path = {"PATH": f"{tmp_path}/jdk/bin{os.pathsep}{os.environ['PATH']}"}
    done = goldfetchers("grade", "class", "--out", "marks", "--config", "seven.txt", "--seconds", 30, env=path)
    assert done.returncode == 0, done.stderr
    assert tuple(row["status"] for row in marks_in(tmp_path / "marks").values()) == statuses
