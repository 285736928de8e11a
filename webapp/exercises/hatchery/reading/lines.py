"""Take a console's lines apart into figures, names and typed answers."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import chain
from typing import NamedTuple

from webapp.exercises.hatchery.reading import vocabulary as words
from webapp.exercises.hatchery.reading.amounts import NUMBER, plain_digits
from webapp.exercises.hatchery.reading.vocabulary import Mention, Names
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.figures import MAX_QUARTERS

MAX_LINE_LENGTH = 400  # the rest of a longer line is ignored

_NUMBER = re.compile(rf"(?!(?<=[a-z]_)\d\b)(?:{NUMBER})", re.IGNORECASE)  # but not the 1 of "cash_1"
_CURRENCY = r"(?:[£$€?]|gbp|[^\x00-\x7f−–]{1,3})"
_MINUS_BEFORE = re.compile(rf"(?:(?<![\w-])[-−–]{_CURRENCY}?|[£$€][-−–]|\({_CURRENCY})$", re.IGNORECASE)
_MONEY_BEFORE, _MONEY_AFTER = re.compile(r"(?i)(?:[£$€œú]|gbp) ?-?$"), re.compile(r"(?i) ?(?:pound|gbp|quid|£(?! ?\d))")
_QUARTER_BEFORE = re.compile(rf"(?i)\b(?:(?:{words.A_QUARTER}|year) ?#?|at [qt] ?= ?)$")
_QUARTER_AFTER = re.compile(r"(?i)(?:\.|st|nd|rd|th) quarter")
_ANSWER = re.compile(r"(?P<question>.*(?:[?:>=)\]]!*(?:-(?= |$))?))\s*(?P<answer>[-+]?[\w' .-]{0,40})")
_BARE_ANSWER = re.compile(r"[>\s]*(?P<answer>[-+]?\d+|[^\W\d]\w*(?: \w+)?)")
_ANSWER_WITHOUT_A_MARK = re.compile(  # "name Zoe", "how many cod, people want 20 7"
    r"(?P<question>(?i:(?:(?:\w+ ){0,3}name|who)\b[a-z ]*?)(?= [A-Z])|(?i:how m)[^?:>]*\d(?= \d)"
    r"|(?i:special)[^?:>]*[a-z](?= \d+$)) "
    r"(?P<answer>[A-Z]\w*|\d+)"
)
_ITEM_NUMBER = re.compile(r"(?i)(?<![\d.])(\d)(?: (?:for|is))?\W{1,5}$")
_ITEM_NUMBER_AFTER = re.compile(r"\W{1,4}(\d)(?![\d.])")
_A_MENU_ITEM = re.compile(r"\W?\w ?[).:=\]-]+ ?[^\W\d][\w ]*")
_ENDS_AS_A_PROMPT = re.compile(
    r"(?i)(?:\?|(?:enter|type|choi[cs]e|choose|select|pick|how m|input|qty|quantity|quarters|vendor|supplier)"
    r"[^:?]*[:\])]|>)"
    r"\s*(?:[(\[][^()]*[)\]]\W*)?$"
)
_A_COMPARISON = re.compile(r"\d\.\d+ ?>$")  # "50.0 > 45" only looks like a prompt
_KEY_IN_A_WORD = re.compile(r"[(\[](\w)[)\]](?=[a-z])")  # as in "[H]ire"
_DEBT_BEFORE = re.compile(r"(?i)(?:debt of|overdrawn by|overdraft of|owes?)\W*$")
_DEBT_AFTER = re.compile(r"(?i) ?(?:pounds? )?(?:in debt|overdrawn|in the red)")
_CELL_BREAK = re.compile(r"\s{2,}|\s*[|│\t]\s*")
_AFTER_AN_ITEM_NUMBER = re.compile(r"[.)] ?[^\W\d]|\]")
_MAX_HEADING_WORDS, _MAX_MENU_ITEMS = 6, 13


class Figure(NamedTuple):
    """A number in a console. `value` has no sign, as programs write a payment with a minus or without one."""

    value: float
    digits: str
    line: int
    start: int
    label: str  # the text between the previous figure and this one; in a table, also the column's heading
    after: str  # the text up to the next figure
    topics: frozenset[str]  # the keys of `vocabulary.TOPICS` that the words around it suggest

    @property
    def signed(self) -> float:
        """The value with its sign."""
        is_in_brackets = self.label.endswith("(") and self.after.startswith(")") and "." in self.digits
        is_a_debt = _DEBT_BEFORE.search(self.label) or _DEBT_AFTER.match(self.after)
        return -self.value if is_in_brackets or is_a_debt or _MINUS_BEFORE.search(self.label[-5:]) else self.value

    @property
    def has_currency(self) -> bool:
        return bool(_MONEY_BEFORE.search(self.label[-5:]) or _MONEY_AFTER.match(self.after))

    @property
    def may_be_money(self) -> bool:
        """Whether it can be a sum of money: it is no quantity with its unit, no rate, and no number in a list."""
        has_unit = words.A_UNIT.match(self.after) and not self.has_currency
        is_an_item_number = (
            self.start <= 1 and self.value <= _MAX_MENU_ITEMS and _AFTER_AN_ITEM_NUMBER.match(self.after)
        )
        return not (has_unit or is_an_item_number or words.A_RATE.match(self.after) or self.is_a_quarter)

    @property
    def is_a_quarter(self) -> bool:
        """Whether it is the number of a quarter."""
        may_be = self.value <= MAX_QUARTERS and self.digits.isdecimal()
        return may_be and bool(_QUARTER_BEFORE.search(self.label) or _QUARTER_AFTER.match(self.after))


@dataclass(frozen=True, slots=True)
class Line:
    """A line of a console that is not blank. Any line that ends as a prompt does has a `question` and an `answer`."""

    number: int
    text: str
    figures: list[Figure]
    species: list[Mention]
    suppliers: list[Mention]
    names_a_supply: bool
    question: str
    answer: str

    @property
    def typed_number(self) -> int | None:
        """The answer, if it is a whole number."""
        return int(self.answer) if re.fullmatch(r"[-+]?\d{1,9}", self.answer) else None


class LineReader:
    """Takes lines apart. It knows the names in one config."""

    def __init__(self, config: Config) -> None:
        self.species = Names([each.name for each in config.species])
        self.suppliers = Names([each.name for each in config.suppliers])
        self._supplies = Names([each.name for each in config.supplies])

    def read(self, texts: Sequence[str]) -> Iterator[Line]:
        """Yield the lines that are not blank. A line without figures may be a heading for the items below it."""
        heading, columns, above = frozenset[str](), list[str](), ""
        for number, whole in enumerate(texts, 1):
            if not any(map(str.isalnum, text := whole[:MAX_LINE_LENGTH].replace("\xa0", " ").strip())):
                continue
            species, suppliers = self.species.find(text), self.suppliers.find(text)
            numbers, cells = list(_NUMBER.finditer(text)), _CELL_BREAK.split(text.strip("|│ "))
            own, names_a_supply = (
                topics_of(text) | ({"restocking"} if suppliers else set()),
                bool(self._supplies.find(text)),
            )
            is_an_item = names_a_supply or words.A_STORE.search(text) or words.A_TOTAL.search(text)
            if not numbers:
                columns = cells if len(cells) > 2 else []
            if not is_an_item or (own and not numbers):
                is_heading = not numbers or (len(numbers) == 1 and _A_MENU_ITEM.match(text))
                heading = (
                    own if is_heading and not suppliers and len(text.split()) <= _MAX_HEADING_WORDS else frozenset()
                )
            question, answer = _question_and_answer(text, above)
            if any(_ends_a_menu(each, len(text) - len(answer)) for each in (species, suppliers)):
                question = answer = ""
            labels = columns[-len(numbers) :] if len(cells) == len(columns) >= len(numbers) else []
            figures = _figures(number, text, numbers, [above] if question == above else labels, own or heading)
            yield Line(number, text, list(figures), species, suppliers, names_a_supply, question, answer)
            above = text


@lru_cache(2_000)
def topics_of(text: str) -> frozenset[str]:
    """The kinds of income or payment that a text names. Rent may be worded like storage, as in "warehouse rent"."""
    topics = frozenset(topic for topic, pattern in words.TOPICS.items() if pattern.search(text))
    return topics - {"storage"} if "fixed_cost" in topics and "storage" not in text.lower() else topics


def shows_typing(lines: Sequence[Line]) -> bool:
    """Whether a console shows what was typed. It doesn't if the program's input came from a file."""
    typed = (line for line in lines if line.typed_number is not None and not _A_COMPARISON.search(line.question))
    return any(_ENDS_AS_A_PROMPT.search(line.question[-120:]) or line.text == line.answer for line in typed)


def first_menu_number(lines: Sequence[Line], names: Sequence[str]) -> int | None:
    """The number that these lines give to the first of some names in a menu: 0 or 1. None if they show no such menu."""
    mentions = [(line.text, each) for line in lines for each in (*line.species, *line.suppliers)]
    before = [(it.name, _ITEM_NUMBER.search(text[: it.start][-12:])) for text, it in mentions]
    after = [(it.name, _ITEM_NUMBER_AFTER.match(text, it.end)) for text, it in mentions]
    numbered = [{(name, int(found[1])) for name, found in side if found} for side in (before, after)]
    menus = {first: {(name, number) for number, name in enumerate(names[:3], first)} for first in (1, 0)}
    ranges = {first: re.compile(rf"\b{first} ?(?:-|\.\.|to) ?{first + len(names) - 1}\b") for first in menus}
    in_prompts = (first for first, its in ranges.items() if any(its.search(line.question) for line in lines))
    return next(chain((first for side in numbered for first, menu in menus.items() if menu <= side), in_prompts), None)


def _question_and_answer(text: str, above: str) -> tuple[str, str]:
    """Split a line into a prompt and what was typed. An answer alone on its line belongs to the line `above`."""
    if unmarked := _ANSWER_WITHOUT_A_MARK.fullmatch(text):
        return unmarked["question"], unmarked["answer"]
    is_answered = (earlier := _ANSWER.fullmatch(above)) and earlier["answer"]
    if (bare := _BARE_ANSWER.fullmatch(text)) and (not is_answered or bare["answer"].isdecimal()):
        return above, bare["answer"]
    found = None if _A_MENU_ITEM.fullmatch(text) else _ANSWER.fullmatch(text)
    return (_KEY_IN_A_WORD.sub(r"\1", found["question"]), found["answer"].strip()) if found else ("", "")


def _ends_a_menu(mentions: list[Mention], answer_start: int) -> bool:
    """Whether what looks like an answer is only the last of the names that a line offers."""
    names = [each.name for each in mentions]
    return len(names) > 1 and mentions[-1].start >= answer_start and names.count(names[-1]) == 1


def _figures(
    line: int, text: str, numbers: list[re.Match[str]], headings: list[str], inherited: frozenset[str]
) -> Iterator[Figure]:
    """Yield a line's figures. One whose own words name no topic has that of the figure before it, or of its line."""
    ends = [0, *(each.end() for each in numbers)]
    starts = [*(each.start() for each in numbers[1:]), len(text)]
    topics = frozenset[str]()
    for index, found in enumerate(numbers):
        label, after = text[ends[index] : found.start()], text[found.end() : starts[index]]
        label = f"{headings[index]} {label}" if index < len(headings) else label
        is_named_after = re.match(r"(?i) ?(?:pounds? )?(?:in|on|for|as|of) ", after)
        topics = (is_named_after and topics_of(after[:24])) or topics_of(label) or topics or inherited
        yield Figure(min(float(plain_digits(found[0])), 1e18), found[0], line, found.start(), label, after, topics)
