"""goldfetchers serve"""

import errno

import click

from webapp.cli.files import BadInput


@click.command("serve")
@click.option("--host", default="127.0.0.1", show_default=True, help="0.0.0.0 lets other computers in.")
@click.option("--port", default=8000, show_default=True, type=click.IntRange(0, 65535), help="0 picks a free one.")
def command(host: str, port: int) -> None:
    """Serve the app in the browser."""
    # Imported here, so that --help stays quick.
    from webapp.settings import SetupError
    from webapp.web.app import create_app
    from webapp.web.frame.serving import Server

    try:
        app = create_app(listening_on=host)
    except SetupError as error:
        raise BadInput(str(error)) from None
    try:
        server = Server(app, host, port)
    except ValueError:
        raise BadInput(f"{host} is not an address of this computer. Try --host 127.0.0.1.") from None
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise BadInput(
                f"Port {port} is already in use, perhaps by another Gold Fetchers. "
                f"Stop that program, or add --port {port % 65535 + 1}."
            ) from None
        raise BadInput(f"Can't listen on {host}, port {port}: {error.strerror}.") from None
    address = f"[{host}]" if ":" in host else host
    click.echo(
        f"Gold Fetchers is running at http://{address}:{server.port}/ (Ctrl+C stops it)",
        err=True,
    )
    server.run()
