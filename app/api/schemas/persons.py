"""People and their enrolled faces."""

import json
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, Field, WithJsonSchema
from pydantic_core import from_json

from app.api.schemas.pages import Page, PageQuery, Strict, left_out
from app.api.schemas.quality import Hints
from app.api.schemas.times import Moment
from app.core.reasons import Reason, hints
from app.core.text import Text
from app.db import tables
from app.people import enrol
from app.people.permissions import DoorKind, Kind
from app.people.search import Order, PersonSearch
from app.people.status import Status, status_of

MAX_METADATA_BYTES = 16 * 2**10
MAX_METADATA_DEPTH = 20


def _depth(value: object) -> int:
    depth, level = 0, [value]
    while level := [each for each in level if isinstance(each, dict | list)]:
        depth += 1
        level = [
            item for each in level for item in (each.values() if isinstance(each, dict) else each)
        ]
    return depth


def _storable(metadata: dict[str, Any]) -> dict[str, Any]:
    if _depth(metadata) > MAX_METADATA_DEPTH:
        raise ValueError(f"must be nested at most {MAX_METADATA_DEPTH} deep")
    # Dumping also refuses what JSON cannot give back: NaN, infinity, half a surrogate pair.
    if len(json.dumps(metadata, allow_nan=False, ensure_ascii=False).encode()) > MAX_METADATA_BYTES:
        raise ValueError(f"must be at most {MAX_METADATA_BYTES >> 10} KB")
    return metadata


def _storable_json(text: str) -> str:
    metadata = from_json(text)
    if not isinstance(metadata, dict):
        raise ValueError("must be a JSON object")
    _storable(metadata)
    return text


Metadata = Annotated[dict[str, Any], AfterValidator(_storable)]
Groups = Annotated[list[Text], Field(max_length=80, description="Names or ids.")]
MetadataText = Annotated[
    str,
    AfterValidator(_storable_json),
    # In a form, an object travels as its JSON text, so a client may be given either.
    WithJsonSchema({"anyOf": [{"type": "string"}, {"type": "object", "title": "Metadata"}]}),
]


class Person(BaseModel):
    id: str = Field(examples=["5f0c2a9be1d34c7a80b6f213"])
    name: str = Field(examples=["Eileen Collins"])
    external_id: str | None = Field(description="Your own id for them.", examples=["E-1042"])
    metadata: dict[str, Any] = Field(examples=[{"floor": 3}])
    kind: Kind = Field(description="A visitor is erased at `valid_until`. A subject opens no door.")
    status: Status = Field(description="`no_access` is a subject's.", examples=["active"])
    groups: list[str] = Field(examples=[["Engineering"]])
    suspended: bool = Field(examples=[False])
    awaiting_approval: bool = Field(description="After an invitation.", examples=[False])
    needs_photo: bool = Field(description="They have no face, so they never match.")
    valid_from: datetime | None
    valid_until: datetime | None
    created_at: datetime

    @classmethod
    def of(cls, row: tables.Person) -> Self:
        return cls(
            id=row.id,
            name=row.name,
            external_id=row.external_id,
            metadata=row.profile.details,
            kind=row.kind,
            status=status_of(row),
            groups=sorted(group.name for group in row.groups),
            suspended=row.suspended,
            awaiting_approval=row.awaiting_approval,
            needs_photo=not row.has_face,
            valid_from=row.valid_from,
            valid_until=row.valid_until,
            created_at=row.created_at,
        )


class PersonChanges(Strict):
    """What is left out stays as it is. `metadata` and `groups` are replaced whole."""

    name: Text = Field(default_factory=left_out, examples=["Eileen M. Collins"])
    external_id: Text | None = Field(default=None, description="Null removes it.")
    metadata: Metadata = Field(default_factory=left_out)
    kind: Kind = Field(default_factory=left_out)
    groups: Groups = Field(default_factory=left_out)
    suspended: bool = Field(default_factory=left_out)
    valid_from: Moment | None = None
    valid_until: Moment | None = Field(default=None, description="A visitor always has one.")


class PersonFilter(Strict):
    q: str | None = Field(
        default=None,
        max_length=200,
        pattern=r"^[^\x00]*$",
        description="Parts of a name or an external id, in any order and any letter case.",
    )
    external_id: Text | None = Field(default=None, description="Exactly this external id.")
    kind: Kind | None = None
    group: Text | None = Field(default=None, description="A group's name or id.")
    needs_photo: bool | None = None
    status: Status | None = None

    def as_search(self) -> PersonSearch:
        return PersonSearch(**{name: getattr(self, name) for name in PersonFilter.model_fields})


class PersonQuery(PageQuery, PersonFilter):
    order: Order = "oldest"


class PersonPage(Page[Person]):
    """In the `order` that was asked for."""


class Count(BaseModel):
    count: int


class BulkChanges(Strict):
    person_ids: list[Annotated[str, Field(max_length=64)]] = Field(min_length=1, max_length=200)
    add_groups: Groups = Field(default_factory=list)
    remove_groups: Groups = Field(default_factory=list)
    suspended: bool | None = Field(default=None, description="Null leaves it as it is.")
    subjects_become: DoorKind | None = Field(default=None, description="Only an admin may.")


class EnrolledFace(BaseModel):
    """The photo itself is not kept."""

    id: str = Field(examples=["9d41c07e5a2b4f6c8e13d7a0"])
    model: str = Field(description="The embedding space.", examples=["sface-2021dec"])
    learned_from: str | None = Field(
        description="If it was learned at a door, the enrolled face that it goes with."
    )
    created_at: datetime

    @classmethod
    def of(cls, row: tables.EnrolledFace, **more: Any) -> Self:
        return cls(
            id=row.id,
            model=row.space,
            learned_from=row.learned_from,
            created_at=row.created_at,
            **more,
        )


class FacePage(Page[EnrolledFace]):
    """Oldest first."""


class PhotoReport(BaseModel):
    accepted: bool
    reasons: list[Reason] = Field(description="Why it was not accepted.", examples=[[]])
    hints: Hints
    face_id: str | None = Field(examples=["9d41c07e5a2b4f6c8e13d7a0"])


class Enrolment(BaseModel):
    person: Person
    photos: list[PhotoReport] = Field(description="In the order in which they were sent.")

    @classmethod
    def of(cls, result: enrol.Enrolment) -> Self:
        photos = [
            PhotoReport(
                accepted=not photo.reasons,
                reasons=photo.reasons,
                hints=hints(photo.reasons),
                face_id=photo.face_id,
            )
            for photo in result.photos
        ]
        return cls(person=Person.of(result.person), photos=photos)
