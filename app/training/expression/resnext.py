"""He-ResNeXt-29 (Wang, Sang, Fan), and the plain ResNeXt-29 that it is compared with.

Summing the last convolutions of several paths is the same as one convolution over the paths'
channels side by side, and far quicker. So no path is a module of its own.
"""

from collections.abc import Callable
from dataclasses import dataclass

import torch
from torch import Tensor, nn

PATHS = 32
POINT, CROSS, SQUARE = 11, 10, 11  # paths that go on with 1×1, with 1×3 then 3×1, and with 5×5
STAGES = BLOCKS = 3
QUIET = 0.3  # Paths start at this gain, so that at first the shortcuts carry the signal.
Pair = tuple[int, int]


@dataclass(frozen=True)
class Architecture:
    width: int = 32  # Channels of the first stage. Each later stage doubles them.
    plain: bool = False
    full_size: bool = False  # The paper's 1×1 stem, at four times the cost of our 3×3, stride 2.
    side: int = 48  # Faces are enlarged to this, which leaves the last stage more to look at.

    @property
    def features(self) -> int:
        return self.width << (STAGES - 1)


def convolution(
    inputs: int,
    outputs: int,
    kernel: Pair = (1, 1),
    stride: Pair = (1, 1),
    groups: int = 1,
    gain: float = 1,
) -> nn.Sequential:
    padding = (kernel[0] // 2, kernel[1] // 2)
    layer = nn.Conv2d(inputs, outputs, kernel, stride, padding, groups=groups, bias=False)
    normalisation = nn.BatchNorm2d(outputs)
    nn.init.kaiming_normal_(layer.weight, nonlinearity="relu")
    nn.init.constant_(normalisation.weight, gain)
    return nn.Sequential(layer, normalisation, nn.ReLU(inplace=True))


class HeterogeneousPaths(nn.Module):
    """Three groups of paths, each summed, normalised and rectified before they meet."""

    def __init__(self, inputs: int, outputs: int, stride: int) -> None:
        super().__init__()
        each = max(outputs // PATHS, 1)
        self.sizes = point, cross, square = [paths * each for paths in (POINT, CROSS, SQUARE)]
        self.reduce = convolution(inputs, PATHS * each)
        self.point = convolution(point, outputs, stride=(stride, stride), gain=QUIET)
        self.across = convolution(cross, cross, (1, 3), (1, stride), groups=CROSS)
        self.down = convolution(cross, outputs, (3, 1), (stride, 1), gain=QUIET)
        self.square = convolution(square, outputs, (5, 5), (stride, stride), gain=QUIET)

    def forward(self, features: Tensor) -> Tensor:
        point, cross, square = (
            # Packed, so that the gradients keep this layout too. It saves a sixth of a step.
            group.contiguous(memory_format=torch.channels_last)
            for group in torch.split(self.reduce(features), self.sizes, dim=1)
        )
        total: Tensor = self.point(point) + self.down(self.across(cross)) + self.square(square)
        return total


def equal_paths(inputs: int, outputs: int, stride: int) -> nn.Module:
    inner = PATHS * max(outputs // PATHS, 1)
    return nn.Sequential(
        convolution(inputs, inner),
        convolution(inner, inner, (3, 3), (stride, stride), groups=PATHS),
        convolution(inner, outputs, gain=QUIET)[:-1],
    )


class ResidualBlock(nn.Module):
    def __init__(
        self, paths: Callable[[int, int, int], nn.Module], inputs: int, outputs: int
    ) -> None:
        super().__init__()
        stride = outputs // inputs  # Where the channels double, the side halves.
        self.paths = paths(inputs, outputs, stride)
        self.shortcut: nn.Module = nn.Identity()
        if stride > 1:
            self.shortcut = nn.Sequential(nn.AvgPool2d(stride), convolution(inputs, outputs)[:-1])

    def forward(self, features: Tensor) -> Tensor:
        return torch.relu(self.paths(features) + self.shortcut(features))


def resnext(shape: Architecture) -> nn.Module:
    """Takes grey faces, N×1×side×side. Gives the features that a classifier reads."""
    channels, paths = shape.width, equal_paths if shape.plain else HeterogeneousPaths
    layers: list[nn.Module] = [
        convolution(1, channels) if shape.full_size else convolution(1, channels, (3, 3), (2, 2))
    ]
    for stage in range(STAGES):
        for _ in range(BLOCKS):
            layers.append(ResidualBlock(paths, channels, channels := shape.width << stage))
    return nn.Sequential(*layers, nn.BatchNorm2d(channels), nn.AdaptiveAvgPool2d(1), nn.Flatten())
