"""A program gets its call's text on standard input, with a sandbox and without one."""

import pytest

from webapp.checking.runs import Call
from webapp.formats.archives import File
from webapp.programs.program import Commands, build_program
from webapp.programs.running import INPUT_FILE, CommandRunner, Limits
from webapp.programs.sandbox import Sandbox

ECHO = b"import sys; sys.stdout.buffer.write(sys.stdin.buffer.read())"


@pytest.mark.parametrize("wants_sandbox", [False, True])
def test_a_program_reads_exactly_the_calls_input(wants_sandbox):
    sandbox = Sandbox.for_own_program()
    runner = CommandRunner(sandbox if wants_sandbox and not sandbox.why_unavailable() else None)
    files = {name: File(name, len(ECHO), lambda: ECHO) for name in ("main.py", INPUT_FILE)}
    with build_program(files, Commands(), runner, runner) as program:
        for text in ("", "Dís $(x) 'a'\n2\n" * 20_000):  # more than a pipe holds
            outcome = program.run(Call({}, stdin=text), Limits(60))
            assert (outcome.printed.decode(), outcome.error_kind, outcome.other_files) == (text, "", [])
