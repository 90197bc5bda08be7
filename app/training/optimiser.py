"""Optimisers whose rates follow one schedule."""

from collections.abc import Sequence
from typing import Any

import torch
from torch import Tensor, nn

MUON_RATE, MUON_DECAY = 0.03, 0.02
SGD_RATE, SGD_DECAY = 0.1, 1e-4
MOMENTUM = 0.9


class Optimiser:
    def __init__(self, model: nn.Module, parts: Sequence[torch.optim.Optimizer]) -> None:
        self._model = model
        self._parts = {part: [group["lr"] for group in part.param_groups] for part in parts}

    def descend(self, loss: Tensor, pace: float) -> None:
        """One step, at this share of the full rates."""
        self._model.zero_grad()
        self._find_gradients(loss)
        for part, rates in self._parts.items():
            for group, rate in zip(part.param_groups, rates, strict=True):
                group["lr"] = pace * rate
            part.step()

    def state_dict(self) -> list[dict[str, Any]]:
        return [part.state_dict() for part in self._parts]

    def load_state_dict(self, states: list[dict[str, Any]]) -> None:
        for part, state in zip(self._parts, states, strict=True):
            part.load_state_dict(state)

    def _find_gradients(self, loss: Tensor) -> None:
        torch.autograd.backward(loss)


class Muon(Optimiser):
    """SGD with momentum, its steps orthogonalised for the convolutions that mix channels.

    A narrow network learns several times as fast this way as with SGD alone. Convolutions with a
    bias give the outputs, and take plain steps, as the first one does.
    """

    def __init__(self, model: nn.Module, rate: float = 1) -> None:
        for each in model.parameters():
            if each.ndim == 4:
                each.data = each.data.to(memory_format=torch.channels_last)
        layers = [each for each in model.modules() if isinstance(each, nn.Conv2d)][1:]
        self._kernels = [each.weight for each in layers if each.groups == 1 and each.bias is None]
        self._matrices = [_as_matrix(kernel.data) for kernel in self._kernels]  # views of them
        rest = [p for p in model.parameters() if not any(p is kernel for kernel in self._kernels)]
        muon = torch.optim.Muon(self._matrices, rate * MUON_RATE, MUON_DECAY, MOMENTUM)
        sgd = torch.optim.SGD(rest, rate * SGD_RATE, MOMENTUM, 0, SGD_DECAY, nesterov=True)
        super().__init__(model, [muon, sgd])

    def _find_gradients(self, loss: Tensor) -> None:
        super()._find_gradients(loss)
        for matrix, kernel in zip(self._matrices, self._kernels, strict=True):
            assert kernel.grad is not None
            matrix.grad = _as_matrix(kernel.grad)


def _as_matrix(kernel: Tensor) -> Tensor:
    return kernel.permute(0, 2, 3, 1).view(len(kernel), -1)
