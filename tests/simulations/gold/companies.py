"""Companies for tests: the standard example and seeded random ones."""

from hypothesis import strategies as st

from webapp.simulations.gold.config import make_config
from webapp.simulations.gold.rules import DEFAULT_RULES, RULES

NAMES = ["Azaghâl", "Balin", "Dís", "Durin", "Gimli", "Náin", "Thrór"]
SEVEN_TEXT = "3\n7\n" + "".join(f"{name}\n" for name in NAMES) + "3\n3 2\n3 1\n4 3\n"


def company(team_size=3, dwarves=NAMES, pots=((3, 2), (3, 1), (4, 3)), **rules):
    """The seven-dwarf example unless told otherwise. `dwarves` may be a count."""
    names = [f"D{number}" for number in range(dwarves)] if isinstance(dwarves, int) else dwarves
    pots = [{"coins": coins, "days": days} for coins, days in pots]
    return make_config({"team_size": team_size, "dwarves": names, "pots": pots, **rules})


def small_values(rule):
    if rule.choices:
        return st.sampled_from(list(rule.choices))
    return st.sampled_from([each for each in range(rule.limits[0], rule.limits[0] + 4) if each not in rule.refused])


# Every rule is drawn, so the engine, the shortcut, the solvers and the beginner's program must all follow a new one.
OPTIONAL_RULES = {name: small_values(RULES[name]) for name in DEFAULT_RULES}
# Half of the companies keep to the rules that the shortcut follows.
SHORTCUT_RULES = {"extra_rest_every": 0, "day_off_every": 0, "dragon_every": 0}


@st.composite
def companies(draw, max_dwarves=12, max_pots=6, max_coins=14, max_days=6, **fixed):
    dwarves = draw(st.integers(1, max_dwarves))
    rules = draw(st.fixed_dictionaries({"team_size": st.integers(1, min(dwarves, 4)), **OPTIONAL_RULES}))
    rules |= SHORTCUT_RULES if draw(st.booleans()) else {}
    pots = draw(st.lists(st.tuples(st.integers(0, max_coins), st.integers(1, max_days)), max_size=max_pots))
    return company(dwarves=dwarves, pots=pots, **(rules | fixed))


@st.composite
def changing_companies(draw, **fixed):
    """Those who are let go may be away then, which only orders given by hand can bring about."""
    config = draw(companies(**fixed))
    staff, size, changes = list(config.dwarves), config.team_size, []
    for number, day in enumerate(sorted(draw(st.lists(st.integers(0, 14), max_size=3)))):
        let_go = draw(st.lists(st.sampled_from(staff), max_size=min(2, len(staff) - 1), unique=True))
        hire = [f"H{number}-{n}" for n in range(draw(st.integers(0, 2)))]
        staff = [name for name in staff if name not in let_go] + hire
        size = min(draw(st.sampled_from([size, 1, 2, 3])), len(staff))
        pots = st.lists(st.fixed_dictionaries({"coins": st.integers(0, 9), "days": st.integers(1, 5)}), max_size=2)
        change = {"day": day, "team_size": size, "hire": hire, "let_go": let_go, "pots": draw(pots)}
        changes.append(change | draw(st.fixed_dictionaries({}, optional=OPTIONAL_RULES)) | fixed)
    return make_config({**dict(config), "changes": changes})
