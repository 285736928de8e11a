"""Mistakes in what a team brings, and in the vault."""

from functools import partial

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_program import Logic, State
from webapp.simulations.gold.schedule import PotIndex


def _add_to_earlier_loads(state: State, pot: PotIndex, load: int, kept_by: str) -> int:
    """Return this load plus all earlier loads of the same "pot", the same "day" or the whole "run"."""
    key = "load", {"pot": pot, "day": state.today, "run": None}[kept_by]
    state.extra[key] = total = state.extra.get(key, 0) + load
    return int(total)


def _count_all_coins_ever_carried(state: State, pot: PotIndex, load: int) -> int:
    """Return all the coins that this team's dwarves have carried on any trip, instead of this trip's load."""
    team = state.teams[pot] or ()
    for dwarf in team[:load]:
        state.extra["pocket", dwarf] = state.extra.get(("pocket", dwarf), 0) + 1
    return sum(state.extra.get(("pocket", dwarf), 0) for dwarf in team)


def _take_load(state: State, pot: PotIndex) -> int:
    """Take a full team's load out of the pot, or what is left, and return the number of coins."""
    load = min(state.full_load, state.coins[pot])
    state.coins[pot] -= load
    return load


def _take_second_load_for_vault(state: State, pot: PotIndex) -> None:
    """Wrongly take another load from the pot after a return, and add that load to the vault."""
    state.vault += _take_load(state, pot)


def _take_second_load_to_print(state: State, pot: PotIndex) -> None:
    """Wrongly take another load from the pot after a return, and print that load instead of the first."""
    state.returns[-1] = (*state.returns[-1][:2], _take_load(state, pot))


def _add_load_for_each_dwarf(state: State, _pot: PotIndex) -> None:
    """Wrongly add the whole load to the vault once for each dwarf of the returning team."""
    _, team, load = state.returns[-1]
    state.vault += load * len(team)


def _add_running_sum_for_each_dwarf(state: State, _pot: PotIndex) -> None:
    """Wrongly add the team's running total to the vault after each dwarf: 1, then 2, then 3, and so on."""
    _, team, load = state.returns[-1]
    state.vault += sum(min(so_far, load) for so_far in range(1, len(team) + 1))


def _add_team_size_to_vault(state: State, _pot: PotIndex) -> None:
    """Wrongly add the team size to the vault, whatever the load was."""
    state.vault += state.setup.team_size


def _empty_the_vault(state: State) -> None:
    """Set the vault to 0."""
    state.vault = 0


def _add_load_on_leaving(state: State, pot: PotIndex) -> None:
    """Wrongly add a team's load to the vault when the team leaves."""
    state.vault += min(state.full_load, state.coins[pot])


def _add_all_loads_so_far(state: State) -> None:
    """Wrongly add the total of all loads since day 0 to the vault."""
    state.extra["total"] = state.extra.get("total", 0) + sum(load for _, _, load in state.returns)
    state.vault += state.extra["total"]


_VAULT_UNCHANGED = {"add_to_vault": lambda vault, load: vault}

MISTAKES = (
    Mistake(
        "full-load",
        "coins",
        "The last trip brings a full load from a pot that had less",
        "A team’s load is the smaller of what it can carry and the coins that are left in the pot. Use min (Math.min "
        "in Java), or check the pot before each coin is taken.",
        Variant(load=lambda dwarves, coins: dwarves),
        Variant(handed_in=lambda state, pot, load: state.full_load),
        Variant("A team brings one coin more than was left.", load=lambda dwarves, coins: min(dwarves, coins + 1)),
    ),
    Mistake(
        "one-coin",
        "coins",
        "A team brings one coin, not one for each dwarf",
        "Take one coin from the pot for every dwarf in the team, as long as the pot has any. Add them up with +=.",
        Variant(load=lambda dwarves, coins: 1),
        Unlikely(load=lambda dwarves, coins: 1 if coins >= dwarves else coins),
        Variant(handed_in=lambda state, pot, load: min(1, load)),
    ),
    Mistake(
        "wrong-load",
        "coins",
        "A team brings the wrong number of coins",
        "Calculate the load once, as the smaller of the team’s size and the pot’s coins. Only then subtract it from "
        "the pot and add it to the vault.",
        Variant("A team brings all that the pot has.", load=lambda dwarves, coins: coins),
        Variant("A team brings the larger of its size and the pot’s coins.", load=max),
        *[
            Variant(f"A team brings one too {word}.", load=lambda dwarves, coins, more=more: min(dwarves + more, coins))
            for word, more in (("few", -1), ("many", 1))
        ],
        *[
            Variant(f"A team hands in one too {word}.", handed_in=lambda state, pot, load, more=more: load + more)
            for word, more in (("few", -1), ("many", 1))
        ],
        Variant("A team brings two for each dwarf.", load=lambda dwarves, coins: min(2 * dwarves, coins)),
        Variant("A team hands in twice its load.", handed_in=lambda state, pot, load: 2 * load),
        Variant("The load is negative.", handed_in=lambda state, pot, load: -load),
        Variant("A team leaves the last coin.", load=lambda dwarves, coins: min(dwarves, coins - 1)),
        Variant("A team takes nothing from the pot.", load=lambda dwarves, coins: 0),
        Variant(
            "A team takes coins only if there is a full load.",
            load=lambda dwarves, coins: dwarves if coins >= dwarves else 0,
        ),
        Variant(
            "A team takes coins only if they are the pot’s last.",
            load=lambda dwarves, coins: coins if coins <= dwarves else 0,
        ),
        Variant(
            "A team loses a load that isn’t full.",
            handed_in=lambda state, pot, load: load if load == state.full_load else 0,
        ),
        Variant(
            "A team hands in only its last dwarf’s coin.",
            handed_in=lambda state, pot, load: load // state.setup.team_size,
        ),
        Variant(
            "A team loses a pot’s last load.", handed_in=lambda state, pot, load: load if state.coins[pot] > 0 else 0
        ),
        Variant(
            "The load is calculated after the pot has lost it.",
            handed_in=lambda state, pot, load: min(state.full_load, state.coins[pot]),
        ),
        Variant(
            "The load is taken twice, and the second is handed in.",
            after_return=_take_second_load_for_vault,
            **_VAULT_UNCHANGED,
        ),
        Unlikely("The load is taken twice, and the second is printed.", after_return=_take_second_load_to_print),
        Variant(
            "Each dwarf hands in the whole team’s load.",
            handed_in=lambda state, pot, load: load * state.setup.team_size,
        ),
        *[
            Unlikely(
                f"A team brings {fixed} whatever its size.", load=lambda dwarves, coins, fixed=fixed: min(fixed, coins)
            )
            for fixed in (2, 3)
        ],
        Variant("A team hands in what is left in the pot.", handed_in=lambda state, pot, load: state.coins[pot]),
    ),
    Mistake(
        "load-not-reset",
        "coins",
        "Earlier loads are handed in again",
        "The variable that adds up a team’s coins keeps its old value. Set it to 0 for each return. If each dwarf "
        "stores its coin, set that to 0 too once the coin is in the vault.",
        *[Variant(handed_in=partial(_add_to_earlier_loads, kept_by=kept_by)) for kept_by in ("pot", "day", "run")],
        Variant(handed_in=_count_all_coins_ever_carried),
        Variant(steps=(State.handle_returns, _add_all_loads_so_far, *Logic().steps[1:]), **_VAULT_UNCHANGED),
    ),
    Mistake(
        "never-handed-in",
        "coins",
        "The coins never get to the vault",
        "When a team comes back, add its load to the vault. Check that you use the load that your function returns, "
        "that no local variable has the vault’s name, and that the load isn’t set to 0 first.",
        Variant(**_VAULT_UNCHANGED),
        Variant(handed_in=lambda state, pot, load: 0),
    ),
    Mistake(
        "daily-vault",
        "coins",
        "The vault holds only today’s coins",
        "The vault starts again at 0 each day. Keep it outside the code for one day, for example in the manager’s "
        "class.",
        Variant(steps=(_empty_the_vault, *Logic().steps)),
    ),
    Mistake(
        "vault-overwritten",
        "coins",
        "The vault holds only the latest load",
        "Where a team hands in its coins, you have = or =+ where you need +=.",
        Variant(add_to_vault=lambda vault, load: load),
        Unlikely(add_to_vault=lambda vault, load: load, steps=(_empty_the_vault, *Logic().steps)),
    ),
    Mistake(
        "vault-miscounts",
        "coins",
        "The vault doesn’t add up the loads",
        "The vault starts at 0, and gains each team’s load once, on the day that the team comes back.",
        *[Variant(f"The vault starts at {first}.", vault_at_start=first) for first in (1, -1)],
        Variant("The vault loses each load.", add_to_vault=lambda vault, load: vault - load),
        Variant("The vault gains each load twice.", add_to_vault=lambda vault, load: vault + 2 * load),
        Variant(
            "The vault gains the whole load for each dwarf.", after_return=_add_load_for_each_dwarf, **_VAULT_UNCHANGED
        ),
        Variant(
            "The vault gains the sum so far for each dwarf.",
            after_return=_add_running_sum_for_each_dwarf,
            **_VAULT_UNCHANGED,
        ),
        Variant(
            "The vault gains the team’s size, whatever the load.",
            after_return=_add_team_size_to_vault,
            **_VAULT_UNCHANGED,
        ),
        Variant("The vault gains 1 for each team.", add_to_vault=lambda vault, load: vault + 1),
        Variant(
            "The vault gains the load when the team leaves.", after_leaving=_add_load_on_leaving, **_VAULT_UNCHANGED
        ),
    ),
)
