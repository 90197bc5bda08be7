"""What is particular to SQLite: connecting, and leaving no trace of what is erased."""

import sqlite3
import threading
import time
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection, Engine, create_engine, event, make_url

from app.errors import Unavailable

BUSY_SECONDS = 15  # how long to wait for another process
PRAGMAS = """
    PRAGMA journal_mode = WAL;
    PRAGMA synchronous = FULL;
    PRAGMA secure_delete = ON;
    PRAGMA temp_store = MEMORY;
    PRAGMA foreign_keys = ON;
"""
# Emptying a table frees all its pages and its indexes', and `secure_delete` zeroes those.
# The copy holds only living rows, and leaves memory only if it passes 32 MB.
REWRITE = """
    PRAGMA foreign_keys = OFF;
    PRAGMA temp_store = FILE;
    PRAGMA cache_size = -32000;
    PRAGMA temp.cache_size = -32000;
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
        options = connection.get_execution_options()
        if not options.get("glancing"):
            # A writer takes the lock before it reads, so what it checks holds when it commits.
            connection.exec_driver_sql("BEGIN IMMEDIATE" if options.get("writing") else "BEGIN")

    return engine


def rewrite(engine: Engine, write_lock: "threading.RLock", patient: bool) -> None:
    """`secure_delete` alone is not enough: when SQLite rebalances pages it leaves copies of live
    rows in their unused space, and those outlast the rows. Only a rewrite removes them.
    """
    with closing(engine.raw_connection()) as connection:
        cursor = connection.cursor()
        connection.detach()  # Its settings change, so it must not be used again.
        with write_lock:
            cursor.executescript(REWRITE)
        # A checkpoint shuts out writers while it waits for readers, so it waits only briefly.
        cursor.execute("PRAGMA busy_timeout = 50")
        deadline = time.monotonic() + BUSY_SECONDS * patient
        while True:
            with write_lock:
                cursor.execute("PRAGMA wal_checkpoint(TRUNCATE)")
                if not cursor.fetchall()[0][0]:
                    return
            if time.monotonic() > deadline:
                raise Unavailable(
                    "erasure_pending",
                    "The data is deleted and will never match, but another program is reading the"
                    " database, so traces remain in its files. Repeat the call.",
                )
            time.sleep(0.2)
