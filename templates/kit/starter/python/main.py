"""The handout says what this program is given, and what it must write."""

import sys


def main(arguments):
    # TODO: work the answer out.
    print("Not written yet. The arguments are:", *arguments)


if __name__ == "__main__":
    main(sys.argv[1:])
