"""Find and explain a crash among a program's lines: a Java or Python stack trace, or the signal that ended it."""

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
_SIGNAL_START = "The system ended the program with the signal "
# What the C and C++ libraries and the shell say when a program dies.
_LAST_WORDS = re.compile(
    r"terminate called (?:after throwing an instance of '(?P<exception>[^']*+)')?.*|^  what\(\): ++(?P<words>.*)"
    r"|\.program\.exe: (?P<assertion>.*)|(?P<damage>\*\*\* .{0,40} \*\*\*|(?:free|malloc|realloc|munmap_chunk)\(\): .*"
    r"|double free .*).*|(?:Segmentation fault|Aborted|Floating point exception|Bus error|Illegal instruction).{0,16}$"
)
_SIGNALS = {
    "SIGSEGV": "a segmentation fault",
    "SIGBUS": "a segmentation fault",
    "SIGFPE": "a division by zero",
    "SIGABRT": "an abort",
}
_MAX_LINES_AFTER_A_CRASH = 3  # an IDE adds a line or two; with more, the exception was caught

# What each exception means, and where a beginner should look.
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
_NATIVE_MEANINGS = {
    "a segmentation fault": (
        "It used memory that is not its own. Look for an index outside its array, a pointer that is NULL or was never "
        "set, a file that didn’t open, or a function that keeps calling itself."
    ),
    "a division by zero": "Look at each / and % of whole numbers.",
    "an abort": "An assert failed, or memory was damaged: by writing past the end of an array, or by freeing it twice.",
    "std::out_of_range": "An index is outside its vector or string, or a number is too large for its type.",
    "std::invalid_argument": _MEANINGS["InputMismatchException NumberFormatException ValueError"],
    "std::bad_alloc": _MEANINGS["OutOfMemoryError MemoryError"],
}
_NO_ARGUMENTS = (
    "An array is empty. If that line reads args[0], the program was started without its arguments: give it the names "
    "of its files, after the class’s name or in your IDE’s run configuration."
)


class Crash(NamedTuple):
    """The exception that ended a program, as its stack trace shows it."""

    exception: str
    words: str  # the exception's own message
    place: str  # the innermost line of the program's own code, if the trace names one

    @property
    def meaning(self) -> str:
        """Explain this kind of exception to a beginner. Empty for one that we don't know."""
        if self.words == "Index 0 out of bounds for length 0" and self.place.endswith("in main"):
            return _NO_ARGUMENTS
        if self.exception in _NATIVE_MEANINGS:
            return _NATIVE_MEANINGS[self.exception]
        return next((words for names, words in _MEANINGS.items() if self.exception in names.split()), "")

    @property
    def sentence(self) -> str:
        """Tell the student which exception their program crashed with, and where."""
        words = f" ({shorten(self.words, 160)})" if self.words else ""
        return printable(f"Your program crashed with {self.exception}{words}{self.place and f' at {self.place}'}.")


def refuse_if_not_built(text: str) -> None:
    """Raise a Refusal if a console's text shows a compiler's error instead of a program's output."""
    start = text[:10_000]
    if ("rror: " in start or "Unresolved" in start) and (found := _NOT_BUILT.search(start)):  # the search is slow
        first = printable(shorten(" ".join(found[found.lastindex or 0].split()), 200))
        raise Refusal.because(f"The program doesn’t compile, so it has not run. Mend the first error: {first}")


def signal_line(name: str) -> str:
    """The line that we add to the errors of a program that this signal has ended. `without_trace` reads it."""
    return f"\n{_SIGNAL_START}{name}\n"


def without_trace(text: str, lines: Sequence[str]) -> tuple[Crash | None, Sequence[str]]:
    """Find a stack trace in a text. Returns the crash or None, and the text's `lines` with the trace blanked out."""
    if _SIGNAL_START in text:
        return _extract_signal(list(lines))
    if _PYTHON_START in text:
        return _extract_python_trace(list(lines))
    if "Exception" in text or "java.lang." in text:
        crash, rest = _extract_java_trace(list(lines))
        last = max((number for number, line in enumerate(lines) if line != rest[number]), default=0)
        if "Exception in thread" in text or sum(map(bool, rest[last:])) <= _MAX_LINES_AFTER_A_CRASH:
            return crash, rest
    return None, lines


def _extract_signal(lines: list[str]) -> tuple[Crash, list[str]]:
    """Read the crash from a `signal_line` and the last words before it, and blank them out in `lines`. Returns both."""
    name, said = "", dict[str, str]()
    for number, line in enumerate(lines):
        if _SIGNAL_START in line:
            lines[number], _, name = line.partition(_SIGNAL_START)
        elif found := _LAST_WORDS.search(line):
            said |= {key: text for key, text in found.groupdict().items() if text}
            lines[number] = line[: found.start()]
    exception = said.pop("exception", "") or _SIGNALS.get(name, f"the signal {name}")
    return Crash(shorten(exception, 80), " ".join(said.values()).strip("* "), ""), lines


def _extract_java_trace(lines: list[str]) -> tuple[Crash | None, list[str]]:
    """Read the crash from a Java stack trace, and blank out the trace in `lines`. Returns both."""
    start, place = None, ""
    for number, line in enumerate(lines):
        if frame := _JAVA_FRAME.match(line):
            lines[number] = ""
            if frame["line"] and not _LIBRARY.search(frame["method"]):
                place = place or _describe_place(frame["file"], frame["line"], frame["method"].rpartition(".")[2])
        elif _JAVA_MORE.match(line):
            lines[number] = ""
        elif ("Exception" in line or "Error" in line) and (found := _JAVA_START.search(line)):
            start, lines[number] = start or found, line[: found.start()]
    return start and Crash(shorten(start["name"], 80), (start["words"] or "").strip(), place), lines


def _extract_python_trace(lines: list[str]) -> tuple[Crash, list[str]]:
    """Read the crash from a Python traceback, and blank out the traceback in `lines`. Returns both."""
    first = next(number for number, line in enumerate(lines) if _PYTHON_START in line)
    lines[first], place = lines[first].partition(_PYTHON_START)[0], ""
    for number in range(first + 1, len(lines)):
        if frame := _PYTHON_FRAME.match(lines[number]):
            if not _LIBRARY.search(frame["file"]):
                place = _describe_place(frame["file"], frame["line"], frame["method"] or "")
        elif end := _PYTHON_END.match(lines[number]):
            lines[first + 1 : number + 1] = [""] * (number - first)
            return Crash(shorten(end["name"], 80), (end["words"] or "").strip(), place), lines
    lines[first + 1 :] = [""] * (len(lines) - first - 1)
    return Crash("an error", "", place), lines


def _describe_place(file: str, line: str, method: str) -> str:
    """Describe a place in the source, as in "line 12 of Main.java, in main"."""
    name = re.split(r"[/\\]", file)[-1]
    return shorten(f"line {line} of {name}" + (f", in {method}" if method.isidentifier() else ""), 160)
