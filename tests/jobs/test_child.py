import subprocess
import sys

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


def test_a_child_whose_priority_is_due_to_drop_while_it_exits_still_ends_well():
    with subprocess.Popen([sys.executable, "-c", SLOW_TO_END, "builtins:list"], stdin=subprocess.PIPE) as child:
        child.stdin.write(b"\n")
        child.stdin.flush()
        assert child.wait() == 0
