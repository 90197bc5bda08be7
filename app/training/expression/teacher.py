"""DINOv2-small (Oquab et al.) with a classifier on top, under the names of its published weights.

`transformers` would bring a large install for these sixty lines.
"""

import torch
from huggingface_hub import hf_hub_download
from safetensors.torch import load_file
from torch import Tensor, nn
from torch.nn import functional

from app.training.optimiser import Optimiser

PRETRAINED = "facebook/dinov2-small"
WIDTH, HEADS, LAYERS, PATCH = 384, 6, 12, 14
FEATURES = 2 * WIDTH  # the class token, and the mean of the others
GRID = 6  # patches a side. It was trained on 37, and the cost follows their number.
BODY_RATE, HEAD_RATE = 4e-5, 5e-4


class Teacher(nn.Module):
    """Takes grey faces, N×1×48×48, from 0 to 255. Gives logits."""

    def __init__(self, classes: int) -> None:
        super().__init__()
        weights = load_file(hf_hub_download(PRETRAINED, "model.safetensors"))
        del weights["embeddings.mask_token"]
        first, rest = weights["embeddings.position_embeddings"].tensor_split([1], dim=1)
        grid = rest.transpose(1, 2).reshape(1, WIDTH, 37, 37)
        grid = functional.interpolate(grid, GRID, mode="bicubic").flatten(2).transpose(1, 2)
        weights["embeddings.position_embeddings"] = torch.cat([first, grid], dim=1)
        self.body = nn.ParameterDict({k.replace(".", "/"): v for k, v in weights.items()})
        self.head = nn.Linear(FEATURES, classes)
        nn.init.zeros_(self.head.weight)

    def optimiser(self) -> Optimiser:
        groups = [
            {"params": self.body.parameters(), "lr": BODY_RATE},
            {"params": self.head.parameters(), "lr": HEAD_RATE},
        ]
        return Optimiser(self, [torch.optim.AdamW(groups, betas=(0.9, 0.98), fused=True)])

    def forward(self, faces: Tensor) -> Tensor:
        logits: Tensor = self.head(self.features(faces))
        return logits

    def features(self, faces: Tensor) -> Tensor:
        enlarged = functional.interpolate(faces, GRID * PATCH, mode="bicubic")
        pixels = ((enlarged / 255 - 0.45) / 0.225).expand(-1, 3, -1, -1)
        patches = functional.conv2d(
            pixels, *self._weights("embeddings/patch_embeddings/projection"), PATCH
        )
        first = self.body["embeddings/cls_token"].expand(len(faces), -1, -1)
        tokens = torch.cat([first, patches.flatten(2).transpose(1, 2)], dim=1)
        tokens = tokens + self.body["embeddings/position_embeddings"]
        for layer in range(LAYERS):
            tokens = self._layer(tokens, f"encoder/layer/{layer}")
        tokens = self._norm(tokens, "layernorm")
        return torch.cat([tokens[:, 0], tokens[:, 1:].mean(1)], dim=1)

    def _layer(self, tokens: Tensor, name: str) -> Tensor:
        normed = self._norm(tokens, f"{name}/norm1")
        query, key, value = (
            self._linear(normed, f"{name}/attention/attention/{part}")
            .reshape(*tokens.shape[:2], HEADS, -1)
            .transpose(1, 2)
            for part in ("query", "key", "value")
        )
        # For so few tokens, this is quicker than `scaled_dot_product_attention`.
        attended = (query @ key.mT * (WIDTH // HEADS) ** -0.5).softmax(-1) @ value
        mixed = self._linear(attended.transpose(1, 2).flatten(2), f"{name}/attention/output/dense")
        tokens = tokens + self.body[f"{name}/layer_scale1/lambda1"] * mixed
        hidden = self._linear(self._norm(tokens, f"{name}/norm2"), f"{name}/mlp/fc1")
        change = self._linear(functional.gelu(hidden), f"{name}/mlp/fc2")
        result: Tensor = tokens + self.body[f"{name}/layer_scale2/lambda1"] * change
        return result

    def _linear(self, tokens: Tensor, name: str) -> Tensor:
        return functional.linear(tokens, *self._weights(name))

    def _norm(self, tokens: Tensor, name: str) -> Tensor:
        return functional.layer_norm(tokens, (WIDTH,), *self._weights(name), 1e-6)

    def _weights(self, name: str) -> tuple[Tensor, Tensor]:
        return self.body[f"{name}/weight"], self.body[f"{name}/bias"]
