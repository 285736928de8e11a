"""The values that the page of one day shows. Their amount does not grow with the size of the company."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from webapp.simulations.gold import story
from webapp.simulations.gold.charts import Timeline, VaultChart, window_around
from webapp.simulations.gold.schedule import Day, Mission, PotIndex
from webapp.simulations.gold.snapshot import Snapshot
from webapp.simulations.gold.summary import Summary
from webapp.web.frame.paging import Page
from webapp.web.gold.map import Map
from webapp.web.gold.orders_panel import OrdersPanel
from webapp.web.gold.stored import Loaded
from webapp.web.gold.view import View

MAX_LANES = 12
LANES_A_PAGE = 7
SEATS_A_PAGE = 16
TIMELINE_DAYS = 40
HISTORY_LENGTH = 12


@dataclass(frozen=True, slots=True)
class Picked:
    """The dwarf or pot that the side panel describes. `earlier` counts the missions that `history` leaves out."""

    kind: str
    index: int
    name: str
    today: str
    history: list[Mission]  # latest first
    earlier: int


class Faulty(NamedTuple):
    """The pots and the dwarves to highlight, in a student's run that breaks the rules."""

    pot: Sequence[PotIndex]
    dwarf: Sequence[int]


class Stage:
    """All that the templates need to draw one day of a run: the map, the side panel and the charts."""

    hides_end_of_rest = False  # set while somebody is asked who can leave tomorrow

    def __init__(
        self,
        loaded: Loaded,
        day: Day,
        view: View,
        panel: OrdersPanel | None = None,
        now: Snapshot | None = None,
        at_fault: tuple[Sequence[PotIndex], Sequence[int]] = ((), ()),
    ) -> None:
        self.faulty = Faulty(*at_fault)
        self.schedule, self.manager, self.view, self.panel = loaded.schedule, loaded.manager, view, panel
        self._summary, self._days_in_all = loaded.summary, max(loaded.manager.last_day, loaded.schedule.last_day)
        self.takes_orders = panel is not None and panel.takes_orders
        self.config = config = self.schedule.config
        self.now = now = now or Snapshot(self.schedule, day)
        self.picked, self.picked_dwarf, self.picked_pot = self._picked(), *map(view.choices.get, ("dwarf", "pot"))
        self.dwarf_url, self.pot_url = view.picking("dwarf"), view.picking("pot")

        self.pot_page, self.pots = self._pots_on(day)
        self.dwarf_page, self.dwarves = self._page("dwarf", range(len(config.dwarves)), SEATS_A_PAGE, day)
        self.map = Map(now, self.pots, self.dwarves)
        self.timelines = self._timelines()
        self.vault_chart = VaultChart(self.schedule, 0 if self.schedule.today is None else self._days_in_all)

    @property
    def summary(self) -> Summary:
        """The run's totals for each dwarf and pot."""
        return self._summary or Summary(self.schedule)

    @property
    def has_yesterdays_layout(self) -> bool:
        """Whether the page has the same roads and links as the day before, so that only parts of it need updating."""
        has_same_roads = self.pot_page.is_whole or self._pots_on(self.now.day - 1) == (self.pot_page, self.pots)
        is_a_usual_day = not self.now.is_over and self.now.day not in self.schedule.calendar.days
        return has_same_roads and is_a_usual_day and self.view.day is None

    @property
    def has_yesterdays_timeline(self) -> bool:
        """Whether the timeline covers the same days as it did the day before."""
        return window_around(self.now.day - 1, self._days_in_all, TIMELINE_DAYS)[0] == self.timelines[0].first

    def _timelines(self) -> list[Timeline]:
        """Build the run's timeline. Unless it is the manager's run, add the manager's, and the best plan's if known."""
        own, days = self.schedule, window_around(self.now.day, self._days_in_all, TIMELINE_DAYS)
        if own.by_manager:
            return [Timeline(own, *days)]
        name = "By hand" if own.by_hand else "The plan" if own.manager_from is None else "This run"
        runs = {"The manager": self.manager, name: own}
        if self.panel and self.panel.review and not self.panel.hides_answer:
            best, since, planned, *_ = self.panel.review
            runs[f"The best{'' if best.proven else ' found'}{f' from day {since}' if since else ''}"] = planned
        return [Timeline(each, *days, title) for title, each in runs.items()]

    def _pots_on(self, day: Day) -> tuple[Page, Sequence[PotIndex]]:
        """Choose the pots that the map shows on a day, and return their page and their numbers.

        If they need several pages, finished pots go to the back and a hint's pots to the front.
        """
        pots: Sequence[PotIndex] = range(len(self.config.pots))
        if len(pots) <= MAX_LANES:
            return self._page("pot", pots, MAX_LANES, day)
        if day < self.schedule.last_day or self.schedule.today is not None:
            pots = sorted(pots, key=[end < max(0, day) for end in self.schedule.finished_on].__getitem__)
        if self.panel and self.panel.hint:
            pots = list(dict.fromkeys([*self.panel.hint.pots, *pots]))
        return self._page("pot", pots, LANES_A_PAGE, day)

    def _page(self, kind: str, order: Sequence[int], size: int, day: Day) -> tuple[Page, Sequence[int]]:
        """Choose which page of dwarves or pots to show, and return it with the numbers on it.

        That is the page that the visitor asked for, or else the page with the picked or faulty dwarf or pot.
        """
        choices = self.view.choices
        if f"{kind}_page" in choices:
            page = Page.nearest(choices[f"{kind}_page"], size, len(order))
        else:
            wanted = choices.get(kind, self._picked_dwarfs_pot(day) if kind == "pot" else None)
            wanted = next(iter(getattr(self.faulty, kind)), None) if wanted is None else wanted
            page = Page.containing(0 if wanted is None else order.index(wanted), size, len(order))
        return page, page.of(order)

    def _picked_dwarfs_pot(self, day: Day) -> PotIndex | None:
        """The pot that the picked dwarf is on a trip to on this day, or None."""
        dwarf = None if self.picked_dwarf is None else Snapshot(self.schedule, day).dwarf(self.picked_dwarf)
        return dwarf.latest.pot if dwarf and dwarf.latest and dwarf.state == "away" else None

    def _picked(self) -> Picked | None:
        """Describe the dwarf or pot that the visitor has picked, or return None if there is none."""
        now, config = self.now, self.config
        match self.view.choices:
            case {"dwarf": index}:
                kind, name, missions = "dwarf", config.dwarves[index], self.schedule.by_dwarf[index]
                today = story.dwarf_today(now, now.dwarf(index))
            case {"pot": index}:
                kind, name, missions = "pot", story.capitalised(config.pot_name(index)), self.schedule.by_pot[index]
                today = story.pot_today(now, now.pot(index))
            case _:
                return None
        started = self.schedule.count_started(missions, now.day)
        earlier = max(0, started - HISTORY_LENGTH)
        history = [self.schedule[number] for number in reversed(missions[earlier:started])]
        return Picked(kind, index, name, today, history, earlier)
