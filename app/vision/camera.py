"""Frames from a USB camera, a network stream or a video file, as JPEG."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from itertools import takewhile
from pathlib import Path

import av
import cv2

from app.core.arrays import Pixels
from app.core.errors import Forbidden, Invalid

LONG_SIDE = 960  # px; more would only slow the server
QUALITY = 90
SILENCE = 5  # seconds, after which a stream is taken to be down
REOPEN_AFTER = 1  # seconds

log = logging.getLogger(__name__)


def frames(source: str, stop: threading.Event) -> Iterator[bytes]:
    """Yield JPEG frames.

    A file plays once, in real time. Anything else is opened again whenever it fails.
    """
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    if not source.isdigit() and "://" not in source and not source.startswith("/dev/"):
        yield from _play(Path(source), stop)
        return
    complained = False
    while not stop.is_set():
        for frame in _network(source, stop) if "://" in source else _device(source, stop):
            complained = False
            yield frame
        if not (complained or stop.is_set()):
            log.warning("The camera gives no picture. It will be tried until it does.")
            complained = True
        stop.wait(REOPEN_AFTER)


def _device(source: str, stop: threading.Event) -> Iterator[bytes]:
    return _capture(cv2.VideoCapture(int(source) if source.isdigit() else source), stop)


def _network(url: str, stop: threading.Event) -> Iterator[bytes]:
    """FFmpeg's own messages are never passed on, since they hold the URL's password."""
    try:
        with av.open(url, timeout=SILENCE, options={"rtsp_flags": "prefer_tcp"}) as camera:
            for frame in takewhile(lambda _: not stop.is_set(), camera.decode(video=0)):
                yield _as_jpeg(frame.to_ndarray(format="bgr24"))
    except av.HTTPUnauthorizedError, av.HTTPForbiddenError:
        # To go on trying would get this address locked out.
        raise Forbidden(
            "camera_refused", "The camera refused the URL's name or password."
        ) from None
    except av.FFmpegError, IndexError:
        return


def _play(path: Path, stop: threading.Event) -> Iterator[bytes]:
    capture = cv2.VideoCapture(str(path))
    if not capture.isOpened():
        raise Invalid("invalid_source", f"{path} is not a video file, a camera's number or a URL.")
    rate, started = capture.get(cv2.CAP_PROP_FPS) or 30, time.monotonic()
    for number, frame in enumerate(_capture(capture, stop)):
        stop.wait(started + number / rate - time.monotonic())
        yield frame


def _capture(capture: cv2.VideoCapture, stop: threading.Event) -> Iterator[bytes]:
    try:
        while not stop.is_set() and (read := capture.read())[0]:
            yield _as_jpeg(read[1])
    finally:
        capture.release()


def _as_jpeg(picture: Pixels) -> bytes:
    if (shrink := LONG_SIDE / max(picture.shape)) < 1:
        picture = cv2.resize(picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
