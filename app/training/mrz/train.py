"""The training loop of both networks."""

from collections import deque
from pathlib import Path
from typing import Literal

import numpy as np
import torch
from tqdm import trange

from app.training.checkpoint import Checkpoint
from app.training.epochs import autocast
from app.training.export import write_manifest
from app.training.mrz.examples import locator_example, reader_example
from app.training.mrz.networks import Locator, Reader
from app.training.mrz.pages import Fonts, draw_page
from app.training.optimiser import Muon

BATCH = 32
PAGES = 64  # kept at a time; every other step replaces the oldest
MEAN, SCALE = 128, 1 / 40
SAVE_EVERY = 250  # steps


def train(part: Literal["locator", "reader"], fonts: Fonts, steps: int, out: Path) -> Path:
    """Train one network, resuming from `out` if it can. Returns the path of its manifest."""
    torch.manual_seed(0)
    model = Locator() if part == "locator" else Reader()
    example = locator_example if part == "locator" else reader_example
    optimiser, checkpoint = Muon(model), Checkpoint(out / part, f"{fonts} {steps}")
    done = 0
    if saved := checkpoint.load():
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
        done = saved["done"]
    rng = np.random.default_rng(done)
    pages = deque((draw_page(fonts, rng) for _ in range(min(PAGES, steps))), PAGES)
    average = 0.0
    for step in (progress := trange(done, steps, desc=part, mininterval=5)):
        if step % 2:
            pages.append(draw_page(fonts, rng))
        chosen = rng.integers(len(pages), size=BATCH)
        pictures, targets = zip(*(example(pages[i], rng) for i in chosen), strict=True)
        batch = (torch.from_numpy(np.array(pictures))[:, None].float() - MEAN) * SCALE
        with autocast():
            outputs = model(batch)
        loss = model.loss(outputs.float(), torch.from_numpy(np.array(targets)))
        optimiser.descend(loss, 0.5 * min((step + 1) / 50, 1 - step / steps))
        average += (loss.item() - average) / min(step - done + 1, 100)
        progress.set_postfix(loss=average, refresh=False)
        if (step + 1) % SAVE_EVERY == 0:
            checkpoint.save(
                model=model.state_dict(), optimiser=optimiser.state_dict(), done=step + 1
            )
    return export(model, out / f"mrz-{part}.onnx")


def export(model: Locator | Reader, target: Path) -> Path:
    free = {2: "height", 3: "width"}
    example = (torch.zeros(1, 1, 32, 64),)
    torch.onnx.export(
        model.eval(), example, target, input_names=["x"], dynamic_axes={"x": free}, dynamo=False
    )
    grey = {"channels": "grey", "mean": MEAN, "scale": SCALE}
    task = target.stem.replace("-", "_")
    return write_manifest(target, task, "Apache-2.0", "Doorsight; see mrz.md", input=grey)
