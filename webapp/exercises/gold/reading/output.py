"""A program's output: find out whether it is a report or a transcript, and cut it into days."""

from collections.abc import Sequence
from functools import cached_property
from itertools import pairwise

from webapp.checking.crashes import refuse_if_not_built, without_trace
from webapp.exercises.gold.reading.output_format import Keys, OutputFormat, strict_key
from webapp.exercises.gold.reading.report import ReportFormat
from webapp.exercises.gold.reading.transcript import TranscriptFormat, further_kinds, looks_like_transcript
from webapp.formats import kinds
from webapp.formats.decoding import MEGABYTE, decode
from webapp.formats.problems import Refusal, describe
from webapp.simulations.gold.config import Config

MAX_OUTPUT_BYTES = 50 * MEGABYTE
MAX_LINES = 1_000_000
LONGEST_LINE = 1_000_000  # characters, beyond what the company's own rows may need


def decode_output(data: bytes) -> str:
    """Decode the bytes of a program's output to text. Raise a Refusal if they are too many, empty or not text."""
    return decode(data, MAX_OUTPUT_BYTES, captured=True).removesuffix(
        "\ufffd"
    )  # a cut-off file may end in half a letter


class Output:
    """A report or a transcript, cut into days. Raises a Refusal for source code, compiler errors and huge files.

    `days` and `ending` hold the comparison keys that the check uses. `loose_days` holds loose keys even in a strict
    check. A file that looks like neither format is read as a report, and gets a `refusal`. The caller raises that
    unless a mistake in printing explains the file.
    """

    def __init__(self, text: str, config: Config, *, strict: bool) -> None:
        if text.count("\n") > MAX_LINES:
            raise Refusal.because(f"The file has more than {MAX_LINES:,} lines. Does the program ever stop?")
        if "System.out" in text and "class " in text:
            raise Refusal.because("This is the program’s source code. Run it, and check what it writes.")
        refuse_if_not_built(text)
        self.strict, self.refusal = strict, None
        self.lines = text.removesuffix("\n").split("\n")
        _refuse_very_long_lines(self.lines, config)
        self.has_ellipses = "back…" in text or "day…" in text
        self.crash, printed = without_trace(text, self.lines)
        try:
            self.format = _detect_format(text, printed, config)
        except Refusal as refusal:
            as_report = ReportFormat(len(config.pots), config.team_size)
            self.format = TranscriptFormat(further_kinds(config)) if self.crash else as_report
            self.refusal = None if self.crash else refusal
        self.keys = keys = self.format.line_keys(printed)
        starts, days_end, end = self.format.find_days(keys)
        self.names = self.format.dwarf_names(keys[starts[0] : days_end])
        self.surrounding_lines = [
            line.strip() for line in [*printed[: starts[0]], *printed[end:]] if line.strip(" \t,;")
        ]
        self.is_cut_off = not (text.endswith("\n") or self.crash)  # perhaps in a line, as an unclosed file is

        self._bounds = [*starts, days_end, end]
        *self.loose_days, self.ending = [tuple(filter(None, keys[a:b])) for a, b in pairwise(self._bounds)]
        self.days: Sequence[Keys] = self.loose_days
        if strict:
            self._bounds[0], self._bounds[-1] = 0, len(keys)
            *self.days, self.ending = [tuple(map(strict_key, self.lines[a:b])) for a, b in pairwise(self._bounds)]

    @cached_property
    def body(self) -> range:
        """The indexes of the lines from the output's first real line to its last, without prompts and the like."""
        lines, is_output_line = range(len(self.keys)), self.format.is_output_line
        if self.strict:
            return lines
        first = next((line for line in lines if is_output_line(self.keys[line])), len(lines))
        return lines[first : next((line + 1 for line in reversed(lines[first:]) if is_output_line(self.keys[line])), 0)]

    def day_lines(self, day: int, *, with_ending: bool) -> tuple[Sequence[str], int]:
        """Return a day's lines as written, and the first one's number. Past the last day, return the ending."""
        start = self._bounds[min(day, len(self.days))]
        stop = self._bounds[-1] if day + with_ending >= len(self.days) else self._bounds[day + 1]
        return self.lines[start:stop], start + 1


def comparison_keys(text: str, output_format: OutputFormat, *, strict: bool) -> Keys:
    """Make the comparison keys of the lines of a text that we wrote ourselves, such as an expected day."""
    lines = text.split("\n")[:-1]
    return tuple(map(strict_key, lines) if strict else filter(None, output_format.standard_form().line_keys(lines)))


def _refuse_very_long_lines(lines: list[str], config: Config) -> None:
    """Raise a Refusal if a line is far longer than any line of a right output for this config."""
    row = sum(map(len, config.dwarves)) + len(config.pots) * (len("false,") + config.team_size)
    if (length := len(longest := max(lines, key=len))) > LONGEST_LINE + 4 * row:
        message = (
            f"This line has {length:,} characters, far more than any that is right. Does the program end its lines?"
        )
        raise Refusal.because(message, line=lines.index(longest) + 1)


def _detect_format(text: str, lines: Sequence[str], config: Config) -> OutputFormat:
    """Detect whether a text is a transcript or a report. Raise a Refusal if it is neither."""
    if looks_like_transcript(text):
        return TranscriptFormat(further_kinds(config))
    try:
        with kinds.expecting(kinds.GOLD_REPORT, text):
            return _detect_report_format(lines, config)
    except kinds.WrongKind as wrong:
        raise kinds.NotAnOutput(wrong.found, "neither the CSV report nor the transcript") from None


def _detect_report_format(lines: Sequence[str], config: Config) -> ReportFormat:
    """Detect the form of the report in these lines. Raise a Refusal if no line looks like a row."""
    if report := ReportFormat.detect(lines, config):
        return report
    opening = next((line.strip() for line in lines if line.strip()), "\ufffd")  # if the file was half a letter
    raise Refusal.because(
        "This is neither the CSV report (rows such as 0,false,false,…) nor the transcript (“Simulating day 0”). "
        f"It begins with {describe(opening)}."
    )
