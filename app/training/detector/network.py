"""YOLOv5 at nano size, with a second head for five landmarks.

It is narrower than YOLOv5n in its last stages and uses ReLU, which the runtime fuses.
"""

import torch
from torch import Tensor, nn

from app.vision.faces.detectors.yolov5 import ANCHORS

STEM, QUARTER, FINE, MIDDLE, COARSE = 16, 32, 64, 96, 128  # channels at strides 2 to 32
LEVELS = ANCHORS[3]
PER_CELL = 3  # anchors
RARE = -5.0  # the logit of objectness at the start, since few cells hold a face


def convolution(inputs: int, outputs: int, kernel: int = 1, stride: int = 1) -> nn.Sequential:
    layer = nn.Conv2d(inputs, outputs, kernel, stride, kernel // 2, bias=False)
    return nn.Sequential(layer, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class C3(nn.Module):
    """Half of the channels go through residual bottlenecks, and half go round them."""

    def __init__(self, inputs: int, outputs: int, depth: int = 1) -> None:
        super().__init__()
        half = outputs // 2
        self.through, self.round = convolution(inputs, half), convolution(inputs, half)
        self.bottlenecks = nn.ModuleList(
            nn.Sequential(convolution(half, half), convolution(half, half, 3)) for _ in range(depth)
        )
        self.join = convolution(outputs, outputs)

    def forward(self, *parts: Tensor) -> Tensor:
        features = torch.cat(parts, dim=1) if len(parts) > 1 else parts[0]
        deep = self.through(features)
        for bottleneck in self.bottlenecks:
            deep = deep + bottleneck(deep)
        joined: Tensor = self.join(torch.cat([deep, self.round(features)], dim=1))
        return joined


class SPPF(nn.Module):
    """Spatial pyramid pooling: each cell learns of an ever wider neighbourhood."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.reduce = convolution(channels, channels // 4)
        self.join = convolution(channels, channels)

    def forward(self, features: Tensor) -> Tensor:
        pooled = [self.reduce(features)]
        for _ in range(3):
            pooled.append(nn.functional.max_pool2d(pooled[-1], 5, 1, 2))
        joined: Tensor = features + self.join(torch.cat(pooled, dim=1))
        return joined


class Head(nn.Module):
    """Gives N × anchors × rows × columns × 16: box (4), objectness, landmarks (10), class."""

    def __init__(self, channels: int) -> None:
        super().__init__()
        self.detection = nn.Conv2d(channels, PER_CELL * 6, 1)
        self.landmarks = nn.Conv2d(channels, PER_CELL * 10, 1)
        for layer in self.detection, self.landmarks:
            nn.init.zeros_(layer.weight)
        self.detection.bias = nn.Parameter(torch.tensor([0, 0, 0, 0, RARE, -RARE] * PER_CELL))

    def forward(self, features: Tensor) -> Tensor:
        count, _, rows, columns = features.shape
        with torch.autocast("cpu", enabled=False):  # bfloat16 is too coarse for a landmark.
            found, points = (
                layer(features.float()).reshape(count, PER_CELL, each, rows, columns)
                for layer, each in ((self.detection, 6), (self.landmarks, 10))
            )
        return torch.cat([found[:, :, :5], points, found[:, :, 5:]], dim=2).permute(0, 1, 3, 4, 2)


class YOLOv5(nn.Module):
    """Takes RGB from 0 to 1, with sides that are multiples of 32. Gives three raw heads."""

    def __init__(self) -> None:
        super().__init__()
        self.fine = nn.Sequential(
            convolution(3, STEM, 3, 2),
            convolution(STEM, QUARTER, 3, 2),
            C3(QUARTER, QUARTER),
            convolution(QUARTER, FINE, 3, 2),
            C3(FINE, FINE, 2),
        )
        self.middle = nn.Sequential(convolution(FINE, MIDDLE, 3, 2), C3(MIDDLE, MIDDLE, 3))
        self.coarse = nn.Sequential(
            convolution(MIDDLE, COARSE, 3, 2),
            C3(COARSE, COARSE),
            SPPF(COARSE),
            convolution(COARSE, MIDDLE),
        )
        self.up_middle = C3(2 * MIDDLE, MIDDLE)
        self.narrow = convolution(MIDDLE, FINE)
        self.up_fine = C3(2 * FINE, FINE)
        self.halve_fine, self.down_middle = convolution(FINE, FINE, 3, 2), C3(2 * FINE, MIDDLE)
        self.halve_middle = convolution(MIDDLE, MIDDLE, 3, 2)
        self.down_coarse = C3(2 * MIDDLE, COARSE)
        self.heads = nn.ModuleList(Head(channels) for channels in (FINE, MIDDLE, COARSE))

    def forward(self, pictures: Tensor) -> list[Tensor]:
        fine = self.fine(pictures)
        middle = self.middle(fine)
        coarse = self.coarse(middle)
        middle = self.narrow(self.up_middle(_doubled(coarse), middle))
        fine = self.up_fine(_doubled(middle), fine)
        middle = self.down_middle(self.halve_fine(fine), middle)
        coarse = self.down_coarse(self.halve_middle(middle), coarse)
        return [head(each) for head, each in zip(self.heads, (fine, middle, coarse), strict=True)]


def _doubled(features: Tensor) -> Tensor:
    doubled: Tensor = nn.functional.interpolate(features, scale_factor=2)
    return doubled
