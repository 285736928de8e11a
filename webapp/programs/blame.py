"""Decides whether a doubtful failure is the program's own: it must repeat, on a machine that otherwise works."""

import os
from collections.abc import Callable, Sequence
from pathlib import Path

from webapp.programs import machine
from webapp.programs.machine import MachineFault
from webapp.programs.running import Limits, Ran, Runner
from webapp.programs.scratch import scratch_folder

_CANNOT_START = 126, 127  # a shell's exit statuses


def rule_out_the_machine(ran: Ran, run_again: Callable[[], Ran], command: Sequence[str], runner: Runner) -> None:
    """Raise MachineFault if the run was killed or complained of the system, unless the program always does that."""
    if not (doubt := _doubt(ran)):
        return
    try_the_tool(command, runner)
    again = run_again()
    if not (_doubt(again) or again.trouble not in ("", "timeout")):
        raise MachineFault(f"Something on this machine disturbed a run: {doubt}")


def try_the_tool(command: Sequence[str], runner: Runner) -> None:
    """Raise MachineFault if the command's compiler or interpreter fails even without anyone's program."""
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
        ran = runner.run(trial, folder, Limits(seconds=60))
    if ran.exit_status:
        why = machine.in_short(ran.errors + ran.printed) or f"its exit status is {ran.exit_status}"
        raise MachineFault(f"{trial[0]} doesn’t work on this machine: {why}")


def _doubt(ran: Ran) -> str:
    """What suggests that the machine is to blame, if anything."""
    if ran.trouble in ("", "left-processes"):
        if name := machine.signal_from_outside(ran.exit_status):
            return f"it was ended by {name}."
        if ran.exit_status in _CANNOT_START:
            return machine.in_short(ran.errors) or "it could not start."
    return machine.complaint_in(ran.said) if ran.trouble in ("", "timeout") else ""
