"""Read who was hired and dismissed in a quarter, and each technician's specialty."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from webapp.exercises.hatchery.reading import vocabulary as words
from webapp.exercises.hatchery.reading.lines import Line, first_menu_number
from webapp.exercises.hatchery.reading.name_lists import read_name_list
from webapp.exercises.hatchery.reading.vocabulary import Names
from webapp.simulations.hatchery.config import MAX_TECHNICIANS

_PERSON = re.compile(r"[^\W\d_][\w'.-]*(?: [\w'.-]+)?")
_ABOUT_SOMETHING_ELSE = re.compile(r"(?i)hatchery|vend|supplier|company|business|your name|manager|fish|species|buy")
_NO_SPECIALTY = re.compile(r"(?i)|n|no|none|nothing|-|-?\d+|general\w*")
_NUMBERED_NAME = re.compile(r"(?<![\w.])(?P<number>\d{1,2}) ?[).:=\]-]* ?(?P<name>[^\W\d]\w*)")
_MENU_ITEM = re.compile(r"\W*\w ?[).:=\]-]|\W*\d [\w ]*[^\W\d]$")
_NOT_A_CHANGE = re.compile(r"(?i)\b2\W{1,3}(?:dismiss|fire|remove)|in total|^\W*(?:current|total|number of \w+:)")
_COMMAND = re.compile(  # typed before a name
    rf"(?i)\+|(?:h|{words.HIRING.pattern}\w*) |(?P<dismiss>-|(?:[dfr]|del|{words.DISMISSING.pattern}\w*) )"
)
_A_DISPLAY = re.compile(r"(?i)\W*(?:tech\w* )?name\W*")
_DISMISSAL_CHOSEN = re.compile(r"(?i)[dfr2-]|dismiss|fire|remove")
_HIRING_CHOSEN = re.compile(r"(?i)h|hire|add")
_UNNAMED = "Technician "
_LINES_OF_A_HIRING = 25


class Staff(NamedTuple):
    """The technicians of one quarter, each name with a specialty: "" for none, and None if it can't be read."""

    specialties: dict[str, str | None]
    is_sure: bool = True  # false once there were words about a dismissal or a number that we could not follow


def read_staff(
    lines: Sequence[Line], before: Staff, species: Names, first_number: int | None
) -> tuple[Staff, set[int]]:
    """Read a quarter's staff, given that of the quarter before. Also returns the numbers of the lines about them.

    `first_number` is that of the first species in the program's menus, for a question that shows no menu itself.
    """
    reader = _StaffReader(before, species, first_number)
    for line in lines:
        reader.read(line)
        if line.suppliers and reader.has_seen_sales:
            break
    return reader.staff(), reader.used_lines


class _StaffReader:
    """Follows one quarter's lines. What was typed counts before what the program says about its staff."""

    def __init__(self, before: Staff, species: Names, first_number: int | None) -> None:
        self._first_number = first_number
        self._before, self._species, self._staff = before, species, dict(before.specialties)
        self._change: int | None = None  # the sum of the numbers of technicians that were typed
        self._dismissed_at: list[int] = []  # positions in a menu, from 1
        self._menu: dict[int, str] = {}  # of technicians to dismiss
        self._last_words: dict[str, bool] = {}  # for each who has a line to themselves, whether their name ends it
        self._unasked: set[str] = set()  # those who were hired in a list, and whose specialty may be asked for later
        self._hiring: list[Line] = []  # the lines since the newest technician was named
        self._newest, self._typed_specialties = "", set(before.specialties)
        self._may_dismiss = self._awaits_a_name = self._shows_typed_names = False
        self.used_lines: set[int] = set()
        self.has_seen_sales = False

    def read(self, line: Line) -> None:
        named = [name for name in self._staff if _names(line.text, name)]
        if len(named) == 1 and named[0] in self._before.specialties and not self.has_seen_sales:
            self._last_words[named[0]] = line.text.endswith(named[0]) and not line.figures
        if len(named) == 1 and named[0] in self._unasked and (line.answer or words.SPECIALTY.search(line.text)):
            self._unasked.remove(named[0])
            self._newest, self._hiring = named[0], []
        if self._read_list(line) or self._read_specialty(line) or self._read_name(line) or self._read_number(line):
            self.used_lines.add(line.number)
        elif named:
            self.used_lines.add(line.number)
            self._read_statement(line, named)
        elif (hired := not self._shows_typed_names and words.HIRED.search(line.text)) and self._may_be_a_name(
            name := hired["after"] or hired["before"]
        ):
            self.used_lines.add(line.number)
            self._hire(name)
            self._read_statement(line, [name])
        elif line.species and (words.SOLD.search(line.text) or words.HOW_MANY.search(line.text)):
            self.has_seen_sales, self._newest = True, ""
        if self._before.specialties and not self.has_seen_sales and _DISMISSAL_CHOSEN.fullmatch(line.answer):
            self._may_dismiss |= not line.species
        self._may_dismiss |= (self._change or 0) < 0
        if line.answer:
            added = max(len(self._staff) - len(self._before.specialties), 0)
            is_short = added < (self._change or 0) and not self._newest
            self._awaits_a_name = not self.has_seen_sales and (is_short or bool(_HIRING_CHOSEN.fullmatch(line.answer)))

    def staff(self) -> Staff:
        """The staff after all lines. Technicians who were only counted, and not named, are added or removed here."""
        staff, wanted = self._staff, len(self._before.specialties) + (self._change or 0)
        if self._before.specialties.keys() - self._last_words.keys():  # a list has everyone, so these names were typed
            staff = {name: specialty for name, specialty in staff.items() if not self._last_words.get(name)}
        if staff.keys() == self._before.specialties.keys():
            for position in self._dismissed_at:
                staff.pop([*staff][position - 1]) if 1 <= position <= len(staff) > 1 else None
            while len(staff) > wanted >= 1:
                staff.popitem()
            if all(name.startswith(_UNNAMED) for name in staff):
                staff |= {f"{_UNNAMED}{number + 1}": None for number in range(len(staff), min(wanted, MAX_TECHNICIANS))}
        has_dismissed = bool(self._before.specialties.keys() - staff.keys())
        is_followed = len(staff) == wanted if self._change is not None else has_dismissed or not self._may_dismiss
        return Staff(staff, self._before.is_sure and is_followed and bool(staff))

    def _may_be_a_name(self, text: str) -> bool:
        return bool(_PERSON.fullmatch(text)) and not (words.NO_NAME.fullmatch(text) or self._species.find(text))

    def _hire(self, name: str) -> None:
        self._staff[name], self._newest, self._hiring = "", name, []

    def _read_list(self, line: Line) -> bool:
        """Read a list of people who are hired, are dismissed or are the staff. Anyone new in it counts as hired."""
        if self.has_seen_sales or not (found := read_name_list(line)):
            return False
        is_dismissal = words.DISMISSING.search(found.head) and not words.HIRING.search(found.head)
        if is_dismissal and (line.answer in self._staff or found.people.keys() >= self._staff.keys()):
            return False  # the list is a menu of those who may be dismissed
        for name, specialty in found.people.items():
            if is_dismissal:
                self._staff.pop(name, None)
            elif not any(name.lower() == each.lower() for each in (*self._staff, *self._before.specialties)):
                self._staff[name] = specialty or ""
                self._unasked.add(name)
        return True

    def _read_name(self, line: Line) -> bool:
        """Read the answer to a question for a name. It is a dismissal if that technician is on the staff already."""
        command = _COMMAND.match(line.answer)
        question, answer = line.question, line.answer[command.end() if command else 0 :]
        is_awaited = self._awaits_a_name and answer.istitle() and not (line.figures or answer in self._staff)
        is_leaving = answer in self._before.specialties and words.DISMISSING.search(question)
        is_asked = words.A_NAME.search(question) or is_awaited or is_leaving or (command and question)
        if not (is_asked and self._may_be_a_name(answer)):
            return False
        if _ABOUT_SOMETHING_ELSE.search(question) and not words.STAFF.search(question):
            return False
        known = next((name for name in self._staff if name.lower() == answer.lower()), None)
        is_dismissal = (command and command["dismiss"]) or (
            words.DISMISSING.search(question) and not words.HIRING.search(question)
        )
        if known in self._before.specialties and known and not self.has_seen_sales:
            if is_dismissal or (self._change or 0) < 0 or self._may_dismiss or not _A_DISPLAY.fullmatch(question):
                del self._staff[known]
        elif not known and not is_dismissal:
            self._shows_typed_names = True
            self._hire(answer)
        return True

    def _read_number(self, line: Line) -> bool:
        """Read a typed number of technicians to add or remove, or the place in a menu of the one to dismiss."""
        question, number = line.question, line.typed_number
        hires, dismisses = words.HIRING.search(question), words.DISMISSING.search(question)
        if number is not None and self._may_dismiss and (name := self._menu.get(number)):
            self._staff.pop(name, None)
            self._menu = {}
            return True
        if number is None or line.species or not (words.STAFF.search(question) or dismisses or hires):
            return False
        if dismisses and not hires and re.search(r"(?i)which|who|index|number of the|choose|pick|select", question):
            self._dismissed_at.append(number)
        elif (number < 0 or words.HOW_MANY.search(question)) and not _NOT_A_CHANGE.search(question):
            self._change = (self._change or 0) + (-abs(number) if dismisses and not hires else number)
        else:
            return False
        self._newest = ""
        return True

    def _read_specialty(self, line: Line) -> bool:
        """Read the answer to a question about the newest technician's specialty, which may follow a menu."""
        if not self._newest or len(self._hiring) > _LINES_OF_A_HIRING:
            return False
        is_asked_about = len(line.species) == 1 and line.species[0].end <= len(line.text) - len(line.answer)
        is_an_order = is_asked_about and line.figures and not _MENU_ITEM.match(line.text)
        if line.suppliers or (is_an_order and not _names(line.text, self._newest)):
            self._newest = ""  # the selling has begun
            return False
        self._hiring.append(line)
        is_asked = any(words.SPECIALTY.search(each.text) for each in self._hiring)
        is_first_question = all(each.species or not each.answer for each in self._hiring[:-1])
        is_asked |= is_first_question and bool(re.search(r"(?i)fish\b|species|none", line.question))
        first_in_menu = first_menu_number(self._hiring, self._species.names)
        is_asked |= is_first_question and (first_in_menu is not None or bool(self._species.find(line.answer)))
        is_asked |= self._staff[self._newest] is None
        is_menu_item = line.species and _MENU_ITEM.match(line.text) and len(line.species) < 3
        if not is_asked or is_menu_item or not line.question or words.HIRED.search(line.text):
            return False
        if words.HOW_MANY.search(line.question) and not words.SPECIALTY.search(line.question):
            return False
        if line.answer.lower() in ("y", "yes"):
            self._staff[self._newest] = None
            return True
        first = self._first_number if first_in_menu is None else first_in_menu
        is_a_letter_of_another_menu = (
            len(line.answer) == 1 and line.answer.isalpha() and not words.SPECIALTY.search(line.question)
        )
        specialty = None if is_a_letter_of_another_menu else self._species.typed(line.answer, first)
        if not specialty and not _NO_SPECIALTY.fullmatch(line.answer):
            self._newest = "" if self._newest in self._typed_specialties else self._newest
            return False
        if line.answer or words.SPECIALTY.search(line.question):
            is_a_guess = first is None and line.answer.isdecimal() and specialty  # we have seen no menu
            self._staff[self._newest] = None if is_a_guess else specialty or ""
            self._typed_specialties.add(self._newest)
        if line.answer:
            self._newest = ""
            self.used_lines.update(each.number for each in self._hiring)
        return True

    def _read_statement(self, line: Line, named: Sequence[str]) -> None:
        """Read what the program says about technicians on the staff: that one has left, or has a specialty."""
        if numbered := [it for it in _NUMBERED_NAME.finditer(line.text) if it["name"] in self._before.specialties]:
            self._menu |= (
                {}
                if self.has_seen_sales or not self._may_dismiss
                else {int(it["number"]): it["name"] for it in numbered}
            )
        elif len(named) == 1 and named[0] in self._before.specialties and not self.has_seen_sales:
            if words.DISMISSING.search(line.text) and not (line.figures[1:] or "?" in line.text):
                del self._staff[named[0]]
        elif len(named) == len(line.species) == 1 and named[0] not in self._typed_specialties:
            self._staff[named[0]] = line.species[0].name


def _names(text: str, name: str) -> bool:
    """Whether a text has this person's name as a whole word."""
    return name.lower() in text.lower() and bool(re.search(rf"(?i)(?<!\w){re.escape(name)}(?!\w)", text))
