# Conway's Game of Life
import sys
from pathlib import Path


def load_cells(filename):
    # remember the positions of the living cells
    alive = []
    height = 0
    width = 0
    with Path(filename).open() as file:
        for line in file:
            line = line.strip()
            if line != "":
                parts = line.split(";")
                width = len(parts)
                for x in range(width):
                    if int(parts[x]) == 1:
                        alive.append((x, height))
                height = height + 1
    return alive, width, height


def play_round(alive, width, height, border):
    # every living cell gives one point to each neighbour
    points = {}
    for x, y in alive:
        for other_y in [y - 1, y, y + 1]:
            for other_x in [x - 1, x, x + 1]:
                if other_x == x and other_y == y:
                    continue
                place = (other_x, other_y)
                if border == "looping":
                    place = (other_x % width, other_y % height)
                if place in points:
                    points[place] = points[place] + 1
                else:
                    points[place] = 1

    new_alive = []
    for place in points:
        x, y = place
        if x < 0 or x >= width or y < 0 or y >= height:
            continue
        if points[place] == 3 or (points[place] == 2 and place in alive):
            new_alive.append(place)
    return new_alive


def save_cells(filename, alive, width, height):
    with Path(filename).open("w") as file:
        for y in range(height):
            row = []
            for x in range(width):
                if (x, y) in alive:
                    row.append("1")
                else:
                    row.append("0")
            file.write(";".join(row) + "\n")


def main():
    if len(sys.argv) != 5:
        print("Usage: python3 life.py WORLD.csv OUT.csv STEPS BORDER")
        sys.exit(1)
    steps = int(sys.argv[3])
    border = sys.argv[4]
    if border != "closed" and border != "looping":
        print("BORDER must be closed or looping")
        sys.exit(1)

    alive, width, height = load_cells(sys.argv[1])
    for _ in range(steps):
        alive = play_round(alive, width, height, border)
    save_cells(sys.argv[2], alive, width, height)


if __name__ == "__main__":
    main()
