"""The words of the check pages."""

from io import BytesIO

from tests.classes import RIGHT, canvas
from tests.exercises.gold.checks import zip_of
from tests.simulations.gold.companies import company
from tests.simulations.gold.student import outputs
from tests.visitor import finished, page_of, text_of
from webapp.exercises.gold.auditing.patterns import ASPECT_WORDS


def test_a_class_table_has_no_backticks(visitor):
    download = BytesIO(zip_of(canvas({"durin": RIGHT, "gimli": RIGHT}))), "class.zip"
    table = text_of(finished(visitor, visitor.start("/check", {"run": "example", "output": download})), "#files")
    assert ("goldfetchers grade" in table, "`" in table) == (True, False)


def test_an_aspect_has_one_name_on_the_page_in_feedback_and_in_json(visitor):
    sent = {"run": "example", "text": outputs(company(), "rest-short")["report"]}
    badges = page_of(visitor.get(visitor.start("/check", sent))).select(".aspects li")
    on_the_page = [badge.text.strip().partition(":")[0].lower() for badge in badges]
    assert on_the_page == list(ASPECT_WORDS) == [words.split()[0] for words in ASPECT_WORDS.values()]
