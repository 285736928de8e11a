"""A challenge for the whole class."""

import pytest

from tests.visitor import page_of, text_of
from tests.web.classroom.room import Room
from webapp.simulations.gold.challenges import numbered_challenge
from webapp.simulations.gold.shortcut import last_day

CHALLENGE = numbered_challenge(1)
MANAGERS_DAY = last_day(CHALLENGE.config)


@pytest.fixture
def room(room):
    room.teacher.post(f"{room.url}/class/challenge", {"key": "1"})
    return room


def board(room):
    return [" ".join(each.text.split()) for each in page_of(room.teacher.get(room.url)).select("#board .person")]


def test_each_members_best_try_is_on_the_board_and_in_the_csv(room):
    slow, usual, _ = room.phone(), room.phone(), room.phone()
    slow.play_challenge("end-day", "end-day", "finish")
    usual.play_challenge("hint", "finish")
    usual.play_challenge("end-day", "finish")
    assert board(room) == [f"Finnr the Wise day {MANAGERS_DAY}, 1 hint", f"Ginnarr the Bold day {MANAGERS_DAY + 2}"]
    page = room.teacher.get(room.url)
    assert text_of(page, "#board .count") == "2 of 3 finished"
    assert text_of(page, ".spread .best") == f"Day {CHALLENGE.best_day} the best 0"
    assert text_of(page, ".spread .managers") == f"Day {MANAGERS_DAY} the manager 1"
    assert room.csv()[1].endswith(f"Finnr the Wise,{MANAGERS_DAY},{CHALLENGE.best_day},false,,1,false")
    slow.play_challenge("finish")
    assert board(room)[0] == f"Ginnarr the Bold day {MANAGERS_DAY}"
    assert f"day {MANAGERS_DAY}" in text_of(slow.page(), "#own-result")


def test_an_unfinished_try_is_taken_up_again_and_a_result_outlives_its_run(room):
    phone = room.phone()
    run = phone.play_challenge("end-day")
    assert board(room) == []
    assert phone.play_challenge("finish") == run
    phone.post(f"{run}/delete")
    assert len(board(room)) == 1


def test_a_try_from_before_the_challenge_or_after_its_close_does_not_count(room):
    phone = room.phone()
    earlier = phone.play_challenge("finish")
    for fields in ({}, {"key": "1"}):
        room.teacher.post(f"{room.url}/class/challenge", fields)
    phone.get(earlier)
    late = phone.play_challenge()
    room.teacher.post(f"{room.url}/class/challenge")
    phone.post(f"{late}/move", {"revision": 0, "move": "finish"})
    assert board(room) == []
    assert "closed" in phone.post(f"{phone.url}/challenge").text


def test_a_member_of_two_classes_loses_no_result(app, room, stranger):
    run = (phone := room.phone()).play_challenge()
    phone.post("/join", {"code": Room(app, stranger).code})
    phone.post(f"{run}/move", {"revision": 0, "move": "finish"}, htmx=True)
    assert len(board(room)) == 1
    assert "is on the board" in phone.get(f"{phone.url}/news").text


def test_the_challenge_is_offered_again_once_a_question_is_answered(room):
    phone = room.phone()
    room.teacher.get(room.run)
    room.ask(-1)
    assert not page_of(phone.page()).select("#offer")
    room.reveal()
    assert page_of(phone.page()).select("#verdict, #offer button")[1].text.strip() == "Play the challenge"


def test_a_member_who_is_playing_is_called_when_the_challenge_changes(room):
    phone = room.phone()
    news = page_of(phone.get(phone.play_challenge())).select_one("#news")["hx-get"]
    assert not phone.get(news).text.strip()
    room.teacher.post(f"{room.url}/class/challenge")
    assert "closed" in text_of(phone.get(news), ".calling")
    room.teacher.post(f"{room.url}/class/challenge", {"key": "2"})
    assert "new challenge" in text_of(phone.get(news), ".calling")


def test_a_member_who_leaves_can_start_a_class(room):
    run = (phone := room.phone()).play_challenge()
    assert "Start a class" not in phone.get(run).text
    phone.post("/class/leave")
    assert "Start a class" in phone.get(run).text


def test_setting_it_twice_keeps_the_board(room):
    room.phone().play_challenge("finish")
    room.teacher.post(f"{room.url}/class/challenge", {"key": "1"})
    assert len(board(room)) == 1


def test_the_teacher_plays_a_members_plan_and_the_class_sees_it(room):
    phone = room.phone()
    phone.play_challenge("end-day", "end-day", "finish")
    room.run, again = (room.teacher.start(f"{room.url}/class/plan", {"member": 0}) for _ in range(2))
    assert again == room.run
    assert "following a plan" in text_of(room.move("end"), ".run-head")
    page = phone.page()
    assert text_of(page, "h1") == "The plan of Ginnarr the Bold"
    assert text_of(page, "#status").startswith(f"Day {MANAGERS_DAY + 2}: completed")
    assert room.teacher.post(f"{room.url}/class/plan", {"member": 1}).status_code == 404
    assert room.teacher.post(f"{room.run}/copy").status_code == 200
