"""Everything that one day's page shows. Its size does not grow with the company."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.simulations.gold import story
from webapp.simulations.gold.charts import Timeline, VaultChart
from webapp.simulations.gold.schedule import Day, Mission, MissionIndex
from webapp.simulations.gold.snapshot import Snapshot
from webapp.web.gold.map import Map
from webapp.web.gold.stored import Computed
from webapp.web.gold.view import View
from webapp.web.paging import Page

MOST_LANES = 12
LANES_A_PAGE = 8
SEATS_A_PAGE = 16
TIMELINE_DAYS = 40
HISTORY_LENGTH = 12


@dataclass(frozen=True, slots=True)
class Picked:
    """The dwarf or pot in the side panel."""

    kind: str
    index: int
    name: str
    today: str
    history: list[Mission]  # latest first
    earlier: int


class Stage:
    def __init__(self, computed: Computed, day: Day, view: View) -> None:
        self.schedule, self.summary, self.view = computed.schedule, computed.summary, view
        self.config = config = self.schedule.config
        self.now = now = Snapshot(self.schedule, day)
        self.picked = self._picked()

        lanes = MOST_LANES if len(config.pots) <= MOST_LANES else LANES_A_PAGE
        # Unless the visitor chooses a page, the map follows the work.
        self.pot_page = self._page("pot", lanes, len(config.pots), next(now.unfinished_pots(), 0))
        self.dwarf_page = self._page("dwarf", SEATS_A_PAGE, len(config.dwarves), 0)
        self.map = Map(now, self.pot_page, self.dwarf_page)
        self.timeline = Timeline.around(self.schedule, day, TIMELINE_DAYS)
        self.vault_chart = VaultChart(self.schedule)

    def _page(self, kind: str, size: int, total: int, otherwise: int) -> Page:
        if f"{kind}_page" in self.view.choices:
            return Page.nearest(self.view.choices[f"{kind}_page"], size, total)
        return Page.holding(self.view.choices.get(kind, otherwise), size, total)

    def _picked(self) -> Picked | None:
        now, config = self.now, self.config
        match self.view.choices:
            case {"dwarf": dwarf}:
                today = story.dwarf_today(now, now.dwarf(dwarf))
                return Picked("dwarf", dwarf, config.dwarves[dwarf], today, *self._history(self.schedule.by_dwarf[dwarf]))
            case {"pot": pot}:
                today, name = story.pot_today(now, now.pot(pot)), story.capitalised(story.pot_name(config, pot))
                return Picked("pot", pot, name, today, *self._history(self.schedule.by_pot[pot]))
        return None

    def _history(self, missions: Sequence[MissionIndex]) -> tuple[list[Mission], int]:
        started = self.schedule.started(missions, self.now.day)
        earlier = max(0, started - HISTORY_LENGTH)
        return [self.schedule[index] for index in reversed(missions[earlier:started])], earlier
