"""Does one job, and prints a line of progress and result as it goes.

A task is a function of the run's config, the request and a countdown. If it has had a turn before, the request has its
result `so_far` and the seconds that it has `spent`.
"""

import json

from webapp.countdown import countdown
from webapp.jobs import child

SECONDS_BETWEEN_UPDATES = 0.2


def main() -> None:
    work, (request, attachment, stored, so_far, spent) = child.begin(lines=5)
    quiet = countdown(0)
    for progress, result in work(stored, request | attachment | {"so_far": so_far, "spent": spent}, countdown):
        if quiet() <= 0 or progress in (0, 1):  # a task that can't tell its progress reports seldom anyway
            print(progress, json.dumps(result, separators=(",", ":")), flush=True)
            quiet = countdown(SECONDS_BETWEEN_UPDATES)


if __name__ == "__main__":
    main()
