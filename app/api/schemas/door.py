"""The door decision."""

from typing import Self

from pydantic import BaseModel, Field

from app.api.schemas.faces import Face
from app.api.schemas.persons import Person
from app.reasons import Reason
from app.services import identify


class Identification(BaseModel):
    decision: identify.Decision = Field(description="Open the door on `match` and nothing else.")
    person: Person | None = Field(description="Null unless `match`.")
    similarity: float | None = Field(description="To the nearest enrolled face.", examples=[0.71])
    threshold: float | None = Field(examples=[0.51])
    reasons: list[Reason] = Field(examples=[[]])
    face: Face | None

    @classmethod
    def of(cls, result: identify.Identification) -> Self:
        return cls(
            decision=result.decision,
            person=Person.of(result.person) if result.person else None,
            similarity=result.similarity,
            threshold=result.threshold,
            reasons=result.reasons,
            face=Face.of(result.sighting) if result.sighting else None,
        )
