"""Doorsight beside a running DeepFace server that has the same weights and an empty gallery."""

import statistics
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import httpx2
import typer

from bench.data import OpenSet, in_parallel, phone_sized, photos
from bench.server import serving

ROUNDS = 5  # The two take turns, so that a slow spell of the machine falls on both.
PAUSE = 0.3  # seconds; lets the other server's spinning threads go to sleep
SAME_WEIGHTS = {"model_name": "SFace", "detector_backend": "yunet"}

Call = Callable[[bytes], object]  # Its result is true if the call did the whole job.


def report(title: str, theirs: float, ours: float, unit: str, done: str) -> None:
    print(f"{title:34} {theirs:8.1f} {ours:8.1f} {unit:3} {theirs / ours:5.1f}×   {done}")


def latency(title: str, images: Sequence[bytes], theirs: Call, ours: Call) -> None:
    times: dict[Call, list[float]] = {theirs: [], ours: []}
    for turn in range(ROUNDS):
        for call, taken in times.items():
            time.sleep(PAUSE)
            call(images[0])
            for image in images[turn::ROUNDS]:
                start = time.perf_counter()
                if call(image):
                    taken.append(1000 * (time.perf_counter() - start))
    done = f"{len(times[theirs])} and {len(times[ours])} of {len(images)}"
    report(title, statistics.median(times[theirs]), statistics.median(times[ours]), "ms", done)


def duration(title: str, images: Sequence[bytes], theirs: Call, ours: Call) -> None:
    seconds, done = [], []
    for call in theirs, ours:
        time.sleep(PAUSE)
        start = time.perf_counter()
        done.append(sum(map(bool, in_parallel(call, images))))
        seconds.append(time.perf_counter() - start)
    report(title, seconds[0], seconds[1], "s", f"{done[0]} and {done[1]} of {len(images)}")


def main(data: Path, port: int = 5005, people: int = 1000) -> None:
    frames = photos(data / "nuaa" / "live")
    webcam = [frame.read_bytes() for frame in frames]
    gallery = [photo.read_bytes() for photo in OpenSet.of(data, people).gallery]
    client = httpx2.Client(base_url=f"http://127.0.0.1:{port}", timeout=600, trust_env=False)

    def deepface(route: str, image: bytes, **fields: str) -> Any:
        answer = client.post(route, files={"img": ("a.jpg", image)}, data=SAME_WEIGHTS | fields)
        return answer.is_success and answer.json()

    with serving() as server:
        print(f"{'':34} DeepFace     ours      ratio   calls that did the whole job")
        for title, images in (
            ("embed, 640×480", webcam),
            ("embed, 12 MP", [phone_sized(frame) for frame in frames[::6]]),
        ):
            latency(
                title,
                images,
                lambda image: deepface("/represent", image),
                lambda image: server.post("embed", image).json()["faces"],
            )
        duration(
            f"enrol {people}, 4 clients",
            gallery,
            lambda image: deepface("/register", image, img_name="someone"),
            lambda image: server.post("enrol", image, name="someone", force=True).is_success,
        )

        # The door call: the webcam's people are enrolled too, so that it ends in real matches.
        for frame in {frame.parent: frame for frame in frames}.values():
            deepface("/register", frame.read_bytes(), img_name=frame.parent.name)
            server.post("enrol", frame.read_bytes(), name=frame.parent.name, force=True)
        client.post("/build/index", json=SAME_WEIGHTS).raise_for_status()
        door = (
            lambda image: deepface("/search", image, anti_spoofing="1", search_method="ann"),
            lambda image: server.post("identify", image).json()["decision"] == "match",
        )
        latency("identify with liveness", webcam, *door)
        duration("the same, 4 clients", webcam * 2, *door)


if __name__ == "__main__":
    typer.run(main)
