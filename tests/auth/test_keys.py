"""Roles, and what a stolen key can do."""

import asyncio
import json
from datetime import timedelta
from functools import partial
from typing import get_args

import pytest
from hypothesis import given
from hypothesis import strategies as st

from app.api.authentication import guarded_router
from app.auth.first_key import ensure_admin_key
from app.auth.rate_limit import RateLimit
from app.core.caller import Role
from app.core.clock import now
from app.core.errors import RateLimited
from tests.api.test_http import FORM, PART
from tests.conftest import hence, refusal
from tests.door.test_challenge import film, genuine, issue  # noqa: F401  (two are fixtures)
from tests.pictures import collins, collins_again, hopper, wall

# Who besides an admin may call each route. It checks the service's own table.
RULES = """
    GET    /metrics                                   monitor
    POST   /v1/identify                               door
    POST   /v1/liveness/challenges                    desk door invitation
    POST   /v1/liveness                               desk
    POST   /v1/recognize                              recorder
    POST   /v1/detect                                 desk
    POST   /v1/quality                                desk hr
    POST   /v1/embed                                  desk
    POST   /v1/expression                             desk
    POST   /v1/verify                                 desk
    POST   /v1/documents/match                        desk
    POST   /v1/documents/read                         desk
    POST   /v1/check-ins                              desk
    GET    /v1/invitations                            desk hr auditor
    POST   /v1/invitations                            desk hr
    GET    /v1/invitations/{invitation_id}            desk hr auditor
    DELETE /v1/invitations/{invitation_id}            desk hr
    POST   /v1/invitations/{invitation_id}/approval   desk hr
    GET    /v1/invitations/me                         only invitation
    POST   /v1/invitations/me/document                only invitation
    POST   /v1/invitations/me/acceptance              only invitation
    POST   /v1/enrol                                  desk hr
    GET    /v1/persons                                desk hr auditor
    PATCH  /v1/persons                                hr
    GET    /v1/persons/count                          desk hr auditor
    GET    /v1/persons/{person_id}                    desk hr auditor
    PATCH  /v1/persons/{person_id}                    desk hr
    DELETE /v1/persons/{person_id}                    desk hr
    GET    /v1/persons/{person_id}/export
    GET    /v1/persons/{person_id}/faces              desk hr auditor
    POST   /v1/persons/{person_id}/faces              desk hr
    DELETE /v1/persons/{person_id}/faces/{face_id}    desk hr
    GET    /v1/groups                                 desk hr auditor
    POST   /v1/groups                                 hr
    GET    /v1/groups/{group_id}                      hr auditor
    PATCH  /v1/groups/{group_id}                      hr
    DELETE /v1/groups/{group_id}
    GET    /v1/keys                                   auditor
    POST   /v1/keys
    GET    /v1/keys/me                                desk hr auditor
    GET    /v1/keys/{key_id}                          auditor
    PATCH  /v1/keys/{key_id}
    DELETE /v1/keys/{key_id}
    GET    /v1/events                                 auditor
    GET    /v1/events/export                          auditor
    GET    /v1/events/stream                          auditor
    GET    /v1/events/{event_id}                      auditor
    GET    /v1/webhooks
    POST   /v1/webhooks
    GET    /v1/webhooks/{webhook_id}
    DELETE /v1/webhooks/{webhook_id}
    POST   /v1/webhooks/{webhook_id}/pings
    GET    /v1/countries                              desk auditor
    GET    /v1/templates                              desk auditor
    POST   /v1/templates
    GET    /v1/templates/statistics                   desk auditor
    GET    /v1/templates/{template_id}                desk auditor
    PATCH  /v1/templates/{template_id}
    DELETE /v1/templates/{template_id}
    POST   /v1/templates/{template_id}/samples
    DELETE /v1/templates/{template_id}/samples/{sample_id}
    GET    /v1/templates/{template_id}/samples/{sample_id}/{side}/{light} desk auditor
    GET    /v1/templates/{template_id}/samples/{sample_id}/{side}/uv/regions desk auditor
    PUT    /v1/templates/{template_id}/samples/{sample_id}/{side}/uv/regions
    GET    /v1/threshold                              auditor
    GET    /v1/calibrations                           auditor
    POST   /v1/calibrations
    GET    /v1/lookalikes                             auditor
    GET    /v1/models                                 auditor
    GET    /v1/models/{model_id}                      auditor
    GET    /v1/events/{event_id}/snapshot
    POST   /v1/events/{event_id}/snapshot/enrolment
    GET    /v1/schedules                              hr auditor
    POST   /v1/schedules
    GET    /v1/schedules/{schedule_id}                hr auditor
    PATCH  /v1/schedules/{schedule_id}
    DELETE /v1/schedules/{schedule_id}
    GET    /v1/doors                                  auditor
    GET    /v1/doors/{door_id}                        auditor
    PUT    /v1/doors/{door_id}/relay
    DELETE /v1/doors/{door_id}/relay
    POST   /v1/doors/{door_id}/unlock
    PUT    /v1/doors/{door_id}/lockdown
    DELETE /v1/doors/{door_id}/lockdown
    POST   /v1/doors/{door_id}/pairings
    POST   /v1/pairings/me/key                        only pairing
    GET    /v1/site                                   desk hr auditor
    GET    /v1/traffic                                hr auditor
    POST   /v1/backups
    POST   /v1/preview                                desk hr
    GET    /v1/lockdown                               auditor
    PUT    /v1/lockdown
    DELETE /v1/lockdown
    POST   /v1/imports                                hr
    GET    /v1/imports                                hr auditor
    GET    /v1/imports/{import_id}                    hr auditor
    GET    /v1/attendance                             hr auditor
    GET    /v1/attendance/export                      hr auditor
    GET    /v1/attendance/inside                      desk hr auditor
    GET    /v1/attendance/inside/export               desk hr auditor
"""


def test_every_role_against_every_route(api):
    rules = {(m, path): roles for m, path, *roles in map(str.split, RULES.strip().splitlines())}
    paths = api.get("/openapi.json").json()["paths"]
    routes = {(method.upper(), path) for path in paths for method in paths[path]}
    assert routes - {("GET", "/healthz"), ("GET", "/readyz")} == rules.keys()

    assert {method for (method, _), roles in rules.items() if "auditor" in roles} == {"GET"}
    for role in get_args(Role):
        client = {"invitation": api.invite, "pairing": api.pairing}.get(
            role, partial(api.key, role)
        )()
        for (method, path), roles in rules.items():
            # The stray parameter stops an allowed call just past the check of its role.
            answer = refusal(client.request(method, f"{path}?stray=1"))
            allowed = role in roles or (role == "admin" and "only" not in roles)
            assert answer == ((422, "invalid_request") if allowed else (403, "forbidden")), path


def test_a_route_without_a_rule_cannot_be_built():
    with pytest.raises(KeyError, match="unheard_of"):

        @guarded_router("new").get("/new")
        def unheard_of(): ...


def numbers_in(value):
    if isinstance(value, dict | list):
        inner = value.values() if isinstance(value, dict) else value
        return [number for each in inner for number in numbers_in(each)]
    return [value] if type(value) in (int, float) else []


def test_a_door_key_demands_the_challenge_and_learns_no_score(api, genuine):  # noqa: F811
    person, door = api.enrol(genuine[0]), api.key("door")
    for fields in {}, {"liveness": "off"}, {"liveness": "passive"}, {"liveness": "challenge"}:
        assert refusal(door.call("identify", *genuine, **fields)) == (403, "liveness_required")
    assert refusal(door.call("identify", *genuine, threshold="0")) == (422, "invalid_request")
    assert door.identify(*genuine, challenge_id=issue(api))["reasons"] == ["challenge_invalid"]

    answer = door.identify(*genuine, challenge_id=issue(door))
    assert (answer["decision"], answer["person"]) == ("match", person)
    assert answer["liveness"]["level"] == "challenge"
    del answer["face"]["box"], answer["face"]["landmarks"], answer["frame"]
    assert numbers_in(answer) == []


def test_an_admin_can_relax_a_door(api, genuine):  # noqa: F811
    api.enrol(genuine[0])
    door = api.key("door")
    assert api.patch(f"/v1/keys/{door.id}", json={"liveness": "passive"}).status_code == 200
    answer = door.call("identify", genuine[0]).json()
    assert (answer["decision"], answer["liveness"]["level"]) == ("match", "passive")
    assert refusal(door.call("identify", genuine[0], liveness="off"))[1] == "liveness_required"


def test_failed_and_abandoned_challenges_slow_a_key_down(start, genuine):  # noqa: F811
    api = start()
    door, other = api.key("door"), api.key("door")
    for _ in range(3):
        assert door.identify(*genuine, challenge_id=issue(door))["decision"] == "unknown"
    for _ in range(5):
        door.identify(wall, challenge_id=issue(door))
    statuses = [door.call("liveness/challenges").status_code for _ in range(8)]
    assert statuses[:5] == [201] * 5
    assert statuses[-1] == 429
    assert other.call("liveness/challenges").status_code == 201

    restarted = start(database_url=api.site.settings.database)
    answer = restarted.post("/v1/liveness/challenges", headers=door.headers)
    assert refusal(answer) == (429, "too_many_challenges")
    assert 1 <= int(answer.headers["Retry-After"]) <= 20


def test_each_key_has_its_own_rate(api):
    slow, other = api.key("desk", rate_limit=3), api.key("desk", rate_limit=3)
    answers = [slow.get("/v1/persons") for _ in range(4)]
    assert [answer.status_code for answer in answers] == [200, 200, 200, 429]
    assert refusal(answers[-1])[1] == "rate_limited"
    assert 1 <= int(answers[-1].headers["Retry-After"]) <= 20
    assert other.get("/v1/persons").status_code == 200


@given(st.lists(st.floats(0, 3), max_size=200), st.integers(1, 9))
def test_no_stretch_of_time_gets_more_than_its_allowance(gaps, burst):
    pace, state, clock, passed = RateLimit(burst, 2, "", ""), 0, 1e6, []
    for gap in gaps:
        clock += gap
        try:
            state = pace.charge(state, clock)
            passed.append(clock)
        except RateLimited as refused:
            pace.charge(state, clock + refused.facts["retry_after"])
    for first, moment in enumerate(passed):
        assert len(passed) - first <= burst + (passed[-1] - moment + 0.01) / 2


def test_revocation_is_at_once_and_for_good(start, command):
    api = start()
    second, desk = api.key("admin"), api.key("desk")
    assert desk.secret not in api.get("/v1/keys").text
    assert command(api.site.settings, "keys", "revoke", desk.id).returncode == 0
    assert refusal(desk.get("/v1/persons")) == (401, "invalid_key")
    assert api.get(f"/v1/keys/{desk.id}").json()["revoked_at"]

    assert second.delete("/v1/keys/first").status_code == 204
    assert refusal(second.delete(f"/v1/keys/{second.id}")) == (409, "last_admin_key")
    assert ensure_admin_key(api.site) is None
    assert refusal(api.get("/v1/persons")) == (401, "invalid_key")


def test_a_key_that_is_revoked_during_an_upload_gets_nothing(api):
    desk, sent = api.key("desk"), []
    headers = {"authorization": f"Bearer {desk.secret}", "content-type": FORM}
    scope = {"type": "http", "method": "POST", "path": "/v1/detect", "query_string": b""}
    scope |= {"state": dict(api.app_state)}
    scope |= {"headers": [(name.encode(), value.encode()) for name, value in headers.items()]}

    async def receive():
        await asyncio.to_thread(api.delete, f"/v1/keys/{desk.id}")
        await asyncio.sleep(0.06)
        return {"type": "http.request", "body": PART + collins + b"\r\n--b--"}

    async def send(message):
        sent.append(message)

    api.portal.call(api.app, scope, receive, send)
    assert json.loads(sent[1]["body"])["code"] == "invalid_key"


def test_a_lost_admin_key_is_recovered_on_the_box_without_models(api, command, tmp_path):
    bare = api.site.settings.model_copy(update={"models_dir": tmp_path})
    secret = command(bare, "keys", "recover").stdout.strip()
    assert refusal(api.get("/v1/keys")) == (401, "invalid_key")
    api.headers["Authorization"] = f"Bearer {secret}"
    made = command(bare, "keys", "create", "Side gate", "--role", "door").stdout.strip()
    assert made.startswith("ds_")
    keys = api.get("/v1/keys").json()["items"]
    assert [(key["name"], key["liveness"]) for key in keys] == [
        ("admin", None),
        ("Side gate", "challenge"),
    ]
    assert "door      active   Side gate" in command(bare, "keys", "list").stdout


@pytest.mark.parametrize(
    "fields",
    [
        {"role": "root"},
        {"role": "admin", "groups": []},
        {"role": "admin", "rate_limit": 5},
        {"role": "monitor", "liveness": "off"},
        {"role": "invitation"},
        {"role": "door", "liveness": None},
        {"role": "door", "rate_limit": 0},
        {"role": "door", "group": ["Lab"]},
        {"role": "door", "groups": ["No such group"]},
    ],
)
def test_a_limit_that_would_not_hold_is_refused(reader, fields):
    assert refusal(reader.post("/v1/keys", json={"name": "x"} | fields))[0] == 422


def test_a_desk_cannot_touch_staff(api):
    staff, desk = api.enrol(collins, name="Staff", external_id="E-1"), api.key("desk")
    visitor = desk.enrol(hopper, name="Guest")
    assert (visitor["kind"], desk.names(), desk.names(kind="staff")) == ("visitor", ["Guest"], [])

    url = f"/v1/persons/{staff['id']}"
    face = api.get(f"{url}/faces").json()["items"][0]["id"]
    for answer in (
        desk.get(url),
        desk.get(f"{url}/faces"),
        desk.delete(url),
        desk.delete(f"{url}/faces/{face}"),
        desk.change(staff, kind="visitor"),
        desk.change(visitor, kind="staff"),
        desk.call(f"persons/{staff['id']}/faces", collins_again),
        desk.call("verify", collins, person_id=staff["id"]),
        desk.call("enrol", collins_again, name="X", kind="staff"),
    ):
        assert refusal(answer) == (403, "visitors_only")
    assert refusal(desk.call("enrol", collins, name="X", force=True)) == (403, "forbidden")
    for answer in desk.call("enrol", collins, name="X"), desk.change(visitor, external_id="E-1"):
        assert (answer.status_code, staff["id"] in answer.text) == (409, False)
    assert refusal(desk.change(visitor, valid_until=hence(days=40))) == (403, "visit_too_long")
    assert api.get("/v1/persons").json()["items"] == [staff, visitor]
    assert desk.delete(f"/v1/persons/{visitor['id']}").status_code == 204


def test_a_desk_grants_only_its_own_groups(api):
    for name in "Lobby", "Vault":
        api.create("groups", name=name)
    desk = api.key("desk", groups=["lobby"])
    assert [group["name"] for group in desk.get("/v1/groups").json()["items"]] == ["Lobby"]
    for client, groups in (desk, ["Lobby", "Vault"]), (api.key("desk", groups=None), ["Lobby"]):
        answer = client.call("enrol", hopper, name="X", groups=groups)
        assert refusal(answer) == (403, "group_not_allowed")
    visitor = desk.enrol(hopper, groups=["Lobby"])
    assert refusal(desk.change(visitor, groups=["Vault"]))[1] == "group_not_allowed"

    # Otherwise it could put another face on this pass, or extend it.
    api.change(visitor, groups=["Vault"])
    for answer in (
        desk.change(visitor, valid_until=hence(days=9)),
        desk.call(f"persons/{visitor['id']}/faces", hopper),
    ):
        assert refusal(answer)[1] == "group_not_allowed"


def test_a_desk_cannot_lift_a_suspension(api):
    desk = api.key("desk")
    visitor = desk.enrol(hopper)
    assert desk.change(visitor, suspended=True).status_code == 200
    for answer in (
        desk.change(visitor, suspended=False),
        desk.delete(f"/v1/persons/{visitor['id']}"),
    ):
        assert refusal(answer) == (403, "forbidden")


def test_a_key_stops_when_it_expires(api):
    desk = api.key("desk", expires_at=hence(hours=1))
    assert desk.get("/v1/persons").status_code == 200
    api.patch(f"/v1/keys/{desk.id}", json={"expires_at": hence(seconds=-1)})
    assert refusal(desk.get("/v1/persons")) == (401, "key_expired")
    api.patch(f"/v1/keys/{desk.id}", json={"expires_at": None})
    assert desk.get("/v1/persons").status_code == 200

    api.site.clock.reset(now() + timedelta(days=2))  # so the clock seems to have been set back
    dated = api.key("desk", expires_at=hence(days=9))
    assert refusal(dated.get("/v1/persons")) == (401, "key_expired")


def test_one_admin_key_never_expires(api):
    api.key("admin", expires_at=hence(days=1))
    ending = api.patch("/v1/keys/first", json={"expires_at": hence(days=1)})
    assert refusal(ending) == refusal(api.delete("/v1/keys/first")) == (409, "last_admin_key")
