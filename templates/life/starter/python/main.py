"""The Game of Life. A world is a list of rows: world[row][column] is 1 for a live cell, and 0 for a dead one."""

import sys
from pathlib import Path


def next_world(world, border, rule):
    """Return the world one step later."""
    return world  # TODO: Make a new world, and fill it in by the rule.


def live_neighbours(world, row, column, border):
    """Count the live cells around one cell."""
    return 0  # TODO


def run(world, steps, border, rule):
    """Return the world after all the steps."""
    return next_world(world, border, rule)  # TODO: This takes one step. Take as many as `steps` says.


def load(file_name):
    """Read a world from a file."""
    world = []
    for line in Path(file_name).read_text().split():
        world.append([int(cell) for cell in line.split(";")])
    return world


def save(world, file_name):
    """Write a world to a file."""
    with Path(file_name).open("w") as file:
        for row in world:
            print(*row, sep=";", file=file)


def main():
    if len(sys.argv) != 6:
        print("Give five arguments, such as: world.csv 2 closed B3/S23 saved.csv")
        return
    world_file, steps, border, rule, saved_file = sys.argv[1:]
    world = run(load(world_file), int(steps), border, rule)
    save(world, saved_file)


if __name__ == "__main__":
    main()
