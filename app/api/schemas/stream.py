"""What the live camera's WebSocket says."""

from typing import Literal, Self

from pydantic import BaseModel

from app.api.schemas.door import Identification
from app.api.schemas.faces import Box, Size
from app.faces.liveness.coach import Prompt
from app.levels import Level
from app.reasons import Reason, hints
from app.services.visit import Progress, State


class Hello(BaseModel):
    """The client's first message, unless it could send the key in a header."""

    key: str


class Ready(BaseModel):
    type: Literal["ready"] = "ready"
    name: str
    role: str
    liveness: Level
    steps: int


class Frame(BaseModel):
    type: Literal["frame"] = "frame"
    received: int  # frames so far, up to and including this one
    dropped: int
    state: State
    image: Size | None
    box: Box | None
    reasons: list[Reason]
    hints: list[str]
    prompt: Prompt | None
    steps_done: int

    @classmethod
    def of(cls, progress: Progress, received: int, dropped: int) -> Self:
        seen = progress.reading.sighting if progress.reading else None
        return cls(
            received=received,
            dropped=dropped,
            state=progress.state,
            image=Size(width=seen.frame.width, height=seen.frame.height) if seen else None,
            box=Box.of(seen.face.box.within(seen.frame)) if seen else None,
            reasons=progress.reasons,
            hints=hints(progress.reasons),
            prompt=progress.prompt,
            steps_done=progress.steps_done,
        )


class Decided(Identification):
    type: Literal["decision"] = "decision"


class Failure(BaseModel):
    type: Literal["error"] = "error"
    code: str
    detail: str
    received: int = 0
