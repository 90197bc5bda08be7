"""What a subject is to the doors, and what a recorder's key can reach."""

import uuid
from dataclasses import replace

import numpy as np
import pytest

from app.core.caller import SYSTEM_CALLER
from app.db.lookup import by_id
from app.db.tables import Person
from app.people.enrol import Checks, PhotoReport, enrol
from app.people.erase import remove_person
from app.people.subjects import face_id_of, read_example, store_example
from tests.compreface.conftest import ROOT, Client, error
from tests.conftest import KEY, refusal
from tests.pictures import collins, collins_again, hopper, hopper_again


def subject(api):
    [person] = api.get("/v1/persons?kind=subject").json()["items"]
    return person


def test_a_subject_opens_no_door_until_an_admin_says_so(api, client):
    client.add("Eileen", collins)
    door, person = api.key("door", liveness="off"), subject(api)
    answer = door.identify(collins_again)
    assert (answer["decision"], answer["reasons"]) == ("denied", ["no_access"])
    assert (person["status"], api.names(status="active")) == ("no_access", [])
    assert refusal(api.key("hr").change(person, kind="staff")) == (403, "forbidden")
    assert refusal(api.key("desk").change(person, kind="visitor")) == (403, "visitors_only")

    promoted = api.patch(
        "/v1/persons", json={"person_ids": [person["id"]], "subjects_become": "staff"}
    )
    assert promoted.json() == {"count": 1}
    assert door.identify(collins_again)["person"]["name"] == "Eileen"
    client.add("Eileen", hopper)  # This is a new subject, and no way in.
    assert door.identify(hopper_again)["decision"] == "denied"


def test_a_subject_is_checked_when_they_become_staff(api, client):
    odd, _, _ = (client.add("Eileen", image) for image in (hopper, collins, collins_again))
    answer = api.change(person := subject(api), kind="staff")
    assert refusal(answer) == (409, "different_people")
    assert answer.json()["face_ids"] == [face_id_of(uuid.UUID(odd))]
    client("DELETE", f"faces/{odd}")
    api.enrol(collins, name="Already here")
    assert refusal(answer := api.change(person, kind="visitor")) == (409, "duplicate_face")
    assert answer.json()["detail"] == "'Eileen' is already enrolled, as 'Already here'."
    assert subject(api)["id"] == person["id"]


def test_subjects_neither_lock_out_staff_nor_hide_someone_barred(api, client):
    staff, door = api.enrol(collins, name="Staff"), api.key("door", liveness="off")
    vector = read_example(api.site.models, collins_again).vector
    with api.site.db.write() as session:
        for number in range(150):
            store_example(
                api.site, session, SYSTEM_CALLER, str(number % 2), PhotoReport([], vector)
            )
    assert door.identify(collins_again)["person"] == staff
    assert api.get("/v1/threshold").json()["faces"] == 1
    api.change(staff, suspended=True)
    assert door.identify(collins_again)["reasons"] == ["suspended"]


def test_a_door_call_that_overlaps_a_subject_s_erasure_counts_every_face(api, client):
    api.enrol(hopper)
    client.add("Eileen", collins)
    with api.site.db.read() as earlier:
        assert api.site.gallery.threshold(earlier).faces == 1
        with api.site.db.write() as session:
            remove_person(session, by_id(session, Person, subject(api)["id"]))
        with api.site.db.read() as later:
            api.site.gallery.refresh(later)
        assert api.site.gallery.threshold(earlier).faces == 1
    assert api.get("/v1/threshold").json()["faces"] == 1


def test_a_suspended_subject_is_barred_and_out_of_a_recorder_s_reach(api, client):
    image_id = client.add("Eileen", collins)
    api.change(subject(api), suspended=True)
    assert refusal(api.key("desk").call("enrol", collins_again, name="A"))[1] == "duplicate_face"
    for path in "subjects/Eileen", f"faces/{image_id}", "faces?subject=Eileen":
        assert error(client("DELETE", path)) == (403, 1)
    assert client("DELETE", "subjects").json() == {"deleted": 0}


@pytest.mark.parametrize("fields", [{"external_id": "E77"}, {"groups": ["Lab"]}])
def test_a_recorder_cannot_put_another_face_under_a_prepared_record(api, client, fields):
    api.create("groups", name="Lab")
    image_id = client.add("Eileen", collins)
    api.change(subject(api), **fields).raise_for_status()
    client.add("Grace", hopper)
    for answer in (
        client("POST", "faces", hopper, subject="Eileen"),
        client("DELETE", f"faces/{image_id}"),
        client("PUT", "subjects/Grace", json={"subject": "Eileen"}),
        client("PUT", "subjects/Eileen", json={"subject": "Grace"}),
    ):
        assert error(answer) == (403, 1)
    assert error(Client(api, KEY)("PUT", "subjects/Eileen", json={"subject": "Grace"})) == (400, 36)
    assert (client("DELETE", "subjects").json(), client.subjects()) == ({"deleted": 1}, ["Eileen"])


def test_a_subject_named_in_the_wrong_place_erases_nobody(client):
    client.add("Eileen", collins)
    for path in "faces", "subjects":
        for wrong in (
            {"data": {"subject": "Grace"}},
            {"json": {"subject": "Grace"}},
            {"params": {"subjects": ""}},
            {"params": {"name": "Grace"}},
        ):
            assert error(client.http.request("DELETE", f"{ROOT}/{path}", **wrong))[0] == 400
    assert error(client("DELETE", "subjects", subject="Grace"))[0] == 400
    assert client.subjects() == ["Eileen"]


def test_subjects_do_not_move_the_doors_threshold(api):
    def add(kind, count, likeness):
        vectors = rng.normal(size=(count, 128)) + likeness * common
        for vector in (vectors / np.linalg.norm(vectors, axis=1)[:, None]).astype("f4"):
            fields = {"name": "A", "kind": kind}
            enrol(api.site, SYSTEM_CALLER, [PhotoReport([], vector)], fields, Checks(force=True))
        with api.site.db.read() as session:
            return api.site.gallery.threshold(session)

    common = (rng := np.random.default_rng(0)).normal(size=128)
    alone = add("staff", 20, 0.5)
    assert replace(add("subject", 40, 0), with_subjects=alone.with_subjects) == alone
    alike = add("subject", 40, 1)
    assert (alike.value, alike.with_subjects > alone.value) == (alone.value, True)


def test_a_recorder_names_staff_only_if_allowed_and_never_changes_them(api):
    enrolled, key = api.call("enrol", collins, name="Eileen").json(), api.key("recorder")
    client, image_id = (
        Client(api, key.secret),
        uuid.UUID(enrolled["photos"][0]["face_id"] + "0" * 8),
    )
    assert "Eileen" not in client("POST", "recognize", collins, prediction_count=5).text
    assert key.call("recognize", collins).json()["faces"][0]["person"] is None

    assert api.patch(f"/v1/keys/{key.id}", json={"recognize_everyone": True}).status_code == 200
    assert client.named(collins_again) == ["Eileen"]
    assert "Eileen" not in client("POST", "recognize", hopper, prediction_count=5).text
    vectors = {"embeddings": [api.call("embed", collins).json()["faces"][0]["embedding"]]}
    assert "Eileen" in Client(api, KEY)("POST", "embeddings/recognize", json=vectors).text
    assert "Eileen" not in client("POST", "embeddings/recognize", json=vectors).text
    [face] = key.call("recognize", collins).json()["faces"]
    assert (face["person"]["name"], face["similarity"]) == ("Eileen", None)
    client.add("eileen", collins_again)
    assert client.named(collins) == client.named(collins_again) == ["eileen"]

    for each in client, Client(api, KEY):
        each("DELETE", "faces")
        assert each("DELETE", "subjects").json() == {"deleted": 0}
        assert error(each("PUT", "subjects/Eileen", json={"subject": "X"})) == (404, 42)
        assert error(each("DELETE", f"faces/{image_id}")) == (404, 44)
        assert error(each("POST", f"faces/{image_id}/verify", collins)) == (404, 44)
        assert (each.subjects(), each("GET", "faces").json()["faces"]) == ([], [])
    assert api.identify(collins_again)["person"] == enrolled["person"]
    assert refusal(
        api.post("/v1/keys", json={"name": "A", "role": "door", "recognize_everyone": True})
    )


def test_an_import_does_not_undo_making_someone_a_subject(api, command, tmp_path):
    (tmp_path / "c.jpg").write_bytes(collins)
    (sheet := tmp_path / "staff.csv").write_text("name,id,photo\nEileen,E1,c.jpg")
    command(api.site.settings, "persons", "import", sheet).check_returncode()
    api.change(api.get("/v1/persons").json()["items"][0], kind="subject")
    assert api.get("/v1/threshold").json()["faces"] == 0
    assert "is_a_subject" in command(api.site.settings, "persons", "import", sheet).stdout
    assert api.identify(collins_again)["decision"] == "denied"


def test_a_restore_widens_nothing(api, client, command, start, tmp_path):
    client.add("Eileen", collins)
    staff, key = api.enrol(hopper), api.key("recorder", recognize_everyone=True)
    command(api.site.settings, "backup", tmp_path / "b.zip").check_returncode()
    api.change(subject(api), kind="staff")
    api.change(staff, kind="subject")
    api.patch(f"/v1/keys/{key.id}", json={"recognize_everyone": False})
    api.__exit__(None, None, None)
    api.site.db.close()
    restored = command(api.site.settings, "restore", tmp_path / "b.zip", "--overwrite")
    assert restored.returncode == 0, restored.stderr
    after = start(database_url=api.site.settings.database)
    assert after.names(kind="subject") == ["Eileen", "Someone"]
    assert after.get(f"/v1/keys/{key.id}").json()["recognize_everyone"] is False
