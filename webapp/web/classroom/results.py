"""What a class has answered: the count for each answer, and everything as CSV."""

from collections import Counter
from collections.abc import Iterator
from typing import NamedTuple

from flask import abort
from flask.typing import ResponseReturnValue

from webapp.exercises.gold.predicting.questions import Answer
from webapp.storage.classes import LiveClass
from webapp.storage.store import Run
from webapp.web.classroom.challenge import board_of
from webapp.web.classroom.names import name_of
from webapp.web.classroom.stored import Asked, classes, lesson_of, parse_round, taught_class
from webapp.web.frame.replies import download_csv

COLUMNS = "round kind title question student answer right_answer is_right mistakes hints saw_best_plan".split()


class Tally(NamedTuple):
    """A question, and how many members chose each of its answers."""

    asked: Asked
    votes: list[int]

    @property
    def right(self) -> int:
        """How many chose the right answer."""
        return sum(
            votes for answer, votes in zip(self.asked.question.answers, self.votes, strict=True) if answer.is_right
        )

    @property
    def misunderstood(self) -> list[tuple[Answer, int]]:
        """The wrong answers that somebody chose, with their votes, the commonest first."""
        answers = zip(self.asked.question.answers, self.votes, strict=True)
        return sorted(((it, votes) for it, votes in answers if votes and not it.is_right), key=lambda each: -each[1])


def tally_of(live: LiveClass, asked: Asked) -> Tally:
    """Count the votes on a question."""
    votes = Counter(classes().answers(live.id, asked.number).values())
    return Tally(asked, [votes[str(number)] for number in range(len(asked.question.answers))])


def tallies(live: LiveClass) -> list[Tally]:
    """Count the votes on each of a class's questions. An open one is left out, as this page may be on the projector."""
    lesson = lesson_of(live)
    still_open = lesson.asked if lesson.phase == "asking" and not live.has_ended else None
    rounds = map(parse_round, classes().rounds(live.id))
    return [tally_of(live, each) for each in rounds if isinstance(each, Asked) and each != still_open]


def download(run: Run) -> ResponseReturnValue:
    """Download a row for each member's answer to each question and challenge."""
    live = abort(404) if run.is_read_only else taught_class(run.id, must_be_live=False)
    return download_csv([COLUMNS, *_rows(live)], run.title, " answers.csv")


def _rows(live: LiveClass) -> Iterator[list[object]]:
    """Yield the rows of the CSV file, in the order of COLUMNS."""
    for each in map(parse_round, classes().rounds(live.id)):
        if isinstance(each, Asked):
            start, answers = [each.number, each.kind, each.title, each.question.text], each.question.answers
            right = next(answer.text for answer in answers if answer.is_right)
            for member, chosen in classes().answers(live.id, each.number).items():
                answer = answers[int(chosen)]
                verdict = [_flag(answer.is_right), " ".join(answer.mistakes)]
                yield [*start, name_of(member), answer.text, right, *verdict, "", ""]
        elif board := board_of(live, each):
            best = board.challenge.best_day
            start = [each.number, each.kind, board.challenge.config.title, "On which day is the last coin home?"]
            for member, result in board.results.items():
                is_best, help_used = _flag(result.last_day == best), [result.hints, _flag(result.saw_best_plan)]
                yield [*start, name_of(member), result.last_day, best, is_best, "", *help_used]


def _flag(is_true: bool) -> str:
    """A truth value as the course's report writes it."""
    return "true" if is_true else "false"
