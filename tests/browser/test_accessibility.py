"""axe finds nothing on any page, light or dark."""

import pytest

from tests.browser.steps import LOOKS, assert_accessible

# The default run's sample. The tests of whole journeys also run axe, on the pages that they pass.
SAMPLE = {
    "desktop": ["devices", "a change", "marks: the class"],
    "dark phone": ["giving orders", "/challenges", "an audited console", "marks: a review"],
}


@pytest.mark.parametrize("part", range(2))
@pytest.mark.parametrize("look", LOOKS)
def test_every_page_is_accessible(site, server, open_page, look, part):
    page, faults = open_page(at=None, **LOOKS[look]), {}
    page.context.add_cookies(site.cookies(server.url))
    for name, (url, _) in list(site.sample(*SAMPLE[look]).items())[part::2]:
        page.goto(url)
        try:
            assert_accessible(page)
        except AssertionError as fault:
            faults[name] = str(fault)
    assert not faults, "\n".join(f"{name}: {fault}" for name, fault in faults.items())
