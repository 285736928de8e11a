"""Two consoles of one messy program, in a game of three quarters: with all its bugs, and with none."""

from tests.exercises.hatchery.messy import bugs_of, console, free_game

WRONG = console("tuned_a1", free_game(0), bugs_of("tuned_a1"))
RIGHT = console("tuned_a1", free_game(0), [])
