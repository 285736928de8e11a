"""A program's output, told apart by its content and cut into days."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from webapp.checking.crashes import refuse_if_not_built, without_trace
from webapp.exercises.gold.reading.output_format import Keys, OutputFormat, strict_key
from webapp.exercises.gold.reading.report import ReportFormat
from webapp.exercises.gold.reading.transcript import TRANSCRIPT_PHRASE, TranscriptFormat
from webapp.formats import kinds
from webapp.formats.decoding import MEGABYTE, decode
from webapp.formats.problems import Refusal, describe
from webapp.simulations.gold.config import Config

MAX_OUTPUT_BYTES = 50 * MEGABYTE
MAX_LINES = 1_000_000
LONGEST_LINE = 1_000_000  # characters, beyond what the company's own rows may need


def decode_output(data: bytes) -> str:
    return decode(data, MAX_OUTPUT_BYTES, captured=True).removesuffix("\ufffd")  # half a letter, if cut off


class Output:
    """`days` and `ending` are what is compared. `loose_days` is what they say, however strict the check.

    A file that looks like neither output is read as a report, and its `refusal` holds unless a mistake explains it.
    """

    def __init__(self, text: str, config: Config, *, strict: bool) -> None:
        if text.count("\n") > MAX_LINES:
            raise Refusal.because(f"The file has more than {MAX_LINES:,} lines. Does the program ever stop?")
        if "System.out" in text and "class " in text:
            raise Refusal.because("This is the program’s source code. Run it, and check what it writes.")
        refuse_if_not_built(text)
        self.size, self.strict, self.refusal = len(text), strict, None
        self.lines = text.removesuffix("\n").split("\n")
        _refuse_endless_lines(self.lines, config)
        self.has_ellipses = "back…" in text or "day…" in text
        self.crash, printed = without_trace(text, self.lines)
        try:
            self.format = _layout_of(text, printed, config)
        except Refusal as refusal:
            self.format = TranscriptFormat() if self.crash else ReportFormat(len(config.pots), config.team_size)
            self.refusal = None if self.crash else refusal
        self.keys = keys = self.format.keys(printed)
        starts, days_end, end = self.format.day_starts(keys)
        self.names = self.format.names(keys[starts[0] : days_end])
        self.surrounding_lines = [
            line.strip() for line in [*printed[: starts[0]], *printed[end:]] if line.strip(" \t,;")
        ]
        self.lacks_last_line_end = not text.endswith("\n")

        self._bounds = [*starts, days_end, end]
        *self.loose_days, self.ending = [tuple(filter(None, keys[a:b])) for a, b in pairwise(self._bounds)]
        self.days: Sequence[Keys] = self.loose_days
        if strict:
            self._bounds[0], self._bounds[-1] = 0, len(keys)
            *self.days, self.ending = [tuple(map(strict_key, self.lines[a:b])) for a, b in pairwise(self._bounds)]

    @cached_property
    def body(self) -> range:
        """The lines from the first that is meant as part of the output to the last."""
        lines, is_output_line = range(len(self.keys)), self.format.is_output_line
        if self.strict:
            return lines
        first = next((line for line in lines if is_output_line(self.keys[line])), len(lines))
        return lines[first : next((line + 1 for line in reversed(lines[first:]) if is_output_line(self.keys[line])), 0)]

    @property
    def is_cut_off(self) -> bool:
        """In the middle of a line, perhaps, as a file that was never closed is."""
        return self.lacks_last_line_end and not self.crash

    def day_lines(self, day: int, *, with_ending: bool) -> tuple[Sequence[str], int]:
        """A day as it was written, and the number of its first line. After the last day comes the ending."""
        start = self._bounds[min(day, len(self.days))]
        stop = self._bounds[-1] if day + with_ending >= len(self.days) else self._bounds[day + 1]
        return self.lines[start:stop], start + 1


def comparison_keys(text: str, output_format: OutputFormat, *, strict: bool) -> Keys:
    """Some of our own output, in the form in which it is compared."""
    lines = text.split("\n")[:-1]
    return tuple(map(strict_key, lines) if strict else filter(None, output_format.standard().keys(lines)))


def _refuse_endless_lines(lines: list[str], config: Config) -> None:
    row = sum(map(len, config.dwarves)) + len(config.pots) * (len("false,") + config.team_size)
    if (length := len(longest := max(lines, key=len))) > LONGEST_LINE + 4 * row:
        message = (
            f"This line has {length:,} characters, far more than any that is right. Does the program end its lines?"
        )
        raise Refusal.because(message, line=lines.index(longest) + 1)


def _layout_of(text: str, lines: Sequence[str], config: Config) -> OutputFormat:
    if TRANSCRIPT_PHRASE.search(text):
        return TranscriptFormat()
    try:
        with kinds.expecting(kinds.GOLD_REPORT, text):
            return _report_layout(lines, config)
    except kinds.WrongKind as wrong:
        raise kinds.OfAnother(wrong.found, "neither the CSV report nor the transcript") from None


def _report_layout(lines: Sequence[str], config: Config) -> ReportFormat:
    if report := ReportFormat.found_in(lines, config):
        return report
    opening = next((line.strip() for line in lines if line.strip()), "\ufffd")  # all else was half a letter
    raise Refusal.because(
        "This is neither the CSV report (rows such as 0,false,false,…) nor the transcript (“Simulating day 0”). "
        f"It begins with {describe(opening)}."
    )
