import mimetypes
import re

import pytest

from tests.visitor import page_of
from webapp.settings import Settings, SetupError
from webapp.web.app import create_app

PUBLIC = "https://school.example/cs/lab"


@pytest.fixture(params=[PUBLIC, "https://School.Example/cs/lab"])
def client(database_url, request):
    app = create_app(Settings(database_url, "for tests", public_url=request.param), listening_on="127.0.0.1")
    yield app.test_client(use_cookies=False)
    app.extensions["runs"].engine.dispose()


@pytest.mark.parametrize("prefix_passed_on", ["/cs/lab", ""])
@pytest.mark.sample(1)
def test_behind_a_proxy_every_address_has_the_prefix_and_the_cookie_is_secure(client, prefix_passed_on):
    home = client.get(f"http://school.example{prefix_passed_on}/")
    cookie, *flags = home.headers["Set-Cookie"].split("; ")
    assert {"Secure", "HttpOnly", "Path=/cs/lab", "SameSite=Lax"} <= set(flags)

    def post(path):
        fields = {"csrf_token": page_of(home).select_one("[name=csrf_token]")["value"]}
        url = f"http://127.0.0.1:8000{prefix_passed_on}{path.removeprefix('/cs/lab')}"
        return client.post(url, data=fields, headers={"Cookie": cookie}).location

    for start in ("/gold/samples/seven-dwarves", "/hatchery", "/life", "/mastermind", "/go-fish", "/over-under-7"):
        run = post(f"{post(start)}/share")
        page = client.get(f"http://school.example{run}", headers={"Cookie": cookie})
        assert page_of(page).select_one("#share-link")["value"].startswith(f"{PUBLIC}/runs/")
        assert re.findall(r'="(/(?!cs/lab/)[^"]*)"', page.text + home.text) == []


def test_other_host_names_are_refused(client):
    assert client.get("http://elsewhere.example/cs/lab/").status_code == 400
    assert client.get("http://localhost/healthz").status_code == 200


@pytest.mark.parametrize("listening_on", ["127.0.0.1", "::1", "localhost", "0.0.0.0"])
def test_on_loopback_only_this_computers_names_are_answered(database_url, listening_on):
    app = create_app(Settings(database_url, "for tests"), listening_on=listening_on)
    for host in ("localhost:8000", "LOCALHOST", "lab.localhost", "127.0.0.1:8000", "[::1]:8000"):
        assert app.test_client().get("/", headers={"Host": host}).status_code == 200
    for host in ("other.example", "localhost.example:8000", "127.0.0.1.example", "notlocalhost", "[2001:db8::1]"):
        reply = app.test_client().get("/", headers={"Host": host})
        assert (reply.status_code, "Set-Cookie" in reply.headers) == (
            (200, True) if listening_on == "0.0.0.0" else (400, False)
        )
    app.extensions["runs"].engine.dispose()


def test_scripts_are_served_as_scripts_whatever_the_system_says(database_url):
    mimetypes.add_type("text/plain", ".js")
    app = create_app(Settings(database_url, "for tests"))
    with app.test_client().get("/static/js/frame.js") as reply:
        assert reply.mimetype == "text/javascript"
    app.extensions["runs"].engine.dispose()


def test_a_malformed_address_stops_the_start(monkeypatch, tmp_path):
    monkeypatch.setenv("GOLDFETCHERS_DATA_DIR", str(tmp_path))
    monkeypatch.setenv("GOLDFETCHERS_PUBLIC_URL", "school.example")
    with pytest.raises(SetupError, match="like https://"):
        Settings.from_environment()
