import os
import subprocess
import sys

import psutil
import pytest

from tests.server import eventually
from webapp.jobs import child
from webapp.jobs.slots import SharedSlot

SLOW_TO_END = """
import time
from webapp.jobs import child

class Large:
    def __del__(self, clock=time.process_time):
        until = clock() + 0.6
        while clock() < until:
            for _ in range(100_000):
                pass

child.LOWEST_PRIORITY_AFTER_SECONDS = 0.2
child.main()
time.kept = Large()
"""
HOLD_A_SLOT = """
import pathlib, sys
from webapp.jobs.slots import SharedSlot
slot = SharedSlot(pathlib.Path(sys.argv[1]), "upload")
print(slot.acquire(timeout=0), flush=True)
sys.stdin.read()
"""


def sleeping_child(folder):
    return child.start("time:sleep", ["600"], subprocess.DEVNULL, folder)


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has priority classes instead")
def test_a_child_has_a_low_priority_and_is_killed_when_its_block_ends(tmp_path):
    with sleeping_child(tmp_path) as process:
        eventually(lambda: psutil.Process(process.pid).nice() == min(os.nice(0) + 4, 19))
    assert process.returncode < 0


def test_a_child_exits_when_the_server_has_gone(tmp_path):
    with sleeping_child(tmp_path) as process:
        process.stdin.close()
        assert process.wait(60) == 1


def test_a_slot_is_shared_between_processes_and_freed_when_its_holder_is_killed(tmp_path):
    command, slot = [sys.executable, "-c", HOLD_A_SLOT, tmp_path], SharedSlot(tmp_path, "upload")
    with subprocess.Popen(command, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as holder:
        assert holder.stdout.readline() == "True\n"
        assert not slot.acquire(timeout=0)
        holder.kill()
    assert slot.acquire(timeout=60)
    slot.release()


def test_a_child_whose_priority_is_due_to_drop_while_it_exits_still_ends_well():
    with subprocess.Popen([sys.executable, "-c", SLOW_TO_END, "builtins:list"], stdin=subprocess.PIPE) as child:
        child.stdin.write(b"\n")
        child.stdin.flush()
        assert child.wait() == 0
