"""Fine-tune the document embedder on a specimen library, with the triplet loss."""

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np
import onnx
import torch
from onnx import TensorProto, helper, numpy_helper
from torch import Tensor, nn
from tqdm import tqdm

from app.core.arrays import Pixels
from app.documents.generator.camera import Shot
from app.documents.generator.pen import Pen
from app.documents.recognition.embed import SIDE, prepare
from app.documents.recognition.geometry import corners_of, rectify
from app.training.checkpoint import Checkpoint
from app.training.export import write_manifest
from app.training.mobilenet import DIMENSION, mobilenet

MEAN, DEVIATION = 114.5, 57.6  # ImageNet's, for grey
BATCH, MARGIN, RATE = 12, 1.0, 1e-4
FROZEN_STAGES = 3  # Edges and corners need no retraining, and cost most of the time.
CHECK_EVERY = 50  # steps
HELD_OUT, MAX_CAPTURES = 0.2, 200


@dataclass(frozen=True, eq=False)
class TrainingPage:
    """One side of one template."""

    country: str
    samples: list[Pixels]


def capture(document: Pixels, pen: Pen) -> Pixels:
    """Worn, photographed, and cut out again as roughly as the locator does it."""
    worn, (height, width) = document.copy(), document.shape[:2]
    for _ in range(pen.between(0, 3)):
        ends = pen.rng.integers((width, height), size=(2, 2)).tolist()
        cv2.line(worn, ends[0], ends[1], pen.colour(150, 255))
    if pen.chance(0.3):
        x, y = pen.between(0, width), pen.between(0, height)
        worn[y : y + height // 4, x : x + width // 5] = pen.colour(60, 230)
    shot = Shot.random(worn, pen, (512, 448))
    found = np.roll(shot.corners + pen.rng.normal(0, 5, (4, 2)), 2 * pen.between(0, 1), axis=0)
    matrix = cv2.getPerspectiveTransform(corners_of(worn), found.astype(np.float32))
    return prepare(rectify(shot.white(worn, pen), matrix, (width, height)))


def train(
    pages: Sequence[TrainingPage], steps: int, out: Path, base: Path | None
) -> tuple[float, float]:
    """Write the best model and its manifest to `out`. Returns the held-out score before and after.

    The score is the share of captures of held-out pages that rank their own page first of all.
    """
    pen, model = Pen(0), mobilenet(base)
    shuffled = [pages[i] for i in pen.rng.permutation(len(pages)).tolist()]
    spare = max(round(HELD_OUT * len(pages)), 1)
    taught = sorted(shuffled[spare:], key=lambda page: page.country)
    specimens = [prepare(page.samples[0]) for page in shuffled]
    answers = np.arange(min(MAX_CAPTURES, 8 * spare)) % spare
    captures = [capture(shuffled[answer].samples[-1], pen) for answer in answers]

    def score() -> float:
        with torch.no_grad():
            ranked = _embed(model, captures) @ _embed(model, specimens).T
        return float((ranked.argmax(1).numpy() == answers).mean())

    model.requires_grad_(False)
    learning = nn.ModuleList(list(model.get_submodule("blocks").children())[FROZEN_STAGES:])
    optimiser = torch.optim.Adam(learning.requires_grad_().parameters(), RATE)
    checkpoint, best = Checkpoint(out, f"documents {len(pages)}"), out / "best.pt"
    if saved := checkpoint.load():
        progress = saved["progress"]
        model.load_state_dict(saved["model"])
        optimiser.load_state_dict(saved["optimiser"])
    else:
        progress = {"step": 0} | dict.fromkeys(("before", "best"), score())
        torch.save(model.state_dict(), best)

    for step in tqdm(range(int(progress["step"]) + 1, steps + 1), "Training", mininterval=5):
        optimiser.zero_grad()
        torch.autograd.backward(_triplet_loss(model, taught, Pen(1, step)))
        optimiser.step()
        if step % CHECK_EVERY == 0 or step == steps:
            progress["step"], latest = step, score()
            tqdm.write(f"Step {step}: {latest:.1%} of held-out captures rank first.")
            if latest >= progress["best"]:
                progress["best"] = latest
                torch.save(model.state_dict(), best)
            checkpoint.save(
                progress=progress, model=model.state_dict(), optimiser=optimiser.state_dict()
            )

    model.load_state_dict(torch.load(best))
    _export(model, out)
    return progress["before"], progress["best"]


def _triplet_loss(model: nn.Module, pages: Sequence[TrainingPage], pen: Pen) -> Tensor:
    """`pages` are sorted by country, so a run of them brings its own hardest negatives."""
    runs = pen.rng.integers(len(pages), size=(3, 1)) + np.arange(BATCH // 3)
    batch = [pages[i] for i in np.unique(runs % len(pages)).tolist()]
    pairs = [pen.rng.permutation(len(page.samples))[[0, -1]] for page in batch]
    anchors = _embed(
        model, [capture(p.samples[i], pen) for p, (i, _) in zip(batch, pairs, strict=True)]
    )
    specimens = _embed(
        model, [prepare(p.samples[i]) for p, (_, i) in zip(batch, pairs, strict=True)]
    )

    countries = np.array([page.country for page in batch])
    others = ~np.eye(len(batch), dtype=bool)
    compatriots = others & (countries[:, None] == countries)
    allowed = np.where(compatriots.any(axis=1, keepdims=True), compatriots, others)
    distances = torch.cdist(anchors, specimens).detach().masked_fill(torch.from_numpy(~allowed), 9)
    return nn.functional.triplet_margin_loss(
        anchors, specimens, specimens[distances.argmin(1)], MARGIN
    )


def _embed(model: nn.Module, pictures: Sequence[Pixels]) -> Tensor:
    batches = torch.split(torch.from_numpy(np.array(pictures)).permute(0, 3, 1, 2), BATCH)
    return nn.functional.normalize(torch.cat([model((b - MEAN) / DEVIATION) for b in batches]))


def _export(model: nn.Module, out: Path, name: str = "documents") -> None:
    """The weights are stored as float16, at half the size. Graph tuning widens them again."""
    path = out / f"{name}.onnx"
    torch.onnx.export(model, (torch.zeros(1, 3, SIDE, SIDE),), path, dynamo=False)
    exported = onnx.load(path)
    for weight in exported.graph.initializer:
        wide, narrow = weight.name, f"{weight.name}/half"
        weight.CopyFrom(numpy_helper.from_array(numpy_helper.to_array(weight).astype("f2"), narrow))
        exported.graph.node.insert(
            0, helper.make_node("Cast", [narrow], [wide], to=TensorProto.FLOAT)
        )
    onnx.save(exported, path)
    write_manifest(
        path,
        task="document",
        licence="Apache-2.0",
        authors="Fine-tuned with Doorsight from timm's mobilenetv3_large_100.ra_in1k",
        dimension=DIMENSION,
        input={"channels": "RGB", "size": SIDE, "mean": MEAN, "scale": round(1 / DEVIATION, 6)},
    )
