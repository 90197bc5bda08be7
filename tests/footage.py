"""A simulated person in front of a camera, who does what they are told."""

import cv2
import numpy as np

from bench.data import photos, read
from bench.heads import DIRECTIONS, Puppet


class Actor:
    def __init__(self, api, data, person="0001", kind="head"):
        path, self._dice = photos(data / "nuaa" / "live" / person)[0], np.random.default_rng(1)
        self.portrait = path.read_bytes()
        [face] = api.call("detect", self.portrait).json()["faces"]
        self._puppet = Puppet.of(kind, read(path), np.array(face["landmarks"]), self._dice)
        self._pose, self._frames = np.zeros(2, int), {}

    def frame(self, prompt=None):
        """The next frame, 5° nearer to what is asked."""
        self._pose += np.sign(np.multiply(DIRECTIONS.get(prompt, 0), 5) - self._pose)
        return self.posed(*self._pose)

    def posed(self, *fives):
        if fives not in self._frames:
            self._frames[fives] = self._puppet.frame(*np.multiply(fives, 5), self._dice)
        return self._frames[fives]


def write_video(path, frames, rate=15):
    video = cv2.VideoWriter(str(path), cv2.VideoWriter.fourcc(*"MJPG"), rate, (640, 480))
    for frame in frames:
        video.write(
            cv2.resize(cv2.imdecode(np.frombuffer(frame, "u1"), cv2.IMREAD_COLOR), (640, 480))
        )
    video.release()
    return path
