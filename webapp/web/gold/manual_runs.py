"""Calculate the current state of a run that is played by hand.

Recent states are cached, so a move takes the same time however many moves came before it.
"""

import json
from hashlib import sha256
from threading import Condition, Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from webapp.formats.decoding import MEGABYTE
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.manual_play import Move, Play
from webapp.simulations.gold.saved import managers_run, replay_manual_run
from webapp.simulations.gold.schedule import Schedule
from webapp.storage.store import Run
from webapp.web.frame.admission import admit

COINS_PER_SECOND, MOVES_PER_SECOND = 20_000, 1_200  # the engine's speed on a slow company, for costs
_STATES_KEPT, _STATES_KEPT_IF_LARGE = 12, 3  # the latest states of a run that are cached


class Start(NamedTuple):
    """The facts about a run that is played by hand that no move changes, and its state before the first move."""

    play: Play
    manager: Schedule
    digest: bytes  # of the stored config
    challenge: dict[str, Any] | None  # its `key` and `best_day`


def is_manual(run: Run) -> bool:
    """Whether the run is played by hand."""
    return "moves" in run.state


def challenge_of(run: Run) -> dict[str, Any] | None:
    """The `key` and `best_day` of the challenge that the run plays, or None if it is not a challenge."""
    return start_of(run).challenge if is_manual(run) else None


def engine_cost(config: Config) -> float:
    """Estimate the seconds that the engine needs to run this company day by day to its end."""
    added_coins = sum(pot.coins for change in config.changes for pot in change.pots)
    return (config.total_coins + added_coins) / COINS_PER_SECOND


def _footprint(play: Play) -> int:
    """Estimate the bytes of memory that a Play uses."""
    config = play.schedule.config
    records = 90 * len(play.schedule) + 32 * len(play.schedule.thefts)
    return 20_000 + records + 300 * (len(config.dwarves) + len(config.pots))


@cached(
    LRUCache(40 * MEGABYTE, lambda start: 2 * _footprint(start.play) + 90 * len(start.manager)),
    key=lambda run: run.config,
    condition=Condition(),
)
def start_of(run: Run) -> Start:
    """Load the state of a run before its first move by hand, with the manager's run to compare with. Cached."""
    saved = json.loads(run.config)
    config = Config.model_validate(saved["company"])
    admit(engine_cost(config))
    digest = sha256(run.config.encode()).digest()
    return Start(replay_manual_run(saved), managers_run(config), digest, saved.get("challenge"))


_recent_plays: LRUCache[bytes, Play] = LRUCache(40 * MEGABYTE, _footprint)
_recent_lock = Lock()


def cache_key(run: Run, moves: list[Move]) -> bytes:
    """The key that identifies the state of a run after these moves."""
    return sha256(start_of(run).digest + "\n".join(moves).encode()).digest()


def remember(run: Run, moves: list[Move], play: Play) -> None:
    """Cache the state of a run after these moves. A large run keeps only its last few, to leave room for others."""
    key, earlier = cache_key(run, moves), cache_key(run, moves[:-_STATES_KEPT_IF_LARGE])
    with _recent_lock:
        _recent_plays[key] = play
        if _footprint(play) > MEGABYTE // 2:
            _recent_plays.pop(earlier, None)


def replay_moves(run: Run, moves: list[Move]) -> Play:
    """The state of a run after these moves. It replays only the moves after the latest cached state."""
    count, play = _latest_known(run, moves)
    admit((len(moves) - count) / MOVES_PER_SECOND)
    for done, move in enumerate(moves[count:], count + 1):
        play = play.after(move)
        if done >= len(moves) - _STATES_KEPT:  # for Undo
            remember(run, moves[:done], play)
    return play


def _latest_known(run: Run, moves: list[Move]) -> tuple[int, Play]:
    """Find the latest cached state along these moves. Returns how many moves led to it, and the state."""
    for count in range(len(moves), max(0, len(moves) - _STATES_KEPT), -1):
        key = cache_key(run, moves[:count])
        with _recent_lock:
            if play := _recent_plays.get(key):
                return count, play
    return 0, start_of(run).play
