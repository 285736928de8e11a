"""How a known mistake is described: a code, words for the student, and the rules of a program that it replaces."""

from collections.abc import Iterable, Mapping
from typing import Any


class Variant:
    """One specific form of a mistake, which replaces some rules of a right program by name.

    `detail` is a sentence about this form. The student reads it before the mistake's hint.
    """

    mistake: "Mistake"
    is_unlikely = False

    def __init__(self, detail: str = "", /, **rules: Any) -> None:
        self.detail, self.rules = detail, rules


class Unlikely(Variant):
    """A variant that is reported only when no likelier variant gives the same output."""

    is_unlikely = True


class Mistake:
    """A mistake that students make. The `title` says what is wrong, and the `hint` says where to look.

    A mistake without `variants`, such as a crash, is recognised in the output and not found by the search.
    """

    def __init__(self, code: str, family: str, title: str, hint: str, *variants: Variant) -> None:
        self.code, self.family, self.title, self.hint, self.variants = code, family, title, hint, variants
        for variant in variants:
            variant.mistake = self

    def make_variant(self, detail: str = "", /, **rules: Any) -> Variant:
        """Make a variant of this mistake that is not in its list, from values seen in one output."""
        variant = Variant(detail, **rules)
        variant.mistake = self
        return variant

    def variant_from_output(self, detail: str, /, **rules: Any) -> Variant:
        """Like `make_variant`, but the variant is reported only when no likelier variant gives the same output."""
        variant = self.make_variant(detail, **rules)
        variant.is_unlikely = True
        return variant


Catalogue = Mapping[str, Mistake]
Variants = tuple[Variant, ...]


def catalogue(mistakes: Iterable[Mistake]) -> Catalogue:
    """Index mistakes by their codes."""
    return {mistake.code: mistake for mistake in mistakes}


def replaced_rules(variants: Iterable[Variant]) -> dict[str, Any]:
    """Collect all the rules that these variants replace: each rule's name, with its replacement."""
    return {name: rule for variant in variants for name, rule in variant.rules.items()}


def hints_for(variants: Iterable[Variant]) -> dict[str, str]:
    """Write the hint for each of these variants' mistakes, by its code. Each variant's detail is put in front."""
    hints: dict[str, str] = {}
    for variant in variants:
        mistake = variant.mistake
        hints[mistake.code] = f"{variant.detail} {hints.get(mistake.code, mistake.hint)}".strip()
    return hints


def can_combine(variants: Variants) -> bool:
    """Tell whether one program can have all these variants. It can if no two of them replace the same rule."""
    replaced: set[str] = set()
    for variant in variants:
        if not replaced.isdisjoint(variant.rules):
            return False
        replaced.update(variant.rules)
    return True
