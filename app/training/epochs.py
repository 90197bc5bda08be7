"""The loop over epochs: teach, score on held-out examples, keep the best, and save."""

import copy
from collections.abc import Callable, Iterator

import torch
from torch import Tensor, nn
from tqdm import tqdm

from app.training.checkpoint import Checkpoint
from app.training.optimiser import Optimiser

WARM_UP = 0.03  # share of the steps


def autocast() -> torch.autocast:
    """Compute in bfloat16 where the processor has it. Elsewhere it is emulated, and slower."""
    return torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported())


def run_epochs(
    model: nn.Module,
    optimiser: Optimiser,
    checkpoint: Checkpoint,
    epochs: int,
    steps: int,
    losses: Callable[[int], Iterator[Tensor]],
    score: Callable[[], float],
) -> None:
    """Leave `model` as it was after its best epoch.

    `losses` gives the loss of each of an epoch's `steps`. Each epoch has a seed of its own, so a
    resumed run ends just as an unbroken one does.
    """
    done, best, best_score = 0, model.state_dict(), -1.0
    if saved := checkpoint.load():
        done, best, best_score = saved["done"], saved["best"], saved["best_score"]
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])

    total = epochs * steps
    with tqdm(None, "Training", total, initial=done * steps, unit="step", mininterval=1) as bar:
        for epoch in range(done, epochs):
            torch.manual_seed(epoch)
            model.train()
            mean = 0.0
            for step, loss in enumerate(losses(epoch), epoch * steps):
                progress = (step + 0.5) / total
                optimiser.descend(loss, pace=min(progress / WARM_UP, 1 - progress))
                mean += loss.item() / steps
                bar.update()
            model.eval()
            scored = score()
            bar.write(f"Epoch {epoch + 1}: loss {mean:.3f}, held-out score {scored:.1%}.")
            if scored >= best_score:
                best, best_score = copy.deepcopy(model.state_dict()), scored
            checkpoint.save(
                done=epoch + 1,
                best=best,
                best_score=best_score,
                model=model.state_dict(),
                optimiser=optimiser.state_dict(),
            )
    model.load_state_dict(best)
    model.eval()
