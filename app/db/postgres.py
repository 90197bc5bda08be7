"""What is particular to PostgreSQL.

Writers on all replicas take turns at one lock, as they do on SQLite. So numbers and revisions
become visible in the order in which they were given out, and a reader that has seen one has seen
all before it. Writes are rare beside searches, which take no lock.
"""

from sqlalchemy import Connection, Engine, create_engine, event, make_url

LOCK = int.from_bytes(b"doorsigh")
APPLICATION = "doorsight"
# A server that is cut off, or a replica that freezes with the lock, must not hang the others.
TIMEOUTS = {"connect_timeout": 3, "tcp_user_timeout": 5000, "keepalives_idle": 5}
BEGIN_WRITING = f"""
    SET TRANSACTION ISOLATION LEVEL READ COMMITTED;
    SET LOCAL lock_timeout = '15s';
    SET LOCAL idle_in_transaction_session_timeout = '10s';
    SET LOCAL synchronous_commit = on;
    SELECT pg_advisory_xact_lock({LOCK})
"""


def connect(url: str) -> Engine:
    given = make_url(url).set(drivername="postgresql+psycopg")
    usual = {name: value for name, value in TIMEOUTS.items() if name not in given.query}
    engine = create_engine(
        given,
        connect_args=usual | {"application_name": APPLICATION, "client_encoding": "utf8"},
        isolation_level="REPEATABLE READ",
        pool_size=8,
        max_overflow=16,
        pool_timeout=5,
        pool_pre_ping=True,
        hide_parameters=True,
    )

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        if connection.get_execution_options().get("writing"):
            connection.exec_driver_sql(BEGIN_WRITING)

    return engine
