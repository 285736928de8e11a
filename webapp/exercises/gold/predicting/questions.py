"""Write a question about tomorrow in a run, and find the next day that is worth one."""

from collections.abc import Callable, Iterator
from typing import Any, NamedTuple

from pydantic import BaseModel

from webapp.exercises.gold.explaining.beginner_program import Logic
from webapp.exercises.gold.predicting.misunderstandings import MISUNDERSTANDINGS, Misunderstanding
from webapp.exercises.gold.predicting.tomorrow import Morning, Tomorrow, in_the_run
from webapp.formats.problems import Refusal
from webapp.formats.words import agree, count, listing
from webapp.simulations.gold.schedule import Day, DwarfIndex, Schedule
from webapp.simulations.gold.snapshot import Snapshot
from webapp.simulations.gold.story import describe_change

MAX_DWARVES, MAX_POTS = 100, 30
MAX_WRONG_ANSWERS = 3
MAX_LISTED = 9  # names or pots in one answer
MISTAKES_NAMED = 2  # for one answer
DAYS_LOOKED_AHEAD = 40


class Answer(BaseModel):
    """An answer to choose. A wrong one has the codes of the mistakes that give it, and words about them."""

    text: str
    mistakes: list[str] = []
    belief: str = ""  # completes "11 of you …"
    rule: str = ""

    @property
    def is_right(self) -> bool:
        return not self.mistakes


class Question(BaseModel):
    """A question about one day, with one right answer."""

    day: Day
    text: str
    answers: list[Answer]
    has_a_common_mistake: bool


class _Topic(NamedTuple):
    """Something to ask about. `read` takes its value from a day, or None if that day gives no answer."""

    text: str
    read: Callable[[Tomorrow], Any]
    describe: Callable[[Any], str]
    dwarf: DwarfIndex | None = None


def is_small_enough(schedule: Schedule) -> bool:
    """Whether a person could follow this company, and so can be asked about it."""
    return len(schedule.config.dwarves) <= MAX_DWARVES and len(schedule.config.pots) <= MAX_POTS


def question_after(schedule: Schedule, today: Day) -> Question | None:
    """Write the question about the day after `today`. None if no mistake shows on that day, or there is no such day."""
    if not is_small_enough(schedule):
        raise Refusal.because(f"Questions are for a company of at most {MAX_DWARVES} dwarves and {MAX_POTS} pots.")
    if today >= schedule.last_day:
        return None
    now = Snapshot(schedule, today)
    morning, truth = Morning(now), in_the_run(now)
    right, wrong = morning.played_by(Logic()), {each: morning.played_by(each.logic) for each in MISUNDERSTANDINGS}
    # The program knows nothing of a rule that changed during a trip. Where it differs from the run, we don't ask.
    topics = [topic for topic in _topics(now, truth) if topic.read(right) == topic.read(truth) is not None]
    questions = [_question(now, topic, truth, wrong) for topic in topics]
    turn = (today + 1) % (len(questions) or 1)  # so that the topic varies from day to day
    return max(
        (each for each in questions[turn:] + questions[:turn] if len(each.answers) > 1),
        key=lambda each: (each.has_a_common_mistake, len(each.answers) > 2),
        default=None,
    )


def next_day_to_ask_about(schedule: Schedule, today: Day) -> Day | None:
    """The first day after `today` on which a common mistake gives a wrong answer. None if none comes soon."""
    questions = (question_after(schedule, day) for day in range(today, today + DAYS_LOOKED_AHEAD))
    return next((each.day for each in questions if each and each.has_a_common_mistake), None)


def _topics(now: Snapshot, truth: Tomorrow) -> Iterator[_Topic]:
    """Yield what may be asked about tomorrow."""
    schedule, day, names = now.schedule, now.day + 1, now.config.dwarves
    if schedule.is_managed_on(day):  # otherwise the orders follow no rule
        yield _Topic(
            f"Who leaves on day {day}?",
            lambda facts: _if_short(facts.leavers),
            lambda dwarves: listing([names[dwarf] for dwarf in dwarves]) or "Nobody",
        )
        yield _Topic(
            f"Which pots get a team on day {day}?",
            lambda facts: _if_short(facts.served),
            lambda pots: f"{agree(len(pots), 'Pot', 'Pots')} {listing([*map(str, pots)])}" if pots else "No pot",
        )
    yield _Topic(
        f"What does the vault hold at the end of day {day}?", lambda facts: facts.vault, lambda it: count(it, "coin")
    )
    for dwarf, ready_on in truth.ready_on.items():
        if dwarf not in schedule.let_go and not schedule.calendar.rules_on(ready_on).is_day_off(ready_on):
            yield _Topic(
                f"{names[dwarf]} comes back on day {day}. What is the first day on which {names[dwarf]} can go again?",
                lambda facts, dwarf=dwarf: facts.ready_on.get(dwarf),  # type: ignore[misc]
                "Day {}".format,
                dwarf,
            )
            return


def _if_short(items: tuple[int, ...]) -> tuple[int, ...] | None:
    """The items, or None if they are too many for a button."""
    return items if len(items) <= MAX_LISTED else None


def _question(now: Snapshot, topic: _Topic, truth: Tomorrow, wrong: dict[Misunderstanding, Tomorrow]) -> Question:
    """Write the question on a topic. Its answers are sorted by their values, so their order gives nothing away."""
    right = topic.read(truth)
    causes: dict[str, list[Misunderstanding]] = {}  # by the answer's text, as two dwarves may share a name
    for mistake, facts in wrong.items():
        if (value := topic.read(facts)) is not None and topic.describe(value) != topic.describe(right):
            causes.setdefault(topic.describe(value), []).append(mistake)
    answers = {right: Answer(text=topic.describe(right))}
    for text, mistakes in list(causes.items())[:MAX_WRONG_ANSWERS]:
        named = mistakes[:MISTAKES_NAMED]
        beliefs = [it.belief.format(dwarf=_misjudged_dwarf(now, topic, truth, wrong[it])) for it in named]
        answers[topic.read(wrong[named[0]])] = Answer(
            text=text,
            mistakes=[it.code for it in named],
            belief=", or ".join(beliefs),
            rule=" ".join(dict.fromkeys(it.rule for it in named)),
        )
    day = now.day + 1
    changes = "; ".join(map(describe_change, now.schedule.calendar.changes_on(day)))
    return Question(
        day=day,
        text=f"From day {day}, {changes}. {topic.text}" if changes else topic.text,
        answers=[answers[value] for value in sorted(answers)],
        has_a_common_mistake=any(mistakes[0].is_common for mistakes in causes.values()),
    )


def _misjudged_dwarf(now: Snapshot, topic: _Topic, truth: Tomorrow, facts: Tomorrow) -> str:
    """The name of the dwarf whose rest a mistake gets wrong: one who leaves too early, or else one who is kept home."""
    early = [dwarf for dwarf in facts.leavers if now.dwarf(dwarf).ready_on > now.day + 1]
    kept = [dwarf for dwarf in truth.leavers if now.dwarf(dwarf).ready_on == now.day + 1]
    dwarves = [*early, *kept] if topic.dwarf is None else [topic.dwarf]
    return now.config.dwarves[dwarves[0]] if dwarves else "a dwarf"
