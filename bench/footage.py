"""Real footage, as `docs/benchmarks.md` lays it out, and a way to show it to a site."""

import csv
import io
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass
from fractions import Fraction
from pathlib import Path
from typing import cast
from unittest.mock import patch

import av
import numpy as np
from PIL import Image

from app.auth.keys import create_key
from app.core.arrays import evenly
from app.core.caller import Caller
from app.core.settings import Settings
from app.door import challenges as liveness
from app.door.stream import StreamSession
from app.site import Site, open_site
from app.vision.clips import analyse_clip
from app.vision.liveness.movements import Step
from app.vision.liveness.verdict import check_challenge
from bench.data import photos

FORMATS = {"mp4": "libx264", "mov": "libx264", "webm": "libvpx"}
_X26X = {"preset": "ultrafast", "crf": "20"}
# Unless its speed is negative, VP8 suits its quality to the machine's load.
_VPX = {"deadline": "realtime", "cpu-used": "-8", "crf": "20"}
QUICK = {"libx264": _X26X, "libx265": _X26X, "libvpx": _VPX, "libvpx-vp9": _VPX}


@dataclass(frozen=True)
class Recording:
    name: str
    times: list[float]
    images: list[bytes]
    steps: list[Step]
    kind: str = ""  # the top folder

    @classmethod
    def of(cls, folder: Path, part: slice = slice(None), steps: Sequence[str] = ()) -> Recording:
        """Each file is named for its time in seconds."""
        paths = photos(folder)[part]
        return cls(
            f"{folder.name} from {part.start or 0}",
            [float(path.stem) - float(paths[0].stem) for path in paths],
            [path.read_bytes() for path in paths],
            cast(list[Step], list(steps)),
            next((part for part in folder.parts if part in ("turns", "webcams")), ""),
        )

    @classmethod
    def at(cls, rate: float, images: list[bytes], steps: Sequence[str] = ()) -> Recording:
        times = (np.arange(len(images)) / rate).tolist()
        return cls("", times, images, cast(list[Step], list(steps)))

    def frames(self, count: int = 30) -> list[bytes]:
        return evenly(self.images, count)

    def video(self, kind: str = "mp4", rotation: int = 0, codec: str = "") -> bytes:
        """Stored turned clockwise by `rotation`, as a phone does, with a mark to turn it back."""
        file, clock = io.BytesIO(), Fraction(1, 1000)
        pictures = [
            Image.open(io.BytesIO(image)).rotate(-rotation, expand=True) for image in self.images
        ]
        live = {"live": "1"} if kind == "webm" else {}  # A browser's file states no length.
        with av.open(file, "w", kind, options=live) as video:
            codec = codec or FORMATS[kind]
            stream = cast(av.VideoStream, video.add_stream(codec, options=QUICK.get(codec)))
            encoder = stream.codec_context
            encoder.width, encoder.height = pictures[0].size
            encoder.bit_rate, encoder.time_base = 2_500_000, clock
            if rotation:
                stream.set_display_rotation(rotation)
            for time, picture in zip(self.times, pictures, strict=True):
                frame = av.VideoFrame.from_ndarray(np.asarray(picture.convert("RGB")))
                frame.pts, frame.time_base = round(time * 1000), clock
                video.mux(stream.encode(frame))
            video.mux(stream.encode())
        return file.getvalue()


def labelled_clips(footage: Path) -> list[Recording]:
    with (footage / "clips.csv").open() as file:
        return [
            Recording.of(
                footage / row["folder"],
                slice(int(row["first"]), int(row["last"])),
                row["steps"].split(),
            )
            for row in csv.DictReader(file)
        ]


@contextmanager
def empty_site() -> Iterator[Site]:
    with (
        tempfile.TemporaryDirectory() as folder,
        open_site(Settings(database_url=f"sqlite:///{folder}/site.db")) as site,
    ):
        yield site


@contextmanager
def asking(steps: Iterable[str]) -> Iterator[None]:
    """A recording cannot follow prompts, so the next challenges ask for what it shows."""
    coming = iter(steps)
    with patch.object(liveness.secrets, "choice", lambda _: next(coming)):  # type: ignore[attr-defined]
        yield


def uploaded(site: Site, files: Sequence[bytes], steps: Sequence[Step]) -> str:
    verdict = check_challenge(analyse_clip(site.models, files, "challenge"), steps)
    return str(next(iter(verdict.reasons), "PASSED"))


def streamed(site: Site, recording: Recording, steps: Sequence[str], rate: float = 20) -> str:
    """The outcome of the first attempt, for a camera that sends up to `rate` frames a second."""
    key = create_key(site, Caller("admin"), "door", {"name": "Door"}).key
    door, now, due = Caller("door", key.number, liveness="challenge"), 0.0, 0.0
    stream_session = StreamSession(site, None, lambda: now)
    with asking(list(steps) * 20):
        for now, image in zip(recording.times, recording.images, strict=True):
            if now < due - 1e-3:
                continue
            due = max(due + 1 / rate, now)
            if stream_session.see(door, image).state == "deciding":
                result = stream_session.decide(door)
                reasons = result.reasons if result else stream_session.progress.reasons
                return str(next(iter(reasons), "PASSED"))
    return "unfinished"
