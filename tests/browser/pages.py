"""Every page, with small and with large content. The sweeps of layout and gestures go through them all."""

import re
import time
from pathlib import Path
from typing import NamedTuple

from tests.classes import RIGHT, SHORT_REST, written
from tests.client import Client
from tests.exercises.gold.checks import zip_of
from tests.marking import QuickTeacher
from tests.simulations.gold.companies import company
from tests.simulations.gold.student import CODES, outputs
from tests.sizes import size
from tests.web.hatchery.consoles import WRONG

FIND_FAULTS = (Path(__file__).parent / "layout.js").read_text(encoding="utf-8")
MAP = {".land": (280, 80), ".pot .halo": (18, 18), ".vault": (150, 50)}
WALKED_MAP = MAP | {".party:not(.home) .figure": (12, 16)}
GRID = {"#canvas": (280, 200)}
PONDS = {"#picture": (280, 120), ".pond-art": (60, 35)}

LARGE_HATCHERY = "cash = 1000000000\n" + "".join(
    [
        *[
            f'[[supplies]]\nname = "Supply {n}"\nmain = 1000000\nauxiliary = 987654.5\n'
            "loss_percent = 10\nstorage = 0.01\n"
            for n in range(6)
        ],
        '[[suppliers]]\nname = "The Very Long Named Fish Feed Wholesalers"\nprices = {'
        + ", ".join(f'"Supply {n}" = 0.0125' for n in range(6))
        + "}\n",
        *[
            f'[[species]]\nname = "Greater Spotted Fish {n}"\nneeds = {{"Supply {n % 6}" = 12}}\n'
            "days = 0.001\ndemand = 100000\nprice = 612.5\n"
            for n in range(12)
        ],
    ]
)
SEASONS = (Path(__file__).parents[2] / "sample_configs/hatchery/four_seasons.toml").read_text(encoding="utf-8")
LONG_NAMES = ["Mótsognir", "Eikinskjaldi", "Vindálfr", "Hornbori", "Aurvangr", "Mjöðvitnir", "Nár", "Bömburr"] * 3
# The default run's sample for the layout: each simulation, and each kind of page.
MAIN_PAGES = [
    *["/", "/check", "/gold/editor", "a seasonal hatchery's editor", "/challenges", "a class", "a verdict"],
    *["late work", "an audited console", "/teach", "an assignment", "marks: the class", "marks: a review"],
    *["3 named pots on day 2", "giving orders"],
    *["seven on day 0", "twelve pots to send to", "copper-hill compare", "seven-dwarves best"],
    *["a large hatchery", "the meadow", "mastermind's review", "go fish", "over/under with a million"],
]


def with_named_pots(pots, team_size):
    """A config whose names fill the map. On day 2 a team stands at the first pot, and on day 4 at the farthest."""
    dwarves = [*LONG_NAMES[:5], "MUMMWOMB", "石の山のドワーフ", *LONG_NAMES[5:]][: team_size * (pots - 1)]
    names = ["The Lonely Mountain", "WYRMWOOD MEADOW", "Old Quarry"]
    rows = [
        f'{{coins = {4 * team_size + pot}, days = {[4, 8, 6, 2, 7, 1, 3][pot % 7]}, name = "{names[pot % 3]}"}}'
        for pot in range(pots)
    ]
    return f"team_size = {team_size}\ndwarves = {dwarves}\npots = [{', '.join(rows)}]"


class Page(NamedTuple):
    url: str
    pictures: dict[str, tuple[int, int]]


def marks_pages(folder):
    """Mark a small class, and give one page of each kind from its marks folder."""
    teacher = QuickTeacher(folder, "--unsandboxed")
    readme = {"readme.md": "# Gold\n" + "Long" * 60, "README.pdf": "%PDF-1.7", "out.csv": "1"}
    teacher.receives({"Ann": SHORT_REST | readme, "Bo": RIGHT, "Cy" + "Mótsognir" * 6: {"gold.py": "print("}})
    written(folder, {"a.toml": 'exercise = "gold"\nrequired_files = ["readme.*"]\n[marks]\nby_hand = {design = 15}'})
    teacher.grade("--config", "seven.txt", "--assignment", "a.toml")
    files = {"the class": "index.html", "a review": "review/Ann*", "feedback": "feedback/Ann*"}
    files |= {"a review without a program": "review/Cy*", "feedback without a program": "feedback/Cy*"}
    files |= {"all that are alike": "alike.html", "two that are alike": "alike/*"}
    return {f"marks: {name}": Page(next(teacher.marks.glob(file)).as_uri(), {}) for name, file in files.items()}


class Site:
    """One visitor's runs of every kind, and a marks folder."""

    def __init__(self, server, folder):
        self.client = Client(server.port)
        self.pages = {name: Page(url, {}) for name, url in self._plain_pages().items()} | self._run_pages()
        self.pages |= marks_pages(folder)

    def sample(self, *names):
        """The named pages by default, and every page with --full."""
        return {name: self.pages[name] for name in size(names, self.pages)}

    def one_of_each(self, *names):
        """The sample, without the pages that differ from another only in size, and those that have no scripts."""
        alike = re.compile(
            "copper|seven (on|at the end)|one dwarf|twelve|a dragon|a large|a small|.*'s editor|.*a million|.*named"
            "|marks:"
        )
        return [page for name, page in self.sample(*names or self.pages).items() if not alike.match(name)]

    def cookies(self, url):
        name, _, value = self.client.cookie.partition("=")
        return [{"name": name, "value": value, "url": url}]

    def _plain_pages(self):
        paths = ["/challenges", "/challenges/12"]
        paths += "/ /check /import /games /hatchery /life /mastermind /go-fish /over-under-7 /nowhere".split()
        pages = {path: path for path in [*paths, "/gold/editor", "/hatchery/editor", "/hatchery/check", "/life/check"]}
        for client in (self.client, other := Client(self.client.connection.port)):
            client.send("/devices", {"action": "make"})
        code = re.search(r"code=([\w-]+)", other.send("/devices").body.decode())[1]
        pages |= {"devices": "/devices", "joining": f"/devices/join?code={code}"}
        for name in ("seven-dwarves", "copper-hill"):
            run = self.client.start(f"/gold/samples/{name}")
            self._finish(run, "compare", {"team_size": "1-7", "rest_days": "0-2", "pot_order": ["listed", "nearest"]})
            self._finish(run, "best", {"seconds": 1})
            pages |= {f"{name} {tab}": f"{run}/{tab}" for tab in ("compare", "best", "check")}
        pages["a plan's check"] = self.client.start(f"{run}/best/watch") + "/check"
        run = self.client.start("/gold/samples/seven-dwarves")
        files = {
            f"submissions/a_student_with_a_rather_long_name_{n}_LATE_123456_7654321/project3_output.txt": outputs(
                company(), *CODES[n : n + 1]
            )["transcript"]
            for n in range(13)
        }
        self.client.upload("/check", {"run": run.rpartition("/")[2]}, "output", zip_of(files | {"notes": "Sorry"}))
        self._finish(run, "check")
        late = self.client.upload("/check", {"run": "example"}, "output", zip_of(files)).getheader("Location")
        self._finish(late.removesuffix("/check"), "check")
        late_files = {"a/out.csv": "", "Week 2/out.csv": ""} | dict(list(files.items())[:2])
        self.client.upload(
            late, {}, "output", zip_of({name.removeprefix("submissions/"): text for name, text in late_files.items()})
        )
        self._finish(late.removesuffix("/check"), "check")
        # A check takes the place of an earlier one with the same config, so this one gets a run of its own.
        audited = self.client.start("/hatchery", {"text": "title = 'Audited'"}).rpartition("/")[2]
        return pages | {
            "/teach": "/teach",
            "an assignment": self.client.start("/teach", {"exercise": "gold", "gold-dragon_every": 3}),
            "an assignment for Life": self.client.start("/teach", {"exercise": "life", "title": "Long title " * 9}),
            "an assignment for the hatchery": self.client.start("/teach", {"exercise": "hatchery"}),
            "an audited console": self.client.start("/hatchery/check", {"run": audited, "text": WRONG}),
            "late work": late,
            "a hatchery's verdict": self.client.start("/hatchery/check", {"plan": "trade", "text": "12775.81 -3"}),
            "a world's verdict": self.client.start("/life/check", {"text": "0;1;1\n1;0;0\n1;1;1"}),
            "a class": f"{run}/check",
            "a verdict": f"{run}/check?file=2",
            "a run that was checked": f"{run}/check/2/yours",
        }

    def _run_pages(self):
        start = self.client.start
        seven, hill, kingdom = (
            start(f"/gold/samples/{name}") for name in ("seven-dwarves", "copper-hill", "whole-kingdom")
        )
        pots = ", ".join(f'{{coins = {900 * n}, days = {n}, name = "The Lonely Mountain"}}' for n in range(1, 13))
        crowded = start(
            "/", {"text": f"title = '{'Long title ' * 9}'\nteam_size = 5\ndwarves = {LONG_NAMES}\npots = [{pots}]"}
        )
        named = {
            f"{pots} named pots on day {day}": Page(f"{run}?day={day}", WALKED_MAP)
            for pots, team_size in [(3, 3), (4, 4), (7, 1), (12, 2)]
            for run in [start("/", {"text": with_named_pots(pots, team_size)})]
            for day in (2, 4)
        }
        # A repeated name would leave a notice for whichever page is opened first.
        different = [f"{name} {number}" for number, name in enumerate(LONG_NAMES)]
        robbed = f"dragon_every = 2\nteam_size = 3\ndwarves = {different}\npots = [{pots}, {pots}]"
        hatchery, large = start("/hatchery"), start("/hatchery", {"text": LARGE_HATCHERY})
        seasons = start("/hatchery", {"text": SEASONS})
        bankrupt = start("/hatchery", {"text": "cash = 100"})
        plan = {"revision": 0, "move": "run", "technicians-0-name": "Ada", "supplier": "Slippery Lakes"}
        self.client.send(f"{bankrupt}/move", plan)
        self.client.send(
            f"{large}/move", plan | {"supplier": "The Very Long Named Fish Feed Wholesalers", "sell-0": 40000}
        )
        rich = start("/over-under-7", {"balance": 1_000_000})
        self.client.send(f"{rich}/move", {"revision": 0, "move": "roll", "bet": "seven", "stake": 500_000})
        broken = start("/mastermind", {"pegs": 5, "colours": 8})
        lost = start("/mastermind")
        for turn in range(10):
            self.client.send(f"{lost}/move", {"revision": turn, "move": "guess", "guess": "1234"})
        self.client.send(f"{hill}/share", {})
        shared = self.client.send(hill).body.decode().partition('id="share-link" value="')[2].partition('"')[0]
        union = start("/gold/samples/the-union-arrives")
        orders, crowded_orders, over = (start(f"{run}/move", {"move": "take-over"}) for run in (seven, crowded, seven))
        for run, moves in ((orders, ["hint", "send 2"]), (crowded_orders, ["send 5"]), (over, ["finish"])):
            for revision, move in enumerate(moves):
                self.client.send(f"{run}/move", {"revision": revision, "move": move})
        return named | {
            "giving orders": Page(orders, WALKED_MAP),
            "twelve pots to send to": Page(crowded_orders, WALKED_MAP),
            "a played run's end": Page(over, MAP),
            "the union": Page(f"{union}?day=4", WALKED_MAP),
            "the dragon": Page(start("/gold/samples/dragon-valley") + "?day=5", WALKED_MAP | {".dragon": (40, 30)}),
            "a dragon over many pots": Page(start("/", {"text": robbed}) + "?day=3", WALKED_MAP),
            "the union's best": Page(f"{union}/best", {}),
            "a change": Page(f"{union}/change?day=2", {}),
            "a quiz": Page(f"{seven}/quiz/4", WALKED_MAP),
            "seven on a quiz's answer": Page(f"{seven}/quiz/3?answer=1", WALKED_MAP),
            "seven at the start": Page(seven, MAP),
            "seven on day 0": Page(f"{seven}?day=0", WALKED_MAP),
            "seven at the end": Page(f"{seven}?day=9&dwarf=3", MAP),
            "one dwarf": Page(start("/", {"text": "1\n1\nOri\n1\n3 4"}) + "?day=2", WALKED_MAP),
            "copper hill": Page(f"{hill}?day=6", WALKED_MAP),
            "a viewer": Page(f"{shared}?day=13", WALKED_MAP),
            "twelve pots": Page(f"{crowded}?day=3", WALKED_MAP),
            "the kingdom": Page(f"{kingdom}?day=2512&find=kili", WALKED_MAP),
            "the kingdom's editor": Page(f"/gold/editor?from={kingdom.rpartition('/')[2]}", {}),
            "a hatchery": Page(hatchery, PONDS),
            "a large hatchery": Page(large, PONDS),
            "a bankrupt hatchery": Page(bankrupt, PONDS),
            "a large hatchery's editor": Page(f"/hatchery/editor?from={large.rpartition('/')[2]}", {}),
            "a seasonal hatchery's editor": Page(f"/hatchery/editor?from={seasons.rpartition('/')[2]}", {}),
            "a small world": Page(start("/life", {"size": 10}), GRID),
            "the meadow": Page(start("/life/samples/meadow"), GRID),
            "a large world": Page(start("/life", {"size": 2000, "text": "bo$2bo$3o!"}), GRID),
            "mastermind": Page(broken, {".board": (240, 200)}),
            "mastermind's review": Page(lost, {".board": (220, 300)}),
            "go fish": Page(start("/go-fish", {"opponents": 3}), {".hand button": (34, 60)}),
            "over/under": Page(start("/over-under-7"), {".die": (50, 50)}),
            "over/under with a million": Page(rich, {".die": (50, 50)}),
        }

    def _finish(self, run, kind, fields=None):
        if fields:
            self.client.send(f"{run}/{kind}", fields)
        while b"data-working" in self.client.send(f"{run}/{kind}").body:
            time.sleep(0.05)
