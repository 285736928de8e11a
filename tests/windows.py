"""Install the wheel into Windows Python under Wine. Then do the main job in a browser, and test some programs.

It installs Wine and downloads packages, so CI runs it apart from the tests, on Debian: python -m tests.windows
"""

import json
import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

from tests.browser.conftest import WAIT_FOR_SCRIPTS
from tests.browser.test_gold_journey import test_upload_watch_and_download as main_journey
from tests.classes import RIGHT, SHORT_REST, project, python_with, written
from tests.installed import PIP, ROOT
from tests.kits.running import GOLD, Call, kit_of, results_in, toy_kit, without_starters
from tests.server import Server
from tests.simulations.gold.companies import SEVEN_TEXT

MAX_SECONDS = 20 * 60
DEBIAN_PACKAGES = {  # by a file that each one installs
    "/usr/bin/wine": "wine",
    "/usr/lib/wine/wine64": "wine64",
    "/usr/bin/x86_64-w64-mingw32-gcc": "gcc-mingw-w64-x86-64-win32",
    "/usr/bin/chromium-headless-shell": "chromium-headless-shell",
}
# Wheels that are written in Rust get random bytes from this function of Windows 10, which Wine 8 lacks.
PROCESS_PRNG = """
unsigned char SystemFunction036(void *, unsigned long);
__declspec(dllexport) int ProcessPrng(void *data, unsigned long long size) { return SystemFunction036(data, size); }
"""


def run(*command, **options):
    subprocess.run(command, check=True, stdin=subprocess.DEVNULL, **options)


def install_debian_packages():
    if missing := [package for path, package in DEBIAN_PACKAGES.items() if not Path(path).exists()]:
        apt = [*(["sudo"] if os.geteuid() else []), "env", "DEBIAN_FRONTEND=noninteractive", "apt-get", "-qq"]
        run(*apt, "update")
        run(*apt, "install", "-y", "--no-install-recommends", *missing)


def install_for_windows(folder):
    """Put Windows Python, a JDK and our wheel in the folder. Python 3.12 calls a function that Wine 8 lacks."""
    assert shutil.which("micromamba"), "This needs micromamba on PATH."
    conda_forge = "--platform", "win-64", "--override-channels", "-c", "conda-forge"
    run("micromamba", "create", "-y", "-q", "-p", folder, *conda_forge, "python=3.11", "openjdk=17")
    run(*PIP, "wheel", "--no-deps", "--wheel-dir", folder, ROOT)
    windows = "--platform", "win_amd64", "--python-version", "3.11", "--only-binary=:all:", "--no-compile"
    wheel = next(folder.glob("*.whl"))  # pip reads the markers as Linux, and so misses that Click needs colorama
    run(*PIP, "install", "--target", folder / "Lib/site-packages", *windows, wheel, "colorama")
    source = written(folder, {"prng.c": PROCESS_PRNG}) / "prng.c"
    run("x86_64-w64-mingw32-gcc", "-shared", "-o", folder / "bcryptprimitives.dll", source, "-ladvapi32")


def set_up_wine(folder, python):
    """Make Wine use a Windows of its own in the folder. It gets none of this machine's Python or Java settings."""
    for name in [name for name in os.environ if name.startswith(("PYTHON", "JAVA", "WINE", "GOLDFETCHERS_"))]:
        del os.environ[name]
    os.environ |= {
        "WINEPREFIX": str(folder),
        "WINEDEBUG": "-all",
        # NumPy needs Microsoft's C library. Without the others, Wine offers no downloads, menus or debugger.
        "WINEDLLOVERRIDES": "ucrtbase=n,b;mscoree,mshtml,winemenubuilder.exe,winedbg.exe=",
        "WINEPATH": f"Z:{python};Z:{python}/Library/lib/jvm/bin".replace("/", "\\"),
        "LC_ALL": "C.UTF-8",  # for the names of files; Windows programs still get the code page 1252
    }
    run("wineserver", "--persistent=60", cwd=written(folder, {}))
    run("wine", "winecfg", "-v", "win10", stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)


def windows_python(folder, *arguments):
    return subprocess.run(["wine", "python", *arguments], cwd=folder, input=b"", capture_output=True, check=False)


def check_that_it_is_windows(folder):
    done = windows_python(folder, "-c", "import sys, webapp; print(sys.platform, 'site-packages' in webapp.__file__)")
    assert done.stdout.split() == [b"win32", b"True"], done


def do_the_main_job(folder):
    through_pipes = "sh", "-c", ': | wine python -m webapp "$@" 2>&1 | cat >&2', "sh"  # it can't write to a Linux file
    server = Server(folder, through_pipes, environment={"GOLDFETCHERS_DATA_DIR": ""})
    try:
        with sync_playwright() as playwright:
            page = playwright.chromium.launch(executable_path="/usr/bin/chromium-headless-shell").new_page()
            page.add_init_script(WAIT_FOR_SCRIPTS)
            page.goto(server.url)
            main_journey(page, folder)
        assert "Traceback" not in server.log.read_text()
    finally:
        print(server.log.read_text(), end="")
        server.kill()


def try_programs(folder):
    written(folder, {"seven.txt": SEVEN_TEXT})
    seven = "--config", "seven.txt"
    patient = "--seconds", "60"
    package = {"gold/__main__.py": "from . import company", "gold/company.py": RIGHT["gold.py"]}
    own_command = "--run", 'python "my gold.py" {config} {output}'
    hatchery = {**project("hatchery_classes"), "assignment.toml": 'exercise = "hatchery"'}
    for name, files, options, status, diagnosis in [
        ("right", RIGHT, [*patient, "--seed", "1"], "pass", []),
        ("short rest", SHORT_REST, [*patient, "--seed", "1"], "fail", ["rest-short"]),
        ("a package", package, [*patient, *seven], "pass", []),
        ("own command", {"my gold.py": RIGHT["gold.py"]}, [*patient, *seven, *own_command], "pass", []),
        ("Java", project("java_classes"), [*patient, *seven], "pass", []),
        ("standard input", hatchery, patient, "pass", []),
        ("a syntax error", {"gold.py": "print("}, seven, "no-compile", []),
        ("asks", python_with("input()"), [*patient, *seven], "waits-for-input", ["crash"]),
        ("endless", {"my gold.py": "while True: pass"}, ["--seconds", "2", *seven, *own_command], "timeout", []),
    ]:
        written(folder / name, files)
        done = windows_python(folder, "-m", "webapp", "test", name, "--no-lines", "--json", *options)
        assert (done.returncode, b"Traceback" in done.stderr) == (int(status != "pass"), False), done
        result = json.loads(done.stdout)
        assert (result["status"], result["diagnosis"]) == (status, diagnosis), done
        print(f"test, {name}: {status}", flush=True)
    done = windows_python(folder / "short rest", "-m", "webapp", "test", "--no-lines", *patient, "--seed", "1")
    assert (done.returncode, done.stdout.split()[:1]) == (1, [b"FAIL"]), done


def try_runners(folder):
    solutions = {f"java/{name}": text for name, text in project("java_classes").items()}
    kit = written(folder / "kit", without_starters(kit_of(GOLD)) | solutions | {"python/gold.py": RIGHT["gold.py"]})
    loops = {
        "java/A.java": "class A { public static void main(String[] a) { for (;;); } }",
        "python/a.py": "while 1: 0",
    }
    endless = written(folder / "endless kit", toy_kit([Call({})]) | loops)
    for command in ("python", "python/run_tests.py"), ("java", "java/RunTests.java"):
        for where, status, ended in (kit, 0, b"exit 0\n"), (endless, 1, b"timeout\n"):
            done = subprocess.run(["wine", *command], cwd=where, input=b"", capture_output=True, check=False)
            assert (done.returncode, done.stderr) == (status, b""), done
            assert {data for name, data in results_in(where).items() if name.endswith("ended.txt")} == {ended}
            (where / "results.zip").unlink()
        print(f"{command[1]}: it works", flush=True)


def main():
    signal.signal(signal.SIGALRM, lambda *_: sys.exit(f"Stopped after {MAX_SECONDS} seconds."))
    signal.signal(signal.SIGTERM, lambda *_: sys.exit("Stopped."))
    signal.alarm(MAX_SECONDS)
    install_debian_packages()
    with TemporaryDirectory() as scratch:
        python, wine, home = (Path(scratch, name) for name in ("python", "wine", "Dís’s work"))
        install_for_windows(python)
        try:
            set_up_wine(wine, python)
            check_that_it_is_windows(written(home, {}))
            do_the_main_job(home)
            try_programs(home)
            try_runners(home)
            assert not [*wine.rglob("goldfetchers-run-*"), *wine.rglob("run-tests-*")]
        finally:  # this ends the processes of our own Windows, and no others
            ours = os.environ | {"WINEPREFIX": str(wine)}
            for option in ("--kill", "--wait"):
                subprocess.run(["wineserver", option], env=ours, timeout=60, check=False)
    print("On Windows Python under Wine, it works.")


if __name__ == "__main__":
    main()
