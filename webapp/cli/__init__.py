"""The `goldfetchers` command."""

import gc
import signal
import sys
from contextlib import suppress
from importlib import import_module
from threading import Thread
from typing import Any

import click

from webapp.cli.lists import spelled_out
from webapp.formats.bad_input import BadInput, Interrupted

COMMANDS = ("serve", "run", "sweep", "best", "check", "assignment", "test", "grade", "hatchery", "life", "prune")


class _Refused(click.ClickException):
    """BadInput in the form that Click prints."""

    exit_code = 2


class _Commands(click.Group):
    """Imports a command's module only when it is called, and serves when no command is named."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        """Import the command with this name, or return None if there is none."""
        if cmd_name not in COMMANDS:
            return None
        # Imported objects live until the end. Keeping the garbage collector away from them saves a tenth of a second.
        gc.disable()
        try:
            command: click.Command = import_module(f"{__name__}.{cmd_name}").command
        finally:
            gc.freeze()
            gc.enable()
        return command

    def parse_args(self, ctx: click.Context, args: list[str]) -> list[str]:
        """Parse the arguments. If there are none, or they start with an option of `serve`, that is the command."""
        if not args or args[0].partition("=")[0] in ("--host", "--port", "--workers"):
            args = ["serve", *args]
        return super().parse_args(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        """Run the command, and turn BadInput or Interrupted into a message and an exit status."""
        try:
            return super().invoke(ctx)
        except BadInput as bad:
            raise _Refused(str(bad)) from None
        except Interrupted as interrupted:
            with suppress(OSError):  # the terminal may have been closed
                click.echo(f"\nInterrupted. {interrupted.advice}".rstrip(), err=True)
            sys.exit(128 + interrupted.signal_number)

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        """Find the command, and rewrite its arguments so that Click can read options with several values."""
        if args[0] == "test":
            # The first decoding unpacks chardet's tables, which another CPU can do while the command is imported.
            Thread(target=import_module("webapp.formats.decoding").decode, args=[b"some text"]).start()
        name, command, its_args = super().resolve_command(ctx, args)
        return name, command, spelled_out(command, its_args) if command else its_args


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="goldfetchers")
def main() -> None:
    """A lab for the simulations that programming courses set. With no command, it serves the app."""
    signal.signal(signal.SIGTERM, lambda number, _: sys.exit(128 + number))  # so that temporary files are removed
