"""The database is the truth, and what is erased is gone."""

import random
import sqlite3
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path

import numpy as np
import pytest
from alembic import command as alembic
from sqlmodel import select

from app.core.arrays import unit
from app.core.caller import SYSTEM_CALLER
from app.core.errors import Unavailable
from app.db import sqlite
from app.db.migrate import alembic_config, migrate
from app.db.sqlite import database_file
from app.db.tables import EnrolledFace, FaceVector, Person
from app.gallery.gallery import NewFace, remove_faces
from app.people.erase import remove_person
from app.people.persons import change, faces_of, insert_person, new_person
from tests.conftest import eventually, refusal
from tests.pictures import collins, collins_again, hopper


def file_of(api):
    return database_file(api.site.settings.database)


def bytes_on_disk(api):
    if not api.site.db.file:  # PostgreSQL's files keep dead rows, so only the living are searched.
        with api.site.db.read() as session:
            tables = (
                session.connection().execute(t.select()) for t in Person.metadata.sorted_tables
            )
            cells = (cell for rows in tables for row in rows for cell in row)
            return b"".join(c if isinstance(c, bytes) else str(c).encode() for c in cells)
    # In another process, because closing a file here would drop this process's SQLite locks.
    dump = "import sys; [sys.stdout.buffer.write(open(f, 'rb').read()) for f in sys.argv[1:]]"
    return subprocess.check_output([sys.executable, "-c", dump, *file_of(api).parent.iterdir()])


@pytest.mark.sqlite
def test_erasure_leaves_nothing_in_the_files(api):
    api.enrol(hopper, name="Stays")
    person = api.enrol(
        collins, name="Firstname", external_id="Badge-77", metadata='{"a": "Secret"}'
    )
    api.patch(f"/v1/persons/{person['id']}", json={"name": "Secondname"})
    with api.site.db.read() as session:
        vector = session.exec(select(FaceVector.vector)).all()[-1]
    traces = [b"irstname", b"econdname", b"Badge-77", b"Secret", vector[:16], vector[-16:]]
    assert all(trace in bytes_on_disk(api) for trace in traces)

    assert api.delete(f"/v1/persons/{person['id']}").status_code == 204
    assert not any(trace in bytes_on_disk(api) for trace in traces)
    assert api.identify(collins)["decision"] == "unknown"
    assert api.identify(hopper)["decision"] == "match"


@pytest.mark.sqlite
def test_no_history_leaves_copies_of_erased_rows_in_the_files(api):
    """SQLite leaves them wherever it moves rows between pages."""
    rng, site, alive, erased = random.Random(0), api.site, {}, []

    def fields():
        name, badge, note = (rng.randbytes(rng.randint(6, n)).hex() for n in (40, 9, 200))
        return {"name": name, "external_id": badge, "metadata": {"a": note}}, [
            each[:12].encode() for each in (name, badge, note)
        ]

    with site.db.write() as session:
        for step in range(2000):
            given, traces = fields()
            if len(alive) < 500 or step % 3 == 0:
                insert_person(session, person := new_person(session, SYSTEM_CALLER, given))
                vector = np.random.default_rng(step).normal(size=(1, 128)).astype("<f4")
                site.gallery.add(session, person, [NewFace(vector[0])])
                alive[person.number] = [*traces, vector.tobytes()[:12]]
            elif step % 3 == 1:
                change(
                    site,
                    session,
                    SYSTEM_CALLER,
                    session.get(Person, number := rng.choice(list(alive))),
                    given,
                )
                alive[number] += traces
            else:
                remove_person(session, session.get(Person, number := rng.choice(list(alive))))
                erased += alive.pop(number)
    site.db.clear_erased_data()
    files = bytes_on_disk(api)
    assert all(traces[-1] in files for traces in list(alive.values())[:50])
    assert [trace for trace in erased if trace in files] == []


@pytest.mark.sqlite
def test_an_erasure_that_a_reader_holds_up_is_not_acknowledged(start, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 0.1)
    api = start()
    url = f"/v1/persons/{api.enrol(collins, name='Erasable')['id']}"
    with closing(sqlite3.connect(file_of(api), isolation_level=None)) as other:
        other.execute("BEGIN")
        other.execute("SELECT * FROM person").fetchall()
        assert refusal(api.delete(url)) == (503, "erasure_pending")
        assert api.identify(collins)["decision"] == "unknown"
    assert refusal(api.delete(url)) == (404, "person_not_found")
    assert b"Erasable" not in bytes_on_disk(api)


def test_a_second_site_on_the_same_database_is_never_stale(start):
    one = start()
    other = start(database_url=one.site.settings.database)
    person = one.enrol(collins)
    assert other.identify(collins_again)["person"] == person
    assert refusal(other.call("enrol", collins, name="X")) == (409, "duplicate_face")
    other.delete(f"/v1/persons/{person['id']}")
    replacement = other.enrol(hopper)
    assert one.identify(collins)["decision"] == "unknown"
    assert one.identify(hopper)["person"] == replacement


def test_a_delete_that_races_an_enrolment_leaves_no_ownerless_face(api):
    with ThreadPoolExecutor(4) as clients:
        for _ in range(8):
            url = f"persons/{api.enrol(collins)['id']}"
            adding = [clients.submit(api.call, f"{url}/faces", collins_again) for _ in range(3)]
            adding[0].result()
            assert api.delete(f"/v1/{url}").status_code == 204
            assert {each.result().status_code for each in adding} <= {201, 404}
            assert api.identify(collins)["similarity"] is None


def test_the_index_follows_any_history_and_any_snapshot(api):
    rng, site = random.Random(1), api.site
    vectors = unit(np.random.default_rng(1).normal(size=(80, 128)))
    owners = {}
    for step, vector in enumerate(vectors):
        with site.db.read() as earlier:
            earlier.exec(select(Person)).first()
            with site.db.write() as session:
                if owners and rng.random() < 0.4:
                    person = session.get(Person, owners.pop(rng.choice(list(owners))))
                    remove_faces(session, faces_of(session, person))
                else:
                    insert_person(
                        session, person := new_person(session, SYSTEM_CALLER, {"name": "x"})
                    )
                    site.gallery.add(session, person, [NewFace(vector)])
                    owners[step] = person.number
            if rng.random() < 0.5:
                site.refresh()
                site.gallery.refresh(earlier)
    with site.db.read() as session:
        for step, vector in enumerate(vectors):
            hits = site.gallery.search(session, vector).hits
            assert {hit.person for hit in hits} == set(owners.values())
            assert (hits[0].similarity > 0.99) == (step in owners)


def test_vectors_of_another_model_are_refused(start):
    api = start()
    api.enrol(collins)
    with api.site.db.write() as session:
        for table in EnrolledFace, FaceVector:
            session.exec(select(table)).one().space = "another"
    with pytest.raises(Unavailable, match="embedded as another"):
        start(database_url=api.site.settings.database)


@pytest.mark.sqlite
def test_the_files_are_private(api):
    api.enrol(collins)
    assert {
        f.stat().st_mode & 0o077 for f in file_of(api).parent.glob("*.db*") if f.stat().st_size
    } == {0}


def test_the_migrations_make_exactly_the_tables(tmp_path, postgres, pytestconfig):
    url = postgres().create() if pytestconfig.option.postgres else f"sqlite:///{tmp_path}/new/a.db"
    with ThreadPoolExecutor(2) as starts:
        list(starts.map(migrate, [url, url]))
    alembic.check(alembic_config(url))


@pytest.mark.sqlite
def test_the_alembic_command_works_in_a_clone(tmp_path):
    upgrade = [Path(sys.executable).with_name("alembic"), "upgrade", "head"]
    root = Path(__file__).parents[2]
    subprocess.run(upgrade, cwd=root, env={"DOORSIGHT_DATA_DIR": str(tmp_path)}, check=True)
    with closing(sqlite3.connect(tmp_path / "doorsight.db")) as db:
        assert db.execute("SELECT count(*) FROM person").fetchone() == (0,)


@pytest.mark.sqlite
def test_a_database_from_a_later_release_is_left_alone(tmp_path):
    url = f"sqlite:///{tmp_path}/site.db"
    migrate(url)
    with closing(sqlite3.connect(tmp_path / "site.db")) as db, db:
        db.execute("UPDATE alembic_version SET version_num = '9999'")
    with pytest.raises(Unavailable, match="newer Doorsight"):
        migrate(url)


@pytest.mark.sqlite
def test_a_held_up_erasure_stops_neither_doors_nor_commands(api, command, monkeypatch):
    monkeypatch.setattr(sqlite, "BUSY_SECONDS", 600)
    door, person = api.key("door"), api.enrol(collins)
    with ThreadPoolExecutor() as client:
        with closing(sqlite3.connect(file_of(api), isolation_level=None)) as other:
            other.execute("BEGIN")
            other.execute("SELECT * FROM person").fetchall()
            erasure = client.submit(api.delete, f"/v1/persons/{person['id']}")
            eventually(lambda: not api.names())
            assert door.call("liveness/challenges").status_code == 201
            assert command(api.site.settings, "keys", "revoke", door.id).returncode == 0
            assert not erasure.done()
        assert erasure.result().status_code == 204
