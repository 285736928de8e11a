"""Decides whether a failed run is the fault of the program or of this machine."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from webapp.programs import machine
from webapp.programs.machine import MachineFault
from webapp.programs.running import CommandResult, CommandRunner, Limits
from webapp.programs.scratch import scratch_folder

_CANNOT_START = 126, 127  # a shell's exit statuses


def raise_if_machine_fault(
    result: CommandResult, run_again: Callable[[], CommandResult], command: Sequence[str], runner: CommandRunner
) -> None:
    """Raise MachineFault if this machine, and not the program, caused the result.

    If the program was killed or reported a system error, this checks its compiler or interpreter and runs the program
    again. The failure is the program's own only if it happens again.
    """
    if not (sign := _sign_of_machine_fault(result)):
        return
    check_tool_works(command, runner)
    again = run_again()
    if not (_sign_of_machine_fault(again) or again.limit_exceeded not in ("", "timeout")):
        raise MachineFault(f"Something on this machine disturbed a run: {sign}")


def check_tool_works(command: Sequence[str], runner: CommandRunner) -> None:
    """Raise MachineFault if the command's compiler or interpreter fails even when it is given no program."""
    if os.name == "nt" and command[0] == "cmd":
        return
    tool = next(iter(command[2].split()), "") if command[0] == "/bin/sh" else command[0]
    name = Path(tool).stem if Path(tool).is_absolute() or "/" not in tool else ""
    if name in ("java", "javac"):
        trial = [tool, "-version"]
    elif name.startswith(("python", "pypy")):
        trial = [tool, "-I", "-c", ""]
    else:
        trial = ["/bin/sh", "-c", "(:) & (:) & wait"]
    with scratch_folder() as folder:
        result = runner.run(trial, folder, Limits(seconds=60))
    if result.exit_status:
        why = machine.one_line(result.errors + result.printed) or f"its exit status is {result.exit_status}"
        raise MachineFault(f"{trial[0]} doesn’t work on this machine: {why}")


def _sign_of_machine_fault(result: CommandResult) -> str:
    """Describe anything in the result that suggests a fault of this machine. Empty if there is nothing."""
    if result.limit_exceeded in ("", "left-processes"):
        if name := machine.external_signal_name(result.exit_status):
            return f"it was ended by {name}."
        if result.exit_status in _CANNOT_START:
            return machine.one_line(result.errors) or "it could not start."
    return machine.find_system_error(result.excerpt) if result.limit_exceeded in ("", "timeout") else ""
