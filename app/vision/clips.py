"""From the uploaded frames or video of an attempt to its analysed clip."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import chain, islice

from app.core.errors import Invalid
from app.core.levels import Level
from app.core.reasons import Reason
from app.inference.parallel import parallel_map
from app.inference.registry import Registry
from app.vision.faces.clip import Clip
from app.vision.faces.darkness import why_no_face
from app.vision.faces.frames import Frame, FrameReader, analyse_subject
from app.vision.photos import Photo, is_video
from app.vision.pictures import Picture
from app.vision.subject import about
from app.vision.video import VideoFrame, video_frames

VIDEO_RATE = 15  # frames a second that are analysed, at most
CHALLENGE_FRAMES, OTHER_FRAMES = 300, 15  # of one video, at most
BATCH, RUN = 18, 3  # frames that are decoded before they are analysed, and that one thread takes


def analyse_clip(
    models: Registry, files: Sequence[bytes], level: Level, part: str = "image"
) -> Clip:
    impostors = models.embedder.manifest.known_impostors

    def read(reader: FrameReader, picture: Picture, position: int, time: float | None) -> Frame:
        if level == "challenge":
            return reader.read(picture, level, position, time, may_follow=True)
        return analyse_subject(models, picture, level, position, time)

    def read_image(position: int) -> Frame:
        with about(f"{part}[{position}]"):
            return read(FrameReader(models), Photo(files[position]), position, None)

    def read_run(run: list[VideoFrame]) -> list[Frame]:
        reader = FrameReader(models)
        return [read(reader, each.picture, each.number, each.time) for each in run]

    if not any(map(is_video, files)):
        frames = parallel_map(read_image, range(len(files)))
    elif len(files) > 1:
        raise Invalid("invalid_request", f"{part}: Send one video, or frames, but not both.")
    else:
        with about(f"{part}[0]"):
            frames = []
            for batch in _batches(files[0], level):
                runs = [batch[first : first + RUN] for first in range(0, len(batch), RUN)]
                frames += chain.from_iterable(parallel_map(read_run, runs))
    require_models(models, level)
    if frames and all(frame.subject is Reason.NO_FACE for frame in frames):
        reason = why_no_face(models.detector, _middle_picture(files, level, len(frames)))
        frames = [replace(frame, subject=reason) for frame in frames]
    return Clip(frames, impostors)


def picture_at(files: Sequence[bytes], level: Level, position: int) -> Picture:
    """The whole of a frame again, of which its clip has kept only the head."""
    if not is_video(files[0]):
        return Photo(files[position])
    frames = (frame for batch in _batches(files[0], level) for frame in batch)
    return next(frame.picture for frame in frames if frame.number == position)


def require_models(models: Registry, level: Level) -> None:
    """Load the models that a level needs.

    A missing model is an error even where no frame has a face.
    """
    _ = level != "off" and models.liveness, level == "challenge" and models.pose


def _middle_picture(files: Sequence[bytes], level: Level, count: int) -> Picture:
    """Decode the middle frame again. A camera's first frames are often dark."""
    if not is_video(files[0]):
        return Photo(files[count // 2])
    frames = (frame for batch in _batches(files[0], level) for frame in batch)
    return next(islice(frames, count // 2, None)).picture


def _batches(video: bytes, level: Level) -> Iterator[list[VideoFrame]]:
    most = CHALLENGE_FRAMES if level == "challenge" else OTHER_FRAMES
    frames = video_frames(video, VIDEO_RATE, most)
    while batch := list(islice(frames, BATCH)):
        yield batch
