"""The quick compiler gives the same pages as Jinja's own."""

import pytest
from jinja2 import DictLoader, Environment
from markupsafe import Markup

from webapp.quick_jinja import PLAIN_PYTHON, QuickJinja
from webapp.resources import TEMPLATES

SOURCE = """
{% macro bold(text, end="") %}<b>{{ text }}{{ end }}{{ caller() if caller }}</b>{% endmacro %}
{% for value in values %}
{{ value }} {{ bold(value) }} {{ bold(value, end=value) }} {{ bold(*[value]) }} {{ loop.index }}
{{ (value ~ "<").upper() }} {{ "%s>".replace("%s", value | string) }} {% call bold(1) %}{{ value }}{% endcall %}
{% endfor %}
"""


class NumberWithMarkup(int):
    def __str__(self):
        return "<u>"


def rendered(name, source, extensions, values):
    environment = Environment(loader=DictLoader({name: source}), autoescape=True, extensions=extensions)
    return environment.get_template(name).render(values=values)


@pytest.mark.parametrize("name", [PLAIN_PYTHON[0], "other.html"])
def test_every_kind_of_value_is_escaped_as_jinja_does(name):
    values = [1, -2.5, True, None, "<u>'\"&", Markup("<i>"), ["<u>"], NumberWithMarkup()]
    page = rendered(name, SOURCE, [QuickJinja], values)
    assert page == rendered(name, SOURCE, [], values)
    assert "<u>" not in page


def test_a_cached_macro_tells_text_from_markup_that_equals_it():
    source = "{% macro same(x) %}{{ x }}{% endmacro %}{% set same = same | cached %}"
    source += "{% for value in values %}{{ same(value) }} {% endfor %}"
    assert rendered("other.html", source, [QuickJinja], [Markup("<u>"), "<u>", 1, 1.0]) == "<u> &lt;u&gt; 1 1.0 "


def test_each_template_that_is_compiled_as_plain_python_says_so():
    sources = {path.relative_to(TEMPLATES).as_posix(): path.read_text("utf-8") for path in TEMPLATES.rglob("*.html")}
    assert {name for name, source in sources.items() if "quick_jinja.py" in source} == set(PLAIN_PYTHON)
