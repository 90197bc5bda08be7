"""Connections and transactions, on SQLite or PostgreSQL."""

import asyncio
import threading
import time
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from contextlib import contextmanager, nullcontext
from pathlib import Path
from typing import Any

from sqlalchemy import Engine, Row, Select
from sqlmodel import Session, update

from app.core.errors import Unavailable
from app.core.metrics import stage
from app.core.settings import sqlite_url
from app.db import postgres, sqlite
from app.db.tables import State

TURN, GAP = 0.02, 0.02  # seconds; SQLite's waiting polls about as often as this


def file_of(url: str) -> Path | None:
    """Return SQLite's file. None for PostgreSQL."""
    return sqlite.database_file(url) if url.startswith("sqlite") else None


def connect(url: str) -> Engine:
    return sqlite.connect(url) if file_of(url) else postgres.connect(url)


class Database:
    def __init__(self, url: str) -> None:
        self.file = file_of(url)
        self._engine = connect(url)
        self._writer = self._engine.execution_options(writing=postgres.LOCK)
        # SQLite's own waiting polls, and is unfair. All but the access log first queue for a turn,
        # so the log waits for one transaction at most.
        self._write_lock, self._turn = threading.RLock(), threading.RLock()
        self._next_turn = 0.0
        self._challenge_lock = threading.Lock()
        self._challenges: Engine | None = None
        if self.file:
            self._loop_connection = self._engine.connect().execution_options(glancing=True)

    def read(self) -> Session:
        """A session that sees one snapshot of the database."""
        return Session(self._engine, expire_on_commit=False)

    @contextmanager
    def write(self, urgent: bool = False) -> Iterator[Session]:
        """The only transaction that is writing. It is on disk once the block ends."""
        with stage("write"), self._locked(urgent), _transaction(self._writer) as session:
            yield session

    def write_in_batches[T](
        self, items: Iterable[T], job: Callable[[Session, T], object], dry_run: bool = False
    ) -> None:
        """A long job in short transactions, with gaps in which other processes get the lock."""
        waiting = deque(items)
        while waiting:
            time.sleep(max(self._next_turn - time.monotonic(), 0))
            with self.write() as session:
                end = time.monotonic() + TURN
                while waiting and time.monotonic() < end:
                    job(session, waiting.popleft())
                if dry_run:
                    session.rollback()
            self._next_turn = time.monotonic() + GAP

    @contextmanager
    def write_challenges(self) -> Iterator[Session]:
        """Open a transaction on the challenges.

        Challenges have a lock of their own, and so in SQLite a file of their own.
        """
        with self._challenge_lock:
            self._challenges = self._challenges or self._open_challenges()
            with _transaction(self._challenges) as session:
                yield session

    def _open_challenges(self) -> Engine:
        if not self.file:
            return self._engine.execution_options(writing=postgres.CHALLENGE_LOCK)
        url = sqlite_url(Path(f"{self.file}-challenges"))
        engine = sqlite.connect(url, sqlite.CHALLENGE_PRAGMAS).execution_options(writing=True)
        names = "challenge", "challenge_debt", "checked_selfie"
        tables = [State.metadata.tables[name] for name in names]
        State.metadata.create_all(engine, tables)
        return engine

    @contextmanager
    def _locked(self, urgent: bool = False) -> Iterator[None]:
        with nullcontext() if urgent else self._turn, self._write_lock:
            yield

    async def fetch_one(self, query: Select[Any], **values: object) -> Row[Any] | None:
        """One row, for the event loop. SQLite's reads never wait, and beat a hop to a thread."""
        if self.file:
            return self._loop_connection.execute(query, values).first()

        def read() -> Row[Any] | None:
            with self._engine.connect() as connection:
                return connection.execute(query, values).first()

        try:
            return await asyncio.wait_for(asyncio.to_thread(read), postgres.QUICK)
        except TimeoutError:
            raise Unavailable("database_unavailable", "The database does not answer.") from None

    def clear_erased_data(self, patient: bool = True) -> None:
        """Clear all traces of erased rows from SQLite's files, if an erasure waits for that."""
        with self.read() as session:
            erased_at = session.get_one(State, 1)
        if self.file and erased_at.needs_scrub:
            sqlite.empty_log(self._engine, self._locked, patient)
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
            self._loop_connection.close()
        for engine in filter(None, (self._engine, self._challenges)):
            engine.dispose()


@contextmanager
def _transaction(engine: Engine) -> Iterator[Session]:
    with Session(engine, expire_on_commit=False) as session, session.begin():
        session.connection()  # takes the database's lock now, and not at the first query
        yield session
