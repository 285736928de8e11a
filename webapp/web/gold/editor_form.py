"""The editor's form. It only carries values and shows problems; the config's own validation checks them."""

import json
from contextlib import suppress
from typing import Any

from flask import abort
from flask_wtf import FlaskForm
from wtforms import Field, FieldList, Form, FormField, HiddenField, SelectChoice, SelectField, StringField

from webapp.formats import values
from webapp.formats.problems import Problem, Refusal
from webapp.formats.toml import TomlDocument
from webapp.simulations.gold.rule_info import RuleInfo
from webapp.simulations.gold.rules import DEFAULT_RULES, FURTHER_RULES, RULES
from webapp.simulations.gold.story import capitalised
from webapp.web.frame.paging import Page

ROWS_A_PAGE = 50
LISTS = ("dwarves", "pots")

Draft = dict[str, Any]
"""The values of a config as they have been typed so far. They need not be valid."""


class PotRow(Form):
    """The form fields of one pot."""

    coins = StringField("Coins")
    days = StringField("Days")
    label = StringField("Name")  # a field called `name` would hide the row's own


def _field_for(rule: RuleInfo) -> Field:
    """Make a rule's form field: a drop-down list if it has choices, else a text box."""
    label = rule.form_label or rule.label
    choices = [SelectChoice(value, capitalised(words)) for value, words in rule.choices.items()]
    return SelectField(label, choices=choices) if choices else StringField(label, description=rule.explanation)


_RuleFields = type("_RuleFields", (FlaskForm,), {name: _field_for(rule) for name, rule in RULES.items()})


class CompanyForm(_RuleFields):  # type: ignore[misc, valid-type]
    """The editor's form. It shows one page of dwarves and one of pots, and keeps the other rows in a hidden field."""

    title = StringField("Title")
    dwarves = FieldList(StringField("Name"), max_entries=ROWS_A_PAGE)
    pots = FieldList(FormField(PotRow), max_entries=ROWS_A_PAGE)
    unseen = HiddenField()
    seed = StringField("Seed")

    @classmethod
    def showing(cls, draft: Draft, pages: dict[str, Page]) -> "CompanyForm":
        """Build a form that is filled in with a draft, and shows these pages of its dwarves and pots."""
        rows = {kind: page.positions for kind, page in pages.items()}
        seen = {kind: draft[kind][at.start : at.stop] for kind, at in rows.items()}
        seen["pots"] = [{**pot, "label": pot["name"]} for pot in seen["pots"]]
        unseen = {kind: [draft[kind][: at.start], draft[kind][at.stop :]] for kind, at in rows.items()}
        return cls(formdata=None, data={**draft, **seen, "unseen": json.dumps(unseen, ensure_ascii=False)})

    def draft(self) -> tuple[Draft, dict[str, int]]:
        """Read the whole company from the posted form. Also returns the index of each list's first visible row."""
        seen: dict[str, list[Any]] = {
            "dwarves": [name or "" for name in self.dwarves.data],
            "pots": [
                {"coins": _number(pot["coins"]), "days": _number(pot["days"]), "name": pot["label"] or ""}
                for pot in self.pots.data
            ],
        }
        unseen = self._unseen()
        draft: Draft = {
            "title": self.title.data or "",
            **{
                name: (self[name].data or "") if rule.choices else _number(self[name].data)
                for name, rule in RULES.items()
            },
            **{kind: [*unseen[kind][0], *seen[kind], *unseen[kind][1]] for kind in LISTS},
        }
        draft |= {name: default for name, default in FURTHER_RULES.items() if not str(draft[name]).strip()}
        return draft, {kind: len(unseen[kind][0]) for kind in LISTS}

    @property
    def uses_further_rules(self) -> bool:
        """Whether one of the further rules differs from its default, so that the form must not fold them away."""
        return any(str(self[name].data) != str(default) for name, default in FURTHER_RULES.items())

    def _unseen(self) -> dict[str, list[list[Any]]]:
        """Parse the hidden field with the rows before and after the visible pages. Aborts with 400 if it is damaged."""
        with suppress(ValueError, RecursionError):
            text = self.unseen.data or ""
            unseen: dict[str, list[list[Any]]] = json.loads(text)
            json.dumps(unseen, ensure_ascii=False).encode()  # an escaped lone surrogate fails here
            match unseen:
                case {"dwarves": [list(a), list(b)], "pots": [list(c), list(d)]} if _are_rows(a + b, c + d):
                    return unseen
        abort(400, "The editor’s form arrived damaged. Reload the editor and try again.")

    def show_problem(self, problem: Problem, pages: dict[str, Page]) -> None:
        """Add a problem's message to the field that it is about, if that field is on the visible page."""
        field: Field | None = None
        match problem.path:
            case (str(key),) if key not in LISTS:
                field = self[key]
            case (str(kind), int(position), *inside) if position in pages[kind].positions:
                row = self[kind][position - pages[kind].positions.start]
                field = row.form["label" if inside == ["name"] else inside[0]] if inside else row
        if field is not None:
            field.errors = [*field.errors, problem.message]


def unfinished_draft(text: str) -> Draft | None:
    """Parse TOML whose values may be wrong or missing into a draft. Returns None if the form can't show all of it."""
    try:
        found = TomlDocument(text).values
    except Refusal:
        return None
    draft: Draft = {"title": "", **dict.fromkeys(RULES, ""), **DEFAULT_RULES, **found}
    dwarves, pots = draft.pop("dwarves", None), draft.pop("pots", None)
    if not isinstance(dwarves, list) or not isinstance(pots, list):
        return None
    pots = [{"coins": "", "days": "", "name": ""} | pot if isinstance(pot, dict) else pot for pot in pots]
    fits = (
        draft.keys() == {"title", *RULES}
        and all(isinstance(value, str | int) for value in draft.values())
        and all(draft[name] in rule.choices for name, rule in RULES.items() if rule.choices)
        and _are_rows(dwarves, pots)
    )
    return draft | {"dwarves": dwarves, "pots": pots} if fits else None


def _are_rows(dwarves: list[object], pots: list[object]) -> bool:
    """Whether these values have the shape of a draft's dwarves and pots, so that the form can show them."""
    return all(isinstance(name, str) for name in dwarves) and all(map(_is_pot, pots))


def _is_pot(row: object) -> bool:
    """Whether a value has the shape of a pot in a draft: `coins`, `days` and `name`, each as text or a number."""
    keys = {"coins", "days", "name"}
    return isinstance(row, dict) and row.keys() == keys and all(isinstance(cell, str | int) for cell in row.values())


def _number(typed: str | None) -> int | str:
    """Convert typed text to a whole number if it is one, so that the text view shows it without quotes."""
    try:
        return values.whole_number(typed, "", 0)
    except ValueError:
        return typed or ""
