import time
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise

import pytest

from tests.visitor import Visitor, page_of, text_of
from tests.web.played import PLAYED
from tests.web.test_sharing import link_to
from webapp.web.frame import following, watching


def follow(visitor, link, seen=""):
    return visitor.get(f"{link}/follow", headers={"HX-Request": "1", "X-Seen": str(seen)})


@pytest.mark.parametrize("name", PLAYED)
@pytest.mark.sample(1, name=["gold by hand", "hatchery", "life", "mastermind"])
def test_every_follower_gets_the_same_reply_which_names_none_of_them(app, visitor, name):
    run = PLAYED[name](visitor)
    link = link_to(visitor, run)
    first = follow(Visitor(app), link)
    following._render_once.cache_clear()
    assert (first.status_code, first.data) == (200, follow(visitor, link).data)
    assert run.encode() not in first.data
    assert follow(visitor, link, first.headers["X-Revision"]).status_code == 204
    assert follow(visitor, run).status_code == 404


@pytest.mark.full
def test_a_crowd_waits_on_one_lookout_and_all_hear_of_a_move_and_of_the_end(app, visitor, monkeypatch):
    app.config["FOLLOWERS_MAY_WAIT"] = True
    run, store, looks = visitor.start("/gold/samples/seven-dwarves"), app.extensions["runs"], []
    link, crowd, look = link_to(visitor, run), [Visitor(app) for _ in range(20)], store.shared_revision
    monkeypatch.setattr(store, "shared_revision", lambda key: looks.append(time.monotonic()) or look(key))

    def replies(seen, action, fields=None):
        with ThreadPoolExecutor(len(crowd)) as pool:
            waiting = pool.map(lambda each: follow(each, link, seen), crowd)
            time.sleep(0.3)
            visitor.post(f"{run}/{action}", fields)
        return list(waiting)

    moved = replies(0, "move", {"revision": 0, "move": "next"})
    assert {text_of(reply, "#status")[:5] for reply in moved} == {"Day 0"}
    assert {field["value"] for field in page_of(moved[0]).select("[name=csrf_token]")} == {""}
    assert {reply.status_code for reply in replies(1, "revoke")} == {404}
    assert all(later - earlier >= watching.POLL_SECONDS for earlier, later in pairwise(looks))
