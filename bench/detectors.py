"""The detectors, side by side through HTTP. MODELS must hold the files that we do not ship."""

import re
import shutil
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import typer

from app.core.bundled import bundled
from bench import wider
from bench.data import in_parallel, median_ms, photos
from bench.detector_data import TAUGHT_FOLDS
from bench.pairs import accuracy, read_pairs, similarities
from bench.server import serving

NAMES = "yunet", "yunet-n", "yolov5-face", "yolov5-nano"


def main(data: Path, models: Path, only: str = "") -> None:
    """LFW's pairs are those of the folds that our YOLOv5 was not trained on."""
    pairs, folds = read_pairs(data / "lfw")
    pairs, folds = pairs[len(pairs) * TAUGHT_FOLDS // folds :], folds - TAUGHT_FOLDS
    same = np.array([one.parent == other.parent for one, other in pairs])
    nuaa = [path.read_bytes() for path in photos(data / "nuaa")]
    for name in (each for each in NAMES if re.search(only, each)):
        with tempfile.TemporaryDirectory() as folder:
            shutil.copytree(models, folder, dirs_exist_ok=True)
            for file in (bundled("models") / "examples").glob(f"{name}.*"):
                shutil.copy(file, folder)
            with serving(models_dir=folder) as server:
                print(f"{name}\n  WIDER {wider.measure(server, data)}")
                for route, source in ("detect", "wider"), ("embed", "nuaa"):
                    images = [path.read_bytes() for path in photos(data / source)[:100]]
                    taken = median_ms(partial(server.post, route), images)
                    print(f"  {route} on {source} {taken:.1f} ms")
                answers = in_parallel(partial(server.post, "embed"), nuaa)
                print(
                    f"  NUAA {sum(bool(a.json()['faces']) for a in answers)} of {len(nuaa)} found"
                )
                print(f"  LFW {accuracy(similarities(server, pairs), same, folds):.2%}", flush=True)


if __name__ == "__main__":
    typer.run(main)
