"""Where each run that is played by hand stands. Recent positions are kept, so a move costs the same however late."""

import json
from hashlib import sha256
from threading import Condition, Lock
from typing import Any, NamedTuple

from cachetools import LRUCache, cached

from webapp.formats.decoding import MEGABYTE
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.manual_play import Move, Play
from webapp.simulations.gold.saved import managers_run, replay_manual_run
from webapp.simulations.gold.schedule import Day, Schedule
from webapp.storage.store import Run
from webapp.web.frame.admission import admit

COINS_PER_SECOND, MOVES_PER_SECOND = 20_000, 1_200  # the engine's speed on a slow company, for costs
_LOOKED_BACK, _KEPT_IF_LARGE = 12, 3  # moves


class Start(NamedTuple):
    play: Play
    manager: Schedule
    digest: bytes  # of the stored config
    taken_over_on: Day
    challenge: dict[str, Any] | None  # its `key` and `best_day`


def is_manual(run: Run) -> bool:
    return "moves" in run.state


def challenge_of(run: Run) -> dict[str, Any] | None:
    return start_of(run).challenge if is_manual(run) else None


def engine_cost(config: Config) -> float:
    """Estimate the seconds that the engine needs to run this company day by day to its end."""
    added_coins = sum(pot.coins for change in config.changes for pot in change.pots)
    return (config.total_coins + added_coins) / COINS_PER_SECOND


def _footprint(play: Play) -> int:
    config = play.schedule.config
    return 20_000 + 90 * len(play.schedule) + 300 * (len(config.dwarves) + len(config.pots))


@cached(
    LRUCache(40 * MEGABYTE, lambda start: 2 * _footprint(start.play) + 90 * len(start.manager)),
    key=lambda run: run.config,
    condition=Condition(),
)
def start_of(run: Run) -> Start:
    saved = json.loads(run.config)
    config = Config.model_validate(saved["company"])
    admit(engine_cost(config))
    digest = sha256(run.config.encode()).digest()
    return Start(replay_manual_run(saved), managers_run(config), digest, saved["past"]["day"], saved.get("challenge"))


_recent_plays: LRUCache[bytes, Play] = LRUCache(40 * MEGABYTE, _footprint)
_recent_lock = Lock()


def cache_key(run: Run, moves: list[Move]) -> bytes:
    return sha256(start_of(run).digest + "\n".join(moves).encode()).digest()


def remember(run: Run, moves: list[Move], play: Play) -> None:
    """A large run keeps only its last few, or it would push out everyone else's."""
    key, earlier = cache_key(run, moves), cache_key(run, moves[:-_KEPT_IF_LARGE])
    with _recent_lock:
        _recent_plays[key] = play
        if _footprint(play) > MEGABYTE // 2:
            _recent_plays.pop(earlier, None)


def replay_moves(run: Run, moves: list[Move]) -> Play:
    count, play = _latest_known(run, moves)
    admit((len(moves) - count) / MOVES_PER_SECOND)
    for done, move in enumerate(moves[count:], count + 1):
        play = play.after(move)
        if done >= len(moves) - _LOOKED_BACK:  # for Undo
            remember(run, moves[:done], play)
    return play


def _latest_known(run: Run, moves: list[Move]) -> tuple[int, Play]:
    for count in range(len(moves), max(0, len(moves) - _LOOKED_BACK), -1):
        key = cache_key(run, moves[:count])
        with _recent_lock:
            if play := _recent_plays.get(key):
                return count, play
    return 0, start_of(run).play
