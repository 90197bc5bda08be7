"""Finding out why someone was refused."""

import json
from datetime import timedelta

import pytest

from app.core.clock import now
from app.operations.housekeeping import run_housekeeping
from bench.data import OpenSet, photos
from tests.conftest import eventually, refusal
from tests.db.test_storage import bytes_on_disk
from tests.pictures import collins, collins_again, hopper, hopper_again


def test_a_refusal_names_its_candidate_to_admins_alone(start, receiver):
    api = start(snapshot_days=1)
    person, door = api.enrol(collins, name="Eileen"), api.key("door", liveness="off")
    api.create("webhooks", url=receiver.url, types=["access.unknown"])
    answer, told = api.identify(hopper), door.identify(hopper)
    [event] = api.events(person_id=person["id"], type="access.unknown")
    assert (event["person"], event["candidate"]["name"], event["snapshot"]) == (
        None,
        "Eileen",
        True,
    )
    assert event["candidate"]["missed_by"] == pytest.approx(
        answer["threshold"] - answer["similarity"], abs=1e-3
    )
    export = api.get(f"/v1/persons/{person['id']}/export").json()
    assert (event in export["events"], export["snapshots"]) == (True, {})

    auditor, sent = api.key("auditor"), eventually(lambda: receiver.posts)[0].body.decode()
    assert auditor.events(person_id=person["id"], type="access.unknown") == []
    for text in sent, json.dumps(told), auditor.get(f"/v1/events/{event['id']}").text:
        assert "Eileen" not in text
    assert "snapshot" not in sent

    api.delete(f"/v1/persons/{person['id']}")
    after = api.get(f"/v1/events/{event['id']}").json()
    assert (after["candidate"], after["snapshot"]) == (None, False)


def test_no_snapshot_is_kept_by_default(api):
    api.key("door", liveness="off").identify(hopper)
    [event] = api.events(type="access.unknown")
    assert refusal(api.get(f"/v1/events/{event['id']}/snapshot")) == (404, "snapshot_not_found")


def test_a_snapshot_is_added_to_the_right_person_and_to_nobody_else(start):
    api = start(snapshot_days=3)
    door, eileen = api.key("door", liveness="off"), api.enrol(collins)
    door.identify(hopper)
    [event] = api.events(type="access.unknown")
    path = f"/v1/events/{event['id']}/snapshot/enrolment"
    assert refusal(api.post(path, json={"person_id": eileen["id"]})) == (409, "different_people")
    grace = api.invite(name="Grace", kind="staff").issued["person"]
    assert api.post(path, json={"person_id": grace["id"]}).json()["person"]["needs_photo"] is False
    assert door.identify(hopper_again)["person"]["name"] == "Grace"
    forced = api.post(path, json={"person_id": eileen["id"], "force": True})
    assert refusal(forced) == (409, "duplicate_face")


def test_a_stranger_s_snapshot_is_not_added_to_the_nearest_person(start, data):
    api = start(snapshot_days=1)
    for portrait in OpenSet.of(data, 40).gallery:
        api.call("enrol", portrait.read_bytes(), name="Staff", force=True)
    door, statuses = api.key("door", liveness="off"), []
    for stranger in OpenSet.of(data, 40).strangers[:300:15]:
        if door.identify(stranger.read_bytes())["decision"] == "unknown":
            event = api.events(type="access.unknown")[-1]
            nearest = {"person_id": api.get(f"/v1/events/{event['id']}").json()["candidate"]["id"]}
            answer = api.post(f"/v1/events/{event['id']}/snapshot/enrolment", json=nearest)
            statuses.append(answer.status_code)
    assert (len(statuses) > 10, 201 in statuses) == (True, False)


def test_a_spoof_has_its_candidate_and_cannot_be_enrolled(start, data, liveness_models):
    api = start(snapshot_days=1)
    live, printed = (
        photos(data / "nuaa" / kind / "0001")[0].read_bytes() for kind in ("live", "spoof")
    )
    person = api.enrol(live)
    api.key("door", liveness="passive").identify(printed, liveness="passive")
    [event] = api.events(person_id=person["id"], decision="spoof")
    answer = api.post(
        f"/v1/events/{event['id']}/snapshot/enrolment", json={"person_id": person["id"]}
    )
    assert refusal(answer) == (409, "spoof_suspected")


@pytest.mark.sqlite
@pytest.mark.parametrize("end", ["erasure", "age"])
def test_a_snapshot_leaves_no_trace(start, end):
    api = start(snapshot_days=2)
    api.change(person := api.enrol(collins), suspended=True)
    api.key("door", liveness="off").identify(collins_again)
    [event] = api.events(type="access.denied")
    image = api.get(f"/v1/events/{event['id']}/snapshot").content
    assert list(api.get(f"/v1/persons/{person['id']}/export").json()["snapshots"]) == [event["id"]]
    run_housekeeping(api.site)
    pieces = [image[start : start + 32] for start in range(700, len(image) - 32, 500)]
    assert any(piece in bytes_on_disk(api) for piece in pieces)
    if end == "age":
        api.site.clock.reset(now() + timedelta(days=2, hours=1))
        run_housekeeping(api.site)
    else:
        api.delete(f"/v1/persons/{person['id']}")
    assert not any(piece in bytes_on_disk(api) for piece in pieces)
