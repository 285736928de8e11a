"""Put edits in the order in which they are tried: the likeliest mend first."""

import re
from collections.abc import Collection, Iterable, Mapping, Sequence
from typing import NamedTuple

from webapp.repair.bench import Line
from webapp.repair.edit import Edit

# Each clue about a line multiplies the cost of its edits.
_NEVER_RAN, _RAN_FIRST, _ONLY_IN_FAILURE, _NEAR_CRASH, _IN_STARTER, _HAS_WORD = 30, 1.5, 0.5, 0.4, 2, 0.7
_FUNCTION = re.compile(r"\s*(?:def|public|private|protected|static|void)\b[^=;]*\(")
_FIELD = re.compile(r"\s*(?:public|private|protected|static|final)\b[^=;(]*[=;]")  # Java may never run its line


class Clues(NamedTuple):
    """What is known about a fault before any edit is tried."""

    diagnosis: str = ""  # the names of the mistakes and of the wrong aspects
    starter_lines: Collection[str] = ()  # without the white space around them
    ran: Sequence[Line] = ()  # up to the first wrong output, latest last
    ran_in_a_pass: Collection[Line] = ()
    has_crashed: bool = False


def ranked(edits: Iterable[Edit], sources: Mapping[str, str], clues: Clues) -> list[Edit]:
    """Weigh each edit's cost by the clues about its line, and sort by that."""
    weights = _weights(sources, clues)
    weighed = (edit._replace(cost=edit.cost * weights.get((edit.path, edit.line), 1)) for edit in edits)
    return sorted(weighed, key=lambda edit: edit.cost)


def _weights(sources: Mapping[str, str], clues: Clues) -> dict[Line, float]:
    """Give each line a weight, which is lower the likelier it is to be at fault."""
    stems = {word[:4] for word in re.findall(r"[a-z]{3,}", clues.diagnosis.lower())} - {"the", "and", "not"}
    ages = {line: age for age, line in enumerate(reversed(clues.ran))}
    weights: dict[Line, float] = {}
    for path, source in sources.items():
        function, in_a_field = "", False
        for number, text in enumerate(source.split("\n"), 1):
            function = text if _FUNCTION.match(text) else function
            in_a_field = in_a_field or bool(_FIELD.match(text))
            weight = 1 if in_a_field else _weight_by_runs((path, number), ages, clues)
            in_a_field = in_a_field and ";" not in text
            weight *= _IN_STARTER if text.strip() in clues.starter_lines else 1
            weight *= _HAS_WORD if any(stem in (function + text).lower() for stem in stems) else 1
            weights[path, number] = weight
    return weights


def _weight_by_runs(line: Line, ages: Mapping[Line, int], clues: Clues) -> float:
    """Weigh a line by when it last ran. One that did not run itself, such as `else`, goes with a line beside it."""
    if not ages:
        return 1
    path, number = line
    near = next((each for step in (0, -1, 1) if (each := (path, number + step)) in ages), None)
    if not near:
        return _NEVER_RAN
    weight = 1 + (_RAN_FIRST - 1) * ages[near] / len(ages)
    weight *= _ONLY_IN_FAILURE if clues.ran_in_a_pass and near not in clues.ran_in_a_pass else 1
    return weight * (_NEAR_CRASH if clues.has_crashed and ages[near] < 3 else 1)
