"""Read the layout of a specimen library. Nothing here opens an image or writes a file."""

import os
import re
import unicodedata
from dataclasses import dataclass, field
from pathlib import Path
from typing import cast

from app.core.text import identity
from app.documents.labelme import decode
from app.documents.sides import Light, Side

LAYOUT = "<Country>_<code>/<region>/<template>/<n>_<front|back>_<white|uv>.jpg"
_NAMED = re.compile(r"0*(\d+)[_ -]+(front|back)[_ -]+(white|uv)")
_NUMBERED = {"1": "front white", "2": "back white", "3": "front uv", "4": "back uv"}
COUNTRY = re.compile(r"(.+?)[_ -]+(\d{3})")
_NOT_IMAGES = {".txt", ".xml", ".db", ".ini", ".csv", ".md", ".bak", ".tmp", ".zip"}


@dataclass(frozen=True)
class TemplateName:
    country: str
    country_code: str | None
    region: str
    code: str


@dataclass(frozen=True)
class Slot:
    sample: str
    side: Side
    light: Light


@dataclass(frozen=True)
class LibraryFile:
    template: TemplateName
    slot: Slot
    image: Path
    regions: Path | None


@dataclass
class Listing:
    entries: list[LibraryFile] = field(default_factory=list)
    skipped: dict[Path, str] = field(default_factory=dict)
    taken: dict[tuple[str, Slot], Path] = field(default_factory=dict)


def list_library(root: Path) -> Listing:
    listing = Listing()

    def unreadable(error: OSError) -> None:
        listing.skipped[Path(error.filename)] = f"It cannot be read: {error.strerror}."

    for place, folders, names in os.walk(root, onerror=unreadable, followlinks=True):
        parts = Path(place).relative_to(root).parts
        folders[:] = sorted(folders) if len(parts) < 6 else []  # A link may lead in a circle.
        template = _template((root.resolve().name, *parts))
        _list_folder(listing, template, [Path(place, name) for name in sorted(names)])
    return listing


def _list_folder(listing: Listing, template: TemplateName | None, paths: list[Path]) -> None:
    notes = {path.stem.casefold(): path for path in paths if path.suffix.casefold() == ".json"}
    place = identity(repr(template))  # The library, unlike this disk, ignores letter case.
    for path in paths:
        slot, suffix = _slot(path.stem), path.suffix.casefold()
        if suffix == ".json":
            continue
        if slot is None or suffix in _NOT_IMAGES:
            listing.skipped[path] = "It is not an image named like 1_front_white.jpg or 1.jpg."
        elif template is None:
            listing.skipped[path] = f"It is not in a template's folder: {LAYOUT}."
        elif (place, slot) in listing.taken:
            listing.skipped[path] = (
                f"It would take the place of {str(listing.taken[place, slot])!r}."
            )
        else:
            listing.taken[place, slot] = path
            listing.entries.append(
                LibraryFile(template, slot, path, notes.pop(path.stem.casefold(), None))
            )
    listing.skipped |= dict.fromkeys(notes.values(), "No specimen image has the same name.")


def _slot(stem: str) -> Slot | None:
    stem = unicodedata.normalize("NFKC", stem).strip().casefold()
    if named := _NAMED.fullmatch(stem):
        sample, side, light = named.groups()
    elif numbered := _NUMBERED.get(stem.lstrip("0")):
        sample, side, light = "numbered", *numbered.split()
    else:
        return None
    return Slot(sample, cast(Side, side), cast(Light, light))


def _template(parts: tuple[str, ...]) -> TemplateName | None:
    """From the names of the library's own folder and those below it. The region may be left out."""
    decoded = (decode(os.fsencode(part)) or "" for part in parts)
    names = [unicodedata.normalize("NFC", each).strip() for each in decoded]
    if "__MACOSX" in names:
        return None
    for depth in 3, 2:
        if len(names) >= depth and (country := COUNTRY.fullmatch(names[-depth])):
            if any(map(COUNTRY.fullmatch, names[1:-depth])):
                return None  # This is a stray folder deep inside a real country.
            region = names[-2] if depth == 3 else "other"
            return TemplateName(country[1], country[2], region, names[-1])
    return TemplateName(names[1], None, *names[2:]) if len(names) == 4 else None
