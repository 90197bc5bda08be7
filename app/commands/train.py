"""`doorsight train`. PyTorch is imported only once a command runs."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from app.documents import geometry
from app.documents.folder import LAYOUT, list_library
from app.errors import Invalid, Refusal, Unavailable
from app.faces.detect import find_subject
from app.inference.registry import Registry
from app.photos import Photo
from app.reasons import Reason
from app.settings import Settings

train = typer.Typer(no_args_is_help=True)
Folder = Annotated[Path, typer.Argument(metavar="DIR", exists=True, file_okay=False)]


@train.callback()
def require_torch() -> None:
    """Train our own models. Needs the `train` extra."""
    if not find_spec("torch"):
        raise Unavailable("no_torch", "Training needs PyTorch: pip install '.[train]'")


@train.command()
def occlusion(folder: Folder, out: Path = Path("occlusion.onnx"), steps: int = 2500) -> None:
    """Train the occlusion network on the JPEG photos of uncovered faces under DIR."""
    from app.training.occlusion import train as fit

    detector = Registry(Settings()).detector
    paths = tqdm(sorted(folder.rglob("*.[jJ][pP]*[gG]")), "Finding faces")
    subjects = (find_subject(detector, Photo(path.read_bytes())) for path in paths)
    faces = [subject.aligned for subject in subjects if not isinstance(subject, Reason)]
    if not faces:
        raise Invalid("no_face", f"No JPEG photo under {folder} shows one main face.")
    fit(faces, steps, out)
    typer.echo(f"Wrote {out}, from {len(faces)} faces.")


@train.command()
def documents(
    folder: Folder,
    out: Annotated[
        Path, typer.Option(help="A folder. A run that was cut short resumes from it.")
    ] = Path("trained"),
    steps: int = 400,
    base: Annotated[
        Path | None, typer.Option(help="timm's model.safetensors, if offline.", exists=True)
    ] = None,
) -> None:
    """Fine-tune the document embedder on the specimen library in DIR."""
    from app.training.documents import Page
    from app.training.documents import train as fit

    pages: dict[object, Page] = {}
    entries = [entry for entry in list_library(folder).entries if entry.slot.light == "white"]
    for entry in tqdm(entries, "Reading"):
        try:
            pixels = geometry.fit(Photo(entry.image.read_bytes()).view().pixels, 448)
        except Refusal as refusal:
            tqdm.write(f"Skipped {entry.image}: {refusal}")
        else:
            page = pages.setdefault(
                (entry.template, entry.slot.side), Page(entry.template.country, [])
            )
            page.samples.append(pixels)
    if len(pages) < 3:
        raise Invalid("too_few_templates", f"Training needs three templates, laid out as {LAYOUT}.")
    out.mkdir(parents=True, exist_ok=True)
    before, after = fit(list(pages.values()), steps, out, base)
    typer.echo(f"Held-out captures ranked first: {before:.1%} before, {after:.1%} after.")
    typer.echo(
        f"To use it, copy documents.onnx and documents.toml from {out} to the models folder."
    )
