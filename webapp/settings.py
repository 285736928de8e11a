"""The server's settings, which are read from environment variables."""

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
    """The app can't start. The message tells the user what to do."""


@dataclass(frozen=True, slots=True)
class Settings:
    """Where the database is, the key that signs cookies, and the address that visitors use behind a proxy."""

    database_url: str | URL
    secret_key: str
    public_url: str = ""

    @classmethod
    def from_environment(cls) -> "Settings":
        """Read the settings. On the first start, this makes the data folder and the secret key."""
        return cls(
            database_url=database_url(),
            secret_key=os.environ.get("GOLDFETCHERS_SECRET_KEY") or _stored_secret_key(_data_dir() / "secret_key"),
            public_url=_public_url(),
        )


def database_url() -> str | URL:
    """The URL of the configured database, or else of the SQLite file in the data folder."""
    if chosen := os.environ.get("GOLDFETCHERS_DATABASE_URL"):
        return chosen
    path = _data_dir() / "runs.sqlite3"
    # An older release read this path as a URL. With a data folder such as "what?", it stored runs in the file "what".
    misplaced = Path(make_url(f"sqlite:///{path}").database or path)
    return URL.create("sqlite", database=str(misplaced if misplaced.is_file() and not path.exists() else path))


def _public_url() -> str:
    """The value of GOLDFETCHERS_PUBLIC_URL, or "" if it is not set. Raises SetupError if it is not a usable URL."""
    url = os.environ.get("GOLDFETCHERS_PUBLIC_URL", "").strip()
    if url and not re.fullmatch(r"https?://[A-Za-z0-9.-]+(:\d+)?(/[A-Za-z0-9._~-]+)*/?", url):
        raise SetupError(f"Expected GOLDFETCHERS_PUBLIC_URL to be like https://school.example/lab, found {url}.")
    return url


def _data_dir() -> Path:
    """The folder that holds the database and the secret key. It is created if it is missing."""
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
    """Read the secret key from its file. If there is no such file, make a new key first."""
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
    """Write a random secret key to `path`, unless another process has just done so.

    The key goes to a temporary file (mode 0600), which is then linked. So it appears whole, and two servers that start
    together get the same key.
    """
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
