"""The body of MobileNetV3-Large (Howard et al., 2019), with the layer names of timm's weights.

timm needs torchvision, whose x86 wheel works only with the 5 GB CUDA build of PyTorch.
"""

from pathlib import Path

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn

PRETRAINED = "timm/mobilenetv3_large_100.ra_in1k"
DIMENSION = 960
# For each block of each stage: kernel, inner width, outer width, squeeze width, stride.
STAGES = [
    [(3, 16, 16, 0, 1)],
    [(3, 64, 24, 0, 2), (3, 72, 24, 0, 1)],
    [(5, 72, 40, 24, 2), (5, 120, 40, 32, 1), (5, 120, 40, 32, 1)],
    [(3, 240, 80, 0, 2), (3, 200, 80, 0, 1), (3, 184, 80, 0, 1), (3, 184, 80, 0, 1)],
    [(3, 480, 112, 120, 1), (3, 672, 112, 168, 1)],
    [(5, 672, 160, 168, 2), (5, 960, 160, 240, 1), (5, 960, 160, 240, 1)],
]
FIRST_HARD_SWISH = 3  # stage


def _conv(width: int, out: int, kernel: int = 1, stride: int = 1, groups: int = 1) -> nn.Conv2d:
    return nn.Conv2d(width, out, kernel, stride, kernel // 2, groups=groups, bias=False)


def _named(**layers: nn.Module) -> nn.Sequential:
    sequence = nn.Sequential()
    for name, layer in layers.items():
        sequence.add_module(name, layer)
    return sequence


class SqueezeExcite(nn.Module):
    def __init__(self, width: int, narrow: int) -> None:
        super().__init__()
        self.conv_reduce, self.conv_expand = (
            nn.Conv2d(width, narrow, 1),
            nn.Conv2d(narrow, width, 1),
        )

    def forward(self, x: Tensor) -> Tensor:
        gate = self.conv_expand(self.conv_reduce(x.mean((2, 3), keepdim=True)).relu())
        return x * nn.functional.hardsigmoid(gate)


class InvertedResidual(nn.Sequential):
    def __init__(self, width: int, shape: tuple[int, ...], activation: type[nn.Module]) -> None:
        kernel, inner, out, narrow, stride = shape
        depthwise, norm = _conv(inner, inner, kernel, stride, inner), nn.BatchNorm2d
        layers: dict[str, nn.Module]
        if inner == width:
            layers = {"conv_dw": depthwise, "bn1": norm(inner), "act1": activation()}
            layers |= {"conv_pw": _conv(inner, out), "bn2": norm(out)}
        else:
            layers = {"conv_pw": _conv(width, inner), "bn1": norm(inner), "act1": activation()}
            layers |= {"conv_dw": depthwise, "bn2": norm(inner), "act2": activation()}
            layers |= {"se": SqueezeExcite(inner, narrow)} if narrow else {}
            layers |= {"conv_pwl": _conv(inner, out), "bn3": norm(out)}
        super().__init__()
        for name, layer in layers.items():
            self.add_module(name, layer)
        self.residual = stride == 1 and width == out

    def forward(self, x: Tensor) -> Tensor:
        y = x
        for layer in self:
            y = layer(y)
        return x + y if self.residual else y


def mobilenet(weights: Path | None = None) -> nn.Sequential:
    """From normalised pictures to vectors. The weights are downloaded unless a file is given."""
    width, stages = 16, []
    for number, shapes in enumerate(STAGES):
        blocks = []
        for shape in shapes:
            blocks.append(
                InvertedResidual(
                    width, shape, nn.Hardswish if number >= FIRST_HARD_SWISH else nn.ReLU
                )
            )
            width = shape[2]
        stages.append(nn.Sequential(*blocks))
    last = _named(conv=_conv(width, DIMENSION), bn1=nn.BatchNorm2d(DIMENSION), act=nn.Hardswish())
    model = _named(
        conv_stem=_conv(3, 16, 3, 2),
        bn1=nn.BatchNorm2d(16),
        act=nn.Hardswish(),
        blocks=nn.Sequential(*stages, nn.Sequential(last)),
        pool=nn.AdaptiveAvgPool2d(1),
        flatten=nn.Flatten(),
    )
    published = load_file(weights or hf_hub_download(PRETRAINED, "model.safetensors"))
    model.load_state_dict({name: published[name] for name in model.state_dict()})
    return model.to(memory_format=torch.channels_last).eval()
