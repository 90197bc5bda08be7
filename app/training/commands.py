"""`doorsight train`. PyTorch is imported only once a command runs."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from app.errors import Invalid, Unavailable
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
