"""MCell's files, in which every line begins with #. Only its game of Life has two states and eight neighbours."""

import re
from dataclasses import replace

import numpy as np

from webapp.formats.problems import Refusal, describe
from webapp.simulations.life.files import rle
from webapp.simulations.life.files.pattern import Pattern, Size
from webapp.simulations.life.grid import Cells

OPENING = "#mcell"


def read_mcell(lines: list[str]) -> Pattern:
    said = [re.match(r"(?:#(\w+))?(.*)", line.strip()) for line in lines]
    settings = {found[1]: (found[2].strip(), number) for number, found in enumerate(said, 1) if found}
    game, line = settings.get("GAME", ("Life", 1))
    if game.lower() != "life":
        message = (
            f"This is an MCell file for the game {describe(game)}. Only birth/survival rules such as B3/S23 run here."
        )
        raise Refusal.because(message, line)
    # As in Golly, the first of the two counts.
    rules = [settings[key] for key in ("GOLLY", "RULE") if key in settings]
    rule, line = min(rules, key=lambda each: each[1], default=("B3/S23", 1))
    its_rule, size, looping = rle.rule_and_grid(rule, line)
    board, line = settings.get("BOARD", ("0x0", 1))
    if has_a_board := not re.fullmatch(r"0+ *x *0+", board):
        topology = "T" if settings.get("WRAP", ("0", 1))[0] == "1" else "P"
        _, size, looping = rle.rule_and_grid(f"{its_rule}:{topology}{board.replace('x', ',')}", line)
    runs = "\n".join(found[2] if found and found[1] == "L" else "" for found in said)
    # Its other letters are the colours of live cells.
    pattern = rle.read_rle([], re.sub("[B-X]", "A", runs) + "!")
    corner = _corner(pattern.cells, size) if size and has_a_board else (0, 0) if size else None
    return replace(pattern, rule=its_rule, size=size, looping=looping, corner=corner)


def _corner(cells: Cells, board: Size) -> tuple[int, int]:
    """Where Golly puts the pattern, from the board's centre. It goes by the live cells, and rounds up."""

    def start(side: int, lines: Cells) -> int:
        live = np.flatnonzero(lines)
        length = int(live[-1] - live[0]) + 1 if len(live) else 0
        return (side - length + 1) // 2 - side // 2

    return start(board[0], np.any(cells, axis=0)), start(board[1], np.any(cells, axis=1))
