"""An assignment's handout, as Markdown to edit and as a page to print."""

from decimal import Decimal

from markupsafe import Markup

from webapp.formats import markdown
from webapp.kits.examples import Task
from webapp.marking.scoring import shares
from webapp.templating import render_markdown, report_environment


def handout_markdown(task: Task) -> str:
    """Write the handout: the exercise's own part, and then how to test, what to hand in and how it is marked."""
    own_part = Markup(task.exercise.handout(task.assignment.outputs).strip())
    has_one_input = (
        len(task.examples) == 1 and task.examples[0].case in task.exercise.cases(task.assignment.seed + 1).values()
    )
    values = {
        "own_part": own_part,
        "marks": task.assignment.marks,
        "shares": shares,
        "figure": _figure,
        "has_one_input": has_one_input,
    }
    return render_markdown("kit/handout.md", task=task, assignment=task.assignment, **values)


def _figure(number: Decimal) -> str:
    """Write a number without trailing zeros."""
    return f"{number.normalize():,f}"


def handout_page(task: Task, text: str) -> str:
    """Turn the handout's Markdown, ours or the teacher's own, into one file that needs no server."""
    template = report_environment().get_template("kit/handout.html")
    return template.render(title=task.title, handout=markdown.to_html(text))
