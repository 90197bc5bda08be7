"""Faces that are learned at the door."""

from datetime import timedelta

import numpy as np
import pytest
from sqlmodel import select, update

from app.core.caller import SYSTEM_CALLER
from app.core.clock import now
from app.db.tables import EnrolledFace, Person
from app.people import enrol
from app.people.learning import LiveMatch, learn
from bench.data import photos

AXES = np.eye(128, dtype=np.float32)


def near(axis, similarity, aside):
    """A vector of this similarity to one axis, that leans towards another."""
    return (similarity * AXES[axis] + np.sqrt(1 - similarity**2) * AXES[aside]).astype(np.float32)


def add(api, vector, name="Someone", **fields):
    photo, forced = enrol.PhotoReport([], vector), enrol.Checks(force=True)
    return enrol.enrol(api.site, SYSTEM_CALLER, [photo], {"name": name} | fields, forced).person


def visit(api, person, *vectors):
    for vector in vectors:
        learn(
            api.site, LiveMatch(SYSTEM_CALLER, person.number, vector, np.zeros((112, 112, 3), "u1"))
        )


def learned(api, person_id):
    api.site.background.join()
    faces = api.get(f"/v1/persons/{person_id}/faces").json()["items"]
    return [face for face in faces if face["learned_from"]]


@pytest.fixture
def sittings(data, liveness_models):
    frames = photos(data / "nuaa" / "live" / "0007")
    return frames[0].read_bytes(), [path.read_bytes() for path in frames[3::3]]


def test_only_a_live_match_at_a_door_teaches(api, start, sittings):
    portrait, visits = sittings
    person, switched_off = api.enrol(portrait, force=True), start(learn_faces=False)
    other = switched_off.enrol(portrait, force=True)
    doors = api.key("door", liveness="off"), switched_off.key("door", liveness="passive")
    for frame in visits:
        api.identify(frame, liveness="passive")
        doors[0].identify(frame)
        doors[1].identify(frame, liveness="passive")
    assert learned(api, person["id"]) == learned(switched_off, other["id"]) == []

    for frame in visits:
        doors[0].identify(frame, liveness="passive")
    assert 1 <= len(faces := learned(api, person["id"])) <= 3
    exported = api.get(f"/v1/persons/{person['id']}/export").json()
    assert [face["id"] for face in exported["faces"][1:]] == [face["id"] for face in faces]
    assert api.events(type="face.added")[0]["details"] == ["learned"]


@pytest.mark.parametrize(("suspended", "kept"), [(False, 1), (True, 0)])
def test_no_face_is_learned_that_resembles_a_barred_subject(api, suspended, kept):
    person = add(api, AXES[0])
    add(api, AXES[1], kind="subject", suspended=suspended)
    visit(api, person, near(0, 0.7, 1))
    assert len(learned(api, person.id)) == kept


def test_a_few_faces_are_kept_and_only_on_the_word_of_an_enrolled_one(api):
    person = add(api, AXES[0])
    visit(api, person, near(0, 0.48, 1), near(0, 0.95, 1))  # too weak, and too like
    assert learned(api, person.id) == []
    visit(api, person, near(0, 0.6, 1), near(0, 0.2, 1))  # The second is like only the first.
    assert len(learned(api, person.id)) == 1
    visit(api, person, *(near(0, 0.7, aside) for aside in range(2, 9)))
    assert len(first := learned(api, person.id)) == 3

    with api.site.db.write() as session:
        session.exec(update(EnrolledFace).values(created_at=now() - timedelta(days=91)))
    visit(api, person, near(0, 0.7, 9))
    renewed = [face["id"] for face in learned(api, person.id)]
    assert (len(renewed), renewed[:2]) == (3, [face["id"] for face in first[1:]])


def test_nothing_is_learned_or_kept_near_someone_else(api):
    person, _ = add(api, AXES[0]), add(api, AXES[1])
    visit(api, person, near(0, 0.8, 1), near(0, 0.7, 2))
    assert len(learned(api, person.id)) == 1

    newcomer = add(api, near(0, 0.2, 2))  # It was they who came.
    assert learned(api, person.id) == []
    with api.site.db.read() as session:
        assert api.site.gallery.search(session, near(0, 0.4, 2)).twins == [newcomer.number]

    add(api, near(0, 0.6, 3), "Twin")
    visit(api, person, near(0, 0.7, 4))
    assert learned(api, person.id) == []


def test_learned_faces_go_with_their_photo_or_on_command(api, command):
    one, other = add(api, AXES[0]), add(api, AXES[5])
    visit(api, one, near(0, 0.7, 1))
    visit(api, other, near(5, 0.7, 6))
    [face] = learned(api, one.id)
    assert api.delete(f"/v1/persons/{one.id}/faces/{face['learned_from']}").status_code == 204
    assert api.get(f"/v1/persons/{one.id}/faces").json()["items"] == []

    assert "Erased 1 " in command(api.site.settings, "persons", "erase-learned").stdout
    visit(api, Person(number=99), AXES[7])  # erased since their visit
    with api.site.db.read() as session:
        assert session.exec(select(EnrolledFace.person_number)).all() == [other.number]
