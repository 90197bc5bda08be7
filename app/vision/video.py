"""Decode an uploaded video into upright frames, as many as the job needs."""

import io
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import av
import numpy as np
from av.container import InputContainer

from app.core.errors import Invalid, TooLarge, Unsupported
from app.core.memory import BUDGET, LIMIT
from app.core.metrics import stage
from app.vision.pictures import Picture

MAX_SECONDS = 60
MAX_FRAMES = 120 * MAX_SECONDS
MAX_PIXELS = 4096 * 2304  # in a frame
WORKING_SIDE = 960  # px; frames are reduced to this long side
HELD_FRAMES, ANALYSIS = 16, 80 * 2**20
CODECS = ("h264", "hevc", "vp8", "vp9", "av1", "mpeg4", "mjpeg")

_LIMITS = {"max_pixels": str(MAX_PIXELS + 2**18)}  # Decoders count their padding too.
_OPTIONS = _LIMITS | {"format_whitelist": "mov,matroska", "protocol_whitelist": "none"}


@dataclass(frozen=True)
class VideoFrame:
    picture: Picture
    number: int
    time: float  # seconds


def video_frames(data: bytes, rate: float, most: int) -> Iterator[VideoFrame]:
    """Up to `rate` frames a second, and up to `most` in all, evenly spread."""
    seconds, cost = _inspect(data)
    with BUDGET.decoding(cost):
        yield from _decode(data, max(1 / rate, seconds / max(most - 1, 1)), most, cost)


def _decode(data: bytes, interval: float, most: int, cost: int) -> Iterator[VideoFrame]:
    with _opened(data) as file:
        stream = file.streams.video[0]
        # A video may change its size or its depth on the way, but not for more than was reserved.
        decoder = stream.codec_context
        decoder.options = {"max_pixels": str((decoder.width + 128) * (decoder.height + 128))}
        due, given = None, 0
        for number, frame in enumerate(file.decode(stream)):
            if _cost(frame) > cost or frame.time is None:
                raise EOFError
            due = frame.time if due is None else due
            if frame.time + 1e-3 >= due and given < most:
                due, given = max(due + interval, frame.time + interval / 2), given + 1
                yield VideoFrame(_upright(frame), number, frame.time)
        if not given:
            raise EOFError


def _cost(source: av.VideoCodecContext | av.VideoFrame) -> int:
    """Estimate the memory for decoding, in bytes.

    It counts the frames that a decoder may hold, and what their analysis keeps.
    """
    bits = source.format.padded_bits_per_pixel if source.format else 24
    cost = source.width * source.height * bits // 8 * HELD_FRAMES + ANALYSIS
    if cost > LIMIT:
        raise TooLarge("video_too_large", "Send this video smaller, or in 8 bits and 4:2:0.")
    return cost


def _inspect(data: bytes) -> tuple[float, int]:
    """Its seconds and its cost, from the packets. A browser's recording states no length."""
    with _opened(data) as file:
        stream = file.streams.video[0]
        decoder = stream.codec_context
        if not decoder or decoder.codec.canonical_name not in CODECS:
            raise Unsupported("unsupported_video", f"Encode the video as {', '.join(CODECS)}.")
        if decoder.width * decoder.height > MAX_PIXELS:
            raise TooLarge("video_too_large", "The video's frames are larger than 4K.")
        times = [packet.pts for packet in file.demux(stream) if packet.pts is not None]
        seconds = float((max(times) - min(times)) * (stream.time_base or 0))
        if seconds > MAX_SECONDS or len(times) > MAX_FRAMES:
            limit = f"{MAX_SECONDS} seconds or {MAX_FRAMES:,} frames"
            raise TooLarge("video_too_long", f"The video is over {limit}.")
        if len(times) < stream.frames // 2:
            raise EOFError
        return seconds, _cost(decoder)


def _upright(frame: av.VideoFrame) -> Picture:
    with stage("decode"):
        shrink = min(WORKING_SIDE / max(frame.width, frame.height), 1)
        width, height = (max(round(side * shrink), 1) for side in (frame.width, frame.height))
        pixels = frame.to_ndarray(width=width, height=height, format="rgb24", interpolation="AREA")
        quarters = round(frame.rotation / 90)
        size = (frame.height, frame.width) if quarters % 2 else (frame.width, frame.height)
        return Picture(np.ascontiguousarray(np.rot90(pixels, quarters)), *size)


@contextmanager
def _opened(data: bytes) -> Iterator[InputContainer]:
    try:
        with av.open(io.BytesIO(data), "r", options=_OPTIONS) as file:
            if not file.streams.video:
                raise Unsupported("unsupported_video", "The file has sound, but no picture.")
            yield file
    except (av.FFmpegError, EOFError, TypeError, ValueError) as error:
        raise Invalid("damaged_video", "The video is damaged or cut short.") from error
