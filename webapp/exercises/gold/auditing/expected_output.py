"""The correct output for a company, in the layout of a student's output and with its spelling of the names."""

from collections.abc import Iterator
from copy import copy
from itertools import islice, tee

from webapp.exercises.gold.explaining.mistaken_outputs import MistakenOutputs, RunCache
from webapp.exercises.gold.reading.output import Output, comparison_keys
from webapp.exercises.gold.reading.output_format import Keys, OutputFormat, loose_key
from webapp.formats.mojibake import Mojibake
from webapp.simulations.gold import engine
from webapp.simulations.gold.schedule import Entry

_MAX_KEPT_WORK = 1_000_000  # days, weighed as in a trial


class ExpectedOutput:
    """The correct output for one company, in one output format and one spelling of the dwarves' names."""

    def __init__(
        self, runs: RunCache, last_day: int, output_format: OutputFormat, mojibake: Mojibake, strict: bool
    ) -> None:
        self._config, self._format, self._strict = runs.config, output_format, strict
        self.spelt = runs.config.model_copy(update={"dwarves": tuple(map(mojibake, runs.config.dwarves))})
        self.name_keys = [loose_key(name) for name in self.spelt.dwarves]
        self.ending = comparison_keys(output_format.ending, output_format, strict=strict)
        self.mistaken_outputs = MistakenOutputs(runs, self.spelt, output_format.name, strict=strict)
        self._write_day = output_format.day_writer(self.spelt)
        self._kept = tee(self._played(), 1)[0] if last_day * runs.day_weight < _MAX_KEPT_WORK else None

    def keys(self, entry: Entry) -> Keys:
        """Format one day of a run, and reduce it to the keys by which outputs are compared."""
        return comparison_keys(self._write_day(entry), self._format, strict=self._strict)

    def first_differing_day(self, output: Output) -> int | None:
        """The first day on which the output differs from the correct one, or None if it is all correct."""
        day = -1
        for day, (_, keys) in enumerate(copy(self._kept) if self._kept else self._played()):
            if day == len(output.days) or output.days[day] != keys:
                return day
        if len(output.days) > day + 1:
            return day + 1
        return None if output.ending == self.ending else day

    def text_of(self, day: int) -> str:
        """The correct text for one day, or an empty string if the run ends before that day."""
        entries = (entry for entry, _ in copy(self._kept)) if self._kept else engine.play(self._config)
        return "".join(map(self._write_day, islice(entries, day, day + 1)))

    def _played(self) -> Iterator[tuple[Entry, Keys]]:
        """Run the engine, and yield each day with the keys by which it is compared."""
        return ((entry, self.keys(entry)) for entry in engine.play(self._config))
