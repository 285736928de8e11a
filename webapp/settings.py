"""Settings, from the environment."""

import os
import re
import secrets
from contextlib import suppress
from dataclasses import dataclass
from pathlib import Path
from tempfile import mkstemp

from platformdirs import user_data_path
from sqlalchemy import URL, make_url


class SetupError(Exception):
    """The app can't start; the message says what to do."""


@dataclass(frozen=True, slots=True)
class Settings:
    database_url: str | URL
    secret_key: str
    public_url: str = ""

    @classmethod
    def from_environment(cls) -> "Settings":
        return cls(
            database_url=database_url(),
            secret_key=os.environ.get("GOLDFETCHERS_SECRET_KEY") or _stored_secret_key(_data_dir() / "secret_key"),
            public_url=_public_url(),
        )


def database_url() -> str | URL:
    if chosen := os.environ.get("GOLDFETCHERS_DATABASE_URL"):
        return chosen
    path = _data_dir() / "runs.sqlite3"
    # Runs that were stored when the path was read as a URL lie elsewhere: those of a folder "what?" in a file "what".
    stray = Path(make_url(f"sqlite:///{path}").database or path)
    return URL.create("sqlite", database=str(stray if stray.is_file() and not path.exists() else path))


def _public_url() -> str:
    url = os.environ.get("GOLDFETCHERS_PUBLIC_URL", "").strip()
    if url and not re.fullmatch(r"https?://[A-Za-z0-9.-]+(:\d+)?(/[A-Za-z0-9._~-]+)*/?", url):
        raise SetupError(f"Expected GOLDFETCHERS_PUBLIC_URL to be like https://school.example/lab, found {url}.")
    return url


def _data_dir() -> Path:
    chosen = os.environ.get("GOLDFETCHERS_DATA_DIR")
    folder = Path(chosen).expanduser().resolve() if chosen else user_data_path("goldfetchers", appauthor=False)
    try:
        folder.mkdir(mode=0o700, parents=True, exist_ok=True)
    except OSError as error:
        raise SetupError(
            f"Can't use the data folder {folder}: {error.strerror}. Set GOLDFETCHERS_DATA_DIR to another one."
        ) from None
    return folder


def _stored_secret_key(path: Path) -> str:
    try:
        if not path.exists():
            _write_new_key(path)
        key = path.read_text(encoding="utf-8").strip()
    except OSError as error:
        raise SetupError(
            f"Can't keep the secret key in {path}: {error.strerror}. Set GOLDFETCHERS_SECRET_KEY."
        ) from None
    except UnicodeDecodeError:
        raise SetupError(f"The secret key file {path} is not UTF-8 text. Save it as UTF-8, or restore it.") from None
    if not key:
        raise SetupError(f"The secret key file {path} is empty. Restore it, or delete it to make a new key.")
    return key


def _write_new_key(path: Path) -> None:
    """Written aside (mode 0600) and then linked, so that it appears whole and two starts agree on one key."""
    descriptor, draft = mkstemp(dir=path.parent)
    try:
        with os.fdopen(descriptor, "w") as file:
            file.write(secrets.token_hex(32))
            file.flush()
            os.fsync(descriptor)
        with suppress(FileExistsError):
            os.link(draft, path)
    finally:
        Path(draft).unlink()
