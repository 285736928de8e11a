"""A user's text stays text wherever it stands in Markdown."""

from bs4 import BeautifulSoup
from hypothesis import given
from hypothesis import strategies as st

from tests.sizes import examples
from webapp.formats.markdown import as_text, block, code, to_html

PIECES = [*"\\`*_[]()<>&|#~!-+=.:1aé \n", "&amp;", "<b>", "http://a", "```", "1. ", "---", "    "]
TEXTS = st.lists(st.sampled_from(PIECES), min_size=1, max_size=12).map("".join).filter(str.strip)


def shown(markdown, selector):
    [element] = BeautifulSoup(to_html(markdown), "html.parser").select(selector)
    assert element.find() is None
    return element.text


@examples(1000)
@given(TEXTS)
def test_text_stays_text(text):
    words = " ".join(text.split())
    for form, selector in ("{}", "p"), ("# {}", "h1"), ("- {}", "li"), ("| a |\n|---|\n| {} |", "td"):
        assert shown(form.format(as_text(text)), selector) == words
    assert shown(f"a {code(text)} b", "code").split() == text.split()
    assert shown(block(text), "code").split() == text.split()
