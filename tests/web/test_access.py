"""Who can open which run, however browsers join, leave and shut each other out."""

from concurrent.futures import ThreadPoolExecutor, wait
from dataclasses import dataclass, field
from threading import Barrier

import pytest
from hypothesis import settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test
from sqlalchemy import event, select

from tests.visitor import Visitor, page_of, text_of
from tests.web.test_devices import code_of, join, runs_of
from tests.web.test_sharing import link_to
from webapp.storage import tables
from webapp.storage.owners import Owners, new_id
from webapp.web.frame import new_runs

BROWSER = st.integers(0, 3)
RECENT = st.integers(0, 3)  # which of the latest codes, runs or links


@dataclass(eq=False)
class Group:
    """The model: what some browsers have together."""

    runs: set = field(default_factory=set)
    code: str | None = None


def recent(things, number):
    return things[-1 - number % len(things)]


class FourBrowsers(RuleBasedStateMachine):
    def __init__(self, app):
        super().__init__()
        self.browsers, self.outsider = [Visitor(app) for _ in range(4)], Visitor(app)
        self.groups = [Group() for _ in self.browsers]
        self.codes, self.runs, self.links = [], [], []  # all that there have been
        self.link_of = {}  # by run, while it works

    @initialize(joiners=st.sets(st.integers(1, 3)))
    def begin(self, joiners):
        self.start_a_run(0)
        self.share(0, 0)
        self.make_a_code(0)
        for who in sorted(joiners):
            self.open_a_code(who, 0)

    @rule(who=BROWSER)
    def start_a_run(self, who):
        self.runs.append(self.browsers[who].start("/mastermind"))
        self.groups[who].runs.add(self.runs[-1])

    @rule(who=BROWSER, which=RECENT)
    def delete(self, who, which):
        run, own = recent(self.runs, which), self.groups[who].runs
        assert self.browsers[who].post(f"{run}/delete").status_code == (200 if run in own else 404)
        if run in own:
            own.remove(run)
            self.link_of.pop(run, None)

    @rule(who=BROWSER, which=RECENT)
    def share(self, who, which):
        if (run := recent(self.runs, which)) in self.groups[who].runs:
            link = link_to(self.browsers[who], run)
            assert link == self.link_of[run] if run in self.link_of else link not in self.links
            self.link_of[run] = link
            self.links.append(link)
        else:
            assert self.browsers[who].post(f"{run}/share").status_code == 404

    @rule(who=BROWSER, which=RECENT)
    def revoke_a_share_link(self, who, which):
        self.browsers[who].post(f"{(run := recent(self.runs, which))}/revoke")
        if run in self.groups[who].runs:
            self.link_of.pop(run, None)

    @rule(who=BROWSER)
    def make_a_code(self, who):
        code, group = code_of(self.browsers[who]), self.groups[who]
        assert code == group.code if group.code else code not in self.codes
        group.code = code
        self.codes.append(code)

    @rule(who=BROWSER)
    def revoke_the_code(self, who):
        self.browsers[who].post("/devices", {"action": "revoke"})
        self.groups[who].code = None

    @rule(who=BROWSER, which=RECENT)
    def open_a_code(self, who, which):
        code, own = recent(self.codes, which), self.groups[who]
        other = next((group for group in self.groups if group.code == code), None)
        assert join(self.browsers[who], code).status_code == (200 if other else 404)
        if other:
            other.runs |= own.runs
            self.groups = [other if group is own else group for group in self.groups]

    @rule(who=BROWSER, host=BROWSER)
    def join_another(self, who, host):
        self.make_a_code(host)
        self.open_a_code(who, 0)

    @rule(who=BROWSER)
    def leave(self, who):
        self.browsers[who].post("/devices", {"action": "leave"})
        if self.groups.count(self.groups[who]) > 1:
            self.groups[who].code = None
            self.groups[who] = Group()

    @rule(who=BROWSER)
    def shut_others_out(self, who):
        self.browsers[who].post("/devices", {"action": "shut-out"})
        own = self.groups[who]
        self.groups = [Group() if group is own else group for group in self.groups]
        self.groups[who] = Group(own.runs)
        self.link_of = {run: link for run, link in self.link_of.items() if run not in own.runs}

    @invariant()
    def each_browser_has_its_groups_runs_and_code(self):
        for browser, group in zip(self.browsers, self.groups, strict=True):
            assert {run for run in self.runs if browser.get(run).status_code == 200} == group.runs
            page, others = browser.get("/devices").text, self.groups.count(group) - 1
            assert {code for code in self.codes if code in page} == {group.code} - {None}
            assert f"<p>{others} other browser" in page if others else "can open your runs" not in page

    @invariant()
    def only_links_that_are_not_revoked_open(self):
        working = {link for link in self.links if self.outsider.get(link).status_code == 200}
        assert working == set(self.link_of.values())

    def teardown(self):
        assert list(map(runs_of, self.browsers)) == [group.runs for group in self.groups]


def test_four_browsers_have_what_a_plain_model_says(app, full):
    size = settings(max_examples=25 if full else 6, stateful_step_count=25 if full else 15)
    run_state_machine_as_test(lambda: FourBrowsers(app), settings=size)


def test_joining_says_that_other_browsers_come_along(app, visitor, stranger):
    address = f"/devices/join?code={code_of(visitor)}"
    assert not page_of(stranger.get(address)).select("#others")
    join(Visitor(app), code_of(stranger))
    assert "with 1 other browser, which will get those runs too" in text_of(stranger.get(address), "#others")


@pytest.mark.parametrize("action", ["join", "shut-out"])
def test_a_run_that_is_under_way_when_its_browser_gets_a_new_owner_goes_along(
    app, visitor, stranger, monkeypatch, action
):
    other_tab, code = Visitor(app, visitor.client.get_cookie("goldfetchers").value), code_of(stranger)
    meanwhile = {
        "join": lambda: join(other_tab, code),
        "shut-out": lambda: other_tab.post("/devices", {"action": action}),
    }
    if action == "shut-out":
        join(visitor, code)
    check_room = new_runs.refuse_if_full

    def check_room_and_wait(*arguments, **options):
        check_room(*arguments, **options)
        with ThreadPoolExecutor(1) as pool:
            pool.submit(meanwhile[action]).result()

    monkeypatch.setattr(new_runs, "refuse_if_full", check_room_and_wait)
    run = visitor.start("/challenges/1")
    assert (runs_of(visitor), runs_of(stranger)) == ({run}, {run} if action == "join" else set())


@pytest.fixture
def store(app):
    return app.extensions["runs"]


def at_once(engine, *writes):
    """Run writes in threads. Each waits a moment for the others before every statement, so that they interleave."""
    meeting = Barrier(len(writes))

    def meet(*_):
        try:
            meeting.wait(0.01)
        except RuntimeError:  # another is waiting for a lock, or has ended
            meeting.reset()

    event.listen(engine, "before_cursor_execute", meet)
    with ThreadPoolExecutor(len(writes)) as pool:
        results = [done.result() for done in [pool.submit(write) for write in writes]]
    event.remove(engine, "before_cursor_execute", meet)
    return results


def joined(owners, count):
    first, *others = browsers = [new_id() for _ in range(count)]
    owners.make_code(first)
    assert all(owners.join(other, owners.code_of(first)) for other in others)
    return browsers


def test_a_join_waits_for_a_run_whose_owner_has_been_looked_up(store):
    owners = Owners(store.engine)
    (ann,), (cat,) = joined(owners, 1), joined(owners, 1)
    code = owners.code_of(cat)
    with ThreadPoolExecutor(1) as pool:

        @event.listens_for(store.engine, "before_cursor_execute")
        def join_first(_connection, _cursor, statement, *_):
            if statement.startswith("INSERT INTO runs"):
                wait([pool.submit(owners.join, ann, code)], timeout=0.3)

        run = store.create(ann, "gold", "", "{}", {}, "")
    event.remove(store.engine, "before_cursor_execute", join_first)
    assert (owners.of(ann), store.find(cat, run.id).owner) == (cat, cat)


@pytest.mark.parametrize("change", ["join", "shut out", "join each other", "both leave", "both shut out"])
@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.sample(1)
def test_whatever_is_written_while_owners_change_belongs_to_a_browser(store, change, order):
    owners = Owners(store.engine)
    (ann, bob), (cat,) = joined(owners, 2), joined(owners, 1)
    run, anns, cats = store.create(ann, "gold", "", "{}", {}, ""), owners.code_of(ann), owners.code_of(cat)
    changes = {
        "join": [lambda: owners.join(ann, cats)],
        "shut out": [lambda: owners.shut_others_out(ann)],
        "join each other": [lambda: owners.join(ann, cats), lambda: owners.join(cat, anns)],
        "both leave": [lambda: owners.leave(ann), lambda: owners.leave(bob)],
        "both shut out": [lambda: owners.shut_others_out(ann), lambda: owners.shut_others_out(bob)],
    }
    writes = [
        lambda: store.create(ann, "gold", "", "{}", {}, ""),
        lambda: store.move(run, 0, {}, "", earns="A prize"),
        lambda: owners.make_code(bob),
    ]
    at_once(store.engine, *[*changes[change], *writes][::order])

    known = set(map(owners.of, (ann, bob, cat)))
    assert sum(map(store.count, known)) == 2
    assert [store.achievements(owner) for owner in known if store.find(owner, run.id)] == [{"A prize"}]
    with store.engine.connect() as connection:
        for table in tables.metadata.tables.values():
            assert "owner" not in table.c or set(connection.scalars(select(table.c.owner))) <= known


@pytest.mark.parametrize("order", [1, -1])
def test_nothing_that_is_under_way_gets_past_a_shut_out(store, order):
    owners = Owners(store.engine)
    (ann, bob), cat = joined(owners, 2), new_id()
    run, code = store.create(ann, "gold", "", "{}", {}, ""), owners.code_of(ann)
    writes = [
        lambda: owners.shut_others_out(ann),
        lambda: store.share(run),
        lambda: owners.make_code(bob),
        lambda: owners.join(cat, code),
    ]
    at_once(store.engine, *writes[::order])
    assert len(set(map(owners.of, (ann, bob, cat)))) == 3
    assert (store.find(owners.of(ann), run.id).share_key, owners.code_of(owners.of(ann))) == (None, None)
