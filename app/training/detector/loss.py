"""YOLOv5's losses of box, objectness and class, and that of the landmarks."""

import math

import torch
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits as cross_entropy

from app.training.detector.network import LEVELS

BOX, LANDMARKS = 2, 2  # weights, beside those of objectness and class
ANCHOR_RATIO = 2.5  # An anchor answers for the faces that are at most so much larger or smaller.


def detection_loss(heads: list[Tensor], faces: Tensor) -> Tensor:
    """A row of `faces` is its picture's place in the batch, centre, size and landmarks, in px.

    Landmarks that are not known are NaN.
    """
    total, count = torch.zeros(()), 0
    for head, (stride, sizes) in zip(heads, LEVELS.items(), strict=True):
        anchors = torch.tensor(sizes, dtype=torch.float)
        face, anchor, cell = _assign(faces, anchors, stride, head.shape[2:4])
        where = face[:, 0].long(), anchor, cell[:, 1], cell[:, 0]
        raw = head[where]

        centre = (2 * raw[:, :2].sigmoid() - 0.5 + cell) * stride
        size = (2 * raw[:, 2:4].sigmoid()) ** 2 * anchors[anchor]
        overlap, complete = _overlaps(centre, size, face[:, 1:3], face[:, 3:5])

        points = raw[:, 5:15].reshape(-1, 5, 2) * anchors[anchor, None] + cell[:, None] * stride
        wanted = face[:, 5:].reshape(-1, 5, 2)
        misses = (points - wanted.nan_to_num()).abs() * wanted.isfinite()
        in_sides = misses.sum((1, 2)) / face[:, 3:5].prod(1).sqrt()

        objectness = torch.zeros_like(head[..., 4]).index_put(where, overlap.detach())
        total = (
            total
            + BOX * (1 - complete).sum()
            + LANDMARKS * in_sides.sum()
            + cross_entropy(head[..., 4], objectness, reduction="sum")
            + cross_entropy(raw[:, 15], torch.ones(len(raw)), reduction="sum")
        )
        count += len(raw)
    return total / max(count, 100)


def _assign(
    faces: Tensor, anchors: Tensor, stride: int, grid: torch.Size
) -> tuple[Tensor, Tensor, Tensor]:
    """Each face with each anchor that fits it, in its own cell and the two nearest."""
    ratios = faces[:, None, 3:5] / anchors
    which, anchor = (ratios.log().abs().amax(2) < math.log(ANCHOR_RATIO)).nonzero().T
    place = faces[which, 1:3] / stride
    own = place.floor()
    towards = torch.where(place - own < 0.5, -1, 1)
    cells = torch.cat([own + towards * torch.tensor(step) for step in ((0, 0), (1, 0), (0, 1))])
    inside = ((cells >= 0) & (cells < torch.tensor(grid[::-1]))).all(1)
    return faces[which.repeat(3)[inside]], anchor.repeat(3)[inside], cells[inside].long()


def _overlaps(
    centre: Tensor, size: Tensor, other_centre: Tensor, other_size: Tensor
) -> tuple[Tensor, Tensor]:
    """IoU, and complete IoU (Zheng et al.), which also counts distance and shape."""
    starts = torch.stack([centre - size / 2, other_centre - other_size / 2])
    ends = torch.stack([centre + size / 2, other_centre + other_size / 2])
    shared = (ends.amin(0) - starts.amax(0)).clamp(min=0).prod(1)
    overlap = shared / (size.prod(1) + other_size.prod(1) - shared)
    diagonal = (ends.amax(0) - starts.amin(0)).square().sum(1)
    distance = (centre - other_centre).square().sum(1) / diagonal
    shape = (2 / math.pi * (torch.atan2(*size.T) - torch.atan2(*other_size.T))) ** 2
    weight = (shape / (1 - overlap + shape + 1e-7)).detach()
    return overlap, overlap - distance - weight * shape
