"""Starting a class, joining it, following the teacher, and the end."""

import re
import time
from concurrent.futures import ThreadPoolExecutor

import pytest
import segno
from sqlalchemy import func, select

from tests.apps import SECRET_KEY
from tests.visitor import Visitor, page_of, text_of
from tests.web.classroom.room import HTMX, Room
from tests.web.played import PLAYED
from tests.web.test_sharing import link_to
from webapp.settings import Settings
from webapp.storage import classes, tables
from webapp.web.app import create_app
from webapp.web.classroom import address
from webapp.web.classroom.names import name_of


def test_a_code_is_taken_as_people_type_it_and_one_browser_joins_once(room):
    phone = room.phone()
    name = text_of(phone.page(), "#me b")
    for typed in (room.code.lower(), f" {room.code.replace('-', ' ')} ", f"http://a.test/join?code={room.code}"):
        assert text_of(phone.post("/join", {"code": typed}), "#me b") == name
    assert phone.get(f"/join?code={room.code}").location == phone.url
    assert text_of(room.phone().page(), "#me b") != name
    assert room.teacher.get(f"{room.url}/class/joined").text == "2"


def test_a_crowd_that_joins_at_once_gets_different_names(app, room):
    with ThreadPoolExecutor(8) as pool:
        names = set(pool.map(lambda _: text_of(room.phone().page(), "#me b"), range(16)))
    assert len(names) == 16
    assert len(set(map(name_of, range(classes.MAX_MEMBERS)))) == classes.MAX_MEMBERS


@pytest.mark.parametrize(
    ("typed", "words"), [("", "this one has 0"), ("<b>\0", "this one has 1"), ("AAAA-AAAA", "No class has that code")]
)
def test_a_wrong_code_gets_a_message_and_stays_in_its_box(room, stranger, typed, words):
    reply = stranger.post("/join", {"code": typed})
    assert (reply.status_code, words in text_of(reply, "[role=alert]")) == (422, True)
    assert page_of(reply).select_one("#code")["value"][:3] == typed[:3]


def test_a_full_class_says_so(room, stranger, monkeypatch):
    monkeypatch.setattr(classes, "MAX_MEMBERS", 1)
    room.phone()
    assert "full" in text_of(stranger.post("/join", {"code": room.code}), "[role=alert]")


@pytest.mark.parametrize("way", ["ended", "expired", "deleted"])
def test_when_a_class_is_over_its_code_fails_and_its_phones_leave(room, stranger, monkeypatch, way):
    page = (phone := room.phone()).page()
    if way == "expired":
        later = time.time() + classes.HOURS * 3600
        monkeypatch.setattr(time, "time", lambda: later)
    else:
        room.teacher.post(f"{room.url}/class/end" if way == "ended" else f"{room.url}/delete")
    words = "No class" if way == "deleted" else "expired"
    assert words in text_of(stranger.post("/join", {"code": room.code}), "[role=alert]")
    assert phone.listen(page).headers["HX-Redirect"] == phone.url
    assert "has ended" in text_of(phone.page(), "#status")
    assert "Start a class" in room.teacher.get(room.run).text


def test_a_removed_member_leaves_until_the_teacher_lets_them_back_in(room):
    first, second = room.phone(), room.phone()
    room.teacher.post(f"{room.url}/class/remove", {"member": 0})
    assert "removed" in text_of(first.page(), "#status")
    assert "removed" in text_of(first.post("/join", {"code": room.code}), "[role=alert]")
    assert text_of(room.teacher.get(room.url), "#members .person b") == text_of(second.page(), "#me b")
    room.teacher.post(f"{room.url}/class/remove", {"back": 0})
    assert text_of(first.page(), "#me b") == name_of(0)


def test_starting_twice_gives_one_class(app, room):
    assert Room(app, room.teacher, room.run).code == room.code


def test_only_the_teacher_reaches_the_class_and_only_members_see_it(room, stranger):
    phone, shared = room.phone(), link_to_class(room)
    assert stranger.get(phone.url).location == "/join"
    for who in (phone, stranger):
        pages = ["", "/report", "/export", "/class/room", "/class/joined", "/class/question", "/class/answered/1"]
        assert {who.get(start + page).status_code for page in pages for start in (room.url, shared)} <= {404, 422}
        posts = ["end", "remove", "reveal", "challenge", "plan", f"ask/{room.run[6:]}"]
        assert {who.post(f"{room.url}/class/{post}").status_code for post in posts} == {404}
    assert room.teacher.post(f"{room.url}/copy").status_code == 422


def link_to_class(room):
    room.teacher.post(f"{room.url}/share")
    with room.app.extensions["runs"].engine.connect() as connection:
        return "/runs/" + connection.scalar(select(func.max(tables.runs.c.share_key)))


def test_the_class_follows_moves_take_over_and_a_tab_that_was_left(room):
    page = (phone := room.phone()).page()
    assert phone.listen(page).status_code == 204
    room.move("next")
    assert text_of(page := phone.listen(page), "#status").startswith("Day 0")
    room.move("take-over")
    assert text_of(page := phone.listen(page), "h1") == "Seven dwarves: taken over on day 0"
    room.teacher.post(f"{room.run}/move", {"revision": 1, "move": "next"}, htmx=True)
    assert text_of(phone.listen(page), "#status").startswith("Day 1")


def test_what_is_no_run_of_the_teachers_is_not_shown(room, stranger):
    page = (phone := room.phone()).page()
    other = stranger.start("/gold/samples/copper-hill")
    for url in (room.teacher.start("/teach", {"exercise": "gold"}), link_to(stranger, other), other, room.url, "/"):
        room.teacher.get(url, follow_redirects=True)
    room.teacher.get(room.teacher.start("/gold/samples/copper-hill") + "/best")
    assert phone.listen(page).status_code == 204


@pytest.mark.parametrize("name", ["hatchery", "life", "mastermind"])
def test_another_simulation_is_followed_only_by_members_and_only_while_it_is_shown(room, stranger, name):
    page = (phone := room.phone()).page()
    run = PLAYED[name](room.teacher)
    real_link = link_to(room.teacher, run)
    room.teacher.get(run)
    assert phone.listen(page).headers["HX-Redirect"] == phone.url
    page = phone.page()
    assert real_link[6:] not in page.text
    follow = page_of(page).select_one("#follow[data-always]")["hx-get"]
    assert [who.get(follow, headers=HTMX).status_code for who in (phone, stranger)] == [200, 404]
    assert {phone.get(follow.replace("/follow", it)).status_code for it in ("", "/report", "/export")} == {404}
    assert phone.listen(page).status_code == 204
    room.teacher.get(room.run)
    assert phone.get(follow, headers=HTMX).status_code == 404
    assert phone.listen(page).headers["HX-Redirect"] == phone.url


@pytest.mark.full
def test_a_waiting_phone_hears_of_a_move(app, room):
    app.config["FOLLOWERS_MAY_WAIT"] = True
    page = (phone := room.phone()).page()
    with ThreadPoolExecutor(1) as pool:
        waiting = pool.submit(phone.listen, page)
        time.sleep(0.3)
        room.move("next")
    assert text_of(waiting.result(), "#status").startswith("Day 0")


def test_pruning_deletes_all_of_a_class(app, room):
    room.ask(2)
    room.phone().vote("Nobody")
    store = app.extensions["runs"]
    store.untouched_since(time.time() + 1, deletes=True)
    with store.engine.connect() as connection:
        for table in (tables.classes, tables.class_members, tables.class_rounds, tables.class_answers):
            assert connection.execute(select(table)).all() == []


@pytest.mark.parametrize(
    ("listening_on", "public_url", "networks", "url", "advice"),
    [
        ("127.0.0.1", None, ["192.168.1.7"], "http://192.168.1.7/join", "--host 0.0.0.0"),
        ("0.0.0.0", None, ["192.168.1.7", "10.0.0.2"], "http://192.168.1.7/join", None),
        ("0.0.0.0", None, [], "http://localhost/join", "no network"),
        ("127.0.0.1", "http://school.test/lab", ["192.168.1.7"], "http://school.test/lab/join", None),
    ],
)
def test_the_qr_code_holds_an_address_that_phones_can_reach(
    database_url, monkeypatch, listening_on, public_url, networks, url, advice
):
    monkeypatch.setattr(address, "network_addresses", lambda: networks)
    drawn, make = [], segno.make_qr
    monkeypatch.setattr(segno, "make_qr", lambda text, **options: drawn.append(text) or make(text, **options))
    app = create_app(Settings(database_url, SECRET_KEY, public_url), listening_on=listening_on)
    app.config["SESSION_COOKIE_PATH"] = "/"
    teacher = Visitor(app)
    page = teacher.post(teacher.start("/gold/samples/seven-dwarves") + "/class")
    assert drawn[-1] == f"{url}?code={re.sub('-', '', text_of(page, '#class-code'))}"
    assert advice in text_of(page, "#unreachable") if advice else 'id="unreachable"' not in page.text
    app.extensions["runs"].engine.dispose()
