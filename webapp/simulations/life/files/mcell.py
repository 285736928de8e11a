"""MCell's files, in which every line begins with #. Only its game of Life has two states and eight neighbours."""

import re
from dataclasses import replace

from webapp.formats.problems import Refusal, describe
from webapp.simulations.life.files import rle
from webapp.simulations.life.files.pattern import Pattern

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
    rule, line = settings.get("RULE", ("B3/S23", 1))
    if "BOARD" in settings:
        rule += f":{'T' if settings.get('WRAP', '0')[0] == '1' else 'P'}{settings['BOARD'][0].replace('x', ',')}"
    its_rule, size, looping = rle.rule_and_grid(rule, line)
    runs = "\n".join(found[2] if found and found[1] == "L" else "" for found in said)
    # Its other letters are the colours of live cells.
    pattern = rle.read_rle([], re.sub("[B-X]", "A", runs) + "!")
    return replace(pattern, rule=its_rule, size=size, looping=looping)
