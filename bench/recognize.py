"""Name LFW's people through CompreFace's protocol, as its clients would read the answers."""

from functools import partial
from pathlib import Path
from typing import Any

import httpx2
import numpy as np
import typer

from app.vision.photos import to_jpeg
from bench.data import OpenSet, in_parallel, median_ms, read
from bench.recorders import CHANGES, as_sent
from bench.server import serving

ROOT = "/api/v1/recognition"
NAMED_FROM = 0.4  # where Double Take shows a name. It matches at 0.6, and Viseron at 0.5.


def main(data: Path, changed: int = 300, accuracy: bool = True) -> None:
    """`changed` is how many strangers, and how many subjects' photos, are sent with each fault."""
    lfw = OpenSet.of(data, size=1100)
    with serving() as server:
        new = {"name": "Recorder", "role": "recorder", "rate_limit": 10**6}
        client = server.client
        client.headers["x-api-key"] = client.post("/v1/keys", json=new).json()["secret"]
        subjects: set[str] = set()
        for offered, path in enumerate(lfw.gallery, 1):
            name, files = path.parent.name, {"file": path.read_bytes()}
            if client.post(f"{ROOT}/faces", params={"subject": name}, files=files).is_success:
                subjects.add(name)
            if len(subjects) == 1000:
                print(f"1,000 subjects, of {offered} offered")
                break
        members = [path for path in lfw.members if path.parent.name in subjects]
        others = [path for path in lfw.gallery + lfw.members if path.parent.name not in subjects]
        for change in CHANGES if accuracy else ():
            most = None if change == "as it is" else changed
            known, strangers = (
                in_parallel(
                    partial(_outcome, client, change),
                    paths[:: 1 if not most else len(paths) // most][:most],
                )
                for paths in (members, lfw.strangers + others)
            )
            print(
                f"{change:16} subjects named {known.count('right') / len(known):6.1%}, wrongly"
                f" {known.count('wrong')} of {len(known)}; strangers named"
                f" {strangers.count('wrong')} of {len(strangers)}",
                flush=True,
            )
        for size in (1280, 720), (640, 360):
            one, ten = (
                median_ms(partial(server.post, "recognize"), _scenes(members, count, size))
                for count in (1, 10)
            )
            print(f"{size}: one face {one:.1f} ms, ten {ten:.1f} ms, {ten / one:.1f} times")


def _outcome(client: httpx2.Client, change: str, path: Path) -> str:
    """By the face nearest the centre, which is the one that the photo is of."""
    image = as_sent(read(path), change)
    query = {"det_prob_threshold": 0.8}
    answer = client.post(f"{ROOT}/recognize", params=query, files={"file": image}).json()
    middle = np.array(CHANGES[change](read(path)).shape[1::-1])

    def distance(face: dict[str, Any]) -> float:
        box = face["box"]
        return float(
            np.hypot(*(middle - (box["x_min"] + box["x_max"], box["y_min"] + box["y_max"])))
        )

    face = min(answer.get("result", []), key=distance, default=None)
    if not face or face["subjects"][0]["similarity"] < NAMED_FROM:
        return "unknown"
    return "right" if face["subjects"][0]["subject"] == path.parent.name else "wrong"


def _scenes(members: list[Path], faces: int, size: tuple[int, int]) -> list[bytes]:
    (width, height), scenes = size, []
    side = min(width // 5, 250) if width > 640 else 128
    margin = (250 - side) // 2
    for first in range(0, 400, 20):
        scene = np.full((height, width, 3), 128, np.uint8)
        for place, path in enumerate(members[first : first + faces]):
            y, x = (each * side for each in divmod(place, 5))
            scene[y : y + side, x : x + side] = read(path)[margin:, margin:][:side, :side]
        scenes.append(to_jpeg(scene))
    return scenes


if __name__ == "__main__":
    typer.run(main)
