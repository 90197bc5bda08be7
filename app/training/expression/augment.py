"""Random changes to a batch of grey faces."""

import math

import torch
from torch import Tensor, nn


def vary(faces: Tensor, strength: float = 1) -> Tensor:
    """Flipped, turned, moved, relit, noisy and now and then partly hidden."""

    def uniform(most: float, *shape: int) -> Tensor:
        return (2 * torch.rand(len(faces), *shape) - 1) * most * strength

    angle, zoom, shift = uniform(math.radians(14)), uniform(0.14).exp(), uniform(0.14, 2)
    cos, sin, flip = zoom * angle.cos(), zoom * angle.sin(), uniform(1).sign()
    matrices = torch.stack([flip * cos, -sin, shift[:, 0], flip * sin, cos, shift[:, 1]], dim=1)
    grid = nn.functional.affine_grid(matrices.view(-1, 2, 3), list(faces.shape), False)
    moved = nn.functional.grid_sample(faces, grid, padding_mode="border", align_corners=False)

    lit = (moved / 255) ** uniform(0.3, 1, 1, 1).exp()
    lit = (lit - 0.5) * uniform(0.25, 1, 1, 1).exp() + 0.5 + uniform(0.1, 1, 1, 1)
    lit = (lit + torch.randn_like(lit) * uniform(0.02, 1, 1, 1)).clamp(0, 1) * 255

    reach = uniform(0.4, 1, 1, 1)  # Half are negative, and hide nothing.
    hidden = (grid - uniform(1 / strength, 1, 1, 2)).abs().amax(3)[:, None] < reach
    return torch.where(hidden, lit.mean((2, 3), keepdim=True), lit)
