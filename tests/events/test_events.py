"""The access log."""

import csv
import io
import re
from datetime import UTC, datetime, timedelta
from zoneinfo import ZoneInfo

import pytest
from hypothesis import given
from hypothesis import strategies as st
from sqlmodel import delete

from app.core.caller import SYSTEM_CALLER
from app.core.clock import now
from app.core.text import as_cell
from app.db.tables import Event
from app.events import log as event_log
from app.events import queries as events
from app.events.event import EventType
from app.events.log import NewEvent
from app.operations.housekeeping import run_housekeeping
from tests.conftest import eventually, refusal
from tests.pictures import collins, hopper, wall


def test_decisions_and_acts_are_logged_with_who_and_where(api):
    person, door = api.enrol(collins, name="Eileen"), api.key("door", name="Gate", liveness="off")
    for image in collins, hopper, wall:
        door.identify(image)
    api.identify(collins)
    api.change(person, suspended=True)
    door.identify(collins)
    api.change(person, name="")

    def brief(event):
        names = ((event[part] or {}).get("name") for part in ("key", "person"))
        return event["type"], *names, *event["details"]

    log = sorted(api.events(), key=lambda event: event["time"])
    assert list(map(brief, log)) == [
        ("key.created", None, None),
        ("person.created", "admin", "Eileen"),
        ("key.created", "admin", None),
        ("access.granted", "Gate", "Eileen"),
        ("access.unknown", "Gate", None),
        ("access.retry", "Gate", None, "no_face"),
        ("identity.checked", "admin", "Eileen"),
        ("person.updated", "admin", "Eileen", "suspended"),
        ("access.denied", "Gate", "Eileen", "suspended"),
    ]
    assert api.get(f"/v1/events/{log[3]['id']}").json() == log[3]
    for query, places in (
        ({"type": ["access.granted", "access.denied"]}, [3, 8]),
        ({"decision": "match"}, [3, 6]),
        ({"key_id": door.id, "person_id": person["id"]}, [3, 4, 8]),
        ({"since": log[4]["time"], "until": log[6]["time"]}, [4, 5]),
        ({"person_id": ""}, []),
    ):
        assert api.events(**query) == [log[place] for place in places]
    assert refusal(api.get("/v1/events?type=acess.granted")) == (422, "invalid_request")


def test_pages_and_the_export_hold_every_event_until_it_is_old(start, monkeypatch):
    monkeypatch.setattr(events, "BATCH", 7)
    api = start(log_days=30)
    with api.site.db.write() as session:
        session.exec(delete(Event))
    for days in range(50, 0, -1):
        old = now() - timedelta(days=days - 0.5)
        api.site.event_log.enqueue(NewEvent(EventType.BACKUP_MADE, SYSTEM_CALLER, time=old))
    everything, paged, query = api.events(type="backup.made"), [], {"type": "backup.made"}
    while query.get("cursor", True):
        page = api.get("/v1/events", params=query | {"limit": 10}).json()
        paged, query["cursor"] = paged + page["items"], page["next_cursor"]
    assert (paged[::-1], len(paged)) == (everything, 50)
    rows = csv.DictReader(io.StringIO(api.get("/v1/events/export?type=backup.made").text))
    assert [row["id"] for row in rows] == [event["id"] for event in everything]

    run_housekeeping(api.site)
    assert api.events(type="backup.made") == everything[20:]


@pytest.mark.parametrize("name", ["=1+1", "@SUM(A1)", "-2", 'a";=1', "김민준", "a,b", "<b>"])
def test_names_stay_text_in_the_export(api, name):
    api.enrol(collins, name=name, external_id=name)
    export = api.get("/v1/events/export?type=person.created")
    [row] = csv.DictReader(io.StringIO(export.content.decode("utf-8-sig")))
    assert export.content.startswith(b"\xef\xbb\xbf")
    assert row["person"].replace("'", "") == name
    assert row["person"] == row["external_id"] == as_cell(name)


@given(st.text('=+-@; "\tab', max_size=8))
def test_no_cell_starts_a_formula(text):
    assert not any(re.match(r'[\s"]*[=+@-]', cell) for cell in re.split("[;\t]", as_cell(text)))


def test_all_that_is_held_on_a_person_is_exported_and_then_erased(start):
    api = start(keep_crops=True)
    person = api.enrol(collins, name="Eileen", external_id="E-1", metadata='{"floor": 3}')
    api.enrol(hopper, name="Grace")
    api.identify(collins)
    held = api.get(f"/v1/persons/{person['id']}/export").json()
    [face] = held["faces"]
    assert held["person"] == person
    assert (len(face["embedding"]), face["crop"][:5]) == (128, "iVBOR")
    types = [event["type"] for event in held["events"]]
    assert types == ["person.created", "identity.checked", "person.exported"]

    api.delete(f"/v1/persons/{person['id']}")
    # A decision that was still on its way to the log when they were erased.
    api.site.event_log.enqueue(NewEvent(EventType.ACCESS_GRANTED, SYSTEM_CALLER, person=1))
    for text in api.get("/v1/events").text, api.get("/v1/events/export").text:
        assert not re.search(f"Eileen|E-1|{person['id']}", text)
        assert all(word in text for word in ("Grace", "identity.checked", "access.granted"))


def test_decisions_outlast_a_database_fault_but_only_so_many(api, monkeypatch):
    monkeypatch.setattr(event_log, "MAX_UNSAVED", 3)
    with monkeypatch.context() as fault:
        fault.setattr(event_log, "_row", lambda *_: 1 / 0)
        answers = [api.call("identify", wall, liveness="off") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 503]
    eventually(lambda: not len(api.site.event_log))
    assert len(api.events(type="identity.checked")) == 3


def test_the_export_s_times_are_local_across_a_change_of_offset(start):
    api, zone = start(time_zone="Australia/Adelaide"), ZoneInfo("Australia/Adelaide")
    change = datetime(2090, 4, 1, 16, 30, tzinfo=UTC)
    times = [change + timedelta(seconds=each) for each in (-0.0004, 0, 0.5, 59.123456)]
    for time in times:
        api.site.event_log.enqueue(NewEvent(EventType.BACKUP_MADE, SYSTEM_CALLER, time=time))
    rows = csv.reader(io.StringIO(api.get("/v1/events/export?type=backup.made").text))
    expected = [time.astimezone(zone).isoformat(timespec="milliseconds") for time in times]
    assert [row[0] for row in rows][1:] == expected
    assert len({each[-6:] for each in expected}) == 2
