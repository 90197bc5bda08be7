"""Connections and transactions."""

import sqlite3
import threading
import time
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

from sqlalchemy import Connection, Engine, create_engine, event, make_url
from sqlalchemy.engine.interfaces import DBAPICursor
from sqlmodel import Session

from app.db.tables import State
from app.errors import Unavailable

BUSY_SECONDS = 15  # how long to wait for another process's write
PRAGMAS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA foreign_keys = ON;
"""
# Emptying a table frees all its pages and its indexes', and `secure_delete` zeroes those.
REWRITE = """
    PRAGMA foreign_keys = OFF;
    BEGIN IMMEDIATE;
    CREATE TEMP TABLE people AS SELECT * FROM person;
    CREATE TEMP TABLE faces AS SELECT * FROM face;
    DELETE FROM face;
    DELETE FROM person;
    INSERT INTO person SELECT * FROM people;
    INSERT INTO face SELECT * FROM faces;
    COMMIT;
"""


def database_file(url: str) -> Path:
    if not url.startswith("sqlite:///") or make_url(url).database in ("", ":memory:"):
        raise Unavailable("bad_setting", "DOORSIGHT_DATABASE_URL must be sqlite:///PATH.")
    return Path(str(make_url(url).database))


def connect(url: str) -> Engine:
    path = database_file(url)
    path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
    if not path.exists():
        path.touch(mode=0o600)  # SQLite gives its side files the same mode.
    engine = create_engine(
        url,
        connect_args={"timeout": BUSY_SECONDS, "isolation_level": None},
        max_overflow=-1,
        hide_parameters=True,  # Names and vectors must stay out of logged errors.
    )

    @event.listens_for(engine, "connect")
    def configure(connection: sqlite3.Connection, _: object) -> None:
        connection.executescript(PRAGMAS)

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer takes the lock before it reads, so what it checks still holds when it commits.
        writing = connection.get_execution_options().get("writing")
        connection.exec_driver_sql("BEGIN IMMEDIATE" if writing else "BEGIN")

    return engine


class Database:
    def __init__(self, url: str) -> None:
        self._engine = connect(url)
        self._writer = self._engine.execution_options(writing=True)
        self._write_lock = threading.RLock()  # SQLite's own waiting polls, and is unfair.

    def read(self) -> Session:
        """A session that sees one snapshot of the database."""
        return Session(self._engine, expire_on_commit=False)

    @contextmanager
    def write(self) -> Iterator[Session]:
        """The only transaction that is writing. It is on disk once the block ends."""
        with (
            self._write_lock,
            Session(self._writer, expire_on_commit=False) as session,
            session.begin(),
        ):
            yield session

    def scrub(self, patient: bool = True) -> None:
        """Clear all traces of erased rows from the files, if any erasure is waiting for that.

        `secure_delete` alone is not enough: when SQLite rebalances pages it leaves copies of live
        rows in their unused space, and those outlast the rows. Only a rewrite removes them.
        """
        with self.read() as session:
            erased_at = session.get_one(State, 1)
        if not erased_at.needs_scrub:
            return
        deadline = time.monotonic() + BUSY_SECONDS * patient
        with closing(self._engine.raw_connection()) as connection:
            cursor = connection.cursor()
            connection.detach()  # Its settings change, so it must not be used again.
            with self._write_lock:
                cursor.executescript(REWRITE)
            # A checkpoint shuts out writers while it waits for readers, so it waits only briefly.
            cursor.execute("PRAGMA busy_timeout = 50")
            while self._log_is_held(cursor):
                if time.monotonic() > deadline:
                    raise Unavailable(
                        "erasure_pending",
                        "The data is deleted and will never match, but another program is reading"
                        " the database, so traces remain in its files. Repeat the call.",
                    )
                time.sleep(0.2)
        with self.write() as session:
            state = session.get_one(State, 1)
            state.needs_scrub = state.needs_scrub and state.revision != erased_at.revision

    def _log_is_held(self, cursor: DBAPICursor) -> bool:
        with self._write_lock:
            cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            return bool(cursor.fetchall()[0][0])

    def touch(self) -> None:
        """The least change that must reach the disk."""
        with self.write() as session:
            session.connection().exec_driver_sql("PRAGMA user_version = 0")

    def damage(self) -> str | None:
        with self.read() as session:
            verdict = session.connection().exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
        return None if verdict == "ok" else str(verdict)

    def close(self) -> None:
        self._engine.dispose()
