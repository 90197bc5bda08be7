"""Videos, wherever frames are taken."""

import pytest
from PIL import ImageOps

from bench.data import with_grain
from bench.footage import Recording
from tests.conftest import SAMPLES, refusal
from tests.pictures import COLLINS, HOPPER, collins, encode, noise

portrait = encode(COLLINS.crop((0, 0, 448, 512)))
second = Recording.at(10, [with_grain(portrait) for _ in range(10)])


@pytest.mark.parametrize(
    ("kind", "codec", "rotation"),
    [
        ("mp4", "libx264", 0),
        ("mp4", "libx264", 90),
        ("mov", "libx265", 270),
        ("webm", "libvpx", 0),
        ("webm", "libvpx-vp9", 0),
    ],
)
def test_a_video_is_read_upright(api, kind, codec, rotation):
    person = api.enrol(collins)
    answer = api.identify(second.video(kind, rotation, codec))
    assert answer["person"] == person
    assert answer["face"]["box"] == pytest.approx(api.identify(portrait)["face"]["box"], abs=8)


def test_a_tag_that_is_not_utf_8_does_not_matter(api):
    person, video = api.enrol(collins), second.video()
    assert b"VideoHandler" in video
    assert api.identify(video.replace(b"VideoHandler", b"Vid\xe9oHandler"))["person"] == person


def test_two_people_in_one_video_decide_nothing(api):
    api.enrol(collins)
    frames = [collins] * 5 + [encode(ImageOps.pad(HOPPER, COLLINS.size))] * 5
    assert api.identify(Recording.at(10, frames).video())["reasons"] == ["different_people"]


@pytest.mark.usefixtures("liveness_models")
def test_a_selfie_may_be_a_video(desk):
    card = (SAMPLES / "photos" / "card.jpg").read_bytes()
    answer = desk.call("documents/match", card, selfie=second.video())
    assert answer.status_code == 200, answer.text


def test_what_cannot_be_read_is_refused_with_its_cause(reader):
    def sent(*files, route="identify"):
        return refusal(
            reader.call(route, *files, **{"liveness": "off"} if route == "identify" else {})
        )

    video, speck = second.video(), encode(noise(16, 16))
    assert sent(video[: len(video) // 2]) == (422, "damaged_video")
    assert sent(video, collins) == (422, "invalid_request")
    assert sent(video, route="detect")[0] == 415
    assert sent(Recording.at(1, [speck] * 63).video()) == (413, "video_too_long")
    assert sent(Recording.at(1, [encode(noise(16, 16).resize((5000, 2500)))]).video()) == (
        413,
        "video_too_large",
    )
    assert sent(second.video("matroska", codec="ffv1")) == (415, "unsupported_video")
