"""`doorsight train`. PyTorch is imported only once a command runs."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import numpy as np
import typer
from numpy.typing import NDArray
from tqdm import tqdm

from app.cli.embedders import describe, report
from app.cli.options import EmbedderPath, Folder, face_models
from app.core.errors import Invalid, Refusal, Unavailable
from app.core.reasons import Reason
from app.core.settings import Settings
from app.documents.recognition import geometry
from app.documents.templates.folder import LAYOUT, list_library
from app.evaluation.compare import FEWEST_PEOPLE, compare
from app.evaluation.evaluate import evaluate
from app.evaluation.people import read_people
from app.evaluation.statistics import replace_text, with_statistics
from app.inference.registry import Registry, model_file
from app.vision.faces.detect import find_subject
from app.vision.faces.expression import LABELS
from app.vision.folders import images_under
from app.vision.photos import Photo

commands = typer.Typer(name="train", no_args_is_help=True)
Out = Annotated[
    Path, typer.Option(help="A folder. A run that was cut short resumes from it.", file_okay=False)
]

HELD_OUT_PEOPLE = 1 / 3
MOST_PHOTOS_EACH = 20
LEAST_AGREEMENT = 0.8  # a detector's overall score, on labels that are model-labelled


@commands.callback()
def require_torch() -> None:
    """Train our own models. Needs the `train` extra."""
    if not find_spec("torch"):
        raise Unavailable("no_torch", "Training needs the `train` extra: pip install -e '.[train]'")


@commands.command()
def occlusion(folder: Folder, out: Path = Path("occlusion.onnx"), steps: int = 2500) -> None:
    """Train the occlusion network on the photos of uncovered faces under DIR."""
    from app.training.occlusion import train as fit

    detector = Registry(Settings()).detector
    paths = tqdm(images_under(folder), "Finding faces")
    subjects = (find_subject(detector, Photo(path.read_bytes())) for path in paths)
    faces = [subject.aligned for subject in subjects if not isinstance(subject, Reason)]
    if not faces:
        raise Invalid("no_face", f"No photo under {folder} shows one main face.")
    fit(faces, steps, out)
    typer.echo(f"Wrote {out}, from {len(faces)} faces.")


@commands.command()
def detector(
    folder: Folder,
    out: Out = Path("trained"),
    steps: Annotated[int, typer.Option(min=1)] = 1500,
    from_nothing: Annotated[bool, typer.Option(help="Do not start from our weights.")] = False,
) -> None:
    """Fit a YOLOv5 face detector to the pictures in DIR.

    Their labels are in the YOLO keypoint layout or in LabelMe files. With neither, the current
    detector labels them.
    """
    from app.training.detector.folder import MODEL_LABELLED, read_data_set
    from app.training.detector.score import score
    from app.training.detector.train import train as fit

    models = Registry(Settings())
    data = read_data_set(folder, lambda: models.detector)
    for title, part in ("To train on", data.taught), ("Held out", data.held_out):
        counts = [len(each.faces) for each in part]
        typer.echo(
            f"{title}: {sum(counts)} faces in {len(part)} pictures,"
            f" of which {counts.count(0)} have none; {data.labels}."
        )
    current = score(models.detector, data.held_out)
    typer.echo(f"The detector in use finds {current.recall:.1%} of the held-out faces.")
    before, after = fit(data, steps, from_nothing, out)

    typer.echo(f"\n{f'Held out, {data.labels}':30}{'recall':>8}{'precision':>11}  landmark error")
    in_use = f"In use: {models.detector.manifest.name}"
    for title, each in (in_use, current), ("Before training", before), ("After training", after):
        error = "-" if each.landmark_error is None else f"{each.landmark_error:.1%}"
        typer.echo(f"{title:30}{each.recall:8.1%}{each.precision:11.1%}{error:>16}")
    if data.labels == MODEL_LABELLED:
        typer.echo("The detector in use made the labels, so these figures show agreement with it.")
        if after.overall < LEAST_AGREEMENT:
            typer.echo("Not recommended: it agrees too little with the detector in use.")
            return
    elif after.overall <= current.overall:
        typer.echo("Not recommended: it is no better than the detector in use.")
        return
    typer.echo(f"To use it, copy detector.onnx and detector.toml from {out} to the models folder.")


@commands.command()
def documents(
    folder: Folder,
    out: Out = Path("trained"),
    steps: int = 400,
    base: Annotated[
        Path | None, typer.Option(help="timm's model.safetensors, if offline.", exists=True)
    ] = None,
) -> None:
    """Fine-tune the document embedder on the specimen library in DIR."""
    from app.training.documents import TrainingPage
    from app.training.documents import train as fit

    pages: dict[object, TrainingPage] = {}
    entries = [entry for entry in list_library(folder).entries if entry.slot.light == "white"]
    for entry in tqdm(entries, "Reading"):
        try:
            pixels = geometry.fit(Photo(entry.image.read_bytes()).view().pixels, 448)
        except Refusal as refusal:
            tqdm.write(f"Skipped {entry.image}: {refusal}")
        else:
            page = pages.setdefault(
                (entry.template, entry.slot.side), TrainingPage(entry.template.country, [])
            )
            page.samples.append(pixels)
    if len(pages) < 3:
        raise Invalid("too_few_templates", f"Training needs three templates, laid out as {LAYOUT}.")
    before, after = fit(list(pages.values()), steps, out, base)
    typer.echo(f"Held-out captures ranked first: {before:.1%} before, {after:.1%} after.")
    typer.echo(
        f"To use it, copy documents.onnx and documents.toml from {out} to the models folder."
    )


@commands.command()
def mrz(
    ocr_b: Annotated[
        Path, typer.Argument(help="The OCR-B font file.", exists=True, dir_okay=False)
    ],
    others: Annotated[list[Path], typer.Argument(help="Other font files.", exists=True)],
    out: Out = Path("trained"),
    steps: Annotated[int, typer.Option(min=1, help="Of the reader.")] = 24_000,
) -> None:
    """Train the two networks that read a machine-readable zone, on pages drawn in these fonts."""
    from app.training.mrz.pages import Fonts
    from app.training.mrz.train import train as fit

    fonts = Fonts(ocr_b, sorted(others))
    typer.echo(f"Wrote {fit('locator', fonts, -(-steps * 5 // 12), out)}.")
    typer.echo(f"Wrote {fit('reader', fonts, steps, out)}.")


@commands.command()
def expression(
    folder: Folder,
    out: Out = Path("trained"),
    epochs: Annotated[int, typer.Option(min=1)] = 48,
    width: Annotated[int, typer.Option(min=8, help="Channels of the first stage.")] = 32,
    full_size: Annotated[bool, typer.Option(help="Start at 48 px, as the paper does.")] = False,
    plain: Annotated[bool, typer.Option(help="Plain ResNeXt, for comparison.")] = False,
    teacher_epochs: Annotated[
        int, typer.Option(min=0, help="Fine-tune DINOv2-small first, and learn from it too.")
    ] = 0,
    side: Annotated[int, typer.Option(min=48, help="Enlarge the faces to this, in pixels.")] = 48,
    start_from: Annotated[
        Path | None, typer.Option(help="An earlier run's folder, to train on from its weights.")
    ] = None,
) -> None:
    """Train He-ResNeXt-29 on DIR, which has a folder of cropped faces for each label.

    If DIR has `train` and `test` folders instead, the test faces are used only for the final score.
    """
    from app.training.expression import train as training
    from app.training.expression.examples import read_labelled
    from app.training.expression.resnext import Architecture

    parts = {path.name.casefold(): path for path in folder.iterdir()}
    examples = read_labelled(parts.get("train", folder))
    test = read_labelled(parts["test"]) if {"train", "test"} <= parts.keys() else None
    taught, held_out = examples.split()
    if len(taught.labels) < 2 or not len(held_out.labels):
        raise Invalid("too_few_faces", f"{len(examples.labels)} faces are too few to train on.")
    teacher = None
    if teacher_epochs:
        teacher = training.fine_tune_teacher(taught, held_out, teacher_epochs, out)
    shape = Architecture(width, plain, full_size, side)
    student = training.train(taught, held_out, shape, epochs, out, teacher, start_from)
    training.export(student, out)
    title = "Test" if test else "Held-out"
    _show_confusion(title, training.confusion(student, test or held_out))
    if teacher:
        counts = training.confusion(teacher, test or held_out)
        typer.echo(f"The teacher, which is not exported: {counts.trace() / counts.sum():.2%}.")
    typer.echo(
        f"To use it, copy expression.onnx and expression.toml from {out} to the models folder."
    )


@commands.command()
def faces(
    folder: Folder,
    path: EmbedderPath = None,
    out: Annotated[Path, typer.Option(help="A folder.", file_okay=False)] = Path("trained"),
    epochs: Annotated[int, typer.Option(min=1)] = 10,
) -> None:
    """Fine-tune the embedder on DIR, which has a folder of photos for each person."""
    from app.training.faces import fine_tune

    settings = Settings()
    detector, base = face_models(settings, path)
    people = read_people(detector, folder, MOST_PHOTOS_EACH)
    describe(people)
    owners, photos = np.unique(people.owners, return_counts=True)
    known = np.random.default_rng(0).permutation(owners[photos > 1])
    spare = known[: round(HELD_OUT_PEOPLE * len(known))]
    if len(spare) < FEWEST_PEOPLE:
        needed = round(FEWEST_PEOPLE / HELD_OUT_PEOPLE)
        raise Invalid("too_few_people", f"Training needs {needed} people with two photos or more.")
    # A lone photo teaches nothing, but it makes a good stranger.
    taught, held_out = (
        people.only(known[len(spare) :]),
        people.only(np.r_[spare, owners[photos < 2]]),
    )

    written = fine_tune(base.manifest, model_file(base.manifest, settings), taught, epochs, out)
    tuned = face_models(settings, written)[1]
    before, after = evaluate(base, held_out), evaluate(tuned, held_out)
    for title, result in ("BEFORE", before), ("AFTER", after):
        typer.echo(f"\n{title}, on {held_out.count} held-out people")
        report(result, None, settings.stranger_rate)
    if after.impostors:
        replace_text(written, with_statistics(tuned.manifest, after.impostors, after.strength))

    verdict = compare(before, after, held_out.owners)
    typer.echo(
        f"\nAt {verdict.false_rate:.1%} false matches, the average held-out person is missed"
        f" {verdict.before:.1%} of the time before, and {verdict.after:.1%} after. Wrote {written}."
    )
    if not verdict.better:
        typer.echo("Not recommended: it is not clearly better. Keep the embedder that you have.")
        return
    first = "" if after.impostors else "Run `doorsight evaluate` on it with other people. "
    typer.echo(
        f"Recommended. {first}Copy {written.stem}.* to the models folder, then run"
        " `doorsight reembed`."
    )


def _show_confusion(title: str, counts: NDArray[np.int64]) -> None:
    typer.echo(f"\n{'true, read as':14}" + "".join(f"{label:>9}" for label in (*LABELS, "right")))
    for place, row in enumerate(counts):
        right = f"{row[place] / row.sum():.1%}" if row.any() else "-"
        typer.echo(f"{LABELS[place]:14}" + "".join(f"{cell:>9}" for cell in (*row, right)))
    typer.echo(f"\n{title} faces: {counts.trace() / counts.sum():.2%} of {counts.sum()} right.")
