"""`POST /v1/recognize`, on real photos with simulated faults of a recorder."""

import numpy as np
import pytest
from PIL import ImageFilter, ImageOps

from app.vision.photos import to_jpeg
from bench.data import photos, read
from bench.recorders import CHANGES, as_sent
from tests.pictures import COLLINS, collins, encode, hopper, hopper_with_bystander, wall


def names(api, image):
    faces = api.call("recognize", image).json()["faces"]
    return [face["person"] and face["person"]["name"] for face in faces]


def test_every_face_is_named_and_no_door_hears_of_it(api):
    api.enrol(collins, name="Eileen")
    assert (names(api, hopper_with_bystander), names(api, wall)) == ([None, "Eileen"], [])
    api.enrol(hopper, name="Grace", kind="subject")
    before = api.events()
    assert names(api, hopper_with_bystander) == ["Grace", "Eileen"]
    assert api.events() == before


@pytest.mark.parametrize(
    ("picture", "reason"),
    [
        (COLLINS.filter(ImageFilter.GaussianBlur(4)), "blurred"),
        (ImageOps.scale(COLLINS, 0.2), "too_small"),
    ],
)
def test_a_face_too_poor_to_judge_is_unknown(api, picture, reason):
    api.enrol(collins)
    [face] = api.call("recognize", encode(picture)).json()["faces"]
    assert (face["person"], face["similarity"], face["reasons"]) == (None, None, [reason])


def test_what_recorders_send(api, data):
    people = [
        own for each in sorted((data / "lfw").iterdir())[:200] if len(own := photos(each)) > 1
    ]
    known = [
        own
        for own in people[:14]
        if api.call("enrol", own[0].read_bytes(), name=own[0].parent.name).is_success
    ][:10]
    crowd = np.hstack([read(own[1])[50:200, 60:190] for own in known])
    assert len(set(names(api, to_jpeg(crowd))) - {None}) >= 8
    for place, change in enumerate(CHANGES):
        named = [set(names(api, as_sent(read(own[1]), change))) - {None} for own in known]
        assert all(got <= {own[0].parent.name} for got, own in zip(named, known, strict=True))
        assert sum(map(len, named)) >= 6 or place > 5, change
