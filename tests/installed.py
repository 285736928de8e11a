"""Install the package from a wheel and from a git URL, and use each from another folder.

It downloads packages, so CI runs it apart from the tests: python -m tests.installed
"""

import re
import subprocess
import sys
from http.cookiejar import CookieJar
from pathlib import Path
from tempfile import TemporaryDirectory
from urllib.parse import urlencode
from urllib.request import HTTPCookieProcessor, ProxyHandler, build_opener

from tests.server import Server

ROOT = Path(__file__).resolve().parents[1]
PIP = [sys.executable, "-m", "pip", "--quiet", "--disable-pip-version-check"]


def install(source, folder):
    subprocess.run([sys.executable, "-m", "venv", "--without-pip", folder / "venv"], check=True)
    subprocess.run([*PIP, "--python", folder / "venv/bin/python", "install", "--no-compile", source], check=True)
    return folder / "venv/bin/goldfetchers"


def use(command, folder):
    report = subprocess.check_output([command, "run", "-", "--format", "html"], input=b"1\n1\nOri\n1\n2 3", cwd=folder)
    assert b"Ori" in report
    server = Server(folder, [command])
    browser = build_opener(ProxyHandler({}), HTTPCookieProcessor(CookieJar()))

    def fetch(path, fields=None):
        with browser.open(server.url + path, fields and urlencode(fields).encode()) as reply:
            return reply.read().decode(errors="replace")

    try:
        home = fetch("/")
        token = re.search(r'name="csrf_token" value="(.*?)"', home)[1]
        pages = [home, fetch("/gold/samples/seven-dwarves", {"csrf_token": token})]
        assert "Azaghâl" in pages[1]
        pages += [fetch(path) for path in set(re.findall(r'href="(/[\w-]+)"', home))]
        files = {path for page in pages for path in re.findall(r'"(/static/.*?)"', page)}
        assert len(files) > 10
        assert all(map(fetch, [*files, "/static/vendor/htmx/htmx.esm.min.js"]))
    finally:
        server.kill()


def main():
    with TemporaryDirectory() as scratch:
        subprocess.run([*PIP, "wheel", "--no-deps", "--wheel-dir", scratch, ROOT], check=True)
        for name, source in {"wheel": next(Path(scratch).glob("*.whl")), "git URL": f"git+{ROOT.as_uri()}"}.items():
            with TemporaryDirectory() as folder:
                use(install(source, Path(folder)), Path(folder))
            print(f"Installed from a {name}, it works.")


if __name__ == "__main__":
    main()
