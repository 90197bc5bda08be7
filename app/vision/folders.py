"""Photos as people keep them on disk."""

import os
import re
from pathlib import Path

from app.core.errors import Invalid
from app.vision.photos import MAX_BYTES

SUFFIX = re.compile(r"\.(jpe?g|jfif|png|webp|hei[cf]|avif|bmp|tiff?|gif)", re.IGNORECASE)


def is_hidden(path: Path) -> bool:
    """What macOS, Windows and NAS boxes leave among a person's files."""
    return path.name.startswith((".", "@eaDir", "__MACOSX", "~$", "$RECYCLE"))


def is_image(path: Path) -> bool:
    return bool(SUFFIX.fullmatch(path.suffix)) and not is_hidden(path)


def files_under(folder: Path) -> list[Path]:
    """Without hidden ones. A link to a folder is followed, unless that folder has been seen."""
    found: list[Path] = []
    seen: set[str] = set()
    for place, folders, names in os.walk(folder, followlinks=True):
        if (real := os.path.realpath(place)) in seen:
            folders.clear()
            continue
        seen.add(real)
        folders[:] = sorted(name for name in folders if not is_hidden(Path(name)))
        found += (path for name in names if not is_hidden(path := Path(place, name)))
    return sorted(found)


def images_under(folder: Path) -> list[Path]:
    return list(filter(is_image, files_under(folder)))


def images_by_folder(root: Path) -> dict[Path, list[Path]]:
    """For each folder in `root` that has any."""
    folders = sorted(path for path in root.iterdir() if path.is_dir() and not is_hidden(path))
    return {folder: images for folder in folders if (images := images_under(folder))}


def read_upload(path: Path) -> bytes:
    """At most one byte more than an upload may have, which is enough to have it refused."""
    try:
        with path.open("rb") as file:
            return file.read(min(path.stat().st_size, MAX_BYTES) + 1)
    except OSError as error:
        raise Invalid("unreadable", f"The file cannot be read: {error.strerror}.") from error
