"""Mistakes in what a team brings, and in the vault."""

from functools import partial

from webapp.checking.mistakes import Mistake, Unlikely, Variant
from webapp.exercises.gold.explaining.beginner_program import Logic, State
from webapp.simulations.gold.schedule import PotIndex


def _added_to_earlier(state: State, pot: PotIndex, load: int, kept_by: str) -> int:
    key = "load", {"pot": pot, "day": state.today, "run": None}[kept_by]
    state.extra[key] = total = state.extra.get(key, 0) + load
    return int(total)


def _pockets_not_emptied(state: State, pot: PotIndex, load: int) -> int:
    team = state.teams[pot] or ()
    for dwarf in team[:load]:
        state.extra["pocket", dwarf] = state.extra.get(("pocket", dwarf), 0) + 1
    return sum(state.extra.get(("pocket", dwarf), 0) for dwarf in team)


def _taken_again(state: State, pot: PotIndex) -> None:
    load = min(state.setup.team_size, state.coins[pot])
    state.coins[pot] -= load
    state.vault += load


def _taken_again_to_print(state: State, pot: PotIndex) -> None:
    load = min(state.setup.team_size, state.coins[pot])
    state.coins[pot] -= load
    state.returns[-1] = (*state.returns[-1][:2], load)


def _banked_by_each_dwarf(state: State, _pot: PotIndex) -> None:
    _, team, load = state.returns[-1]
    state.vault += load * len(team)


def _banked_while_adding(state: State, _pot: PotIndex) -> None:
    _, team, load = state.returns[-1]
    state.vault += sum(min(so_far, load) for so_far in range(1, len(team) + 1))


def _banked_by_size(state: State, _pot: PotIndex) -> None:
    state.vault += state.setup.team_size


def _empty_the_vault(state: State) -> None:
    state.vault = 0


def _banked_at_once(state: State, pot: PotIndex) -> None:
    state.vault += min(state.setup.team_size, state.coins[pot])


def _bank_the_total_again(state: State) -> None:
    state.extra["total"] = state.extra.get("total", 0) + sum(load for _, _, load in state.returns)
    state.vault += state.extra["total"]


_NOT_BANKED = {"add_to_vault": lambda vault, load: vault}

MISTAKES = (
    Mistake(
        "full-load",
        "coins",
        "The last trip brings a full load from a pot that had less",
        "A team brings the smaller of its size and the coins that are left in the pot. Use Math.min, or test the pot "
        "before each dwarf takes a coin.",
        Variant(load=lambda dwarves, coins: dwarves),
        Variant(handed_in=lambda state, pot, load: state.setup.team_size),
        Variant("It brings one coin more than was left.", load=lambda dwarves, coins: min(dwarves, coins + 1)),
    ),
    Mistake(
        "one-coin",
        "coins",
        "A team brings one coin, not one for each dwarf",
        "Take a coin from the pot for every dwarf in the team, for as long as it has any, and add them up with +=.",
        Variant(load=lambda dwarves, coins: 1),
        Unlikely(load=lambda dwarves, coins: 1 if coins >= dwarves else coins),
        Variant(handed_in=lambda state, pot, load: min(1, load)),
    ),
    Mistake(
        "wrong-load",
        "coins",
        "A team brings the wrong number of coins",
        "Work the load out once, as the smaller of the team’s size and the pot’s coins. Only then take it off the pot "
        "and add it to the vault.",
        Variant("It brings all that the pot has.", load=lambda dwarves, coins: coins),
        Variant("It brings the larger of the two.", load=max),
        *[
            Variant(f"It brings one too {word}.", load=lambda dwarves, coins, more=more: min(dwarves + more, coins))
            for word, more in (("few", -1), ("many", 1))
        ],
        *[
            Variant(f"It hands in one too {word}.", handed_in=lambda state, pot, load, more=more: load + more)
            for word, more in (("few", -1), ("many", 1))
        ],
        Variant("It brings two for each dwarf.", load=lambda dwarves, coins: min(2 * dwarves, coins)),
        Variant("It hands in twice its load.", handed_in=lambda state, pot, load: 2 * load),
        Variant("Its load is negative.", handed_in=lambda state, pot, load: -load),
        Variant("It leaves the last coin.", load=lambda dwarves, coins: min(dwarves, coins - 1)),
        Variant("It takes nothing from the pot.", load=lambda dwarves, coins: 0),
        Variant("It takes nothing but a full load.", load=lambda dwarves, coins: dwarves * (coins >= dwarves)),
        Variant("It takes nothing but a last load.", load=lambda dwarves, coins: coins * (coins <= dwarves)),
        Variant(
            "It loses a load that isn’t full.",
            handed_in=lambda state, pot, load: load * (load == state.setup.team_size),
        ),
        Variant(
            "It hands in only its last dwarf’s coin.", handed_in=lambda state, pot, load: load // state.setup.team_size
        ),
        Variant("It loses a pot’s last load.", handed_in=lambda state, pot, load: load * (state.coins[pot] > 0)),
        Variant(
            "Its load is worked out after the pot has lost it.",
            handed_in=lambda state, pot, load: min(state.setup.team_size, state.coins[pot]),
        ),
        Variant("It is taken twice, and the second is handed in.", after_return=_taken_again, **_NOT_BANKED),
        Unlikely("It is taken twice, and the second is printed.", after_return=_taken_again_to_print),
        Variant(
            "Each dwarf hands in the whole team’s load.",
            handed_in=lambda state, pot, load: load * state.setup.team_size,
        ),
        *[
            Unlikely(
                f"It brings {fixed} whatever its size.", load=lambda dwarves, coins, fixed=fixed: min(fixed, coins)
            )
            for fixed in (2, 3)
        ],
        Variant("It hands in what is left in the pot.", handed_in=lambda state, pot, load: state.coins[pot]),
    ),
    Mistake(
        "load-not-reset",
        "coins",
        "Earlier loads are handed in again",
        "The variable that adds up a team’s coins keeps its old value. Set it to 0 for each return, and empty each "
        "dwarf’s hands once the coin is in the vault.",
        *[Variant(handed_in=partial(_added_to_earlier, kept_by=kept_by)) for kept_by in ("pot", "day", "run")],
        Variant(handed_in=_pockets_not_emptied),
        Variant(steps=(State.handle_returns, _bank_the_total_again, *Logic().steps[1:]), **_NOT_BANKED),
    ),
    Mistake(
        "never-handed-in",
        "coins",
        "The coins never get to the vault",
        "When a team comes back, add its load to the manager’s vault. Check that you use what the method returns, "
        "that no local variable has the vault’s name, and that the load isn’t cleared first.",
        Variant(**_NOT_BANKED),
        Variant(handed_in=lambda state, pot, load: 0),
    ),
    Mistake(
        "daily-vault",
        "coins",
        "The vault holds only today’s coins",
        "It starts again at 0 each day. Keep it outside the code for one day, for example as a field of the "
        "manager’s class.",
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
        *[Variant(f"It starts at {first}.", vault_at_start=first) for first in (1, -1)],
        Variant("It loses each load.", add_to_vault=lambda vault, load: vault - load),
        Variant("It gains each load twice.", add_to_vault=lambda vault, load: vault + 2 * load),
        Variant("It gains the whole load for each dwarf.", after_return=_banked_by_each_dwarf, **_NOT_BANKED),
        Variant("It gains the sum so far for each dwarf.", after_return=_banked_while_adding, **_NOT_BANKED),
        Variant("It gains the team’s size, whatever the load.", after_return=_banked_by_size, **_NOT_BANKED),
        Variant("It gains 1 for each team.", add_to_vault=lambda vault, load: vault + 1),
        Variant("It gains the load when the team leaves.", after_leaving=_banked_at_once, **_NOT_BANKED),
    ),
)
