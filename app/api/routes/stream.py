"""The live camera: frames in, hints and decisions out."""

import asyncio
from contextlib import suppress
from dataclasses import dataclass, field

from fastapi import APIRouter, WebSocket, WebSocketDisconnect, status
from pydantic import BaseModel, ValidationError

from app.api.authentication import admit, bearer
from app.api.roles import ROLES, allow
from app.api.schemas.pages import Strict
from app.api.schemas.stream import (
    ControlMessage,
    DecisionMessage,
    ErrorMessage,
    FrameMessage,
    HelloMessage,
    ReadyMessage,
    SelfieMessage,
)
from app.auth.keys import authenticate
from app.core.caller import Caller
from app.core.errors import (
    Forbidden,
    Invalid,
    RateLimited,
    Refusal,
    TimedOut,
    Unauthorized,
    Unavailable,
    explain,
)
from app.core.levels import Level
from app.db.outage import OUTAGES
from app.door.access import liveness_for, selfie_level
from app.door.selfie_stream import SelfieSession
from app.door.stream import StreamSession
from app.inference.pool import WorkerPool
from app.site import Site
from app.vision.faces.face import Box
from app.vision.liveness.movements import STEPS

MAX_FRAME_BYTES = 4 * 2**20
STREAMS_A_KEY = 4
HELLO_WITHIN = 5  # seconds
RECHECK = 1  # seconds; how soon a stream with no frames notices that its key is revoked
IDLE_PAUSE = 0.15  # seconds between the frames of an empty doorway

router = APIRouter(prefix="/v1")


class StreamQuery(Strict):
    liveness: Level | None = None
    selfie: bool = False  # A desk's stream, and an invitation's, is always for a selfie.


@dataclass
class Inbox:
    """Holds only the newest frame, so that a slow box falls behind by one frame at most."""

    frame: bytes | None = None
    received: int = 0
    dropped: int = 0
    closed: bool = False
    changed: asyncio.Event = field(default_factory=asyncio.Event)

    async def fill(self, socket: WebSocket, stream_session: StreamSession) -> None:
        while (message := await socket.receive())["type"] == "websocket.receive":
            if _obeyed(stream_session, message.get("text")):
                continue
            self.dropped += self.frame is not None
            self.frame = message.get("bytes") or message.get("text", "").encode()
            self.received += 1
            self.changed.set()
        self.closed = True
        self.changed.set()

    async def take(self) -> bytes | None:
        with suppress(TimeoutError):
            async with asyncio.timeout(RECHECK):
                await self.changed.wait()
        self.changed.clear()
        frame, self.frame = self.frame, None
        return None if self.closed else frame


@router.websocket("/stream")
@allow("admin", "desk", "door", "invitation")
async def stream(socket: WebSocket) -> None:
    await socket.accept()
    with suppress(WebSocketDisconnect):
        try:
            await _serve(socket)
        except OUTAGES:
            await _end(socket, Unavailable("database_unavailable", "The database cannot be used."))
        except Refusal as refusal:
            await _end(socket, refusal)


async def _serve(socket: WebSocket) -> None:
    site: Site = socket.state.site
    secret = await _secret(socket)
    key, streams = await authenticate(site, secret), socket.state.streams
    admit(socket, key, ROLES["stream"])
    try:
        query = StreamQuery.model_validate(dict(socket.query_params))
    except ValidationError as error:
        raise Invalid("invalid_request", explain(error)[:200]) from None
    if query.selfie and key.role == "door":
        raise Forbidden("forbidden", "A door key cannot take a selfie.")
    for_selfie = query.selfie or key.role in ("desk", "invitation")
    level = (selfie_level if for_selfie else liveness_for)(key, query.liveness)
    if key.role != "admin" and streams[key.number] >= STREAMS_A_KEY:
        raise RateLimited("too_many_streams", f"A key can have {STREAMS_A_KEY} streams open.")

    inbox = Inbox()
    stream_session = (
        SelfieSession(site, level) if for_selfie else StreamSession(site, query.liveness)
    )
    streams[key.number] += 1
    filling = asyncio.create_task(inbox.fill(socket, stream_session))
    try:
        await _send(socket, ReadyMessage(name=key.name, role=key.role, liveness=level, steps=STEPS))
        while not inbox.closed:
            frame = await inbox.take()
            key = await authenticate(site, secret)
            if frame is not None:
                await _answer(socket, stream_session, key, frame, inbox)
                if stream_session.is_idle:
                    await asyncio.sleep(IDLE_PAUSE)
    finally:
        streams[key.number] -= 1
        filling.cancel()


async def _answer(
    socket: WebSocket, stream_session: StreamSession, key: Caller, frame: bytes, inbox: Inbox
) -> None:
    pool: WorkerPool = socket.state.pool
    received, dropped = inbox.received, inbox.dropped
    try:
        progress = await pool.run(stream_session.see, key, frame)
        await _send(socket, FrameMessage.of(progress, received, dropped))
        if progress.state == "deciding":
            admit(socket, key, ROLES["stream"])
            if isinstance(stream_session, SelfieSession):
                if selfie := await pool.run(stream_session.take_selfie, key):
                    await _send(socket, SelfieMessage.of(selfie))
            elif result := await pool.run(stream_session.decide, key):
                await _send(socket, DecisionMessage.of(result).redacted_for(key))
    except Forbidden:
        raise
    except Refusal as refusal:  # A bad frame or a busy moment need not end the stream.
        if isinstance(refusal, RateLimited):
            stream_session.postpone(refusal)
        await _send(socket, ErrorMessage.of(refusal, received))


def _obeyed(stream_session: StreamSession, text: str | None) -> bool:
    """Whether it is a control message. Any other text is answered as a frame that is no image."""
    if text is None:
        return False
    try:
        control = ControlMessage.model_validate_json(text)
    except ValidationError:
        return False
    stream_session.asked_again |= control.again
    if control.preview:
        stream_session.preview = Box(**control.preview.model_dump())
    return True


async def _secret(socket: WebSocket) -> str:
    """Browsers cannot set a header here, and a URL would be logged by proxies."""
    if (secret := bearer(socket)) is not None:
        return secret
    try:
        message = await asyncio.wait_for(socket.receive(), HELLO_WITHIN)
        if message["type"] == "websocket.disconnect":
            raise WebSocketDisconnect
        return HelloMessage.model_validate_json(message.get("text") or "").key
    except TimeoutError:
        raise TimedOut("missing_key", "The key did not come in time.") from None
    except ValidationError:
        raise Unauthorized("missing_key", 'First send {"key": "KEY"} as text.') from None


async def _send(socket: WebSocket, message: BaseModel) -> None:
    try:
        await socket.send_text(message.model_dump_json())
    except RuntimeError:  # The client went while its frame was being worked on.
        raise WebSocketDisconnect from None


async def _end(socket: WebSocket, refusal: Refusal) -> None:
    await _send(socket, ErrorMessage.of(refusal))
    passing = isinstance(refusal, TimedOut | RateLimited | Unavailable)
    code = status.WS_1013_TRY_AGAIN_LATER if passing else status.WS_1008_POLICY_VIOLATION
    await socket.close(code, refusal.code)
