"""Fine-tune the teacher, and train a ResNeXt on the labels and on the teacher's answers."""

from collections.abc import Callable, Iterator
from pathlib import Path

import numpy as np
import torch
from numpy.typing import NDArray
from torch import Tensor, nn
from torch.nn import functional

from app.training.checkpoint import Checkpoint, load_best
from app.training.epochs import autocast, run_epochs
from app.training.export import write_manifest
from app.training.expression.augment import vary
from app.training.expression.examples import Examples
from app.training.expression.resnext import Architecture, resnext
from app.training.expression.teacher import FEATURES, Teacher
from app.training.optimiser import Muon, Optimiser
from app.vision.faces.expression import LABELS, SIDE

BATCH, TEACHER_BATCH, SMOOTHING = 128, 48, 0.1
TEMPERATURE, TEACHER_SHARE = 2, 0.6  # of distillation; the rest of the loss is on the labels
RESTART_RATE = 0.5  # share of the full rates, for weights that have been trained before


class Student(nn.Module):
    """Takes grey faces from 0 to 255. Gives logits. `hint` guesses the teacher's features."""

    def __init__(self, shape: Architecture) -> None:
        super().__init__()
        self.side = shape.side
        self.body = resnext(shape)
        self.head = nn.Linear(shape.features, len(LABELS))
        self.hint = nn.Linear(shape.features, FEATURES)

    def features(self, faces: Tensor) -> Tensor:
        faces = functional.interpolate(faces, self.side, mode="bilinear")
        centred = faces - faces.mean((2, 3), keepdim=True)
        spread = centred.square().mean((2, 3), keepdim=True).sqrt()
        features: Tensor = self.body(centred / (spread + 8))
        return features

    def forward(self, faces: Tensor) -> Tensor:
        logits: Tensor = self.head(self.features(faces))
        return logits


class Served(nn.Module):
    """Gives probabilities, averaged over the face and a closer, mirrored view of it."""

    def __init__(self, model: nn.Module) -> None:
        super().__init__()
        self.model = model

    def forward(self, faces: Tensor) -> Tensor:
        closer = functional.interpolate(faces[..., 3:-3, 3:-3], SIDE, mode="bilinear")
        logits = self.model(torch.cat([faces, closer.flip(3)]))
        return torch.softmax(logits.reshape(2, -1, len(LABELS)).mean(0), dim=1)


def fine_tune_teacher(taught: Examples, held_out: Examples, epochs: int, out: Path) -> Teacher:
    torch.manual_seed(0)
    teacher = Teacher(len(LABELS))
    faces, labels = taught.tensors()

    def loss(chosen: Tensor) -> Tensor:
        batch = vary(faces[chosen], strength=0.5)
        with autocast():
            return functional.cross_entropy(teacher(batch), labels[chosen])

    checkpoint = Checkpoint(out / "teacher", f"{epochs} {taught.digest()}")
    batches = len(labels), TEACHER_BATCH
    _fit(teacher, teacher.optimiser(), checkpoint, epochs, batches, loss, held_out)
    return teacher


def train(
    taught: Examples,
    held_out: Examples,
    shape: Architecture,
    epochs: int,
    out: Path,
    teacher: Teacher | None = None,
    start: Path | None = None,
) -> Student:
    """The network as it was after the epoch that did best on `held_out`.

    `start` is the folder of an earlier run, whose weights it begins with.
    """
    torch.manual_seed(0)
    student = Student(shape)
    if start:
        load_best(student, start)
    faces, labels = taught.tensors()
    distil = teacher and _distillation(teacher, student, faces)

    def loss(chosen: Tensor) -> Tensor:
        batch = vary(faces[chosen])
        with autocast():
            features = student.features(batch).float()
        logits = student.head(features)
        if not distil:
            return functional.cross_entropy(logits, labels[chosen], label_smoothing=SMOOTHING)
        hard = functional.cross_entropy(logits, labels[chosen])
        return (1 - TEACHER_SHARE) * hard + distil(chosen, features, logits)

    checkpoint = Checkpoint(out, f"{shape} {epochs} {bool(teacher)} {start} {taught.digest()}")
    optimiser = Muon(student, RESTART_RATE if start else 1)
    _fit(student, optimiser, checkpoint, epochs, (len(labels), BATCH), loss, held_out)
    return student


def confusion(model: nn.Module, examples: Examples) -> NDArray[np.int64]:
    """Counts, with a row for each true label and a column for each answer."""
    answers = _infer(Served(model), examples.tensors()[0]).argmax(1).numpy()
    counts = np.zeros((len(LABELS),) * 2, np.int64)
    np.add.at(counts, (examples.labels, answers), 1)
    return counts


def export(student: Student, out: Path) -> None:
    path = out / "expression.onnx"
    torch.onnx.export(Served(student).eval(), (torch.zeros(1, 1, SIDE, SIDE),), path, dynamo=False)
    write_manifest(
        path,
        task="expression",
        licence="As the faces that it was trained on allow",
        authors="Trained with Doorsight",
        input={"channels": "grey", "size": SIDE},
    )


def _distillation(
    teacher: Teacher, student: Student, faces: Tensor
) -> Callable[[Tensor, Tensor, Tensor], Tensor]:
    """The loss of differing from the teacher, in its answers and in its features.

    The teacher sees each face once, unchanged, since it costs several times what the student does.
    """
    seen = _infer(teacher.features, faces)
    answers = torch.softmax(teacher.head(seen).detach() / TEMPERATURE, dim=1)
    hints = (seen - seen.mean(0)) / seen.std(0)

    def loss(chosen: Tensor, features: Tensor, logits: Tensor) -> Tensor:
        softened = torch.log_softmax(logits / TEMPERATURE, dim=1)
        soft = functional.kl_div(softened, answers[chosen], reduction="batchmean")
        hint = functional.mse_loss(student.hint(features), hints[chosen])
        return TEACHER_SHARE * TEMPERATURE**2 * soft + hint

    return loss


def _fit(
    model: nn.Module,
    optimiser: Optimiser,
    checkpoint: Checkpoint,
    epochs: int,
    batches: tuple[int, int],
    loss: Callable[[Tensor], Tensor],
    held_out: Examples,
) -> None:
    """`batches` is the number of faces, and how many make a batch."""
    count, size = batches
    steps = -(-count // size)

    def losses(_: int) -> Iterator[Tensor]:
        return map(loss, torch.randperm(count).tensor_split(steps))

    def score() -> float:
        """The typical chance that it gives the right label. Accuracy is noisier."""
        faces, labels = held_out.tensors()
        return float(torch.exp(-functional.nll_loss(_infer(Served(model), faces).log(), labels)))

    run_epochs(model, optimiser, checkpoint, epochs, steps, losses, score)


def _infer(model: Callable[[Tensor], Tensor], faces: Tensor) -> Tensor:
    with torch.no_grad(), autocast():
        return torch.cat([model(batch).float() for batch in torch.split(faces, TEACHER_BATCH)])
