"""SGD with momentum, its steps orthogonalised (Muon) for the convolutions that mix channels.

A narrow ResNeXt learns several times as fast this way as with SGD alone.
"""

from typing import Any

import torch
from torch import Tensor, nn

MUON_RATE, MUON_DECAY = 0.03, 0.02
SGD_RATE, SGD_DECAY = 0.1, 1e-4
MOMENTUM = 0.9


class Optimiser:
    def __init__(self, model: nn.Module) -> None:
        for each in model.parameters():
            if each.ndim == 4:
                each.data = each.data.to(memory_format=torch.channels_last)
        layers = [each for each in model.modules() if isinstance(each, nn.Conv2d)]
        self._model = model
        self._kernels = [each.weight for each in layers[1:] if each.groups == 1]
        self._matrices = [_as_matrix(kernel.data) for kernel in self._kernels]  # views of them
        rest = [p for p in model.parameters() if not any(p is kernel for kernel in self._kernels)]
        self._parts: dict[torch.optim.Optimizer, float] = {
            torch.optim.Muon(self._matrices, MUON_RATE, MUON_DECAY, MOMENTUM): MUON_RATE,
            torch.optim.SGD(rest, SGD_RATE, MOMENTUM, 0, SGD_DECAY, nesterov=True): SGD_RATE,
        }

    def descend(self, loss: Tensor, pace: float) -> None:
        """One step, at this share of the full rates."""
        self._model.zero_grad()
        torch.autograd.backward(loss)
        for matrix, kernel in zip(self._matrices, self._kernels, strict=True):
            assert kernel.grad is not None
            matrix.grad = _as_matrix(kernel.grad)
        for part, rate in self._parts.items():
            part.param_groups[0]["lr"] = pace * rate
            part.step()

    def state_dict(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in self._parts]

    def load_state_dict(self, states: list[dict[str, Any]]) -> None:
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)


def _as_matrix(kernel: Tensor) -> Tensor:
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)
