"""The head-turn challenge, on live frames that are moved as heads and as pictures."""

from collections import Counter
from datetime import datetime, timedelta
from itertools import cycle, permutations

import numpy as np
import pytest
from sqlmodel import select

from app.auth.keys import digest_of
from app.core.clock import now
from app.db.tables import Challenge, Key
from bench.actor import Actor
from bench.data import photos, posed, read, with_grain
from bench.footage import Recording
from bench.heads import DIRECTIONS, PICTURES, SimulatedFace
from tests.conftest import refusal
from tests.pictures import collins, wall

STEPS = ["left", "up", "right"]


@pytest.fixture(scope="module")
def film(reader, data, liveness_models):
    def perform(steps, kind="head", person="0001", reach=1, source="live"):
        path, rng = photos(data / "nuaa" / source / person)[0], np.random.default_rng(1)
        face = reader.call("detect", path.read_bytes()).json()["faces"][0]
        return SimulatedFace.of(kind, read(path), np.array(face["landmarks"]), rng).perform(
            steps, rng, reach
        )

    return perform


@pytest.fixture(scope="module")
def genuine(film):
    return film(STEPS)


@pytest.fixture(scope="module")
def smooth(reader, data, liveness_models):
    actor = Actor(reader, photos(data / "nuaa" / "live" / "0007")[0])
    prompts = [None] * 3 + [each for step in STEPS for each in [step] * 6 + [None] * 6]
    return Recording.at(10, list(map(actor.frame, prompts)))


def issue(api, steps=STEPS, **changes):
    """A real challenge, with the steps that the test has footage of."""
    issued = api.call("liveness/challenges").json()["id"]
    with api.site.db.write_challenges() as session:
        challenge = session.exec(select(Challenge).where(Challenge.id == issued)).one()
        challenge.sqlmodel_update({"steps": list(steps)} | changes)
    return issued


def outcome(api, frames, challenge_id):
    answer = api.call("liveness", *frames, challenge_id=challenge_id).json()
    assert answer["level"] == "challenge"
    assert (answer["verdict"] == "live") == (not answer["reasons"])
    return next(iter(answer["reasons"]), "live")


def test_challenges_are_random_and_short_lived(api):
    issued = [api.call("liveness/challenges") for _ in range(400)]
    assert {answer.status_code for answer in issued} == {201}
    assert len(Counter(tuple(answer.json()["steps"]) for answer in issued)) >= 50
    life = datetime.fromisoformat(issued[-1].json()["expires_at"]) - now()
    assert timedelta(0) < life <= timedelta(seconds=30)


@pytest.mark.parametrize(
    ("person", "steps"),
    [("0001", ["left", "left", "down"]), ("0004", ["down", "up", "right"]), ("0008", ["up"] * 3)],
)
def test_a_turning_head_opens_the_door(api, film, person, steps):
    frames = film(steps, person=person)
    enrolled = api.enrol(frames[0])
    answer = api.identify(*frames, liveness="challenge", challenge_id=issue(api, steps))
    assert (answer["decision"], answer["person"]) == ("match", enrolled)
    assert (answer["liveness"]["level"], answer["liveness"]["movements"]) == ("challenge", steps)


def test_real_poses_pass_and_only_in_their_own_order(api, data, liveness_models):
    sittings, results = sorted(data.glob("pointing04/*/")), []
    for sitting, steps in zip(sittings, cycle(permutations(DIRECTIONS, 3)), strict=False):
        turns = [posed(sitting, step, degrees) for step in steps for degrees in (15, 30, 15, 0)]
        frames = [path.read_bytes() for path in (posed(sitting, "left", 0), *turns)]
        results.append(outcome(api, frames, issue(api, steps)))
        assert outcome(api, frames, issue(api, steps[::-1])) != "live"
    assert results.count("live") >= 0.85 * len(results)


@pytest.mark.parametrize(("kind", "rotation"), [("mp4", 90), ("mov", 180), ("webm", 0)])
def test_a_video_answers_a_challenge(api, smooth, kind, rotation):
    enrolled, video = api.enrol(smooth.images[0]), smooth.video(kind, rotation)
    answer = api.identify(video, liveness="challenge", challenge_id=issue(api))
    assert (answer["decision"], answer["person"]) == ("match", enrolled), answer["reasons"]


def test_a_video_of_switched_stills_does_not(api, genuine):
    video = Recording.at(10, [with_grain(frame) for frame in genuine for _ in range(4)]).video()
    assert outcome(api, [video], issue(api)) == "abrupt_movement"


@pytest.mark.parametrize("kind", [*PICTURES, "cone"])
def test_no_picture_passes(api, film, kind):
    result = outcome(api, film(STEPS, kind, reach=1.4), issue(api))
    assert result in ("wrong_movements", "no_parallax")


def test_the_passive_check_must_hold_too(api, film):
    assert outcome(api, film(STEPS, source="spoof"), issue(api)) == "spoof_suspected"


def test_only_the_exact_movements_pass(api, film, genuine):
    for asked in ["up", "left", "right"], ["right", "up", "left"], ["left", "down", "right"]:
        assert outcome(api, genuine, issue(api, asked)) == "wrong_movements"
    for frames in film([*STEPS, "down"]), film(STEPS[:2]), genuine[:1], genuine[:1] * 9:
        assert outcome(api, frames, issue(api)) == "wrong_movements"
    assert outcome(api, [*genuine, wall], issue(api)) == "no_face"


def test_one_person_cannot_turn_for_another(api, film, genuine):
    victim = film([], person="0004")
    for frames in victim + genuine, genuine + victim:
        assert outcome(api, frames, issue(api)) == "different_people"


def test_a_challenge_works_once_in_time_and_for_its_own_key(api, genuine):
    challenge = issue(api)
    with api.site.db.write() as session:
        session.add(Key(name="other", role="admin", digest=digest_of("other")))
    files, stolen = [("image", frame) for frame in genuine], {"challenge_id": challenge}
    theft = api.post(
        "/v1/liveness", files=files, data=stolen, headers={"Authorization": "Bearer other"}
    )
    assert theft.json()["reasons"] == ["challenge_invalid"]

    assert refusal(api.call("liveness", b"", challenge_id=challenge))[0] == 422
    assert outcome(api, genuine, challenge) == "live"
    assert outcome(api, genuine, challenge) == "challenge_invalid"
    assert outcome(api, genuine, issue(api, expires_at=now())) == "challenge_expired"

    failed = issue(api)
    assert outcome(api, [wall], failed) == "no_face"
    assert outcome(api, genuine, failed) == "challenge_invalid"


@pytest.mark.usefixtures("liveness_models")
def test_a_challenge_cannot_be_skipped(api):
    api.enrol(collins)
    assert refusal(api.call("identify", collins, liveness="challenge")) == (422, "invalid_request")
    answer = api.identify(collins, liveness="off", challenge_id="made up")
    assert (answer["decision"], answer["person"], answer["similarity"]) == ("retry", None, None)
