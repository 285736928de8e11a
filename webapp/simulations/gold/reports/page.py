"""The report as one printable HTML page that needs no other file."""

from collections.abc import Iterator
from itertools import islice

from webapp.formats.streaming import utf8_chunks
from webapp.simulations.gold import story
from webapp.simulations.gold.charts import Timeline, VaultChart
from webapp.simulations.gold.schedule import Schedule
from webapp.simulations.gold.summary import Summary
from webapp.templating import report_environment

# It is meant for paper, so a long run shows its beginning and says where the rest is.
MISSIONS_LISTED = 1_000
TIMELINE_DAYS = 80
TIMELINE_ROWS = 40


def write(schedule: Schedule, title: str) -> Iterator[bytes]:
    """Write the HTML report as chunks of bytes. A long run shows only its first days and missions."""
    config = schedule.config
    template = report_environment().get_template("gold/report.html")
    yield from utf8_chunks(
        template.generate(
            title=title,
            schedule=schedule,
            story=story,
            summary=Summary(schedule),
            vault_chart=VaultChart(schedule),
            timeline=Timeline(schedule, 0, min(schedule.last_day, TIMELINE_DAYS)),
            pots=range(len(config.pots))[:TIMELINE_ROWS],
            dwarves=range(len(config.dwarves))[:TIMELINE_ROWS],
            missions=list(islice(schedule, MISSIONS_LISTED)),
        )
    )
