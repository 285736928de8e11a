"""Real programs of each exercise, their natural bugs, and a quick way to test them as `grade` does."""

from decimal import Decimal
from functools import cache

from tests.classes import bugs, project
from tests.exercises.test_programs import BUGS, source
from webapp.exercises import load_runnable
from webapp.exercises.assignment_file import read_assignment
from webapp.formats.archives import File
from webapp.marking.intake.submissions import Submission
from webapp.marking.scoring.scheme import Scheme, read_weights
from webapp.marking.testing.one_program import ProgramTester
from webapp.marking.testing.options import Options


def right_source(exercise):
    return project("python_lists")["gold.py"] if exercise == "gold" else source(exercise)


def natural_bugs(exercise):
    """The edits of `right_source` for each bug, by its name."""
    if exercise == "gold":
        return {cause: [edit[1:] for edit in edits] for cause, edits in bugs("python_lists").items()}
    return {name: [(old, new)] for name, (its_exercise, old, new, *_) in BUGS.items() if its_exercise == exercise}


def edited(text, edits):
    """The text after all the edits. None if one of them finds nothing to change."""
    for old, new in edits:
        if old not in text:
            return None
        text = text.replace(old, new)
    return text


@cache
def prepared(exercise, settings, seed, flags):
    assignment = read_assignment(f'exercise = "{exercise}"\n{settings}')
    return ProgramTester(
        load_runnable(exercise), Options(assignment=assignment, flags=dict(flags)), seed, print, for_a_mark=True
    )


def result_of(exercise, files, settings="", seed=1, **flags):
    """Test a program, or a project's files. `settings` are further lines of the assignment file."""
    files = {"main.py": files} if isinstance(files, str) else files
    handed_in = {path: File(path, len(text.encode()), text.encode) for path, text in files.items()}
    return prepared(exercise, settings, seed, tuple(flags.items())).test(Submission("", "work", handed_in=handed_in))


def scheme_of(exercise):
    return Scheme(Decimal(100), read_weights(None, list(load_runnable(exercise).aspects)))


def score_of(exercise, result):
    return scheme_of(exercise).score(result)
