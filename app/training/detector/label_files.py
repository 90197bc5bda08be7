"""Pair each picture with its label file, in the layouts that labelling tools write."""

import re
from collections import Counter, defaultdict
from collections.abc import Sequence
from pathlib import Path

from app.vision.folders import files_under, is_image

VALIDATION, TEST = r"val(id|idation)?\d*", r"test(ing)?\d*"  # names of folders
PICTURE_FOLDER, LABEL_FOLDERS = "images", ("labels", "annotations")
YOLO, LABELME = ".txt", ".json"


def label_files(folder: Path, pictures: Sequence[Path]) -> dict[Path, Path]:
    """A file of the picture's name: in the same place, or anywhere if no other has the name."""
    # The folder may itself be `images`, or lie in it, with the labels beside that.
    above = [each.parent for each in (folder, folder.parent) if _name(each) == PICTURE_FOLDER]
    beside = [each for top in above for each in top.iterdir() if _name(each) in LABEL_FOLDERS]
    by_stem = defaultdict[str, list[Path]](list)
    for file in (file for top in (folder, *beside) for file in files_under(top)):
        if is_yolo(file):
            named = file.with_suffix("")  # It may be `1.jpg.txt`.
            by_stem[_stem(named if is_image(named) else file)].insert(0, file)
        elif file.suffix.casefold() == LABELME:
            by_stem[_stem(file)].append(file)

    found, namesakes = {}, Counter(map(_stem, pictures))
    for picture in pictures:
        named_files = by_stem[_stem(picture)]
        files = [each for each in named_files if _place(each) == _place(picture)]
        if not files and namesakes[_stem(picture)] == 1 and len(set(map(_place, named_files))) == 1:
            files = named_files
        if files:
            found[picture] = files[0]
    return found


def is_yolo(label_file: Path) -> bool:
    return label_file.suffix.casefold() == YOLO


def is_in(folder_name: str, path: Path) -> bool:
    return any(re.fullmatch(folder_name, _name(each)) for each in path.parents)


def _place(path: Path) -> tuple[str, ...]:
    """Its folders, without those that only part pictures from labels."""
    names = (re.sub(f"^{VALIDATION}$", "val", _name(each)) for each in path.parents)
    return tuple(name for name in names if name not in (PICTURE_FOLDER, *LABEL_FOLDERS))


def _name(path: Path) -> str:
    return path.name.casefold()


def _stem(path: Path) -> str:
    return path.stem.casefold()
