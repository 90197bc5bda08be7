"""Several servers on one PostgreSQL."""

import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import numpy as np
import psutil
import pytest

from app.core.arrays import unit
from app.core.caller import SYSTEM_CALLER
from app.db import postgres as driver
from app.gallery.gallery import NewFace
from app.operations.housekeeping import run_housekeeping
from app.people.persons import insert_person, new_person
from bench.postgres import Postgres
from bench.server import serving
from tests.conftest import KEY, SAMPLES, eventually, hence, need, open_api, refusal
from tests.pictures import collins, collins_again, hopper, wall


@pytest.fixture
def replicas(start, postgres):
    url = postgres().create()
    return start(database_url=url), start(database_url=url)


def test_what_one_acknowledges_the_other_knows(replicas):
    one, other = replicas
    person, door = one.enrol(collins), one.key("door")
    assert other.identify(collins_again)["person"] == person
    assert refusal(other.call("enrol", collins, name="X")) == (409, "duplicate_face")
    one.change(person, suspended=True)
    assert other.identify(collins)["decision"] == "denied"
    other.delete(f"/v1/persons/{person['id']}")
    assert one.identify(collins)["decision"] == "unknown"
    assert other.post("/v1/liveness/challenges", headers=door.headers).status_code == 201
    one.delete(f"/v1/keys/{door.id}")
    assert other.post("/v1/liveness/challenges", headers=door.headers).status_code == 401


def test_a_frozen_database_is_given_up_on_and_comes_back(new_settings, monkeypatch):
    need(Postgres.programs(), "needs PostgreSQL's server programs")
    monkeypatch.setattr(driver, "QUICK", 0.5)
    with Postgres.running() as database, ExitStack() as site, ExitStack() as stack:
        api = open_api(site, new_settings(database_url=database.create() + "?connect_timeout=2"))
        api.enrol(collins)
        main = psutil.Process(database.process_id)
        for process in main, *main.children():
            process.suspend()
            stack.callback(process.resume)
        assert refusal(api.call("identify", collins)) == (503, "database_unavailable")
        assert refusal(api.get("/readyz")) == (503, "database_unavailable")
        stack.close()
        assert api.identify(collins)["decision"] == "match"


def test_a_slow_commit_is_not_overtaken_and_lost(replicas):
    (one, other), started, go_on = replicas, threading.Event(), threading.Event()
    vector = unit(np.random.default_rng(0).normal(size=(1, 128)))

    def slowly():
        with one.site.db.write() as session:
            insert_person(session, person := new_person(session, SYSTEM_CALLER, {"name": "Slow"}))
            one.site.gallery.add(session, person, [NewFace(vector[0])])
            started.set()
            go_on.wait(8)
        return person.number

    with ThreadPoolExecutor() as clients:
        slow = clients.submit(slowly)
        started.wait(30)
        quick = clients.submit(other.enrol, collins)
        for _ in range(10):  # Searches go on, and must not move past the open transaction.
            assert other.identify(hopper)["decision"] == "unknown"
        assert not quick.done()
        go_on.set()
        quick.result()
    with other.site.db.read() as session:
        search = other.site.gallery.search(session, vector[0])
    assert (search.hits[0].person, search.threshold.faces) == (slow.result(), 2)


def test_each_thing_happens_once(replicas, receiver, liveness_models):
    one = replicas[0]
    one.change(one.enrol(collins, kind="visitor"), valid_until=hence(seconds=0))
    hook = one.create("webhooks", url=receiver.url, types=["identity.checked", "visitor.expired"])
    challenge = one.call("liveness/challenges").json()["id"]
    with ThreadPoolExecutor(6) as clients:
        answers = clients.map(lambda api: api.identify(wall, challenge_id=challenge), replicas * 10)
        assert [each["reasons"] for each in answers].count(["challenge_invalid"]) == 19
        list(clients.map(run_housekeeping, [api.site for api in replicas * 2]))
    assert len(one.get("/v1/calibrations").json()["items"]) == 1
    assert len(one.events(type="visitor.expired")) == 1
    eventually(lambda: one.get(f"/v1/webhooks/{hook['id']}").json()["delivered"] == 21)
    assert len({post.headers["webhook-id"] for post in receiver.posts}) == len(receiver.posts) == 21


def test_servers_that_start_at_once_migrate_once(place, postgres):
    place |= {"database_url": postgres().create(), "admin_key": KEY}
    with ExitStack() as stack, ThreadPoolExecutor() as starts:
        servers = list(starts.map(stack.enter_context, [serving(**place) for _ in range(2)]))
        assert [len(each.client.get("/v1/keys").json()["items"]) for each in servers] == [1, 1]


def test_without_its_database_a_replica_decides_nothing_and_then_recovers(new_settings):
    need(Postgres.programs(), "needs PostgreSQL's server programs")
    with Postgres.running() as server, ExitStack() as stack:
        api = open_api(stack, new_settings(database_url=server.create()))
        person = api.enrol(collins)
        server.stop()
        for answer in api.call("identify", collins, liveness="off"), api.get("/readyz"):
            assert refusal(answer) == (503, "database_unavailable")
        assert api.get("/healthz").status_code == 200
        server.start()
        assert api.identify(collins_again)["person"] == person
        assert len(api.events(type="identity.checked")) == 1


def test_a_site_moves_whole(new_settings, start, postgres, command):
    def state(api):
        lists = "persons", "keys", "groups", "templates", "events"
        return [api.get(f"/v1/{each}").json() for each in lists]

    settings, url = new_settings(keep_crops=True), postgres().create()
    with ExitStack() as stack:
        old = open_api(stack, settings)
        old.create("groups", name="Staff")
        closed = old.create("groups", name="Closed")
        person = old.enrol(collins, name="김민준", groups="Staff", metadata='{"a": "\\u0000"}')
        door = old.key("door", liveness="off", groups=["Closed"])
        old.delete(f"/v1/groups/{closed['id']}")
        old.shelve("card", front=(SAMPLES / "photos" / "card.jpg").read_bytes())
        before = state(old)
        assert "Stop the server" in command(settings, "move-database", url).stderr
    assert "Copied 1 people" in command(settings, "move-database", url).stdout
    assert "Nothing was moved" in command(settings, "move-database", url).stderr

    new = start(database_url=url)
    assert state(new) == before
    assert new.identify(collins_again)["person"] == person
    new.create("groups", name="Later")  # It must not take the closed group's number.
    new.enrol(hopper, groups="Later")
    new.headers = door.headers
    assert new.identify(hopper)["reasons"] == ["wrong_group"]
