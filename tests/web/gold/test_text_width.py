import pytest

from webapp.web.gold.text_width import fitted


@pytest.mark.parametrize(
    ("name", "shown"),
    [
        ("Azaghâl", "Azaghâl"),
        ("Lilli Jill", "Lilli Jill"),
        ("WOMBWM", "WOM…"),
        ("石の山のドワーフ", "石の…"),
        ("Old Mum", "Old M…"),
        ("Mum Wombat", "Mum…"),
    ],
)
def test_a_name_is_shortened_by_its_width_and_not_by_its_letters(name, shown):
    assert fitted(name, 3.95) == shown
