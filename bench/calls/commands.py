"""Time each command once, from the start of its process to its end."""

import re
import shutil
import time
from collections.abc import Iterator
from importlib.util import find_spec
from pathlib import Path
from typing import Any

import cv2
from typer.main import get_command

from app.cli.main import cli
from app.core.settings import Settings
from bench.calls.material import Place
from bench.compreface import KEY, standing_in
from bench.data import photos
from bench.passports import FONT

Line = list[object]


def time_commands(place: Place, only: str) -> None:
    print(f"\n{'Command, s':44}")
    names, timed = list(_names(get_command(cli))), {"serve"}

    def run(title: str, line: Line) -> None:
        timed.add(name := next(each for each in names if " ".join(map(str, line)).startswith(each)))
        if re.search(only, title := f"{name}  {title}"):
            started = time.perf_counter()
            place.run(*line)
            print(f"{title:44}{time.perf_counter() - started:8.1f}", flush=True)

    with place.served() as server:
        print(f"{'serve  until ready':44}{server.seconds_to_ready:8.1f}")
        key = server.client.post("/v1/keys", json={"name": "Door", "role": "door"}).json()
        admin, url = server.client.headers["Authorization"].split()[1], server.client.base_url
        run("a film of 1 s", ["watch", _film(place), "--url", url, "--key", admin])
    run("", ["keys", "revoke", key["id"]])
    for title, line in _on_the_site(place):
        run(title, line)
    if place.size.name == "small":
        for title, line in _on_files(place):
            run(title, line)
        untimed = {name for name in set(names) - timed if find_spec("torch") or "train" not in name}
        assert not untimed, f"No case for {untimed}"


def _on_the_site(place: Place) -> Iterator[tuple[str, Line]]:
    yield "", ["keys", "create", "Door", "--role", "door"]
    yield "", ["keys", "list"]
    yield "", ["keys", "recover"]
    yield "640×480", ["identify", place.webcam]
    yield "12 MP", ["identify", place.portraits["12 MP"], "--liveness", "off"]
    yield "", ["doctor"]
    yield "", ["backup", "backup.zip"]
    yield "", ["restore", "backup.zip", "--overwrite"]
    yield "", ["move-database", f"sqlite:///{place.folder}/moved.db"]
    yield "nothing to move", ["reembed"]
    yield "", ["persons", "erase-crops", "--yes"]
    yield "", ["persons", "erase-learned"]
    yield "", ["trust-clock"]
    yield "80 people", ["persons", "import", _people(place, 80)]
    pairs = {
        own.name: list(map(Path.read_bytes, photos(own))) for own in _people(place, 80).iterdir()
    }
    with standing_in(pairs) as source:
        yield "80 subjects of CompreFace", ["persons", "import", source.url, "--api-key", KEY]
    yield "unchanged", ["templates", "import", "library"]


def _on_files(place: Place) -> Iterator[tuple[str, Line]]:
    yield "", ["openapi"]
    yield "5 templates", ["templates", "generate", "more", "--seed", 1]
    yield "5 templates", ["templates", "import", "more/library"]
    shutil.copytree(Settings().models_folder, place.folder / "models")
    yield "all there", ["models", "fetch", "models"]
    yield "80 people", ["evaluate", _people(place, 80)]
    if find_spec("torch"):
        faces = place.folder / "expressions"
        for label in (place.data / "fer2013" / "test").iterdir():
            _copy(photos(label)[:20], faces / label.name)
        yield "20 steps", ["train", "occlusion", _people(place, 80), "--steps", 20]
        yield "20 steps", ["train", "mrz", FONT, FONT, "--steps", 20]
        yield (
            "80 people, 20 steps",
            ["train", "detector", _people(place, 80), "--steps", 20, "--out", "detector"],
        )
        yield "2 steps", ["train", "documents", "library", "--steps", 2]
        yield "140 faces, 1 epoch", ["train", "expression", faces, "--epochs", 1, "--out", "other"]
        yield "80 people, 1 epoch", ["train", "faces", _people(place, 80), "--epochs", 1]


def _people(place: Place, count: int) -> Path:
    """Two photos of each."""
    folder = place.folder / "people"
    everyone = (photos(own) for own in sorted((place.data / "lfw").iterdir()) if own.is_dir())
    for own in [own for own in everyone if len(own) > 1][:count]:
        _copy(own[:2], folder / own[0].parent.name)
    return folder


def _copy(files: list[Path], folder: Path) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    for file in files:
        shutil.copy(file, folder)


def _film(place: Place) -> Path:
    path, frame = place.folder / "film.avi", cv2.imread(str(place.webcam))
    assert frame is not None
    writer = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), 30, (640, 480))
    for _ in range(30):
        writer.write(frame)
    writer.release()
    return path


def _names(group: Any, above: str = "") -> Iterator[str]:
    for name in group.list_commands(None):
        if hasattr(command := group.get_command(None, name), "commands"):
            yield from _names(command, f"{above}{name} ")
        else:
            yield above + name
