"""The right run, as one output would have it: in its layout, and with its spelling of the names."""

from collections.abc import Iterator
from copy import copy
from itertools import islice, tee

from webapp.exercises.gold.explaining.trial import Programs, Runs
from webapp.exercises.gold.reading.layout import Keys, Layout, loose
from webapp.exercises.gold.reading.output import Output, keys_of
from webapp.formats.mojibake import Mojibake
from webapp.simulations.gold import engine
from webapp.simulations.gold.schedule import Entry

_MOST_KEPT_WORK = 1_000_000  # days, weighed as in a trial


class Writer:
    def __init__(self, runs: Runs, last_day: int, layout: Layout, mojibake: Mojibake, strict: bool) -> None:
        self._config, self._layout, self._strict = runs.config, layout, strict
        self.spelt = runs.config.model_copy(update={"dwarves": tuple(map(mojibake, runs.config.dwarves))})
        self.name_keys = [loose(name) for name in self.spelt.dwarves]
        self.ending = keys_of(layout.ending, layout, strict=strict)
        self.programs = Programs(runs, self.spelt, layout.name, strict=strict)
        self._write_day = layout.day_writer(self.spelt)
        self._kept = tee(self._played(), 1)[0] if last_day * runs.weight < _MOST_KEPT_WORK else None

    def keys(self, entry: Entry) -> Keys:
        return keys_of(self._write_day(entry), self._layout, strict=self._strict)

    def first_differing_day(self, output: Output) -> int | None:
        day = -1
        for day, (_, keys) in enumerate(copy(self._kept) if self._kept else self._played()):
            if day == len(output.days) or output.days[day] != keys:
                return day
        if len(output.days) > day + 1:
            return day + 1
        return None if output.ending == self.ending else day

    def text_of(self, day: int) -> str:
        entries = (entry for entry, _ in copy(self._kept)) if self._kept else engine.play(self._config)
        return "".join(map(self._write_day, islice(entries, day, day + 1)))

    def _played(self) -> Iterator[tuple[Entry, Keys]]:
        return ((entry, self.keys(entry)) for entry in engine.play(self._config))
