import json
import re
import zlib
from copy import deepcopy
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.sizes import examples
from tests.visitor import fields_of, page_of, text_of
from tests.web.played import PLAYED, shown
from webapp.storage.export import read_export, write_export


def link_to(visitor, run):
    return page_of(visitor.post(f"{run}/share")).select_one("#share-link")["value"].removeprefix("http://localhost")


def imported(visitor, text):
    return visitor.post("/import", {"run": (BytesIO(text.encode()), "run.json")})


@pytest.mark.parametrize("name", PLAYED)
@pytest.mark.sample(1, name=["gold by hand", "hatchery", "life", "mastermind"])
def test_a_viewer_can_look_and_copy_but_change_nothing_until_the_link_is_revoked(app, visitor, stranger, name):
    run = PLAYED[name](visitor)
    link, before, export = link_to(visitor, run), shown(visitor, run, name), visitor.get(f"{run}/export").text
    assert shown(stranger, link, name) == before
    assert run not in stranger.get(link).text

    moves = [
        {"move": move, "revision": n, "step": 9, "target": 1} for move in ("undo", "clear", "to") for n in (-1, 0, 8)
    ]
    for rule in app.url_map.iter_rules():
        if "POST" in rule.methods and rule.rule.startswith("/runs/") and not rule.rule.endswith("/copy"):
            for move in moves:
                url = re.sub("<.*?>", "best", rule.rule.replace("/runs/<run_id>", link))
                stranger.post(url, move | {"day": 1, "title": "Mine"})
    assert visitor.get(f"{run}/export").text == export
    assert [stranger.get(f"{link}/{page}").status_code for page in ("check", "compare", "best")] == [404] * 3

    copy = stranger.start(f"{link}/copy")
    visitor.post(f"{run}/revoke")
    assert [stranger.get(link).status_code, stranger.post(f"{link}/copy").status_code] == [404, 404]
    assert link_to(visitor, run) != link
    visitor.post(f"{run}/delete")
    assert shown(stranger, copy, name) == before


@pytest.mark.full
def test_a_viewer_steps_through_each_kind_of_run(visitor, stranger):
    links = {name: link_to(visitor, PLAYED[name](visitor)) for name in ("gold", "hatchery", "life", "mastermind")}
    day = stranger.post(f"{links['gold']}/move", fields_of(stranger.get(links["gold"]), "#moves") | {"move": "next"})
    assert text_of(day, "#status").startswith("Day 7")
    assert text_of(stranger.get(f"{links['hatchery']}?at=1"), "#status").startswith("Quarter 2 ")
    assert text_of(stranger.get(f"{links['mastermind']}?at=0"), "#status") == "Guess 1 of 10."
    on = fields_of(stranger.get(links["life"]), "#jump") | {"target": 60}
    assert b'"status":"Step 60:' in stranger.post(f"{links['life']}/frames", on, htmx=True).data


@pytest.mark.parametrize("path", ["/mastermind", "/go-fish", "/over-under-7"])
def test_a_game_under_way_is_shared_without_its_secret_and_cannot_travel(visitor, stranger, path):
    run = visitor.start(path)
    link = link_to(visitor, run)
    replies = [visitor.get(f"{run}/export"), visitor.post(f"{run}/copy"), stranger.post(f"{link}/copy")]
    replies += [stranger.get(f"{link}/{page}") for page in ("export", "report")]
    assert {text_of(reply, "[role=alert]").partition(",")[0] for reply in replies} == {
        "A game can be downloaded or copied only after it is over"
    }
    assert not page_of(stranger.get(f"{link}?at=99")).select(".secret .peg, [name=move]")


@pytest.mark.parametrize("name", PLAYED)
@pytest.mark.sample(3)
def test_an_export_imports_as_the_same_run_however_it_is_laid_out(visitor, stranger, name):
    run = PLAYED[name](visitor)
    tidied = json.dumps(visitor.get(f"{run}/export").json, indent=2, sort_keys=True).replace("\n", "\r\n")
    again = stranger.start("/import", {"run": (BytesIO(tidied.encode("utf-16")), "run.json")})
    assert shown(stranger, again, name) == shown(visitor, run, name)
    assert text_of(stranger.get("/mastermind"), "#record dl") == "Won0Lost0"


def test_a_damaged_or_newer_file_is_refused_by_cause(visitor):
    text = visitor.get(f"{PLAYED['gold plan'](visitor)}/export").text
    run = read_export(text)
    too_soon = {**run.config, "plan": {**run.config["plan"], "left": [0, 0, 0, 0]}}
    files = {
        "isn’t JSON": "3\n7\nBalin",
        "not an exported run": '{"last_day": 9}',
        "cut short": text[:200],
        "changed since": text.replace("Balin", "Bilbo"),
        "newer Gold Fetchers": text.replace('"version":', '"version":9'),
        "more than 1,000,000 values": "[" * 2_000_000,
        'no simulation "chess"': write_export(run._replace(simulation="chess")),
        "breaks the rules": write_export(run._replace(config=too_soon)),
        "is not over": write_export(run._replace(simulation="mastermind", config={}, state={"moves": ["1234"]})),
    }
    for cause, content in files.items():
        assert cause in text_of(imported(visitor, content), "[role=alert]")


def places(value, path=()):
    yield path
    for key in value if isinstance(value, dict) else range(min(len(value), 3)) if isinstance(value, list) else ():
        yield from places(value[key], (*path, key))


def spoiled(value, data):
    holder = [deepcopy(value)]
    *path, last = (0, *data.draw(st.sampled_from(list(places(value)))))
    target = holder
    for key in path:
        target = target[key]
    target[last] = data.draw(
        st.sampled_from([None, -1, 0, 1.0, True, 10**30, "", "x", "\0", [], {}, [[]], [1, 99], "1234"])
    )
    return holder[0]


@pytest.mark.parametrize("name", PLAYED)
@pytest.mark.sample(1, name=["gold changed", "hatchery", "life", "over-under-7"])
def test_a_forged_export_is_refused_or_opens(visitor, stranger, name):
    run = read_export(visitor.get(f"{PLAYED[name](visitor)}/export").text)

    @examples(50, quick=8)
    @given(st.data())
    def forge(data):
        changed = spoiled({"config": run.config, "state": run.state}, data)
        forged = run._replace(**changed) if isinstance(changed, dict) else run
        if run.parts and data.draw(st.booleans()):
            part = data.draw(st.sampled_from([part for part in sorted(run.parts) if part[0] != "census"]))
            head, mark, cells = zlib.decompress(run.parts[part]).partition(b"\n")
            content = json.dumps(spoiled(json.loads(head), data)).encode() + mark + cells
            forged = run._replace(parts=run.parts | {part: zlib.compress(content)})
        reply = imported(stranger, write_export(forged))
        assert reply.status_code in (200, 422)
        assert bool(page_of(reply).select("#status")) == (reply.status_code == 200)
        if reply.status_code == 200:
            assert stranger.get(f"{reply.request.path}/report").status_code == 200

    forge()


@pytest.mark.parametrize(
    ("name", "at", "status"),
    [("gold", 5, "Day 5:"), ("hatchery", 1, "Quarter 2 "), ("life", 3, "Step 3:"), ("life", 90, "Step 90:")],
)
@pytest.mark.sample(1)
def test_a_copy_starts_where_its_viewer_was(visitor, stranger, name, at, status):
    link = link_to(visitor, PLAYED[name](visitor))
    assert page_of(stranger.get(link)).select("#copy-at")
    assert text_of(stranger.post(f"{link}/copy", {"at": at}), "#status").startswith(status)
