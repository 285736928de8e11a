import sys
from pathlib import Path

world_file, steps, border, rule, saved_file = sys.argv[1:]
born, survives = ([int(digit) for digit in part[1:]] for part in rule.split("/"))
world = [[int(cell) for cell in line.split(";")] for line in Path(world_file).read_text().split()]
height, width = len(world), len(world[0])


def neighbours(x, y):
    count = 0
    for dx, dy in [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]:
        if border == "looping":
            count += world[(y + dy) % height][(x + dx) % width]
        elif 0 <= x + dx < width and 0 <= y + dy < height:
            count += world[y + dy][x + dx]
    return count


for _ in range(int(steps)):
    new = [row[:] for row in world]
    for y in range(height):
        for x in range(width):
            new[y][x] = int(neighbours(x, y) in (survives if world[y][x] else born))
    world = new
Path(saved_file).write_text("".join(";".join(map(str, row)) + "\n" for row in world))
