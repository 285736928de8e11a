import socket
import sys

import pytest

from webapp.settings import Settings, database_url
from webapp.storage.database import open_database
from webapp.storage.store import RunStore


@pytest.mark.full
def test_a_busy_port_gets_a_readable_message(goldfetchers):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = goldfetchers("--port", taken.getsockname()[1])
    assert result.returncode == 2
    assert b"is already in use" in result.stderr


@pytest.mark.full
def test_an_unusable_data_folder_gets_a_readable_message(goldfetchers, tmp_path):
    (tmp_path / "file").touch()
    result = goldfetchers("serve", env={"GOLDFETCHERS_DATA_DIR": str(tmp_path / "file" / "data")})
    assert result.returncode == 2
    assert b"Set GOLDFETCHERS_DATA_DIR" in result.stderr


def test_the_secret_key_is_random_private_and_kept(tmp_path, monkeypatch):
    def key_in(folder):
        monkeypatch.setenv("GOLDFETCHERS_DATA_DIR", str(tmp_path / folder))
        return Settings.from_environment().secret_key

    monkeypatch.delenv("GOLDFETCHERS_SECRET_KEY", raising=False)
    assert key_in("one") == key_in("one") != key_in("two")
    assert sys.platform == "win32" or (tmp_path / "one" / "secret_key").stat().st_mode & 0o777 == 0o600


@pytest.mark.full
def test_a_secret_key_in_another_encoding_gets_a_readable_message(goldfetchers, tmp_path):
    (tmp_path / "data").mkdir()
    (tmp_path / "data" / "secret_key").write_text("0123abcd", encoding="utf-16")
    result = goldfetchers("serve")
    assert (result.returncode, b"is not UTF-8 text" in result.stderr) == (2, True)


@pytest.mark.parametrize("name", ["a%20b", "a#b@c d", *([] if sys.platform == "win32" else ["what?"])])
def test_the_database_is_in_the_data_folder_whatever_its_name(name, tmp_path, monkeypatch):
    monkeypatch.setenv("GOLDFETCHERS_DATA_DIR", str(tmp_path / name))
    open_database(database_url()).dispose()
    assert [path.parent.name for path in tmp_path.rglob("*") if path.is_file()] == [name]


def test_runs_that_were_stored_beside_such_a_folder_still_open(tmp_path, monkeypatch):
    folder = tmp_path / ("a%20b" if sys.platform == "win32" else "what?")
    (tmp_path / "a b").mkdir()
    earlier = RunStore(open_database(f"sqlite:///{folder / 'runs.sqlite3'}"))
    run = earlier.create("ann", "gold", "Hers", "{}", {}, "")
    monkeypatch.setenv("GOLDFETCHERS_DATA_DIR", str(folder))
    store = RunStore(open_database(database_url()))
    assert store.find("ann", run.id) == run
    for each in (earlier, store):
        each.engine.dispose()
