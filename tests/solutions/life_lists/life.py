# ruff: noqa: PTH123
import sys


def read_world(filename):
    world = []
    with open(filename) as file:
        for line in file:
            line = line.strip()
            if line != "":
                row = []
                for value in line.split(";"):
                    row.append(int(value))
                world.append(row)
    return world


def write_world(filename, world):
    with open(filename, "w") as file:
        for row in world:
            values = []
            for cell in row:
                values.append(str(cell))
            file.write(";".join(values) + "\n")


def count_neighbours(world, x, y, border):
    height = len(world)
    width = len(world[0])
    count = 0
    for dy in range(-1, 2):
        for dx in range(-1, 2):
            if dx == 0 and dy == 0:
                continue
            nx = x + dx
            ny = y + dy
            if border == "looping":
                nx = nx % width
                ny = ny % height
            if 0 <= nx < width and 0 <= ny < height:
                count += world[ny][nx]
    return count


def next_generation(world, border):
    new_world = []
    for y in range(len(world)):
        new_row = []
        for x in range(len(world[0])):
            neighbours = count_neighbours(world, x, y, border)
            cell = 0
            if world[y][x] == 1:
                if neighbours == 2 or neighbours == 3:
                    cell = 1
            elif neighbours == 3:
                cell = 1
            new_row.append(cell)
        new_world.append(new_row)
    return new_world


def main():
    if len(sys.argv) != 5:
        print("Usage: life.py world.csv output.csv steps closed|looping")
        sys.exit(1)
    world = read_world(sys.argv[1])
    steps = int(sys.argv[3])
    border = sys.argv[4]
    for _ in range(steps):
        world = next_generation(world, border)
    write_world(sys.argv[2], world)
    print("Finished after", steps, "steps")


if __name__ == "__main__":
    main()
