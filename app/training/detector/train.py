"""Train the detector, and export it with a manifest of the `yolov5` family."""

import tempfile
from collections.abc import Iterator
from pathlib import Path

import numpy as np
import onnx
import torch
from torch import Tensor

from app.core.bundled import bundled
from app.inference.builds import Build
from app.inference.catalogue import read_manifest
from app.inference.manifest import DetectorManifest
from app.inference.network import Network
from app.inference.registry import Model
from app.training.checkpoint import Checkpoint
from app.training.detector.folder import DataSet
from app.training.detector.loss import detection_loss
from app.training.detector.mosaic import Mosaics
from app.training.detector.network import YOLOv5
from app.training.detector.score import Score, score
from app.training.epochs import autocast, run_epochs
from app.training.export import write_manifest
from app.training.optimiser import Muon
from app.vision.faces.detectors import Detector

OURS = "examples/yolov5-nano.onnx"
EPOCH = 500  # steps between checkpoints
RATE_FROM_NOTHING, RATE_FROM_OURS = 0.3, 0.1


def train(data: DataSet, steps: int, from_nothing: bool, out: Path) -> tuple[Score, Score]:
    """Write the best network to `out`. Returns its held-out scores before and after."""
    torch.manual_seed(0)
    model = YOLOv5()
    if not from_nothing:
        _load(model, bundled("models") / OURS)
    checkpoint = Checkpoint(out, f"{steps} {from_nothing} {data.digest()}")
    epochs = -(-steps // EPOCH)
    each = -(-steps // epochs)

    def losses(epoch: int) -> Iterator[Tensor]:
        mosaics = Mosaics(data.taught, np.random.default_rng(epoch))
        for _ in range(each):
            pixels, faces = mosaics.batch()
            with autocast():
                heads = model(torch.from_numpy(pixels).permute(0, 3, 1, 2) / 255)
            yield detection_loss(heads, torch.from_numpy(faces).float())

    def held_out() -> Score:
        with tempfile.TemporaryDirectory() as folder:  # `out` may hold the result of another run.
            return score(export(model, Path(folder)), data.held_out)

    before = held_out()
    optimiser = Muon(model, RATE_FROM_NOTHING if from_nothing else RATE_FROM_OURS)
    run_epochs(model, optimiser, checkpoint, epochs, each, losses, lambda: held_out().overall)
    return before, score(export(model, out), data.held_out)


def export(model: YOLOv5, out: Path) -> Detector:
    """The file keeps its batch norms and their names, so that training can start from it again."""
    path = out / "detector.onnx"
    torch.onnx.export(
        model.eval(),
        (torch.zeros(1, 3, 64, 96),),
        path,
        input_names=["pictures"],
        dynamic_axes={"pictures": {2: "height", 3: "width"}},
        do_constant_folding=False,
        dynamo=False,
    )
    written = write_manifest(
        path,
        task="detector",
        licence="As the pictures that it was trained on allow",
        authors="Trained with Doorsight",
        family="yolov5",
        candidate_score=0.3,
        min_score=0.55,
        min_score_tiny=0.6,
        sure_score=0.8,
        input={"channels": "RGB", "scale": 1 / 255},
    )
    manifest = read_manifest(written)
    assert isinstance(manifest, DetectorManifest)
    return Model(manifest, Network(path, manifest.input), Build(precision="float", float_ms=0))


def _load(model: YOLOv5, path: Path) -> None:
    stored = {each.name: each for each in onnx.load(path).graph.initializer}
    names = (name for name in model.state_dict() if not name.endswith("num_batches_tracked"))
    weights = {name: torch.tensor(onnx.numpy_helper.to_array(stored[name])) for name in names}
    model.load_state_dict(weights, strict=False)
