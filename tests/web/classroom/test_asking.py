"""Asking the class, and "Quiz me"."""

import pytest

from tests import apps
from tests.visitor import Visitor, fields_of, page_of, text_of
from tests.web.classroom.room import Room
from tests.web.test_sharing import link_to
from webapp.web.classroom.stored import lesson_of

RIGHT, EARLY = "Durin, Gimli and Náin", "Azaghâl, Balin and Dís"


def test_the_result_says_what_the_class_misunderstands_and_plays_the_day(room):
    phones = [room.phone() for _ in range(4)]
    assert text_of(room.ask(2), "#question") == "Who leaves on day 3?"
    for phone, words in zip(phones, (RIGHT, EARLY, EARLY), strict=False):
        phone.vote(words)
    assert text_of(room.projector(), "#answered") == "3"
    result = room.reveal()
    assert text_of(result, "#verdict").startswith("1 of 3 is right. 2 of you let Azaghâl leave a day early")
    assert (
        text_of(result, "#status")
        == text_of(room.teacher.get(room.run), "#status")
        == text_of(phones[0].page(), "#status")
    )
    assert text_of(result, "#status").startswith("Day 3")
    said = [text_of(phone.page(), "#verdict h2") for phone in phones]
    assert said == ["Right!", "Not quite", "Not quite", "You didn’t answer"]
    start = "1,question,Seven dwarves,Who leaves on day 3?"
    assert room.csv()[:3] == [
        "round,kind,title,question,student,answer,right_answer,is_right,mistakes,hints,saw_best_plan",
        f'{start},Ginnarr the Bold,"{RIGHT}","{RIGHT}",true,,,',
        f'{start},Finnr the Wise,"{EARLY}","{RIGHT}",false,rest-short no-rest,,',
    ]


def test_one_browser_has_one_vote_which_it_may_change_until_the_answer_is_shown(room):
    room.ask(2)
    page = (phone := room.phone()).page()
    for words in (EARLY, EARLY, RIGHT):
        assert text_of(phone.vote(words), "[aria-pressed=true]") == words
    assert (text_of(phone.page(), "#answers [aria-pressed=true]"), text_of(room.projector(), "#answered")) == (
        RIGHT,
        "1",
    )
    room.reveal()
    assert "too late" in phone.vote(EARLY, page).text
    room.ask(3)
    assert "too late" in phone.vote(EARLY, page).text
    assert len(room.csv()) == 2


def test_asking_or_showing_twice_does_it_once(room):
    room.ask(2)
    room.phone().vote(RIGHT)
    page = room.ask(2)
    assert text_of(page, "#answered") == "1"
    assert [text_of(room.reveal(page), "#status")[:5] for _ in range(2)] == ["Day 3"] * 2
    room.ask(3)
    assert text_of(room.reveal(page), "#question").endswith("day 4?")
    assert page_of(room.projector()).select("#reveal")


def test_next_day_in_another_tab_closes_the_question_as_showing_its_answer_does(room):
    room.ask(2)
    page = (phone := room.phone()).page()
    room.teacher.post(f"{room.run}/move", {"revision": 1, "move": "next"}, htmx=True)
    assert "too late" in phone.vote(RIGHT, page).text
    assert RIGHT in text_of(phone.page(), "#verdict")


def test_while_a_question_is_open_neither_its_run_nor_a_move_elsewhere_takes_its_place(room):
    other = room.teacher.start("/gold/samples/copper-hill")
    room.ask(2)
    page = (phone := room.phone()).page()
    room.teacher.post(f"{other}/move", {"revision": 0, "move": "next"}, htmx=True)
    assert room.teacher.get(room.run).location == f"{room.url}/class/question"
    assert phone.listen(page).status_code == 204
    assert "The teacher is asking" in phone.get(f"{phone.url}/news").text


@pytest.mark.parametrize("way", ["another run", "a challenge", "the button"])
def test_a_question_that_was_left_stays_closed_and_its_answer_can_still_be_shown(room, way):
    projector = room.ask(2)
    page = (phone := room.phone()).page()
    phone.vote(EARLY)
    if way == "another run":
        room.teacher.get(room.teacher.start("/gold/samples/copper-hill"))
    else:
        room.teacher.post(f"{room.url}/class/{'challenge' if way == 'a challenge' else 'leave-question'}", {"key": 1})
    assert "Ask the class" in room.teacher.get(room.run).text
    assert "too late" in phone.vote(RIGHT, page).text
    room.teacher.get(room.teacher.start("/life"))
    assert "1 of you let Azaghâl" in text_of(room.reveal(projector), "#verdict")


def test_a_company_that_is_too_large_offers_no_question(room):
    page = room.teacher.get(room.teacher.start("/gold/samples/whole-kingdom"))
    assert not page_of(page).select("#ask, #quiz")
    assert len(page_of(room.teacher.get(room.run)).select("#ask, #quiz")) == 2


def test_a_question_comes_with_the_facts_that_it_needs(room):
    room.run = room.teacher.start("/gold/samples/dragon-valley")
    facts = text_of(room.ask(12), ".facts")
    assert "The days off are 6, 13 and so on." in facts
    assert "came home on day" in facts


def test_a_removed_members_vote_does_not_count(room):
    room.ask(2)
    page = (phone := room.phone()).page()
    phone.vote(RIGHT)
    room.teacher.post(f"{room.url}/class/remove", {"member": 0})
    assert "removed" in phone.vote(RIGHT, page).text
    assert (text_of(room.projector(), "#answered"), len(room.csv())) == ("0", 1)


def test_a_question_and_its_votes_outlive_the_server(room, database_url, quick_apps):
    room.ask(2)
    (phone := room.phone()).vote(EARLY)
    lesson_of.cache_clear()
    again = quick_apps.new(database_url)
    teacher, student = (Visitor(again, it.client.get_cookie("goldfetchers").value) for it in (room.teacher, phone))
    assert text_of(student.get(phone.url), "#answers [aria-pressed=true]") == EARLY
    assert text_of(teacher.get(f"{room.url}/class/question"), "#answered") == "1"
    apps.close(again)


def test_nothing_that_a_phone_can_get_depends_on_a_later_day(app):
    """Two companies differ only after the question's day. Their phones get the same pages."""

    def pages(later):
        teacher = Visitor(app)
        text = "title = 'A'\nteam_size = 2\ndwarves = ['A', 'B', 'C', 'D']\n"
        text += "pots = [{coins = 9, days = 2}, {coins = 9, days = 1}]\n"
        room = Room(app, teacher, teacher.start("/", {"text": f"{text}[[changes]]\nday = 4\nrest_days = {later}"}))
        room.ask(2)
        phone = room.phone()
        views = [phone.get(phone.url + query) for query in ("", "?dwarf=0", "?dwarf=2", "?pot=1", "?day=3")]
        for view in views:
            page_of(view).select_one(".vote").decompose()
            page_of(view).select_one("#listener").decompose()
        return [str(page_of(view).select_one("#stage")) for view in views]

    assert pages(0) == pages(5)


def test_a_phone_can_reach_no_report_timeline_or_later_day(room):
    real_link = link_to(room.teacher, room.run)
    room.ask(2)
    page, run_id = (phone := room.phone()).page(), room.run[6:]
    for secret in (run_id, real_link[6:], "timeline", "until", "is_right", "Day 3", "leave a day early"):
        assert secret not in page.text
    ways = ["", "?day=3", "/report", "/ahead?shown=2", "/follow", "/export", "/config", "/quiz/3?answer=0", "/change"]
    for key in (run_id, f"class-{run_id}"):
        assert {phone.get(f"/runs/{key}{way}", headers={"HX-Request": "1"}).status_code for way in ways} == {404}
        assert {phone.post(f"/runs/{key}/{way}").status_code for way in ("move", "copy")} == {404}


def test_the_projector_hides_the_votes_until_the_answer_is_shown(room):
    room.ask(2)
    room.phone().vote(EARLY)
    assert not page_of(room.projector()).select(".votes, .right, .timelines")
    assert "a day early" not in room.teacher.get(room.url).text
    room.reveal()
    assert "0 of 1 right. 1 student let Azaghâl leave a day early" in text_of(room.teacher.get(room.url), "#questions")


def test_the_next_day_on_which_a_common_mistake_shows_is_offered(room):
    room.ask(2)
    offer = page_of(room.reveal()).select_one("#ask-later")
    assert offer.text == "Ask about day 6"
    assert text_of(room.ask(offer["value"]), "#question").endswith("day 6?")


def test_a_run_that_is_played_by_hand_is_asked_about_today_and_ends_the_day(room):
    room.move("take-over")
    room.run = page_of(room.teacher.get("/")).select_one(".run-list a[href]")["href"]
    assert "nothing to ask" in text_of(room.ask(0), ".notice")
    room.move("send 1")
    assert "day 1" in text_of(room.ask(0), "#question")
    assert text_of(room.reveal(), "#status") == "Day 1: 3 of 10 coins in the vault."
    assert "awaits orders" in room.ask(0).text


@pytest.mark.parametrize(("shown", "words"), [(9, "has ended"), (10, "a day"), ("", "a day")])
def test_a_day_without_a_tomorrow_is_refused(room, shown, words):
    reply = room.ask(shown)
    assert (reply.status_code, words in reply.text) == (422, True)


@pytest.mark.parametrize("is_shared", [False, True])
def test_quiz_me_asks_the_same_question_says_why_and_does_not_move_the_run(visitor, stranger, is_shared):
    run = visitor.start("/gold/samples/seven-dwarves")
    student, url = (stranger, link_to(visitor, run)) if is_shared else (visitor, run)
    quiz = student.start(f"{url}/move", fields_of(student.get(f"{url}?day=2"), "#moves") | {"move": "quiz"})
    page = student.get(quiz)
    assert (text_of(page, "#question"), text_of(page, "#status")[:5]) == ("Who leaves on day 3?", "Day 2")
    page = student.get(f"{quiz}?answer=1")
    assert "let Azaghâl leave a day early" in text_of(page, "#verdict")
    assert "The day of the return is not a rest day." in text_of(page, "#verdict")
    assert page_of(page).select_one("#next-question")["href"] == f"{url}/quiz/6"
    assert text_of(student.get(f"{quiz}?answer=2"), "#verdict h2") == "Right!"
    assert page_of(student.get(f"{quiz}?answer=7")).select("#answers")
    assert student.get(f"{url}/quiz/10").status_code == 404
    assert text_of(visitor.get(run), "#status").startswith("Ready to start")
