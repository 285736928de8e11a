"""Read the printed transcript, in the course's wording for teams or for single dwarves."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from difflib import SequenceMatcher
from functools import cached_property
from itertools import zip_longest
from typing import ClassVar

from webapp.checking.verdicts import ExcerptRow
from webapp.exercises.gold.reading.output_format import Keys, WrittenDay, loose_key
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.reports import transcript
from webapp.simulations.gold.rules import Rules
from webapp.simulations.gold.schedule import Entry

_PHRASES = (
    "simulating day",
    "one more day of work",
    "checking if any dwarf",
    "doing job assignments",
    "glad to report",
    "no dwarfs available",
    "from its mission",
    "assigned a (?:team|dwarf) to pot",
    "simulation was completed",
)
# One search for each phrase is far quicker than one for all, because each then starts with a fixed word.
_PHRASES_IN_TEXT = [re.compile(phrase.replace(" ", r"\s*")) for phrase in _PHRASES]
_PHRASE_IN_A_KEY = re.compile("|".join(_PHRASES).replace(" ", ""))
_OTHER_DAY_STARTS = re.compile(r"\W*+[a-z]{0,12}day\W?-?\d{1,18}\W*$"), re.compile("onemoredayofwork")
_NEW_DAY, _ASSIGNING, _THE_END = "simulatingday", "assigning", "simulation"
_COURSE_LINES = r"""simulatingday(?P<day>-?\d{1,18})
      | (?:team|dwarf)returnedfromitsmissiontogoldpot:(?P<back_from>\d{1,18})
      | (?:team:)?(?P<names>.*)collected(?P<coins>-?\d{1,18})goldcoin\(s\)today\.
      | assigning(?P<name>.*)
      | assigneda(?:team|dwarf)topot:(?P<sent_to>\d{1,18})
      | gladtoreportourvaultscontain(?P<vault>-?\d{1,18})goldcoinssofar\.
      | onemoredayofwork! | checkingifanydwarfisback\.\.\. | doingjobassignmentsfortheday\.\.\.
      | dwarf.*hasreturned! | nodwarfsavailable!no(?:team|one)wasassignedtopot:(?P<waits>\d+)"""
# The lines that further rules add, by their kind.
FURTHER_LINES = {"day_off": transcript.DAY_OFF, "theft": transcript.THEFT}
_WAITING = re.compile(r"was ?assigned ?to ?pot: ?\d+$")
_ASSIGNING_WITHOUT_LEAVING = "“Assigning” is printed for dwarves who don’t leave. Print it only for a complete team."
_MAX_LINES_ALIGNED = 200


@dataclass(frozen=True)
class TranscriptFormat:
    """The `OutputFormat` of the transcript, which has several lines for each day.

    `further` has the kinds of those FURTHER_LINES whose rule is in force. Any other is not a line of this transcript.
    """

    further: tuple[str, ...] = ()

    name: ClassVar[str] = "transcript"
    ending: ClassVar[str] = transcript.END

    @cached_property
    def _line(self) -> re.Pattern[str]:
        """A regular expression for the comparison key of any line of a day."""
        keys = [re.escape(loose_key(FURTHER_LINES[kind]).strip()) for kind in self.further]
        patterns = [key.replace(re.escape("{pot}"), r"(?P<robbed>\d{1,18})") for key in keys]
        return re.compile("|".join([_COURSE_LINES, *patterns]), re.VERBOSE)

    def day_writer(self, config: Config) -> Callable[[Entry], str]:
        """Return a function that writes one day of a run as the lines of a right transcript."""
        return transcript.day_writer(config)

    def standard_form(self) -> "TranscriptFormat":
        """Return this format itself, because the transcript has only one form."""
        return self

    def line_keys(self, lines: Sequence[str]) -> list[str]:
        """Make the loose comparison key of each line. A blank line's key is empty."""
        distinct = list(dict.fromkeys(lines))  # most lines come again every day
        key_of = dict(zip(distinct, loose_key("\n".join(distinct)).split("\n"), strict=True))
        keys = list(map(key_of.__getitem__, lines))
        first = next((index for index, key in enumerate(keys) if _PHRASE_IN_A_KEY.search(key)), 0)
        keys[first] = keys[first][max(0, keys[first].find(_NEW_DAY)) :]  # drop a prompt on the same line
        return keys

    def find_days(self, keys: Sequence[str]) -> tuple[list[int], int, int]:
        """Find the index of each day's first line, the index after the last day, and the index after the ending."""
        starts = [index for index, key in enumerate(keys) if key.startswith(_NEW_DAY)]
        for other in _OTHER_DAY_STARTS:
            starts = starts or [index for index, key in enumerate(keys) if other.match(key)]
        starts = starts or [0]
        last_day = range(starts[-1], len(keys))
        for index in last_day:
            if keys[index].startswith(_THE_END) and not self._line.fullmatch(keys[index]):
                return starts, index, index + 1
        days_end = next((index for index in reversed(last_day) if self._line.fullmatch(keys[index])), starts[-1]) + 1
        return starts, days_end, days_end

    def dwarf_names(self, keys: Sequence[str]) -> set[str]:
        """Collect the names in the "Assigning" lines, as comparison keys."""
        return {key.removeprefix(_ASSIGNING) for key in set(keys) if key.startswith(_ASSIGNING)}

    def is_output_line(self, key: str) -> bool:
        """Tell whether a line is one of the transcript's, or at least has one of its phrases."""
        return bool(self._line.fullmatch(key) or _PHRASE_IN_A_KEY.search(key))

    def read_day(self, keys: Keys) -> WrittenDay:
        """Parse the lines of one day into its number, returns, departures, thefts and vault."""
        thefts: list[int] = []
        written = WrittenDay(thefts=thefts)
        team: list[str] = []
        for key in keys:
            line = self._line.fullmatch(key)
            if line is None:
                written.problem = "A line is not one of the transcript’s, or is worded differently."
                continue
            match line.lastgroup:
                case "day":
                    written.day = int(line["day"])
                case "back_from":
                    written.returns.append(int(line["back_from"]))
                case "coins" if written.returns:
                    written.loads[written.returns[-1]] = line["names"], int(line["coins"])
                case "name":
                    team.append(line["name"])
                case "sent_to":
                    written.departures.append((int(line["sent_to"]), team))
                    team = []
                case "waits" if team:
                    written.problem, team = _ASSIGNING_WITHOUT_LEAVING, []
                case "robbed":
                    thefts.append(int(line["robbed"]))
                case "vault":
                    written.vault = int(line["vault"])
        if team:
            written.problem = _ASSIGNING_WITHOUT_LEAVING
        return written

    def side_by_side(self, expected: Sequence[str], actual: Sequence[str], first_line: int) -> list[ExcerptRow]:
        """Align a day's expected lines with its actual ones, around the first difference, for display."""
        ours = [line for line in expected if line]
        theirs = [(f"Line {number}", line) for number, line in enumerate(actual, first_line) if line.strip()]
        left, right = [loose_key(line) for line in ours], [loose_key(line) for _, line in theirs]
        if left == right:  # they differ only for a strict check
            left, right = ours, [line for _, line in theirs]
        first_difference = next((index for index, pair in enumerate(zip_longest(left, right)) if pair[0] != pair[1]), 0)
        near = slice(max(0, first_difference - 20), first_difference + _MAX_LINES_ALIGNED)
        rows = []
        for kind, *ends in SequenceMatcher(None, left[near], right[near], autojunk=False).get_opcodes():
            for line, found in zip_longest(ours[near][ends[0] : ends[1]], theirs[near][ends[2] : ends[3]]):
                label, text = found or ("", "")
                rows.append(ExcerptRow(label, line or "", text, differs=kind != "equal"))
        return rows


def without_waiting_lines(keys: Keys) -> Keys:
    """Remove the lines which say that a pot got no team."""
    return tuple(key for key in keys if not _WAITING.search(key))


def looks_like_transcript(text: str) -> bool:
    """Tell whether a text has one of the transcript's phrases, in any letter case and spacing."""
    text = text.lower()
    return any(phrase.search(text) for phrase in _PHRASES_IN_TEXT)


def further_kinds(rules: Rules) -> tuple[str, ...]:
    """List the kinds of those FURTHER_LINES that a transcript can have under these rules."""
    return tuple(kind for kind, every in (("day_off", rules.day_off_every), ("theft", rules.dragon_every)) if every)


def lines_by_kind(wording: transcript.Wording, further: Iterable[str]) -> dict[str, str]:
    """Return the template of the course's lines and the `further` ones, by a short name for each, such as "vault"."""
    day, work, checking = transcript.MORNING.splitlines(keepends=True)
    returned, *collected = wording.returned.splitlines(keepends=True)
    return {
        "day": day,
        "work": work,
        "checking": checking,
        "returned": returned,
        "collected": "".join(collected),
        "doing": transcript.NOON,
        "assigning": transcript.ASSIGNING,
        "assigned": wording.assigned,
        "waiting": wording.waiting,
        "vault": transcript.EVENING,
        "end": transcript.END,
        **{kind: FURTHER_LINES[kind] for kind in further},
    }
