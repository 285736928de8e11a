"""Reads MCell files, in which every line begins with #. Of MCell's games, only Life is supported."""

import re
from dataclasses import replace

from webapp.formats.problems import Refusal, describe
from webapp.simulations.life.files import rle
from webapp.simulations.life.files.pattern import Pattern, Size, crop_to_live_cells
from webapp.simulations.life.grid import Cells

OPENING = "#mcell"


def read_mcell(lines: list[str]) -> Pattern:
    """Read the cells, rule and board from the lines of an MCell file."""
    parsed = [re.match(r"(?:#(\w+))?(.*)", line.strip()) for line in lines]
    settings = {found[1]: (found[2].strip(), number) for number, found in enumerate(parsed, 1) if found}
    game, line = settings.get("GAME", ("Life", 1))
    if game.lower() != "life":
        message = (
            f"This is an MCell file for the game {describe(game)}. Only birth/survival rules such as B3/S23 run here."
        )
        raise Refusal.because(message, line)
    # If both are given, the earlier line is used, as in Golly.
    rules = [settings[key] for key in ("GOLLY", "RULE") if key in settings]
    rule, line = min(rules, key=lambda each: each[1], default=("B3/S23", 1))
    its_rule, size, looping = rle.parse_rule_and_grid(rule, line)
    board, line = settings.get("BOARD", ("0x0", 1))
    if has_a_board := not re.fullmatch(r"0+ *x *0+", board):
        topology = "T" if settings.get("WRAP", ("0", 1))[0] == "1" else "P"
        _, size, looping = rle.parse_rule_and_grid(f"{its_rule}:{topology}{board.replace('x', ',')}", line)
    runs = "\n".join(found[2] if found and found[1] == "L" else "" for found in parsed)
    # The letters B to X are colours of live cells.
    pattern = rle.read_rle([], re.sub("[B-X]", "A", runs) + "!")
    corner = _centred_corner(pattern.cells, size) if size and has_a_board else (0, 0) if size else None
    return replace(pattern, rule=its_rule, size=size, looping=looping, corner=corner)


def _centred_corner(cells: Cells, board: Size) -> tuple[int, int]:
    """Return the offset from the board's centre to the top left of the live cells, when centred as Golly does it."""

    (height, width), (board_width, board_height) = crop_to_live_cells(cells).shape, board
    return (board_width - width + 1) // 2 - board_width // 2, (board_height - height + 1) // 2 - board_height // 2
