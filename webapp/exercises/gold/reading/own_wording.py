"""An output with its own wording put into the course's, and without the lines that are extra."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from webapp.exercises.gold.explaining.beginner_printing import kinds_of_line
from webapp.exercises.gold.reading.output import Output
from webapp.exercises.gold.reading.output_format import Keys, loose_key
from webapp.formats.problems import describe
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.reports import transcript

_NUMBER, _NAME = "\x02", "\x03"  # no decoded text holds them
_MOST_SHAPES = 200
# What another wording of each kind of line is known by, besides its numbers and names. The first that fits counts.
_TELLTALES = {
    "waiting": r"^\W*no|not|wait|couldn|can'?t",
    "collected": r"collect|coin|brought|gold",
    "vault": r"vault|total|coins",
    "returned": r"return|back",
    "assigned": r"assign|sent|left|send",
    "day": r"day",
    "assigning": r"assign|add|send",
    "checking": r"check",
    "doing": r"assign|job",
    "work": r"work|day",
    "end": r"^(?!process|build).*(?:simulat|complet|finish|done|theend)",
}


class OwnWording:
    """A line counts as reworded only if the course's wording of it is nowhere, and all of its kind are worded alike."""

    def __init__(self, output: Output, config: Config) -> None:
        self._output, self._config = output, config
        self._wording = wording = transcript.wording_for(config)
        self._lines = {kind: loose_key(line).rstrip("\n") for kind, line in kinds_of_line(wording).items()}
        self._end = self._lines["end"]
        is_transcript = output.format.name == "transcript"
        self._is_known = self._is_the_courses if is_transcript else output.format.is_output_line
        foreign = [key for key in dict.fromkeys(output.keys) if key and not self._is_known(key)]
        whole = [key for key in foreign if not (output.is_cut_off and key == output.keys[-1])]
        self._reworded = dict(self._rewordings(whole)) if is_transcript and foreign else {}
        known = [line for line, key in enumerate(output.keys) if self._stays(key)] if foreign else [0]
        body = range(known[0], known[-1] + 1) if known and foreign else range(0)
        self._foreign = set(foreign)
        self.extra = [line for line in body if output.keys[line] and not self._stays(output.keys[line])]

    def __bool__(self) -> bool:
        return bool(self._reworded or self.extra)

    def __call__(self, keys: Sequence[str]) -> Keys:
        kept = (self._reworded.get(key, "") if key in self._foreign else key for key in keys)
        return tuple(filter(None, kept))

    def examples(self) -> dict[str, str]:
        """By the code of the mistake."""
        output, found = self._output, {}
        if first := next((n + 1 for n, key in enumerate(output.keys) if key in self._reworded), None):
            found["own-wording"] = f"The first is line {first:,}: {describe(output.lines[first - 1].strip())}."
        if self.extra:
            line = self.extra[0]
            found["extra-lines"] = f"The first is line {line + 1:,}: {describe(output.lines[line].strip())}."
        return found

    def _stays(self, key: str) -> bool:
        return key in self._reworded or bool(key and self._is_known(key))

    def _is_the_courses(self, key: str) -> bool:
        return key == self._end or self._kinds.fullmatch(key) is not None

    @cached_property
    def _kinds(self) -> re.Pattern[str]:
        patterns = (
            re.sub(r"\\{(\w+)\\}", lambda slot: ".*" if slot[1] in ("name", "team") else r"-?\d+", re.escape(piece))
            for line in self._lines.values()
            for piece in line.split("\n")
        )
        return re.compile("|".join(f"({pattern})" for pattern in patterns))

    def _rewordings(self, foreign: list[str]) -> Iterator[tuple[str, str]]:
        kinds = [kind for kind, line in self._lines.items() for _ in line.split("\n")]
        found = (self._kinds.fullmatch(key) for key in set(self._output.keys))
        missing = _TELLTALES.keys() - {kinds[(line.lastindex or 0) - 1] for line in found if line}
        names = sorted(filter(None, map(loose_key, self._config.dwarves[:_MOST_SHAPES])), key=len, reverse=True)
        name = re.compile("|".join(map(re.escape, names)))
        chosen: dict[str, str] = {}
        for key in foreign if missing else ():
            unnamed = name.sub(_NAME, key)
            shape = re.sub(rf"{_NAME}(?:(?>(?:\W|and)*){_NAME})*", _NAME, re.sub(r"\d+", _NUMBER, unnamed))
            if shape not in chosen and len(chosen) < _MOST_SHAPES:
                chosen[shape] = next((kind for kind in _TELLTALES if kind in missing and self._fits(kind, shape)), "")
                missing -= {chosen[shape]}
            if kind := chosen.get(shape):
                yield key, self._filled_in(kind, name.findall(key), re.findall(r"\d+", unnamed))

    def _fits(self, kind: str, shape: str) -> bool:
        line = self._lines[kind]
        numbers, has_names = len(re.findall("{(?:day|pot|coins|vault)}", line)), "{team}" in line or "{name}" in line
        has_its_parts = (shape.count(_NUMBER), _NAME in shape) == (numbers, has_names)
        return has_its_parts and "\n" not in line and re.search(_TELLTALES[kind], shape) is not None

    def _filled_in(self, kind: str, names: list[str], numbers: list[str]) -> str:
        team = loose_key("".join(map(self._wording.member.format, names)))
        values = dict.fromkeys(("day", "pot", "coins", "vault"), "".join(numbers))
        return self._lines[kind].format(**values, team=team, name="".join(names))
