"""Collect what a quarter's lines say about each species: the orders, the sales and the refusals."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

from webapp.exercises.hatchery.reading import vocabulary as words
from webapp.exercises.hatchery.reading.lines import Figure, Line, first_menu_number
from webapp.exercises.hatchery.reading.quarters import shape_of
from webapp.exercises.hatchery.reading.vocabulary import Names
from webapp.simulations.hatchery.config import Config
from webapp.simulations.hatchery.figures import in_quarter

_LINES_ABOUT_A_SPECIES = 12  # after its name
_MAX_FIGURES = 60  # about one species
_ASKING = re.compile(r"(?i)\?|how m|enter|type\b|quantity|qty|input|to sell")
_SURELY_ASKING = re.compile(r"(?i)\?|^\W*(?:how m|enter)|^\w+ ?> ?[a-z]")  # even in a line that doesn't end as a prompt
_MENU_QUESTION = re.compile(r"(?i)choi[cs]e|option|(?:fish|species) (?:number|no\b|id\b|code|index)")
_BEFORE_THE_DEMAND = re.compile(r"(?i)dem|max|want|up to|most|sell|many|of$")
_CLOSE_BEFORE_A_NAME = re.compile(r"(?i)\s*(?:(?:x|units?|of|fish)\s+)*")


class Count(NamedTuple):
    """A number of fish, and its line. `question` is the shape of the prompt that it was typed at."""

    units: int
    line: int
    question: str = ""


@dataclass
class Evidence:
    """All that a quarter's lines say about one species."""

    demand: int
    price: float
    asked: list[Count] = field(default_factory=list)
    told: list[Count] = field(default_factory=list)  # the numbers that are said to be sold
    offered: list[Count] = field(default_factory=list)  # as 25 in "sell 25: 0", which is a prompt or an order
    figures: list[Figure] = field(default_factory=list)
    refusals: list[int] = field(default_factory=list)  # lines
    line: int = 0  # the last one that names it


class OrderLines:
    """Reads one quarter's lines into the `evidence` for each species."""

    def __init__(self, config: Config, number: int, lines: Sequence[Line], names: Names) -> None:
        self.evidence = {
            each.name: Evidence(int(in_quarter(each.demand, number)), float(in_quarter(each.price, number)))
            for each in config.species
        }
        self.asks = False  # whether the program asks what to sell
        species, named_at, menu, first = None, 0, set[str](), first_menu_number(lines, names.names)
        for position, line in enumerate(lines):
            if len(menu) > 2 and not line.species and line.answer and _is_a_choice(line.question):
                species, named_at, menu, self.asks = names.typed(line.answer, first), position, set(), True
                continue
            if len(menu) > 2 and not line.species and line.answer and species == names.names[-1]:
                is_a_quantity = words.HOW_MANY.search(line.question) or words.SOLD.search(line.question)
                species = species if is_a_quantity else None  # it answers the menu, whose last item this is
            menu = (menu if position - named_at < 4 else set()) | {each.name for each in line.species}
            if not line.species and (position - named_at > _LINES_ABOUT_A_SPECIES or _is_about_payments(line)):
                species = None
            self._read_line(line, species)
            if line.species:
                species, named_at = line.species[-1].name, position
            if line.typed_number is not None and (_ASKING.search(line.question) or not line.species):
                menu = set()

    @property
    def last_line(self) -> int:
        """The line where the selling ends: that of the last order. Sales may be told again much later."""
        asked = [count.line for each in self.evidence.values() for count in each.asked]
        return max(asked or [each.told[0].line for each in self.evidence.values() if each.told], default=0)

    @property
    def typed(self) -> dict[str, int]:
        """The first order that was typed for each species, without those for none. Empty if nothing was asked."""
        firsts = {name: each.asked[0].units for name, each in self.evidence.items() if each.asked and self.asks}
        return {name: units for name, units in firsts.items() if units}

    @property
    def shows_numbers(self) -> bool:
        """Whether the lines give a number that was ordered or sold, for any species."""
        return any(each.asked or each.told for each in self.evidence.values())

    @property
    def shows_orders(self) -> bool:
        """Whether the lines give such a number, or a refusal."""
        return self.shows_numbers or any(each.refusals for each in self.evidence.values())

    def _read_line(self, line: Line, species_above: str | None) -> None:
        """Give each of a line's figures, and any refusal, to the species that it is about."""
        for figure in line.figures:
            species = _species_of(figure, line) or species_above
            if species and figure.may_be_money and not _is_a_menu_number(figure, line):
                self._read_figure(figure, line, self.evidence[species])
        named = [each.name for each in line.species] or ([species_above] if species_above else [])
        if refusal := words.REFUSED.search(line.text):
            named_before = [each.name for each in line.species if each.start < refusal.start()]
            for name in named_before[-1:] or named:
                self.evidence[name].refusals.append(line.number)
        if 0 < len(named) < 3:
            self.asks |= bool(_ASKING.search(line.question) or _SURELY_ASKING.search(line.text))
            if line.species:
                self.evidence[named[-1]].line = line.number

    def _read_figure(self, figure: Figure, line: Line, evidence: Evidence) -> None:
        """Note a figure, and whether the words beside it say that it is ordered or sold."""
        if len(evidence.figures) >= _MAX_FIGURES:
            return
        evidence.figures.append(figure)
        if not figure.digits.isdecimal() or figure.has_currency:
            return
        if (typed := _typed_units(figure, line, evidence)) is not None:
            evidence.asked.append(Count(typed, line.number, shape_of(line.question)))
            self.asks = True
            return
        count, label = Count(int(figure.value), line.number), _last_words(figure.label, line)
        if not _may_be_units(figure, line, evidence) or _is_a_limit(label) or figure.topics - {"revenue"}:
            return
        is_in_a_list = len(line.species) > 2 and words.SOLD.search(line.text[: line.species[0].start])
        if words.REFUSED.search(line.text[: figure.start]) and count.units:
            evidence.asked = evidence.asked or [count]
        elif is_in_a_list or words.SOLD.search(label) or words.SOLD.search(_without_names(figure.after, line)[:20]):
            evidence.told.append(count)
        elif words.ORDERED.search(label) and line.typed_number is not None:
            evidence.offered.append(count)
        elif words.ORDERED.search(label):
            evidence.asked = evidence.asked or [count]


def _typed_units(figure: Figure, line: Line, evidence: Evidence) -> int | None:
    """The order that was typed, if this figure is one. It may be glued to the demand, as 25 and 5 read 255."""
    if figure is not line.figures[-1] or figure.after:
        return None
    label, glued = _last_words(figure.label, line), figure.digits.removeprefix(str(evidence.demand))
    if not line.answer and glued not in ("", figure.digits) and _BEFORE_THE_DEMAND.search(label):
        return int(glued)
    if line.typed_number is None or not _may_be_units(figure, line, evidence) or words.SOLD.search(label):
        return None
    is_at_the_species = line.species or line.text == line.answer or not evidence.asked
    return (
        int(figure.value) if _ASKING.search(line.question) or (is_at_the_species and not _is_a_limit(label)) else None
    )


def _may_be_units(figure: Figure, line: Line, evidence: Evidence) -> bool:
    """Whether a whole number may count one species, and is not far too large, the price, a choice or a total."""
    is_a_choice = _MENU_QUESTION.search(line.question) and not line.species
    is_the_price = figure.value == evidence.price > evidence.demand
    is_a_total = figure.after.startswith(" fish") and line.number > evidence.line + 1 and not line.species
    return figure.value <= 10 * max(10, evidence.demand) and not (is_a_choice or is_the_price or is_a_total)


def _is_a_limit(label: str) -> bool:
    """Whether a label is that of a demand, a need or a stock. In "only sold 5", the last word decides."""
    return bool(words.A_LIMIT.search(label)) and not words.SOLD.match(label.rstrip(" :=").rpartition(" ")[2])


def _is_a_choice(question: str) -> bool:
    """Whether a question asks for an item of a menu, and not for a quantity."""
    return bool(words.A_CHOICE.search(question)) and not re.search(r"(?i)how m|quantity|qty|amount|units", question)


def _is_about_payments(line: Line) -> bool:
    is_storage = line.names_a_supply and any("storage" in it.topics and it.has_currency for it in line.figures)
    return bool(line.suppliers or is_storage) or any(each.topics & {"wages", "fixed_cost"} for each in line.figures)


def _is_a_menu_number(figure: Figure, line: Line) -> bool:
    return figure.value <= 12 and any(
        0 < each.start - figure.start <= 4 and re.match(r"[).:=\]]", figure.after) for each in line.species
    )


def _species_of(figure: Figure, line: Line) -> str | None:
    """The species of the line that a figure is about: the one right after it, or else the last one before it."""
    end = figure.start + len(figure.digits)
    later = [each for each in line.species if each.start >= end]
    earlier = [each for each in line.species if each.start < end]
    if later and (not earlier or _CLOSE_BEFORE_A_NAME.fullmatch(line.text[end : later[0].start])):
        return later[0].name
    return earlier[-1].name if earlier else None


def _without_names(text: str, line: Line) -> str:
    for each in line.species:
        text = text.replace(line.text[each.start : each.end], "")
    return text.strip()


def _last_words(label: str, line: Line) -> str:
    """The last few words of a figure's label, which say the most about it. Species' names are left out."""
    clause = re.split(r"[,;|(]|\. ", _without_names(label, line).rstrip("|( "))[-1]
    return " ".join(clause.split()[-4:]) if "  " not in label else _without_names(label, line)
