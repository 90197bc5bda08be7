"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, Row, Select
from sqlmodel import Session, update

from app.db import postgres, sqlite
from app.db.tables import State
from app.metrics import stage


def file_of(url: str) -> Path | None:
    """None for PostgreSQL."""
    return sqlite.database_file(url) if url.startswith("sqlite") else None


def connect(url: str) -> Engine:
    return sqlite.connect(url) if file_of(url) else postgres.connect(url)


class Database:
    def __init__(self, url: str) -> None:
        self.file = file_of(url)
        self._engine = connect(url)
        self._writer = self._engine.execution_options(writing=True)
        self._write_lock = threading.RLock()  # SQLite's own waiting polls, and is unfair.
        if self.file:
            self._lookout = self._engine.connect().execution_options(glancing=True)

    def read(self) -> Session:
        """A session that sees one snapshot of the database."""
        return Session(self._engine, expire_on_commit=False)

    @contextmanager
    def write(self) -> Iterator[Session]:
        """The only transaction that is writing. It is on disk once the block ends."""
        with (
            stage("write"),
            self._write_lock,
            Session(self._writer, expire_on_commit=False) as session,
            session.begin(),
        ):
            session.connection()  # takes the database's lock now, and not at the first query
            yield session

    async def glance(self, query: Select[Any], **values: object) -> Row[Any] | None:
        """One row, for the event loop. SQLite's reads never wait, and beat a hop to a thread."""
        if self.file:
            return self._lookout.execute(query, values).first()

        def read() -> Row[Any] | None:
            with self._engine.connect() as connection:
                return connection.execute(query, values).first()

        return await asyncio.to_thread(read)

    def scrub(self, patient: bool = True) -> None:
        """Clear all traces of erased rows from SQLite's files, if an erasure waits for that."""
        with self.read() as session:
            erased_at = session.get_one(State, 1)
        if self.file and erased_at.needs_scrub:
            sqlite.rewrite(self._engine, self._write_lock, patient)
            with self.write() as session:
                state = session.get_one(State, 1)
                state.needs_scrub = state.needs_scrub and state.revision != erased_at.revision

    def touch(self) -> None:
        """The least change that must reach the disk."""
        with self.write() as session:
            if self.file:  # SQLite skips an update that changes nothing.
                session.connection().exec_driver_sql("PRAGMA user_version = 0")
            session.exec(update(State).values(number=1))

    def damage(self) -> str | None:
        if not self.file:
            return None
        with self.read() as session:
            verdict = session.connection().exec_driver_sql("PRAGMA integrity_check(1)").scalar_one()
        return None if verdict == "ok" else str(verdict)

    def close(self) -> None:
        if self.file:
            self._lookout.close()
        self._engine.dispose()
