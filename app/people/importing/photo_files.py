"""Where an import's photos come from: a folder, or a ZIP file that is held in memory."""

import io
import os
import zipfile
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

from app.core.errors import Invalid, TooLarge
from app.vision.folders import images_under, is_hidden, is_image, read_upload
from app.vision.photos import MAX_BYTES

MAX_ENTRIES = 200_000


@dataclass(frozen=True)
class PhotoFiles:
    root: Path
    paths: list[Path]
    top_folders: list[str]  # the names of those directly in `root`, even if they are empty
    read: Callable[[Path], bytes]

    @classmethod
    def in_folder(cls, root: Path) -> PhotoFiles:
        folders = [entry.name for entry in os.scandir(root) if entry.is_dir()]
        return cls(root, images_under(root), folders, read_upload)

    @classmethod
    def in_zip(cls, data: bytes | None, encoding: str | None = None) -> PhotoFiles:
        archive, root = open_zip(data, "photos", encoding) if data else None, Path("photos")
        members = {
            root.joinpath(*member.filename.replace("\\", "/").split("/")): member
            for member in (archive.infolist() if archive else [])
        }
        shown = (path for path in members if not any(map(is_hidden, path.parents)))

        def read(path: Path) -> bytes:
            assert archive
            try:
                with archive.open(members[path]) as file:
                    return file.read(MAX_BYTES + 1)
            except Exception:  # Each kind of compression has errors of its own.
                raise Invalid("unreadable", "It is damaged, or has a password.") from None

        return cls(root, sorted(filter(is_image, shown)), [], read)


def open_zip(data: bytes, what: str, encoding: str | None = None) -> zipfile.ZipFile:
    """Open a ZIP file. macOS leaves its UTF-8 names unmarked, and Windows uses a DOS code page."""
    if data.count(b"PK\x01\x02") > MAX_ENTRIES:
        raise TooLarge("too_many_files", f"A ZIP file may hold {MAX_ENTRIES:,} files.")
    for names in filter(None, ("utf-8", encoding, "cp850")):
        try:
            return zipfile.ZipFile(io.BytesIO(data), metadata_encoding=names)
        except UnicodeDecodeError:
            continue
        except zipfile.BadZipFile, NotImplementedError, ValueError:
            break
    raise Invalid("invalid_zip", f"The {what} file is damaged, or is not a ZIP file.")
