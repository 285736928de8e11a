import socket
import sys

from webapp.settings import Settings


def test_a_busy_port_gets_a_readable_message(goldfetchers):
    with socket.create_server(("127.0.0.1", 0)) as taken:
        result = goldfetchers("--port", taken.getsockname()[1])
    assert result.returncode == 2
    assert b"is already in use" in result.stderr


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
