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

child.BRISK_SECONDS = 0.2
child.begin(1)
time.kept = Large()
"""


def test_a_child_whose_brisk_time_runs_out_while_it_ends_still_ends_well():
    with subprocess.Popen([sys.executable, "-c", SLOW_TO_END, "json:loads"], stdin=subprocess.PIPE) as child:
        child.stdin.write(b"1\n")
        child.stdin.flush()
        assert child.wait() == 0
