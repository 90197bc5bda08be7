"""Frames from a USB camera, a network stream or a video file, as JPEG."""

import logging
import os
import threading
import time
from collections.abc import Iterator
from pathlib import Path

import cv2

from app.errors import Invalid

LONG_SIDE = 960  # px; more would only slow the server
QUALITY = 90
SILENCE = 5000  # ms, after which a stream is taken to be down
REOPEN_AFTER = 1  # seconds

log = logging.getLogger(__name__)


def frames(source: str, stop: threading.Event) -> Iterator[bytes]:
    """A file plays once, in real time. Anything else is opened again whenever it fails."""
    os.environ.setdefault("OPENCV_FFMPEG_LOGLEVEL", "-8")  # Its messages hold the URL's password.
    cv2.utils.logging.setLogLevel(cv2.utils.logging.LOG_LEVEL_SILENT)
    if not source.isdigit() and "://" not in source and not source.startswith("/dev/"):
        yield from _play(Path(source), stop)
        return
    complained = False
    while not stop.is_set():
        for frame in _capture(_open(source), stop):
            complained = False
            yield frame
        if not (complained or stop.is_set()):
            log.warning("The camera gives no picture. It will be tried until it does.")
            complained = True
        stop.wait(REOPEN_AFTER)


def _open(source: str) -> cv2.VideoCapture:
    if "://" not in source:
        return cv2.VideoCapture(int(source) if source.isdigit() else source, cv2.CAP_ANY)
    limits = [cv2.CAP_PROP_OPEN_TIMEOUT_MSEC, SILENCE, cv2.CAP_PROP_READ_TIMEOUT_MSEC, SILENCE]
    return cv2.VideoCapture(source, cv2.CAP_FFMPEG, limits)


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
            picture = read[1]
            if (shrink := LONG_SIDE / max(picture.shape)) < 1:
                picture = cv2.resize(
                    picture, None, fx=shrink, fy=shrink, interpolation=cv2.INTER_AREA
                )
            yield cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, QUALITY])[1].tobytes()
    finally:
        capture.release()
