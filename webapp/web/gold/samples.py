"""The sample companies on the home page."""

from dataclasses import dataclass
from functools import cached_property

from webapp.resources import read_sample
from webapp.simulations.gold.config import Config
from webapp.simulations.gold.reading import read_config


@dataclass(frozen=True)
class Sample:
    """A sample company: its file, and the sentence that introduces it on the home page."""

    file_name: str
    blurb: str
    title: str = ""  # for a file in the plain course format, which has none

    @cached_property
    def config(self) -> Config:
        """The sample's config, read from its file."""
        config = read_config(read_sample("gold", self.file_name))
        return config.model_copy(update={"title": config.title or self.title})


SAMPLE_COMPANIES = {
    "seven-dwarves": Sample("seven_dwarves.txt", "The course’s own example. Start here.", "Seven dwarves"),
    "before-the-union": Sample("before_the_union.toml", "The same dwarves, alone and without a break."),
    "the-union-arrives": Sample("the_union_arrives.toml", "Single dwarves, until the rules change on day 4."),
    "copper-hill": Sample("copper_hill.toml", "More pots than teams, so some must wait."),
    "dragon-valley": Sample("dragon_valley.toml", "Bigger loads, longer rests, a day off and a dragon."),
    "whole-kingdom": Sample("whole_kingdom.txt", "Fifty years of work, loaded in a blink.", "The whole kingdom"),
}
