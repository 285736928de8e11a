"""Translate an output's own wording into the course's, and leave out the lines that the course doesn't ask for."""

import re
from collections.abc import Iterator, Sequence
from functools import cached_property

from webapp.exercises.gold.reading.output import Output
from webapp.exercises.gold.reading.output_format import Keys, loose_key
from webapp.exercises.gold.reading.transcript import further_kinds, lines_by_kind
from webapp.formats.problems import describe
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.reports import transcript

_NUMBER, _NAME = "\x02", "\x03"  # placeholders; decoded text never contains them
_MAX_SHAPES = 200
# The words by which each kind of line is recognised in another wording. The first kind that fits is taken.
_KEYWORDS = {
    "theft": r"dragon|steal|stole",
    "day_off": r"off|holiday",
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
    """The lines that an output words differently or adds. The object is false if there are none.

    A line counts as reworded only if the course's wording of it is nowhere in the output, and all lines of its kind are
    worded alike.
    """

    def __init__(self, output: Output, config: Config) -> None:
        self._output, self._config = output, config
        self._wording = wording = transcript.wording_for(config)
        lines = lines_by_kind(wording, further_kinds(config))
        self._templates = {kind: loose_key(line).rstrip("\n") for kind, line in lines.items()}
        self._end = self._templates["end"]
        is_transcript = output.format.name == "transcript"
        self._is_known = self._is_transcript_line if is_transcript else output.format.is_output_line
        unknown = [key for key in dict.fromkeys(output.keys) if key and not self._is_known(key)]
        whole = [key for key in unknown if not (output.is_cut_off and key == output.keys[-1])]
        self._reworded = dict(self._find_rewordings(whole)) if is_transcript and unknown else {}
        known = [line for line, key in enumerate(output.keys) if self._is_kept(key)] if unknown else [0]
        body = range(known[0], known[-1] + 1) if known and unknown else range(0)
        self._unknown = set(unknown)
        self._extra_lines = [line for line in body if output.keys[line] and not self._is_kept(output.keys[line])]

    def __bool__(self) -> bool:
        return bool(self._reworded or self._extra_lines)

    def standardize(self, keys: Sequence[str]) -> Keys:
        """Put these lines into the course's wording, and leave out blank and extra lines."""
        kept = (self._reworded.get(key, "") if key in self._unknown else key for key in keys)
        return tuple(filter(None, kept))

    def examples(self) -> dict[str, str]:
        """Quote the first reworded line and the first extra line, each in a sentence, by the code of its mistake."""
        output, found = self._output, {}
        if first := next((n + 1 for n, key in enumerate(output.keys) if key in self._reworded), None):
            found["own-wording"] = f"The first is line {first:,}: {describe(output.lines[first - 1].strip())}."
        if self._extra_lines:
            line = self._extra_lines[0]
            found["extra-lines"] = f"The first is line {line + 1:,}: {describe(output.lines[line].strip())}."
        return found

    def _is_kept(self, key: str) -> bool:
        """Tell whether `standardize` keeps this line, either as it is or in the course's wording."""
        return key in self._reworded or bool(key and self._is_known(key))

    def _is_transcript_line(self, key: str) -> bool:
        """Tell whether this line is in the course's wording of the transcript."""
        return key == self._end or self._line_pattern.fullmatch(key) is not None

    @cached_property
    def _line_pattern(self) -> re.Pattern[str]:
        """A regular expression for any line in the course's wording, with one group for each kind of line."""
        patterns = (
            re.sub(r"\\{(\w+)\\}", lambda slot: ".*" if slot[1] in ("name", "team") else r"-?\d+", re.escape(piece))
            for line in self._templates.values()
            for piece in line.split("\n")
        )
        return re.compile("|".join(f"({pattern})" for pattern in patterns))

    def _find_rewordings(self, unknown: list[str]) -> Iterator[tuple[str, str]]:
        """Yield each unknown line that stands for a missing line of the course's, with its right wording."""
        kinds = [kind for kind, line in self._templates.items() for _ in line.split("\n")]
        found = (self._line_pattern.fullmatch(key) for key in set(self._output.keys))
        missing = self._templates.keys() - {kinds[(line.lastindex or 0) - 1] for line in found if line}
        names = sorted(filter(None, map(loose_key, self._config.dwarves[:_MAX_SHAPES])), key=len, reverse=True)
        name = re.compile("|".join(map(re.escape, names)))
        chosen: dict[str, str] = {}
        for key in unknown if missing else ():
            unnamed = name.sub(_NAME, key)
            shape = re.sub(rf"{_NAME}(?:(?>(?:\W|and)*){_NAME})*", _NAME, re.sub(r"\d+", _NUMBER, unnamed))
            if shape not in chosen and len(chosen) < _MAX_SHAPES:
                chosen[shape] = next(
                    (kind for kind in _KEYWORDS if kind in missing and self._could_be(kind, shape)), ""
                )
                missing -= {chosen[shape]}
            if kind := chosen.get(shape):
                yield key, self._fill_template(kind, name.findall(key), re.findall(r"\d+", unnamed))

    def _could_be(self, kind: str, shape: str) -> bool:
        """Tell whether a line could be of this kind. `shape` is the line with placeholders for numbers and names."""
        line = self._templates[kind]
        numbers, has_names = len(re.findall("{(?:day|pot|coins|vault)}", line)), "{team}" in line or "{name}" in line
        has_its_parts = (shape.count(_NUMBER), _NAME in shape) == (numbers, has_names)
        return has_its_parts and "\n" not in line and re.search(_KEYWORDS[kind], shape) is not None

    def _fill_template(self, kind: str, names: list[str], numbers: list[str]) -> str:
        """Write the course's line of this kind with the given names and numbers, as a comparison key."""
        team = loose_key("".join(map(self._wording.member.format, names)))
        values = dict.fromkeys(("day", "pot", "coins", "vault"), "".join(numbers))
        return self._templates[kind].format(**values, team=team, name="".join(names))
