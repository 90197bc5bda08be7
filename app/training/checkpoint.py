"""Let a long training go on from where it was cut short."""

from pathlib import Path
from typing import Any

import torch
from torch import nn

from app.core.errors import Conflict, Invalid

FILE = "checkpoint.pt"


class Checkpoint:
    """`run` describes the data and the options. A checkpoint resumes only the run that made it."""

    def __init__(self, folder: Path, run: str) -> None:
        self._path, self._run = folder / FILE, run
        folder.mkdir(parents=True, exist_ok=True)

    def load(self) -> dict[str, Any] | None:
        if not self._path.exists():
            return None
        saved = torch.load(self._path)
        if not isinstance(saved, dict) or saved.get("run") != self._run:
            raise Conflict(
                "other_run",
                f"{self._path} is from a run with other data or options. Choose another --out.",
            )
        return saved

    def save(self, **state: object) -> None:
        draft = self._path.with_name("draft.pt")
        torch.save(state | {"run": self._run}, draft)
        draft.replace(self._path)


def load_best(model: nn.Module, folder: Path) -> None:
    """Give `model` the weights of the best epoch of the run in `folder`."""
    try:
        model.load_state_dict(torch.load(folder / FILE)["best"])
    except (FileNotFoundError, RuntimeError) as error:
        message = f"{folder} holds no {FILE} of a network of this kind and width."
        raise Invalid("other_network", message) from error
