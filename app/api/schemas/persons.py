"""People and their enrolled faces."""

import json
import unicodedata
from datetime import datetime
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BaseModel, ConfigDict, Field, StringConstraints
from pydantic_core import from_json

from app.api.schemas.pages import Page, PageQuery
from app.api.schemas.quality import Hints
from app.db import tables
from app.reasons import Reason, hints
from app.services import enrol

MAX_METADATA_BYTES = 16 * 2**10
MAX_METADATA_DEPTH = 20


def _one_line(text: str) -> str:
    if any(unicodedata.category(letter) in ("Cc", "Zl", "Zp") for letter in text):
        raise ValueError("must not contain line breaks or other control characters")
    if all(unicodedata.category(letter)[0] in "CZ" for letter in text):
        raise ValueError("must have a visible character")
    return text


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


Text = Annotated[
    str,
    StringConstraints(strip_whitespace=True, min_length=1, max_length=200),
    AfterValidator(_one_line),
]
Metadata = Annotated[dict[str, Any], AfterValidator(_storable)]
MetadataText = Annotated[str, AfterValidator(_storable_json)]


class Person(BaseModel):
    id: str = Field(examples=["5f0c2a9be1d34c7a80b6f213"])
    name: str = Field(examples=["Eileen Collins"])
    external_id: str | None = Field(description="Your own id for them.", examples=["E-1042"])
    metadata: dict[str, Any] = Field(examples=[{"floor": 3}])
    created_at: datetime

    @classmethod
    def of(cls, row: tables.Person) -> Self:
        return cls(
            id=row.id,
            name=row.name,
            external_id=row.external_id,
            metadata=row.details,
            created_at=row.created_at,
        )


class PersonChanges(BaseModel):
    """What is left out stays as it is. `metadata` is replaced whole."""

    model_config = ConfigDict(extra="forbid")

    name: Text = Field(default_factory=str, examples=["Eileen M. Collins"])
    external_id: Text | None = Field(default=None, description="Null removes it.")
    metadata: Metadata = Field(default_factory=dict)


class PersonQuery(PageQuery):
    q: str | None = Field(
        default=None,
        max_length=200,
        pattern=r"^[^\x00]*$",
        description="Part of a name, in any case and with or without accents; or an external id.",
    )
    external_id: Text | None = Field(default=None, description="Exactly this external id.")


class PersonPage(Page[Person]):
    """Oldest first."""


class EnrolledFace(BaseModel):
    """The photo itself is never served."""

    id: str = Field(examples=["9d41c07e5a2b4f6c8e13d7a0"])
    model: str = Field(description="The embedding space.", examples=["sface-2021dec"])
    created_at: datetime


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
