"""The backup file: a ZIP archive, whose checksum covers the SQLite database in it."""

import os
import shutil
import sqlite3
import tempfile
import zipfile
import zlib
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path

from filelock import FileLock, Timeout

from app.errors import Conflict, Invalid

MEMBER = "doorsight.db"
SCRATCH = ".scratch-"


@contextmanager
def scratch_database(database: Path) -> Iterator[Path]:
    """A private place beside it, on the disk that the operator chose for this data."""
    with (
        _scratch_lock(database),
        tempfile.TemporaryDirectory(prefix=SCRATCH, dir=database.parent) as folder,
    ):
        yield Path(folder, MEMBER)


def sweep_scratch(database: Path) -> None:
    """A backup that was killed leaves a copy of everyone, which no erasure would reach."""
    if leftovers := list(database.parent.glob(f"{SCRATCH}*")):
        with suppress(Timeout), _scratch_lock(database).acquire(blocking=False):
            for folder in leftovers:
                shutil.rmtree(folder, ignore_errors=True)


def _scratch_lock(database: Path) -> FileLock:
    return FileLock(database.with_name(".scratch.lock"))


def write_archive(database: Path, target: Path) -> None:
    """One snapshot, taken while others write. `target` appears only when it is whole."""
    with (
        scratch_database(database) as copy,
        tempfile.TemporaryDirectory(prefix=".unfinished-", dir=target.parent) as folder,
    ):
        draft = Path(folder, target.name)
        with closing(sqlite3.connect(database)) as source:
            source.execute("VACUUM INTO ?", [str(copy)])  # Free pages and their traces stay behind.
        _check(copy, "The database is damaged, so no backup was made")
        draft.touch(mode=0o600)
        with draft.open("wb") as file:
            with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as archive:
                archive.write(copy, MEMBER)
            file.flush()
            os.fsync(file.fileno())
        draft.replace(target)


def read_archive(path: Path, copy: Path) -> None:
    fault = f"{path} is damaged, or is not a Doorsight backup"
    try:
        with (
            zipfile.ZipFile(path) as archive,
            archive.open(MEMBER) as inner,
            copy.open("wb") as out,
        ):
            shutil.copyfileobj(inner, out)
    except (zipfile.BadZipFile, zlib.error, KeyError, EOFError, RuntimeError) as error:
        raise Invalid("invalid_backup", f"{fault}: {error}") from None
    _check(copy, fault)


@contextmanager
def alone_with(database: Path) -> Iterator[sqlite3.Connection]:
    """A connection that shuts out all others. Any that is open already, even idle, prevents it."""
    with closing(sqlite3.connect(database, timeout=1, isolation_level=None)) as connection:
        try:
            connection.executescript("PRAGMA locking_mode = EXCLUSIVE; BEGIN EXCLUSIVE; COMMIT")
            connection.execute("PRAGMA secure_delete = ON")
        except sqlite3.OperationalError as error:
            if error.sqlite_errorcode != sqlite3.SQLITE_BUSY:
                raise
            raise Conflict("database_in_use", "Stop the server before you restore.") from None
        yield connection


def overwrite(target: sqlite3.Connection, copy: Path) -> None:
    """In one transaction."""
    with closing(sqlite3.connect(copy)) as source:
        source.backup(target)
    target.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _check(database: Path, fault: str) -> None:
    try:
        with closing(sqlite3.connect(database)) as connection:
            connection.execute("SELECT version_num FROM alembic_version")
            [verdict] = connection.execute("PRAGMA integrity_check(1)").fetchone()
    except sqlite3.DatabaseError as error:
        verdict = str(error)
    if verdict != "ok":
        raise Invalid("invalid_backup", f"{fault}: {verdict}.")
