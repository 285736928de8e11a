"""The command `goldfetchers serve`, which starts the web server."""

import errno
import os
import socket
from functools import partial

import click

from webapp.formats.bad_input import BadInput
from webapp.resources import available_cpus

MAX_DEFAULT_WORKERS = 4  # the memory limit in docs/hosting.md is for this many


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other computers in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one.")
@click.option(
    "--workers",
    type=click.IntRange(1, 64),
    help=f"Processes that answer requests. Default: one for each core, up to {MAX_DEFAULT_WORKERS}. Windows has one.",
)
def command(host: str, port: int, workers: int | None) -> None:
    """Serve the app in the browser."""
    os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")  # NumPy reserves memory for each thread, and we need none
    # Imported here, so that --help stays quick.
    from webapp.settings import Settings, SetupError
    from webapp.storage.database import open_database
    from webapp.storage.writing import keep_a_reserve
    from webapp.web.app import create_app
    from webapp.web.frame.serving import resolve_free_address, serve

    try:
        settings = Settings.from_environment()
        keep_a_reserve(engine := open_database(settings.database_url))
        engine.dispose()
        address = resolve_free_address(host, port)
    except SetupError as error:
        raise BadInput(str(error)) from None
    except (socket.gaierror, UnicodeError):
        raise BadInput(f"{host} is not an address of this computer. Try --host 127.0.0.1.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} is already in use, perhaps by another Gold Fetchers. "
                f"Stop that program, or add --port {port % 65535 + 1}."
            ) from None
        raise BadInput(f"Can't listen on {host}, port {port}: {os.strerror(error.errno or 0)}.") from None
    url = f"http://{f'[{host}]' if ':' in host else host}:{address[1]}/"
    announce = partial(click.echo, f"Gold Fetchers is running at {url} (Ctrl+C stops it)", err=True)
    workers = workers or min(available_cpus(), MAX_DEFAULT_WORKERS)
    serve(partial(create_app, settings, listening_on=host), address, workers, announce)
