"""The tables. `number` is a row's internal key, never reused; `id` is its opaque public name."""

import secrets
from datetime import UTC, datetime
from typing import TYPE_CHECKING, Any, ClassVar
from urllib.parse import urlsplit

from sqlalchemy import JSON, DateTime, Dialect, Index, TypeDecorator, exists
from sqlalchemy.orm import column_property
from sqlmodel import Field, Relationship, SQLModel, col

from app.core.clock import now

SQLModel.metadata.naming_convention = {
    "ix": "ix_%(table_name)s_%(column_0_name)s",
    "uq": "uq_%(table_name)s_%(column_0_name)s",
    "fk": "fk_%(table_name)s_%(column_0_name)s",
    "pk": "pk_%(table_name)s",
}


class Instant(TypeDecorator[datetime]):
    """SQLite forgets time zones, so every instant is stored in UTC and comes back marked so."""

    impl = DateTime
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and value.astimezone(UTC).replace(tzinfo=None)

    def process_result_value(self, value: datetime | None, dialect: Dialect) -> datetime | None:
        return value and datetime.combine(value, value.time(), UTC)  # quicker than `replace`


class Resource(SQLModel):
    __table_args__ = ({"sqlite_autoincrement": True},)

    number: int = Field(default=None, primary_key=True)
    id: str = Field(default_factory=lambda: secrets.token_hex(12), unique=True)
    created_at: datetime = Field(default_factory=now, sa_type=Instant)


class Schedule(Resource, table=True):
    name: str
    hours: list[dict[str, Any]] = Field(sa_type=JSON)  # `days`, `from` and `until`
    holidays: list[str] = Field(default_factory=list, sa_type=JSON)  # ISO dates


class Group(Resource, table=True):
    name: str
    folded_name: str = Field(unique=True)  # its `identity`
    schedule_number: int | None = Field(default=None, foreign_key="schedule.number")


class Membership(SQLModel, table=True):
    person_number: int = Field(primary_key=True, foreign_key="person.number", ondelete="CASCADE")
    group_number: int = Field(
        primary_key=True, foreign_key="group.number", ondelete="CASCADE", index=True
    )
    imported: bool = False  # so the next import may take it away


# SQLite moves rows between pages when one is deleted, grows, or is inserted among others, and
# leaves copies of them behind. So in `Profile` and `FaceVector`, rows are only ever appended, and
# erased by blanking them where they lie.
class Profile(SQLModel, table=True):
    """What names a person. A change blanks it and appends another."""

    number: int = Field(default=None, primary_key=True)
    person_number: int | None = Field(default=None, foreign_key="person.number", unique=True)
    name: str
    folded_name: str  # without case or accents, for searching
    external_id: str | None = None
    external_id_hash: int | None = Field(default=None, index=True)
    details: dict[str, Any] = Field(default_factory=dict, sa_type=JSON)  # the API's `metadata`


class FaceVector(SQLModel, table=True):
    """A face's embedding. A face has two of these while it moves to another embedder."""

    __tablename__ = "face_vector"

    number: int = Field(default=None, primary_key=True)
    face_number: int | None = Field(default=None, foreign_key="face.number", index=True)
    space: str
    vector: bytes  # little-endian float32, of unit length


class Person(Resource, table=True):
    kind: str = Field(default="staff", index=True)  # or "visitor", or "subject"
    suspended: bool = False
    awaiting_approval: bool = False  # since they enrolled themselves
    valid_from: datetime | None = Field(default=None, sa_type=Instant)
    valid_until: datetime | None = Field(default=None, sa_type=Instant, index=True)

    groups: list[Group] = Relationship(
        link_model=Membership, sa_relationship_kwargs={"lazy": "selectin"}
    )
    profile: Profile = Relationship(
        sa_relationship_kwargs={"lazy": "joined", "uselist": False, "viewonly": True}
    )

    if TYPE_CHECKING:
        has_face: ClassVar[bool]  # It is mapped below.

    @property
    def name(self) -> str:
        return self.profile.name

    @property
    def external_id(self) -> str | None:
        return self.profile.external_id


class EnrolledFace(Resource, table=True):
    __tablename__ = "face"

    person_number: int = Field(foreign_key="person.number", index=True)
    revision: int = Field(index=True)  # of the gallery, when this face joined it
    space: str
    digest: str | None = Field(default=None, index=True)  # of the file, if it was imported
    learned_from: str | None = Field(default=None, index=True)  # the id of the vouching face

    vectors: list[FaceVector] = Relationship(sa_relationship_kwargs={"viewonly": True})

    @property
    def vector(self) -> bytes:
        return next(each.vector for each in self.vectors if each.space == self.space)


Person.has_face = column_property(  # type: ignore[assignment]
    exists().where(col(EnrolledFace.person_number) == Person.number).correlate_except(EnrolledFace),
    expire_on_flush=False,
)


class Crop(SQLModel, table=True):
    """The aligned picture of a face, if the operator has chosen to keep it."""

    face_number: int = Field(
        primary_key=True,
        foreign_key="face.number",
        ondelete="CASCADE",
        sa_column_kwargs={"autoincrement": False},
    )
    image: bytes


class RemovedFace(SQLModel, table=True):
    """Tells other processes what to drop from their index."""

    __tablename__ = "removed_face"

    face_number: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    person_number: int
    revision: int = Field(index=True)


class State(SQLModel, table=True):
    """A single row."""

    number: int = Field(default=1, primary_key=True)
    revision: int = 0  # rises with each transaction that adds or removes faces
    needs_scrub: bool = False  # erased rows may still be in the write-ahead log
    library_revision: int = 0  # rises with each change to the specimen library
    calibrated: float | None = None  # the threshold that the last calibration asked for
    seen_at: datetime | None = Field(default=None, sa_type=Instant)  # the clock's mark
    locked_down: bool = False


class Key(Resource, table=True):
    name: str
    role: str
    digest: str = Field(unique=True)  # SHA-256 of the secret
    groups: list[int] | None = Field(default=None, sa_type=JSON)  # numbers; None for no limit
    liveness: str | None = None  # the least that a door or a desk may use
    rate_limit: int | None = None  # requests a minute
    revoked_at: datetime | None = Field(default=None, sa_type=Instant)
    expires_at: datetime | None = Field(default=None, sa_type=Instant)
    recognize_everyone: bool = False  # A recorder otherwise names only subjects.
    # The rest are a door's.
    schedule_number: int | None = Field(default=None, foreign_key="schedule.number")
    direction: str | None = None
    locked_down: bool = False
    door_id: str | None = None  # For a pairing code, the door that it is for.


class Invitation(Resource, table=True):
    """Lets the holder of its key enrol the face of one person, who exists from the start."""

    key_number: int = Field(foreign_key="key.number", unique=True)
    inviter_number: int = Field(foreign_key="key.number")
    person_number: int = Field(foreign_key="person.number", ondelete="CASCADE", index=True)
    needs_name: bool
    needs_document: bool
    needs_approval: bool
    accepted_at: datetime | None = Field(default=None, sa_type=Instant)
    consent_text: str | None = None  # what they agreed to at that time
    reasons: list[str] = Field(default_factory=list, sa_type=JSON)  # for whoever approves

    @property
    def name(self) -> None:
        """The log keeps the name of what an event is about, and this one's is a person's."""


class CheckIn(SQLModel, table=True):
    """The outcome of a check-in, for answering the same request again."""

    __tablename__ = "check_in"

    digest: str = Field(primary_key=True)  # of the request
    person_number: int = Field(foreign_key="person.number", ondelete="CASCADE", index=True)
    verdict: str
    reasons: list[str] = Field(sa_type=JSON)


class Tombstone(SQLModel, table=True):
    """Something that neither a restore nor an import may bring back.

    It is the id of what was erased, the digest of a dead key, or a hash by which an import would
    know someone erased. With `terms`, it is the id of a person or key that a restore has dropped,
    and that a later one may bring back with no more access than that.
    """

    mark: str = Field(primary_key=True)
    terms: dict[str, Any] | None = Field(default=None, sa_type=JSON(none_as_null=True))


class Event(Resource, table=True):
    """One entry of the event log.

    It names nobody: names are looked up when it is read, so erasing a person empties it.
    """

    __table_args__ = (Index("ix_event_created_at", "created_at"), {"sqlite_autoincrement": True})  # type: ignore[assignment]

    type: str = Field(index=True)
    key_number: int | None = Field(default=None, foreign_key="key.number", index=True)
    person_number: int | None = Field(
        default=None, foreign_key="person.number", ondelete="SET NULL", index=True
    )
    target: str | None = None  # the id of the key, group, webhook or template that it is about
    target_name: str | None = None  # as it was then
    decision: str | None = None
    liveness: str | None = None
    similarity: float | None = None
    details: list[str] = Field(default_factory=list, sa_type=JSON)
    relay: str | None = None  # what became of a grant at its door's relay
    threshold: float | None = None
    # The nearest person to a face that was refused. Erasure clears it.
    candidate_number: int | None = Field(default=None, index=True)


class Snapshot(SQLModel, table=True):
    """The face that an event has refused."""

    event_number: int = Field(
        primary_key=True,
        foreign_key="event.number",
        ondelete="CASCADE",
        sa_column_kwargs={"autoincrement": False},
    )
    image: bytes  # a padded JPEG


class Webhook(Resource, table=True):
    """A subscription to events, for which the outbox makes deliveries."""

    kind: str = "webhook"  # or "relay", or "broker"
    relay: dict[str, Any] | None = Field(default=None, sa_type=JSON(none_as_null=True))
    url: str  # For a relay, it is the id of the door.
    secret: str
    types: list[str] = Field(sa_type=JSON)
    doors: list[int] | None = Field(default=None, sa_type=JSON)  # key numbers; None for any key
    delivered: int = 0
    dropped: int = 0
    last_error: str | None = None
    disabled: bool = False  # since it answered 410

    @property
    def name(self) -> str:
        """The host alone, since the rest of a URL may be a secret."""
        return urlsplit(self.url).hostname or ""


class Delivery(SQLModel, table=True):
    """The outbox. The body is made from the event at each attempt."""

    webhook_number: int = Field(primary_key=True, foreign_key="webhook.number", ondelete="CASCADE")
    event_number: int = Field(
        primary_key=True, foreign_key="event.number", ondelete="CASCADE", index=True
    )
    attempts: int = 0
    due_at: datetime = Field(sa_type=Instant)
    expires_at: datetime = Field(sa_type=Instant, index=True)


class ImportJob(Resource, table=True):
    __tablename__ = "import_job"

    status: str = "running"
    dry_run: bool
    total: int
    done: int = 0
    counts: dict[str, int] = Field(default_factory=dict, sa_type=JSON)
    error: str | None = None
    updated_at: datetime = Field(default_factory=now, sa_type=Instant)


class ImportReport(SQLModel, table=True):
    """What an import has found. It names people, so it lasts only a day."""

    __tablename__ = "import_report"

    import_job_number: int = Field(
        primary_key=True,
        foreign_key="import_job.number",
        ondelete="CASCADE",
        sa_column_kwargs={"autoincrement": False},
    )
    rows: bytes  # padded JSON


class Challenge(Resource, table=True):
    """The movements that a key has been asked for. It is deleted when it is used."""

    key_number: int = Field(foreign_key="key.number", ondelete="CASCADE")
    steps: list[str] = Field(sa_type=JSON)
    expires_at: datetime = Field(sa_type=Instant, index=True)


class CheckedSelfie(Resource, table=True):
    """A frame whose liveness a stream has checked. It is deleted when it is used."""

    __tablename__ = "checked_selfie"

    key_number: int = Field(foreign_key="key.number", ondelete="CASCADE")
    digest: str  # of the image file
    level: str
    expires_at: datetime = Field(sa_type=Instant)


class ChallengeDebt(SQLModel, table=True):
    """The `RateLimit.charge` of the challenges that a key has not passed."""

    __tablename__ = "challenge_debt"

    key_number: int = Field(primary_key=True, sa_column_kwargs={"autoincrement": False})
    empty_at: float = 0


class Score(SQLModel, table=True):
    """The similarity of a recent match or near miss. Nothing says whose, or when."""

    number: int = Field(default=None, primary_key=True)
    similarity: float


class Calibration(Resource, table=True):
    manual: bool
    faces: int
    impostor_mean: float
    impostor_deviation: float
    floor: float  # the threshold that the stranger-admission rate demands
    scores: int
    threshold: float


class Country(Resource, table=True):
    name: str
    code: str | None
    folded_name: str = Field(index=True)


class Template(Resource, table=True):
    country_number: int = Field(foreign_key="country.number", index=True)
    region: str
    code: str  # its folder's name
    name: str
    folded: str  # region, code and name on a line each, for finding it in any letter case


class Sample(Resource, table=True):
    """One copy of a template."""

    template_number: int = Field(foreign_key="template.number", ondelete="CASCADE", index=True)
    label: str


class Specimen(Resource, table=True):
    """One side of a sample in one light. A changed image is a new row."""

    sample_number: int = Field(foreign_key="sample.number", ondelete="CASCADE", index=True)
    side: str
    light: str
    digest: str  # of the image file that it was made from
    regions: list[Any] = Field(sa_type=JSON)  # [label, x, y, width, height], in shares of the page
    personal: list[Any] = Field(default_factory=list, sa_type=JSON)  # [x, y, width, height]
    space: str | None = None  # This and the next two are for white light only.
    vector: bytes | None = None
    features: bytes | None = None
    preview: bytes  # JPEG, at the size at which pages are compared
    image: bytes  # JPEG
