"""Which way the head points: roughly from its landmarks, or closely from the pose networks."""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from app.core.arrays import Floats
from app.core.metrics import stage
from app.inference.manifest import PoseManifest
from app.inference.parallel import parallel_map
from app.inference.registry import Model
from app.vision.faces.align import TEMPLATE, warp
from app.vision.faces.detected import DetectedFace

# An average head, in the template's pixels: the nose tip stands half an eye distance forward.
_HEAD = np.column_stack([TEMPLATE, [0, 0, 17, 3, 3]])
_HEAD[2, 1] += 2.5  # The detector marks the nose this much lower than the template does.
_SOLVER = np.linalg.pinv(_HEAD - _HEAD.mean(axis=0))


@dataclass(frozen=True)
class Pose:
    """Which way a head points, in degrees, for an unmirrored picture."""

    yaw: float  # positive to the person's own left, which is the picture's right
    pitch: float  # positive upwards
    roll: float  # positive clockwise in the picture


def head_pose(landmarks: Floats) -> Pose:
    """The rotation of the average head that, seen from afar, best explains the landmarks."""
    camera = (_SOLVER @ (landmarks - landmarks.mean(axis=0))).T  # (2, 3)
    u, _, vt = np.linalg.svd(camera, full_matrices=False)
    across, down = u @ vt
    roll = np.arctan2(-across[1], down[1])  # of the head's long axis, which a turn leaves alone
    sideways = across[2] * np.cos(roll) + down[2] * np.sin(roll)
    downwards = down[2] * np.cos(roll) - across[2] * np.sin(roll)
    yaw, pitch = np.arcsin(np.clip([sideways, -downwards], -1, 1))
    return Pose(*np.degrees([yaw, pitch, roll]).tolist())


def network_pose(models: Sequence[Model[PoseManifest]], detected: DetectedFace) -> Floats:
    """Degrees to the person's left and upwards, by the mean of the FSA-Net pair."""
    box, manifest = detected.seen.box, models[0].manifest
    side = manifest.input.size
    zoom = side / (manifest.context * max(box.width, box.height))
    with stage("pose"):
        matrix = np.column_stack([zoom * np.eye(2), side / 2 - zoom * box.centre])
        head = warp(detected.pixels, matrix, side)
        poses = parallel_map(lambda model: model.network(head)[0][0, :2], models)
        return np.asarray(sum(poses) / len(poses) * np.array([-1, 1]))
