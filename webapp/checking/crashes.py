"""The stack trace that Java or Python printed, wherever a console has put it among the program's own lines."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from webapp.formats.problems import Refusal
from webapp.formats.words import printable, shorten

_JAVA_START = re.compile(
    r'(?:Exception in thread "[^"]{0,80}" |^\s*(?=java\.))(?>(?:[\w$]++\.)*)(?P<name>[\w$]++)(?:: ?(?P<words>.*)|\s*$)'
)
_JAVA_FRAME = re.compile(r"\s*at (?P<method>[\w$./<>@-]++)\((?P<file>[^():]*+)(?::(?P<line>\d{1,9}))?\)")
_JAVA_MORE = re.compile(r"\s*(?:Caused by: |\.\.\. \d+ more)")
_PYTHON_START = "Traceback (most recent call last):"
_PYTHON_FRAME = re.compile(r'\s*File "(?P<file>[^"]*+)", line (?P<line>\d{1,9})(?:, in (?P<method>.*))?')
_PYTHON_END = re.compile(r"(?>(?:\w++\.)*)(?P<name>[A-Z]\w*+)(?:: ?(?P<words>.*)|\s*$)")
_LIBRARY = re.compile(r"^(?:java|javax|jdk|sun)\.|[/\\](?:lib[/\\]|site-packages)|^<frozen", re.IGNORECASE)
_NOT_BUILT = re.compile(
    r"[\w$]{1,80}\.java:\d++: error: .*|Unresolved compilation problems?:\s*+(.*)|^(?:Syntax|Indentation|Tab)Error: .*",
    re.MULTILINE,
)
_LINES_AFTER_A_CAUGHT_ONE = 3  # an IDE adds a line or two to a crash

# What each means, and where a beginner should look.
_MEANINGS = {
    "NullPointerException AttributeError": (
        "A variable or a place in an array was used while it held nothing (null or None). "
        "Find which one on that line, and either fill it first or test for that."
    ),
    "ArrayIndexOutOfBoundsException IndexOutOfBoundsException StringIndexOutOfBoundsException IndexError": (
        "An index is outside its array or list. With 3 places the indexes are 0, 1 and 2, so a loop needs < and not <=."
    ),
    "InputMismatchException NumberFormatException ValueError": (
        "A number was wanted and something else came, so the reading is probably a line out of step with the file."
    ),
    "NoSuchElementException EOFError StopIteration": "The program read more than the file holds.",
    "FileNotFoundException NoSuchFileException FileNotFoundError": (
        "The file isn’t where the program looked. Use the name that it is given, and check which folder it runs in."
    ),
    "ConcurrentModificationException": "A list was changed inside a loop over it. Loop over a copy.",
    "StackOverflowError RecursionError": "A method keeps calling itself.",
    "OutOfMemoryError MemoryError": "Something grew without end. Look for a loop that adds to it and never stops.",
    "ArithmeticException ZeroDivisionError": "It divided by zero.",
    "NameError UnboundLocalError": "A variable was used before it was given a value, or its name is misspelt.",
    "TypeError ClassCastException": "A value is not of the kind that the line needs, such as text for a number.",
    "KeyboardInterrupt": "It was stopped by hand. If it seemed stuck, look at the loop around that line.",
}
_NO_ARGUMENTS = (
    "An array is empty. If that line reads args[0], the program was started without its arguments: give it the names "
    "of its files, after the class’s name or in your IDE’s run configuration."
)


class Crash(NamedTuple):
    exception: str
    words: str
    place: str  # the innermost line of the program's own code, if the trace names one

    @property
    def meaning(self) -> str:
        if self.words == "Index 0 out of bounds for length 0" and self.place.endswith("in main"):
            return _NO_ARGUMENTS
        return next((words for names, words in _MEANINGS.items() if self.exception in names.split()), "")

    @property
    def sentence(self) -> str:
        words = f" ({shorten(self.words, 160)})" if self.words else ""
        return printable(f"Your program crashed with {self.exception}{words}{self.place and f' at {self.place}'}.")


def refuse_if_not_built(text: str) -> None:
    if found := _NOT_BUILT.search(text[:10_000]):
        first = printable(shorten(" ".join(found[found.lastindex or 0].split()), 200))
        raise Refusal.because(f"The program doesn’t compile, so it has not run. Mend the first error: {first}")


def without_trace(text: str, lines: Sequence[str]) -> tuple[Crash | None, Sequence[str]]:
    """The crash, and the `lines` of the text with its trace blanked out."""
    if _PYTHON_START in text:
        return _python(list(lines))
    if "Exception" in text or "java.lang." in text:
        crash, rest = _java(list(lines))
        last = max((number for number, line in enumerate(lines) if line != rest[number]), default=0)
        if "Exception in thread" in text or sum(map(bool, rest[last:])) <= _LINES_AFTER_A_CAUGHT_ONE:
            return crash, rest
    return None, lines


def _java(lines: list[str]) -> tuple[Crash | None, list[str]]:
    start, place = None, ""
    for number, line in enumerate(lines):
        if frame := _JAVA_FRAME.match(line):
            lines[number] = ""
            if frame["line"] and not _LIBRARY.search(frame["method"]):
                place = place or _place(frame["file"], frame["line"], frame["method"].rpartition(".")[2])
        elif _JAVA_MORE.match(line):
            lines[number] = ""
        elif ("Exception" in line or "Error" in line) and (found := _JAVA_START.search(line)):
            start, lines[number] = start or found, line[: found.start()]
    return start and Crash(shorten(start["name"], 80), (start["words"] or "").strip(), place), lines


def _python(lines: list[str]) -> tuple[Crash, list[str]]:
    first = next(number for number, line in enumerate(lines) if _PYTHON_START in line)
    lines[first], place = lines[first].partition(_PYTHON_START)[0], ""
    for number in range(first + 1, len(lines)):
        if frame := _PYTHON_FRAME.match(lines[number]):
            if not _LIBRARY.search(frame["file"]):
                place = _place(frame["file"], frame["line"], frame["method"] or "")
        elif end := _PYTHON_END.match(lines[number]):
            lines[first + 1 : number + 1] = [""] * (number - first)
            return Crash(shorten(end["name"], 80), (end["words"] or "").strip(), place), lines
    lines[first + 1 :] = [""] * (len(lines) - first - 1)
    return Crash("an error", "", place), lines


def _place(file: str, line: str, method: str) -> str:
    name = re.split(r"[/\\]", file)[-1]
    return shorten(f"line {line} of {name}" + (f", in {method}" if method.isidentifier() else ""), 160)
