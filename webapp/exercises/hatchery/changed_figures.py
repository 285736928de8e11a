"""The configs that a program follows if it keeps the course's figures in place of the assignment's."""

from collections.abc import Iterator
from typing import Any

from pydantic import BaseModel

from webapp.simulations.hatchery.config import Config, make_config

_NOT_IN_A_PROGRAM = {"title", "quarters", "adviser"}
_MOST_TRIED_ALONE = 6


def with_the_courses_figures(config: Config) -> list[tuple[list[str], Config]]:
    """List the config with one changed figure put back, for each in turn, and then with all. Each names its figures."""
    usual = make_config({}).model_copy(update={key: getattr(config, key) for key in _NOT_IN_A_PROGRAM})
    if _names(config) != _names(usual):
        return []
    each = [([" ".join(words).replace("_", " ")], other) for words, other in _put_back(config, usual)]
    return each[:_MOST_TRIED_ALONE] + ([([name for (name,), _ in each], usual)] if len(each) > 1 else [])


def _names(config: Config) -> list[list[str]]:
    """The names of a config's supplies, suppliers and species."""
    return [[each.name for each in table] for table in (config.supplies, config.suppliers, config.species)]


def _put_back(ours: Any, usual: Any) -> Iterator[tuple[list[str], Any]]:
    """Yield `ours` with one figure taken from `usual`, for each that differs, with the words that name the figure."""
    if isinstance(ours, BaseModel):
        values = {key: getattr(ours, key) for key in type(ours).model_fields}
        for key, value in values.items():
            for words, other in _put_back(value, getattr(usual, key)):
                yield [key, *words], ours.model_construct(**values | {key: other})
    elif isinstance(ours, tuple) and ours and isinstance(ours[0], BaseModel):
        for place, (row, usual_row) in enumerate(zip(ours, usual, strict=True)):
            for words, other in _put_back(row, usual_row):
                yield [row.name, *words], (*ours[:place], other, *ours[place + 1 :])
    elif ours != usual:
        yield [], usual
