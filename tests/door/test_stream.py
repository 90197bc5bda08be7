"""The live camera."""

import io
import itertools

import pytest
from PIL import Image, ImageEnhance, ImageOps
from starlette.websockets import WebSocketDisconnect

from app.auth.keys import authenticate
from app.door import challenges as liveness
from app.door.stream import StreamSession
from app.vision.faces.detect import find_largest
from app.vision.faces.face import Box
from bench.actor import Actor
from bench.data import photos, posed, with_grain
from bench.heads import DIRECTIONS
from tests.auth.test_keys import numbers_in
from tests.pictures import (
    COLLINS,
    HOPPER,
    WALL,
    collins,
    collins_again,
    encode,
    hopper,
    side_by_side,
    two_alike_in_size,
    wall,
)


@pytest.fixture
def actor(reader, data, liveness_models):
    return Actor(reader, photos(data / "nuaa" / "live" / "0001")[0])


class Camera:
    """Feeds a stream session so many frames a second, by a clock of its own."""

    def __init__(self, api, rate=10, **key):
        door = api.key("door", **key)
        self.key = api.portal.call(authenticate, api.site, door.secret)
        self.time, self.rate = 0, rate
        self.stream_session = StreamSession(api.site, None, lambda: self.time)
        self.decisions, self.prompt = [], None

    def show(self, *frames, frozen=False):
        for frame in frames:
            self.time += 1 / self.rate
            progress = self.stream_session.see(self.key, frame if frozen else with_grain(frame))
            self.prompt = progress.prompt
            if progress.state == "deciding" and (result := self.stream_session.decide(self.key)):
                self.decisions.append(result.person.name if result.person else result.decision)
        return progress


def test_each_visit_gets_one_decision(api):
    api.enrol(collins, name="Eileen")
    camera = Camera(api, liveness="off")
    assert (camera.show(wall).state, camera.show(two_alike_in_size).reasons) == (
        "waiting",
        ["multiple_faces"],
    )
    assert camera.show(*[collins] * 4, *[wall] * 5, *[collins_again] * 5).state == "done"
    assert camera.decisions == ["Eileen"]
    camera.show(*[hopper] * 8)  # The next in the queue leaves no gap.
    camera.show(*[wall] * 17, *[hopper] * 4)
    assert camera.decisions == ["Eileen", "unknown", "unknown"]
    assert [event["type"] for event in api.events(key_id=camera.key.id)] == [
        "access.granted",
        "access.unknown",
        "access.unknown",
    ]


def test_neither_a_passer_by_nor_a_silence_keeps_a_visit_open(api):
    api.enrol(collins, name="Eileen")
    camera, distant = Camera(api, liveness="off"), encode(ImageOps.scale(HOPPER, 0.15))
    assert camera.show(*[collins] * 3, *[distant] * 17).reasons == ["too_small"]
    camera.show(*[collins] * 3)
    camera.time += 60
    camera.show(collins, collins)
    camera.time += 60  # These frames may have been held up, and she may have gone.
    camera.show(collins)
    assert camera.decisions == ["Eileen"] * 2
    camera.show(collins, collins)
    assert camera.decisions == ["Eileen"] * 3


def test_a_frozen_picture_decides_nothing(api):
    api.enrol(collins, name="Eileen")
    camera = Camera(api, liveness="off")
    assert camera.show(*[collins] * 15, frozen=True).reasons == ["frozen_camera"]
    camera.time += 60
    camera.show(*[collins] * 15, frozen=True)
    assert camera.decisions == []
    camera.show(*[collins] * 3)
    assert camera.decisions == ["Eileen"]


def test_a_driver_that_swaps_two_buffers_is_frozen_even_while_a_face_is_followed(api):
    api.enrol(collins)
    camera = Camera(api, rate=15, liveness="off")
    assert camera.show(*[collins] * 5).state == "done"
    buffers = [with_grain(collins), encode(COLLINS.rotate(0, translate=(2, 1)))]
    assert camera.show(*buffers * 11, frozen=True).reasons == ["frozen_camera"]


def test_only_what_the_preview_shows_is_judged(api):
    api.enrol(collins, name="Eileen")
    scene = encode(side_by_side(ImageOps.scale(COLLINS, 1.3), ImageOps.scale(HOPPER, 0.45), WALL))
    whole, cropped = Camera(api, liveness="off"), Camera(api, liveness="off")
    cropped.stream_session.preview = Box(0.35, 0, 0.3, 1)
    assert whole.show(*[scene] * 5).reasons == ["multiple_faces"]
    cropped.show(*[scene] * 5)
    assert (whole.decisions, cropped.decisions) == ([], ["unknown"])


def test_a_greeting_stands_only_while_its_person_does(api):
    api.enrol(collins, name="Eileen")
    camera = Camera(api, liveness="off")
    for _ in range(3):  # A second face comes and goes.
        camera.show(*[collins] * 10, *[two_alike_in_size] * 25)
    assert camera.show(collins).standing.person.name == "Eileen"
    assert camera.decisions == ["Eileen"]
    camera.stream_session.asked_again = True
    camera.show(*[collins] * 10)
    assert camera.decisions == ["Eileen"] * 2
    dim_stranger = encode(ImageEnhance.Brightness(HOPPER).enhance(0.12))
    assert camera.show(*[dim_stranger] * 8).standing is None


def test_someone_who_was_refused_is_tried_again(api):
    person, camera = api.enrol(collins, name="Eileen"), Camera(api, liveness="off")
    api.change(person, suspended=True)
    progress = camera.show(*[collins] * 10)
    assert (progress.standing.decision, progress.wait) == ("denied", 4)
    api.change(person, suspended=False)
    assert camera.show(*[collins] * 45).standing.decision == "match"


@pytest.mark.usefixtures("liveness_models")
@pytest.mark.parametrize(
    ("frame", "reason"),
    [(two_alike_in_size, "multiple_faces"), (encode(COLLINS.convert("L")), "no_colour")],
    ids=["two people", "night vision"],
)
def test_a_visit_that_gets_no_attempt_is_logged_once(api, frame, reason):
    camera = Camera(api)
    camera.show(*[frame] * 90)
    [event] = api.events(key_id=camera.key.id)
    assert (event["type"], event["details"]) == ("access.retry", [reason])


def test_a_passer_by_does_not_spoil_a_challenge(api, actor, monkeypatch):
    api.enrol(actor.portrait, name="Actor")
    steps = itertools.cycle(["left", "up", "right"])
    monkeypatch.setattr(liveness.secrets, "choice", lambda _: next(steps))
    camera, other = Camera(api), ImageOps.scale(HOPPER.crop((130, 60, 400, 380)), 0.75)
    for number in range(60):
        scene = Image.open(io.BytesIO(actor.frame(camera.prompt)))
        if 5 < number < 20:
            scene.paste(other, (0, 10 * number))
        camera.show(encode(scene))
    assert (camera.decisions, api.events(type="access.retry")) == (["Actor"], [])


def test_stills_that_are_switched_to_follow_the_prompts_fail(api, data, liveness_models):
    sitting, camera = data / "pointing04" / "04-1", Camera(api)
    api.enrol(posed(sitting, "left", 0).read_bytes())
    for _ in range(25):
        pose = (camera.prompt, 30) if camera.prompt in DIRECTIONS else ("left", 0)
        camera.show(*[posed(sitting, *pose).read_bytes()] * 3)
    events = api.events(key_id=camera.key.id)
    assert {(event["type"], *event["details"]) for event in events} == {
        ("access.retry", "abrupt_movement")
    }


def test_a_print_is_a_spoof(api, data, liveness_models):
    frames = [path.read_bytes() for path in photos(data / "nuaa" / "spoof" / "0001")[:6]]
    camera = Camera(api, liveness="passive")
    camera.show(*frames)
    assert camera.decisions == ["spoof"]


@pytest.mark.parametrize("steps", [("left", "up", "right"), ("down", "down", "left")])
def test_someone_who_follows_the_prompts_gets_in(api, actor, monkeypatch, steps):
    api.enrol(actor.portrait, name="Actor")
    coming = iter(steps)
    monkeypatch.setattr(liveness.secrets, "choice", lambda _: next(coming))
    camera, prompts = Camera(api), []
    while not camera.decisions and len(prompts) < 90:
        prompts.append(camera.show(actor.frame(camera.prompt)).prompt)
    asked = [prompt for prompt, _ in itertools.groupby(prompts) if prompt]
    assert asked == [prompt for step in steps for prompt in (step, "centre")]
    assert camera.decisions == ["Actor"]


def test_a_fast_camera_s_frames_are_mostly_followed_but_never_onto_another_face(
    api, actor, data, monkeypatch
):
    api.enrol(actor.portrait, name="Actor")
    steps = itertools.cycle(["left", "up", "right"])
    monkeypatch.setattr(liveness.secrets, "choice", lambda _: next(steps))
    camera, seen = Camera(api, rate=30), []
    while not camera.decisions and len(seen) < 200:
        seen.append(camera.show(actor.frame(camera.prompt, strides=0.5)).analysis)
    assert camera.decisions == ["Actor"]
    assert sum(bool(face and face.follows) for face in seen) > len(seen) / 3

    greeted = camera.show(*[actor.frame(None)] * 12)
    box = greeted.analysis.detected.face.box.rounded()
    scene = Image.open(io.BytesIO(actor.frame(None)))
    scene.paste(HOPPER.crop((170, 100, 360, 340)).resize((box.width, box.height)), (box.x, box.y))
    other = camera.show(encode(scene)).analysis
    assert not (other and other.follows)


def test_an_empty_doorway_is_searched_again_only_when_it_changes(api, monkeypatch):
    api.enrol(collins, name="Eileen")
    camera, searches = Camera(api, liveness="off"), []
    monkeypatch.setattr(
        "app.vision.faces.frames.find_largest",
        lambda *given: searches.append(1) or find_largest(*given),
    )
    camera.show(*[wall] * 30)
    assert (len(searches), camera.stream_session.is_idle) == (2, True)
    entering = WALL.copy()
    entering.paste(ImageOps.scale(COLLINS.crop((140, 30, 320, 230)), 0.7), (20, 250))
    camera.show(*[encode(entering)] * 3)
    assert (camera.decisions, camera.stream_session.is_idle) == (["Eileen"], False)


@pytest.mark.parametrize("attack", ["loop", "loop with the camera covered", "tilted picture"])
def test_waiting_for_the_right_movement_does_not_work(
    api, actor, reader, data, monkeypatch, attack
):
    api.enrol(actor.portrait)
    asked = itertools.cycle(["right", "left", "down"])
    monkeypatch.setattr(liveness.secrets, "choice", lambda _: next(asked))
    camera = Camera(api)
    if attack == "tilted picture":
        picture = Actor(reader, photos(data / "nuaa" / "live" / "0001")[0], "tilted")
        for _ in range(130):
            camera.show(picture.frame(camera.prompt))
    else:
        camera.show(*[actor.posed(0, 0)] * 3)
        for step, (x, y) in list(DIRECTIONS.items()) * 2:
            hide = "covered" in attack and step != camera.prompt
            camera.show(*(wall if hide and n else actor.posed(x * n, y * n) for n in (4, 0)))
        camera.show(*[actor.posed(0, 0)] * 110)
    assert {event["type"] for event in api.events(key_id=camera.key.id)} == {"access.retry"}


def until(socket, wanted):
    while (message := socket.receive_json())["type"] != wanted:
        pass
    return message


def test_the_socket_hints_decides_and_hides_scores(api):
    person, door = api.enrol(collins), api.key("door", name="Gate", liveness="off")
    with api.websocket_connect("/v1/stream", headers={"Authorization": ""}) as socket:
        socket.send_json({"key": door.secret})
        assert socket.receive_json()["name"] == "Gate"
        answers = []
        for frame in b"%PDF", two_alike_in_size, *map(with_grain, [collins] * 3):
            socket.send_bytes(frame)
            answers.append(socket.receive_json())
        assert answers[0]["code"] == "unsupported_image"
        assert answers[1]["hints"] == ["One person at a time, please."]
        assert (answers[4]["state"], answers[4]["image"]["width"]) == ("deciding", 512)
        decision = socket.receive_json()
        assert (decision["decision"], decision["person"]) == ("match", person)
        assert numbers_in(decision | {"face": None, "frame": None}) == []

        api.delete(f"/v1/keys/{door.id}")
        assert socket.receive_json()["code"] == "invalid_key"
        with pytest.raises(WebSocketDisconnect) as closed:
            socket.receive_json()
    assert closed.value.code == 1008


def test_frames_that_come_too_fast_are_dropped_but_never_the_newest(api):
    with api.websocket_connect("/v1/stream?liveness=off") as socket:
        for frame in [wall] * 199 + [collins]:
            socket.send_bytes(frame)
        while (answer := until(socket, "frame"))["received"] < 200:
            pass
    assert answer["dropped"] > 100
    assert answer["box"]


def test_every_role_against_the_socket(api):
    def answer(client, query=""):
        with api.websocket_connect(f"/v1/stream{query}", headers=client.headers) as socket:
            message = socket.receive_json()
        return message.get("code") or message["liveness"]

    door = api.key("door")
    clients = api, door, api.key("desk"), api.key("monitor")
    assert list(map(answer, clients)) == ["passive", "challenge", "challenge", "forbidden"]
    assert answer(door, "?liveness=passive") == "liveness_required"
    assert answer(door, "?livenes=off") == "invalid_request"
    with api.websocket_connect("/v1/stream", headers={"Authorization": ""}) as socket:
        socket.send_bytes(collins)
        assert socket.receive_json()["code"] == "missing_key"
