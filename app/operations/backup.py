"""Copy a site: to a backup file, or to another database."""

from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from app.core.caller import SYSTEM_CALLER, Caller
from app.core.errors import Conflict, NotFound
from app.core.settings import Settings
from app.db import archive
from app.db.database import file_of
from app.db.exclusive import exclusive_session
from app.db.migrate import migrate
from app.db.transfer import replace_all
from app.events.event import EventType
from app.events.log import NewEvent
from app.operations.row_counts import holds_data, row_counts
from app.site import Site, open_site, scratch_folder


def back_up(settings: Settings, target: Path, overwrite: bool) -> str:
    """Write a backup. Returns what it holds, in words."""
    file = _existing_file(settings)
    if target.exists() and (not overwrite or (file and target.samefile(file))):
        raise Conflict("file_exists", f"{target} exists. Choose another name, or add --overwrite.")
    with (
        open_site(settings) as site,
        _written(site, SYSTEM_CALLER, target),
        site.db.read() as session,
    ):
        return row_counts(session)


def open_backup(site: Site, caller: Caller) -> BinaryIO:
    """Make a backup in a file that has no name, so that it is gone once it is closed."""
    with _written(site, caller) as file:
        return file.open("rb")


def move_database(settings: Settings, url: str) -> str:
    """Copy a stopped site into an empty database. The original is left as it is."""
    _existing_file(settings)
    for each in settings.database, url:
        migrate(each)
    with exclusive_session(settings.database) as source, exclusive_session(url) as target:
        if holds_data(target):
            raise Conflict(
                "data_exists", f"Nothing was moved: the target holds {row_counts(target)}."
            )
        replace_all(source.connection(), target.connection())
        return row_counts(target)


@contextmanager
def _written(site: Site, caller: Caller, target: Path | None = None) -> Iterator[Path]:
    """With no `target`, the file lasts only as long as the block."""
    with archive.scratch_database(scratch_folder(site.settings)) as copy:
        archive.snapshot(site.db, copy)
        archive.write_archive(copy, target := target or copy.with_suffix(".zip"))
        site.event_log.enqueue(NewEvent(EventType.BACKUP_MADE, caller))
        yield target


def _existing_file(settings: Settings) -> Path | None:
    """Return SQLite's file, which must exist.

    A scheduled job with the wrong settings must not seem to work.
    """
    if (file := file_of(settings.database)) and not file.exists():
        raise NotFound("no_database", f"There is no database at {file}.")
    return file
