"""Named faces."""

from typing import Self

from pydantic import BaseModel, Field

from app.api.schemas.faces import Face, Size
from app.core.reasons import Reason
from app.people import recognize
from app.people.permissions import Kind
from app.vision.analyse import PhotoAnalysis


class NamedPerson(BaseModel):
    id: str = Field(examples=["5f0c2a9be1d34c7a80b6f213"])
    name: str = Field(examples=["Eileen Collins"])
    external_id: str | None = Field(examples=["E-1042"])
    kind: Kind


class RecognizedFace(Face):
    person: NamedPerson | None = Field(description="Null for a stranger, or if there are reasons.")
    similarity: float | None = Field(
        description="To `person`. A recorder is told it only for a subject.", examples=[0.71]
    )
    threshold: float | None = Field(examples=[0.51])
    reasons: list[Reason] = Field(description="Why it could not be judged.", examples=[[]])


class Recognition(BaseModel):
    image: Size
    faces: list[RecognizedFace] = Field(description="Largest first.")

    @classmethod
    def of(cls, found: PhotoAnalysis[recognize.Recognition]) -> Self:
        faces = [
            RecognizedFace.of(
                detected,
                person=each.person
                and NamedPerson.model_validate(each.person, from_attributes=True),
                similarity=each.similarity,
                threshold=each.threshold,
                reasons=each.reasons,
            )
            for detected, each in found.faces
        ]
        return cls(image=Size(width=found.width, height=found.height), faces=faces)
