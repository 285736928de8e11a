"""Writes one large file to standard output. Its function takes a run's config and a request, and gives the chunks."""

import errno
import os
import sys

from webapp.jobs import child


def main() -> None:
    make, (stored, request) = child.begin(lines=2)
    try:
        sys.stdout.buffer.writelines(make(stored, request))
        sys.stdout.buffer.flush()
    except OSError as error:
        if error.errno != errno.ENOSPC:
            raise
        os._exit(errno.ENOSPC)  # a plain exit would try to flush again


if __name__ == "__main__":
    main()
