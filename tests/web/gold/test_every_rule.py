"""Each field of Rules reaches the forms, the flags and the files, so a new rule is tested here as it is added."""

import json

import pytest

from tests.simulations.gold.companies import SEVEN_TEXT, company
from tests.visitor import fields_of, page_of
from webapp.simulations.gold.reading import read_config
from webapp.simulations.gold.rules import RULES

pytestmark = pytest.mark.parametrize("name", RULES)


def other_value(name):
    """A value that the seven dwarves don't have."""
    return list(RULES[name].choices)[-1] if RULES[name].choices else 2


def config_of(visitor, page):
    return read_config(visitor.get(f"{page.request.path}/config?format=toml").text)


def test_the_editor_sets_it(visitor, name):
    run = visitor.start("/gold/samples/seven-dwarves")
    editor = visitor.get(f"/gold/editor?from={run.rpartition('/')[2]}")
    assert page_of(editor).select(f"[name={name}]")
    page = visitor.post("/gold/editor", fields_of(editor, "form:has([name=team_size])") | {name: other_value(name)})
    assert config_of(visitor, page).rule_values() == company().rule_values() | {name: other_value(name)}
    assert RULES[name].describe(other_value(name)) in page_of(page).text


def test_change_from_today_sets_it(visitor, name):
    url = f"{visitor.start('/gold/samples/seven-dwarves')}/change?day=2"
    form = visitor.get(url)
    assert page_of(form).select(f"[name={name}]")
    page = visitor.post(url, fields_of(form, "#change") | {name: other_value(name)})
    assert config_of(visitor, page).changes[0].rules == {name: other_value(name)}
    assert RULES[name].describe_change(other_value(name)) in page_of(page).text


def test_its_flag_sets_it_and_the_json_report_has_it(goldfetchers, tmp_path, name):
    (config := tmp_path / "seven.txt").write_text(SEVEN_TEXT, encoding="utf-8")
    result = goldfetchers("run", config, "--format", "json", f"--{name.replace('_', '-')}", str(other_value(name)))
    assert json.loads(result.stdout)[name] == other_value(name)
