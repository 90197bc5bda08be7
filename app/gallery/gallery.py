"""The enrolled faces: written to the database, and searched in an index that follows it.

Writers only touch the database, and raise its revision. Every search first compares revisions and
replays what it missed, so a change by this process and one by another arrive in the same way.
"""

import threading
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import faiss
import numpy as np
from sqlalchemy import delete, insert, update
from sqlmodel import Session, and_, col, select

from app.core.arrays import Floats
from app.core.errors import Unavailable
from app.core.metrics import stage
from app.db.tables import EnrolledFace, FaceVector, Person, RemovedFace, State, Tombstone
from app.gallery.index import FaceIndex, Hit
from app.gallery.threshold import MARGIN, for_near_match, for_search, in_force, measure_impostors
from app.inference.manifest import EmbedderManifest, Impostors

MAX_FACES_PER_PERSON, MAX_FACES_PER_SUBJECT, MAX_LEARNED_PER_PERSON = 50, 1000, 3
NEAREST = 32  # faces that a search asks for at first
SAMPLE = 512  # people from which the gallery's own impostor scores are measured

_STATE = select(State.revision, State.calibrated)
ANY_SPACE = select(EnrolledFace.space).limit(1)  # All faces share one.
_RAISE_REVISION = update(State).values(revision=State.revision + 1)
_NEXT_REVISION = _RAISE_REVISION.returning(col(State.revision))
_NEXT_REVISION_AND_SPACE = _RAISE_REVISION.returning(
    col(State.revision), ANY_SPACE.scalar_subquery()
)
_INSERT_FACE = insert(EnrolledFace).returning(col(EnrolledFace.number), col(EnrolledFace.id))
_INSERT_VECTOR = insert(FaceVector)
_BLANK_VECTORS = update(FaceVector).values(face_number=None, vector=b"")
_SUBJECTS = select(Person.number).where(Person.kind == "subject")
_CURRENT = and_(
    FaceVector.face_number == EnrolledFace.number, FaceVector.space == EnrolledFace.space
)


class NewFace(NamedTuple):
    vector: Floats
    digest: str | None = None
    id: str | None = None  # if it is already known by one, even one that has been erased
    learned_from: str | None = None


class AddedFace(NamedTuple):
    number: int
    id: str


class Population(NamedTuple):
    impostors: Impostors
    faces: int


@dataclass(frozen=True)
class Threshold:
    value: float
    floor: float  # what the stranger-admission rate demands; calibration can only add to it
    near: float  # from which a face is too close for a desk, or beside a barred person
    faces: int  # of those whom a door may admit
    impostors: Impostors
    with_subjects: float  # `value`, for a search in which subjects can match too


@dataclass(frozen=True)
class Search:
    hits: list[Hit]  # most similar first; everyone who is near, and some who are not
    threshold: Threshold

    @property
    def twins(self) -> list[int]:
        """The people for whom this face could be taken."""
        return self.above(self.threshold.floor)

    def above(self, similarity: float) -> list[int]:
        return [hit.person for hit in self.hits if hit.similarity >= similarity]


def encode(vector: Floats) -> bytes:
    return vector.astype("<f4").tobytes()


def mark_erasure(session: Session) -> int:
    """Ask for the files to be scrubbed. Returns the new revision."""
    return session.connection().execute(_NEXT_REVISION.values(needs_scrub=True)).scalar_one()


def mark_change_of_kind(session: Session) -> None:
    """Someone has become a subject, or has stopped being one, so thresholds change."""
    session.connection().execute(_RAISE_REVISION)


def remove_faces(session: Session, faces: Sequence[EnrolledFace]) -> None:
    """Erase these faces, and those that were learned from them."""
    revision, doomed = mark_erasure(session), {face.id: face for face in faces}
    for face in faces:
        if not face.learned_from:
            learned = select(EnrolledFace).where(EnrolledFace.learned_from == face.id)
            doomed |= {each.id: each for each in session.exec(learned)}
    for face in doomed.values():
        session.connection().execute(
            _BLANK_VECTORS.where(col(FaceVector.face_number) == face.number)
        )
        session.delete(face)
        session.add(Tombstone(mark=face.id))
        session.add(
            RemovedFace(
                face_number=face.number, person_number=face.person_number, revision=revision
            )
        )
    session.flush()


class Gallery:
    def __init__(self, embedder: EmbedderManifest, stranger_rate: float) -> None:
        self._embedder = embedder
        self._stranger_rate = stranger_rate
        self._server: object = None
        self._lock = threading.RLock()
        self._empty()

    def _empty(self) -> None:
        self._index, self._revision = FaceIndex(self._embedder.dimension), 0
        self._subjects: Sequence[int] = ()  # as of the index's revision
        self._populations: tuple[Population, Population] | None = None  # without them, and with

    def search(self, session: Session, vector: Floats, people: int = 1) -> Search:
        """Find everyone who is near, and at least so many `people` if there are so many.

        `session` must hold no uncommitted change to the gallery.
        """
        with stage("search"), self._lock:
            current, faces = self.threshold(session), NEAREST
            least = min(current.near, current.floor - MARGIN)
            while True:
                hits = self._index.search(vector, faces)
                if faces >= len(self._index) or (
                    len(hits) >= people and hits[-1].similarity < least
                ):
                    return Search(hits, current)
                faces *= 4

    def threshold(self, session: Session) -> Threshold:
        revision, calibrated = session.connection().execute(_STATE).one()
        with self._lock:
            self._reach(session, revision)
            model, rate = self._embedder.known_impostors, self._stranger_rate
            if not self._populations:
                at_doors = self._measure(without=self._subjects)
                self._populations = at_doors, self._measure() if self._subjects else at_doors
            at_doors, everyone = self._populations
            floor, near = for_search(model, *at_doors, rate), for_near_match(model, *at_doors, rate)
            value = in_force(floor, calibrated)
            overall = max(value, for_search(model, *everyone, rate))
            return Threshold(value, floor, near, at_doors.faces, at_doors.impostors, overall)

    def _measure(self, without: Sequence[int] = ()) -> Population:
        sample = self._index.sample(SAMPLE, without)
        faces = len(self._index) - len(self._index.rows_of(without))
        return Population(measure_impostors(self._embedder.known_impostors, *sample), faces)

    def add(self, session: Session, person: Person, faces: Sequence[NewFace]) -> list[AddedFace]:
        connection = session.connection()
        revision, space = connection.execute(_NEXT_REVISION_AND_SPACE).one()
        self._check([space] if space else [])
        space, added = self._embedder.space, []
        shared = {"person_number": person.number, "revision": revision, "space": space}
        for vector, digest, known_id, learned_from in faces:
            row = shared | {"digest": digest, "learned_from": learned_from}
            if known_id:
                connection.execute(delete(Tombstone).where(col(Tombstone.mark) == known_id))
                row["id"] = known_id
            added.append(face := AddedFace(*connection.execute(_INSERT_FACE, row).one()))
            stored = {"face_number": face.number, "space": space, "vector": encode(vector)}
            connection.execute(_INSERT_VECTOR, stored)
        return added

    def switch(self, session: Session) -> int:
        """Let every face's waiting vector take over, all at once. Returns how many did."""
        forgetting = _NEXT_REVISION.values(needs_scrub=True, calibrated=None)
        revision = session.connection().execute(forgetting).scalar_one()
        space, execute = self._embedder.space, session.connection().execute
        execute(_BLANK_VECTORS.where(col(FaceVector.space) != space))
        return execute(update(EnrolledFace).values(space=space, revision=revision)).rowcount

    def vectors(self, faces: Sequence[EnrolledFace]) -> Floats:
        return self._decode([face.space for face in faces], [face.vector for face in faces])

    def refresh(self, session: Session) -> None:
        self._reach(session, session.connection().execute(_STATE).one().revision)

    def _reach(self, session: Session, revision: int) -> None:
        # Routes and housekeeping get here from threads that are no workers.
        faiss.omp_set_num_threads(1)
        with self._lock:
            # A server that was restarted, or replaced by a standby, may have gone back in time.
            server = session.connection().info.get("server_started")
            if server != self._server:
                self._server = server
                self._empty()
            if revision <= self._revision:  # Another thread may have seen a later snapshot.
                return
            try:
                self._replay(session)
            except BaseException:
                self._empty()
                raise
            self._revision, self._populations = revision, None

    def _replay(self, session: Session) -> None:
        if len(self._index):
            gone = select(RemovedFace.person_number, RemovedFace.face_number)
            if removed := session.exec(gone.where(RemovedFace.revision > self._revision)).all():
                self._index.remove(*zip(*removed, strict=True))

        face = EnrolledFace
        added = select(face.person_number, face.number, face.space, FaceVector.vector).join(
            FaceVector, _CURRENT
        )
        added = added.where(face.revision > self._revision).order_by(col(face.revision))
        for rows in (
            session.connection().execute(added.execution_options(yield_per=4096)).partitions()
        ):
            persons, faces, spaces, vectors = zip(*rows, strict=True)
            self._index.add(persons, faces, self._decode(spaces, vectors))
        self._subjects = session.connection().execute(_SUBJECTS).scalars().all()

    def _decode(self, spaces: Sequence[str], vectors: Sequence[bytes]) -> Floats:
        self._check(spaces)
        return np.frombuffer(b"".join(vectors), "<f4").reshape(-1, self._embedder.dimension)

    def _check(self, spaces: Sequence[str]) -> None:
        if foreign := set(spaces) - {self._embedder.space}:
            raise Unavailable(
                "embedder_mismatch",
                f"The database holds faces embedded as {foreign.pop()}, which cannot be compared"
                f" with {self._embedder.name}'s ({self._embedder.space}). Start with the embedder"
                " that made them, or move them to this one with `doorsight reembed`.",
            )
