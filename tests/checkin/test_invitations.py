"""Invitations, through the API."""

import base64
import io
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack

import pytest
import zxingcpp
from PIL import Image

from app.auth.first_key import recover_admin_key
from app.checkin.invitee import names_agree
from app.operations.backup import back_up
from app.operations.restore import restore
from tests.checkin.conftest import expire
from tests.conftest import hence, open_api, refusal
from tests.pictures import hopper

ACCEPT, ME = "invitations/me/acceptance", "/v1/invitations/me"


def accept(guest, link, **fields):
    return guest.answer(link, ACCEPT, **{"consent": True} | fields)()


def statuses(api):
    return [each["status"] for each in api.get("/v1/invitations").json()["items"]]


def test_from_the_link_through_approval_to_the_door(api, guest, other):
    api.create("groups", name="Guests")
    desk = api.key("desk", groups=["Guests"])
    link, door = desk.invite(groups=["Guests"]), api.key("door", groups=["Guests"], liveness="off")
    code = Image.open(io.BytesIO(base64.b64decode(link.issued["qr_code"].partition(",")[2])))
    assert zxingcpp.read_barcode(code).text == link.issued["url"]
    assert link.issued["url"].endswith(f"/invite#{link.secret}")
    assert refusal(desk.post(f"/v1/invitations/{link.id}/approval"))[1] == "invitation_not_used"

    terms = link.get(ME).json()
    assert refusal(accept(guest, link, name="Guest", consent=False)) == (422, "consent_required")
    assert refusal(accept(guest, link)) == (422, "invalid_request")
    unchallenged = link.call(ACCEPT, selfie=guest.still, consent=True, name="Guest")
    assert refusal(unchallenged) == (403, "liveness_required")
    calls = [each.answer(link, ACCEPT, consent=True, name="Guest") for each in (guest, other)]
    with ThreadPoolExecutor(2) as pool:
        answers = list(pool.map(lambda call: call(), calls))
    assert sorted(answer.status_code for answer in answers) == [200, 401]
    winner, loser = (guest, other) if answers[0].is_success else (other, guest)
    assert refusal(link.get(ME)) == refusal(calls[0]()) == (401, "invitation_used")
    assert door.identify(winner.still)["reasons"] == ["not_approved"]

    [waiting] = desk.get("/v1/invitations?status=awaiting_approval").json()["items"]
    assert desk.post(f"/v1/invitations/{waiting['id']}/approval").json()["status"] == "accepted"
    assert door.identify(winner.still)["person"]["name"] == "Guest"
    assert door.identify(loser.still)["decision"] == "unknown"
    [consent] = api.get(f"/v1/persons/{waiting['person']['id']}/export").json()["consents"]
    assert consent == {"text": terms["consent_text"], "given_at": waiting["accepted_at"]}
    assert refusal(desk.delete(f"/v1/invitations/{link.id}")) == (409, "invitation_accepted")


def test_a_link_that_is_altered_expired_withdrawn_or_orphaned_gets_nothing(api):
    desk = api.key("desk")
    expired, withdrawn, erased = (api.invite() for _ in range(3))
    expire(api.site.db, expired.secret)
    orphaned, altered = desk.invite(), api.invite()
    altered.headers = {"Authorization": f"Bearer {altered.secret[:-1]}"}
    api.delete(f"/v1/invitations/{withdrawn.id}")
    api.delete(f"/v1/persons/{erased.issued['person']['id']}")
    api.delete(f"/v1/keys/{desk.id}")
    for link in expired, withdrawn, erased, orphaned, altered:
        assert link.get(ME).status_code == link.post("/v1/liveness/challenges").status_code == 401
        with link.websocket_connect("/v1/stream") as socket:
            assert socket.receive_json()["type"] == "error"
    assert statuses(api) == ["open", "expired", "expired"]
    assert [key["role"] for key in api.get("/v1/keys").json()["items"]] == ["admin", "desk"]


def test_a_desk_invites_only_whom_it_could_enrol(api):
    api.create("groups", name="Lab")
    desk, staff = api.key("desk"), api.invite(name="Staff", kind="staff")
    for fields, code in (
        ({"kind": "staff", "name": "Staff"}, "visitors_only"),
        ({"person_id": staff.issued["person"]["id"]}, "visitors_only"),
        ({"groups": ["Lab"]}, "group_not_allowed"),
        ({"valid_until": hence(days=40)}, "visit_too_long"),
        ({"expires_at": hence(days=40)}, "invalid_period"),
    ):
        assert refusal(desk.post("/v1/invitations", json=fields))[1] == code
    assert (statuses(desk), api.names()) == ([], ["Staff"])
    for method, path in ("GET", ""), ("DELETE", ""), ("POST", "/approval"):
        assert desk.request(method, f"/v1/invitations/{staff.id}{path}").status_code == 403
    enrolled = {"person_id": api.enrol(hopper)["id"]}
    assert refusal(api.post("/v1/invitations", json=enrolled)) == (409, "already_enrolled")


def test_a_document_in_another_name_needs_approval_even_if_that_was_waived(api, guest, other):
    link = api.invite(name="Grace Hopper", kind="staff", needs_document=True, needs_approval=False)
    assert refusal(accept(guest, link)) == (422, "invalid_request")
    trial = link.call("invitations/me/document", guest.passport_with(expiry="210101")).json()
    assert (trial["usable"], trial["reasons"]) == (False, ["document_expired"])
    assert accept(guest, link, image=other.passport).json()["reasons"] == ["selfie_mismatch"]
    assert accept(guest, link, image=guest.passport).json()["status"] == "awaiting_approval"
    waiting = api.get(f"/v1/invitations/{link.id}").json()
    assert waiting["reasons"] == ["name_differs"]
    assert waiting["person"]["metadata"] == {"name_on_document": "ANNA MARIA ERIKSSON"}

    assert api.delete(f"/v1/invitations/{link.id}").status_code == 204
    assert (api.names(), api.identify(guest.still)["decision"]) == (["Grace Hopper"], "unknown")
    again = api.invite(person_id=link.issued["person"]["id"], needs_approval=False)
    assert accept(other, again).json()["status"] == "accepted"
    assert api.identify(other.still)["person"]["name"] == "Grace Hopper"


def test_someone_suspended_cannot_come_back_by_a_link_nor_learn_who_they_resemble(api, guest):
    api.change(api.enrol(guest.still, kind="visitor"), suspended=True)
    answer = accept(guest, api.invite(name="New", needs_approval=False))
    assert (refusal(answer), "person_id" in answer.json()) == ((409, "duplicate_face"), False)


def test_a_restore_revives_no_link(new_settings, guest, tmp_path):
    settings = new_settings()
    with ExitStack() as stack:
        api = open_api(stack, settings)
        used, withdrawn, untouched = (api.invite(name=name) for name in "ABC")
        desk = api.key("desk")
        back_up(settings, tmp_path / "backup.zip", overwrite=False)
        assert accept(guest, used).is_success
        api.delete(f"/v1/invitations/{withdrawn.id}")
        api.patch(f"/v1/keys/{desk.id}", json={"expires_at": hence(seconds=-1)})
    restore(settings, tmp_path / "backup.zip", overwrite=True)
    with ExitStack() as stack:
        api = open_api(stack, settings)
        codes = [
            api.holding(each.issued).get(ME).status_code
            for each in (used, withdrawn, untouched, desk)
        ]
        assert codes == [401, 401, 200, 401]


@pytest.mark.parametrize(
    ("invited", "read", "agree"),
    [
        ("Anna Eriksson", "ANNA MARIA ERIKSSON", True),
        ("Müller, Jürgen", "JUERGEN MUELLER", True),
        ("Søren O'Neil-Åberg", "SOEREN ONEIL AABERG", True),
        ("Anna", "ANNA MARIA ERIKSSON", False),
        ("Anna Berg", "ANNA ERIKSSON", False),
    ],
)
def test_names_agree(invited, read, agree):
    assert names_agree(invited, read) == agree


def test_a_link_can_do_no_more_than_its_inviter_still_can(api):
    api.create("groups", name="Lab")
    ending, narrowed = api.key("desk"), api.key("desk", groups=["Lab"])
    links = ending.invite(), narrowed.invite(groups=["Lab"]), api.invite()
    api.patch(f"/v1/keys/{ending.id}", json={"expires_at": hence(seconds=-1)})
    api.patch(f"/v1/keys/{narrowed.id}", json={"groups": []})
    assert [link.get(ME).status_code for link in links] == [401, 401, 200]
    recover_admin_key(api.site)
    assert links[2].get(ME).status_code == 401
