"""CompreFace's published description, where its SDK does not reach."""

import base64
import io
import uuid

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image, ImageFilter

from app.api.compreface import faces, subjects
from app.api.compreface.answers import similarity
from tests.compreface.conftest import Client, error
from tests.conftest import KEY
from tests.pictures import (
    COLLINS,
    collins,
    collins_again,
    encode,
    hopper,
    hopper_again,
    hopper_with_bystander,
    two_alike_in_size,
    wall,
)

BLURRED = encode(COLLINS.filter(ImageFilter.GaussianBlur(4)))


def text(image):
    return base64.b64encode(image).decode()


@given(st.floats(-1, 1), st.floats(0.3, 0.8), st.floats(-1, 1))
def test_no_threshold_of_a_client_changes_our_verdict(one, threshold, other):
    low, high = (similarity(each, threshold, each >= threshold) for each in sorted((one, other)))
    assert 0 <= low <= high <= 1
    assert high >= 0.9 if max(one, other) >= threshold else high < 0.4


def test_only_recorders_and_admins_may_call_it(api):
    door, routes = Client(api, api.key("door").secret), faces.router.routes + subjects.router.routes
    for route in (route for route in routes if "api_key" not in route.path):
        [method], path = route.methods, route.path.removeprefix("/api/v1")
        assert error(door(method, path)) == (403, 1), path
        assert error(Client(api, "wrong")(method, path)) == (404, 10), path
        assert error(api.request(method, route.path)) == (400, 20), path
    assert error(door("GET", f"/static/wrong/images/{uuid.uuid4()}")) == (404, 10)
    assert Client(api, KEY).subjects() == []


def test_base64_bodies_and_embeddings(client):
    added = client("POST", "faces", json={"file": text(collins)}, subject="Eileen").json()
    client.add("Grace", hopper)
    asked = {"file": f"data:image/jpeg;base64,{text(collins_again)}"}
    [face] = client("POST", "recognize", json=asked, face_plugins="calculator,pose").json()[
        "result"
    ]
    assert face["subjects"][0]["subject"] == "Eileen"
    assert face["pose"].keys() == {"yaw", "pitch", "roll"}

    pair = {"source_image": text(collins), "target_image": text(hopper_with_bystander)}
    [result] = client("POST", "/verification/verify", json=pair).json()["result"]
    assert [each["similarity"] > 0.4 for each in result["face_matches"]] == [True, False]

    vector, opposite = face["embedding"], [-3 * each for each in face["embedding"]]
    both = {"embeddings": [vector, opposite]}
    near, far = client("POST", "embeddings/recognize", json=both, prediction_count=-1).json()[
        "result"
    ]
    assert near["similarities"][0] == pytest.approx(face["subjects"][0], abs=1e-4)
    assert [len(each["similarities"]) for each in (near, far)] == [2, 2]
    for path, body in (
        (f"embeddings/faces/{added['image_id']}/verify", both),
        ("/verification/embeddings/verify", {"source": vector, "targets": [opposite, vector]}),
    ):
        near, far = client("POST", path, json=body).json()["result"]
        assert (near["embedding"], far["similarity"]) == (vector, 0)
        assert near["similarity"] >= 0.9
    assert error(client("POST", "embeddings/recognize", json={"embeddings": [[1] * 512]})) == (
        400,
        37,
    )


def test_options_choose_the_faces(client):
    client.add("Eileen", collins)
    client.add("Grace", hopper)
    assert client.named(hopper_with_bystander) == ["Grace", "Eileen"]
    assert client.named(hopper_with_bystander, limit=1, det_prob_threshold=0.95) == ["Grace"]
    assert client.named(hopper_with_bystander, limit="", status="") == ["Grace", "Eileen"]
    assert client("POST", "faces", {"file": hopper, "subject": (None, "Grace")}).status_code == 201
    assert client.named(hopper_with_bystander, detect_faces=False) == ["Grace"]
    assert error(client("POST", "recognize", collins, det_prob_threshold=1)) == (400, 28)
    assert error(client("POST", "faces", collins, subject="A", det_prob_threshold=1)) == (400, 28)


def test_paging_merging_and_deleting(client):
    ids = [client.add(name, collins) for name in ("a/b é", "A/B É", "a/b e")]
    client.add("Grace", hopper)
    assert client.subjects() == ["a/b é", "a/b e", "Grace"]
    assert client.named(collins) == [None]  # It cannot tell which of the two is meant.
    page = client("GET", "faces", page=1, size=3).json()
    assert [each["subject"] for each in page.pop("faces")] == ["Grace"]
    assert page == {"page_number": 1, "page_size": 3, "total_pages": 2, "total_elements": 4}

    assert client("PUT", "subjects/a%2Fb e", json={"subject": "a/b é"}).json() == {"updated": True}
    assert client("GET", "faces", subject="a/b é").json()["total_elements"] == 3
    assert client.named(collins_again) == ["a/b é"]
    erased = client("POST", "faces/delete", json=[*ids[1:], str(uuid.uuid4())]).json()
    assert {each["image_id"] for each in erased} == set(ids[1:])
    assert client("DELETE", "faces").json() == {"deleted": 2}
    assert (client.subjects(), client.named(hopper_again)) == ([], [None])


def test_errors_have_their_codes(client):
    client.add("Eileen", collins)
    missing = uuid.uuid4()
    for answer, expected in (
        (client("POST", "recognize", collins, prediction_count=0), (400, 12)),
        (client("POST", "recognize", b"text"), (400, 21)),
        (client("POST", "recognize", json={"file": "a"}), (400, 21)),
        (client("POST", "recognize", json={"file": "é"}), (400, 21)),
        (client("POST", "recognize", collins, limit=-1), (400, 26)),
        (client("POST", "subjects", json={"subject": " "}), (400, 26)),
        (client("DELETE", "faces", subject=""), (400, 26)),
        (client("DELETE", "faces", name="Grace"), (400, 36)),
        (client("DELETE", "subjects/"), (400, 26)),
        (client("POST", "faces", wall, subject="A"), (400, 28)),
        (client("POST", "faces", BLURRED, subject="A"), (400, 28)),
        (client("POST", "faces", two_alike_in_size, subject="A"), (400, 31)),
        (client("POST", "faces", collins), (400, 33)),
        (client("POST", "recognize", {"image": collins}), (400, 34)),
        (client("POST", "recognize", json=[]), (400, 34)),
        (client("POST", "recognize", collins, limit="x"), (400, 36)),
        (client("DELETE", "subjects/Nobody"), (404, 42)),
        (client("POST", "subjects", json={"subject": "EILEEN"}), (400, 43)),
        (client("DELETE", f"faces/{missing}"), (404, 44)),
        (client("POST", f"faces/{missing}/verify", collins), (404, 44)),
    ):
        assert error(answer) == expected, answer.url
    assert client.subjects() == ["Eileen"]


def test_two_blurred_faces_never_verify(client):
    pair = {"source_image": BLURRED, "target_image": BLURRED}
    [result] = client("POST", "/verification/verify", pair).json()["result"]
    assert result["face_matches"][0]["similarity"] == 0


@pytest.mark.parametrize("keep_crops", [False, True])
def test_an_image_is_served_only_where_crops_are_kept(start, keep_crops):
    client = Client(start(keep_crops=keep_crops), KEY)
    image_id = client.add("Eileen", collins)
    for path in f"faces/{image_id}/img", f"/static/{KEY}/images/{image_id}":
        content = client("GET", path).raise_for_status().content
        assert Image.open(io.BytesIO(content)).size == (112, 112) if keep_crops else not content
