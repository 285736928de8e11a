"""Everything that one day's page shows. Its size does not grow with the company."""

from collections.abc import Sequence
from dataclasses import dataclass

from webapp.simulations.gold import story
from webapp.simulations.gold.charts import Timeline, VaultChart
from webapp.simulations.gold.schedule import Day, Mission, MissionIndex, PotIndex
from webapp.simulations.gold.snapshot import Snapshot
from webapp.web.frame.paging import Page
from webapp.web.gold.map import Map
from webapp.web.gold.stored import Loaded
from webapp.web.gold.view import View

MOST_LANES = 12
LANES_A_PAGE = 7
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
    def __init__(self, loaded: Loaded, day: Day, view: View) -> None:
        self.schedule, self.summary, self.view = loaded.schedule, loaded.summary, view
        self.config = config = self.schedule.config
        self.now = now = Snapshot(self.schedule, day)
        self.picked = self._picked()

        lanes = MOST_LANES if len(config.pots) <= MOST_LANES else LANES_A_PAGE
        self.pot_page, self.pots = self._page("pot", self._pot_order(), lanes)
        self.dwarf_page, self.dwarves = self._page("dwarf", range(len(config.dwarves)), SEATS_A_PAGE)
        self.map = Map(now, self.pots, self.dwarves)
        # A plan's timeline stands beside the manager's, over the same days.
        window = Timeline.around(loaded.manager, day, TIMELINE_DAYS)
        beside = [] if self.schedule.by_manager else [Timeline(self.schedule, window.first, window.last)]
        self.timelines = [window, *beside]
        self.vault_chart = VaultChart(self.schedule)

    def _pot_order(self) -> Sequence[PotIndex]:
        """A paged map follows the work: pots that were finished before today go to the back."""
        pots, finished_on = range(len(self.config.pots)), self.schedule.finished_on
        if len(pots) <= MOST_LANES or self.now.is_over:
            return pots
        today = max(0, self.now.day)
        return [pot for pot in pots if finished_on[pot] >= today] + [pot for pot in pots if finished_on[pot] < today]

    def _page(self, kind: str, order: Sequence[int], size: int) -> tuple[Page, Sequence[int]]:
        """The chosen page, else the one with the picked dwarf or pot, and who is on it."""
        choices = self.view.choices
        if f"{kind}_page" in choices:
            page = Page.nearest(choices[f"{kind}_page"], size, len(order))
        else:
            wanted = choices.get(kind, self._picked_dwarfs_pot() if kind == "pot" else None)
            page = Page.holding(0 if wanted is None else order.index(wanted), size, len(order))
        return page, page.of(order)

    def _picked_dwarfs_pot(self) -> PotIndex | None:
        """The road that the picked dwarf is on, if it is away."""
        dwarf = self.now.dwarf(self.view.choices["dwarf"]) if "dwarf" in self.view.choices else None
        return dwarf.latest.pot if dwarf and dwarf.latest and dwarf.state == "away" else None

    def _picked(self) -> Picked | None:
        now, config = self.now, self.config
        match self.view.choices:
            case {"dwarf": dwarf}:
                today = story.dwarf_today(now, now.dwarf(dwarf))
                return Picked(
                    "dwarf", dwarf, config.dwarves[dwarf], today, *self._history(self.schedule.by_dwarf[dwarf])
                )
            case {"pot": pot}:
                today, name = story.pot_today(now, now.pot(pot)), story.capitalised(story.pot_name(config, pot))
                return Picked("pot", pot, name, today, *self._history(self.schedule.by_pot[pot]))
        return None

    def _history(self, missions: Sequence[MissionIndex]) -> tuple[list[Mission], int]:
        started = self.schedule.started(missions, self.now.day)
        earlier = max(0, started - HISTORY_LENGTH)
        return [self.schedule[index] for index in reversed(missions[earlier:started])], earlier
