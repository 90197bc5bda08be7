"""Gather the pictures that our YOLOv5 detector was trained on, as links in one plain folder."""

from pathlib import Path

import typer

from app.vision.folders import images_under
from bench.pairs import read_pairs

SETS = ("cfp", "london", "mfr2", "pointing04", "documents/smvs")
TAUGHT_FOLDS = 2  # of LFW. No person is in two folds, so the others can test it.


def main(data: Path, out: Path, backgrounds: list[Path]) -> None:
    pairs, folds = read_pairs(data / "lfw")
    lfw = {path for pair in pairs[: len(pairs) * TAUGHT_FOLDS // folds] for path in pair}
    folders = [*(data / name for name in SETS), *backgrounds]
    out.mkdir(parents=True)
    paths = [*sorted(lfw), *(path for folder in folders for path in images_under(folder))]
    for number, path in enumerate(paths):
        (out / f"{number:05}{path.suffix}").symlink_to(path.absolute())
    print(f"{len(paths)} pictures")


if __name__ == "__main__":
    typer.run(main)
