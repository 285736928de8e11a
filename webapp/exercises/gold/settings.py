"""The settings that a Gold Fetchers output is judged against."""

from pydantic import BaseModel

from webapp.simulations.gold.config import Config


class GoldSettings(BaseModel, frozen=True):
    """What a report or a transcript is judged against."""

    config: Config
    strict: bool = False  # forgive only encoding and line ends
    any_order: bool = False  # accept any schedule that keeps the union's rules

    def with_config(self, config: Config) -> "GoldSettings":
        """Return the same settings for another config."""
        return self.model_copy(update={"config": config})
