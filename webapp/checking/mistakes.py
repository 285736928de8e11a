"""A mistake is a code, its words, and the rules that it replaces."""

from collections.abc import Iterable, Mapping
from typing import Any


class Way:
    """One form of a mistake: the rules that it replaces, by name. `detail` is said before the mistake's hint."""

    mistake: "Mistake"
    is_unlikely = False

    def __init__(self, detail: str = "", /, **rules: Any) -> None:
        self.detail, self.rules = detail, rules


class Unlikely(Way):
    """It is named only when no likelier one gives the same output."""

    is_unlikely = True


class Mistake:
    """The `title` says what is wrong, and the `hint` where to look. Without `ways` it is found by other means."""

    def __init__(self, code: str, family: str, title: str, hint: str, *ways: Way) -> None:
        self.code, self.family, self.title, self.hint, self.ways = code, family, title, hint, ways
        for way in ways:
            way.mistake = self

    def read_off(self, detail: str, /, **rules: Any) -> Way:
        """A form that is worked out from one output, as no list could hold them all."""
        way = Unlikely(detail, **rules)
        way.mistake = self
        return way


Catalogue = Mapping[str, Mistake]
Ways = tuple[Way, ...]


def catalogue(mistakes: Iterable[Mistake]) -> Catalogue:
    return {mistake.code: mistake for mistake in mistakes}


def rules_of(ways: Iterable[Way]) -> dict[str, Any]:
    return {name: rule for way in ways for name, rule in way.rules.items()}


def can_go_together(ways: Ways) -> bool:
    """Whether no two replace the same rule."""
    names = [name for way in ways for name in way.rules]
    return len(names) == len(set(names))
