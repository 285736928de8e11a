"""The two guides show what really happens. `python -m tests.manual.refresh` brings them up to date."""

import re
import time

import pytest

from tests.manual.guides import GUIDES, WINDOW
from tests.manual.reader import CODE_BLOCK, Reader


@pytest.mark.parametrize("name", GUIDES)
@pytest.mark.sample(name=["student-guide.md"])
def test_a_reader_sees_what_the_guide_shows(name, open_page, tmp_path, monkeypatch):
    # The search for the smallest failing config has a time limit, which a busy machine must not reach.
    monkeypatch.setattr("webapp.countdown.monotonic", lambda: time.monotonic() / 20)
    reader = Reader(name, tmp_path, open_page(**WINDOW), save_picture=lambda *_: None)
    shown = reader.guide

    GUIDES[name](reader)

    assert reader.guide == shown
    assert reader.unseen_quotations() == []
    assert reader.pictures == re.findall(r"\]\((pictures/.*?)\)", shown)
    assert reader.steps_done == [
        int(step.partition(".")[0]) for step in shown.split("\n## ") if CODE_BLOCK.search(step)
    ]
