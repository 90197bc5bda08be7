"""Limits on request bodies. They are held in memory, so that no photo ever touches the disk."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager

from fastapi import Request
from starlette.datastructures import FormData
from starlette.exceptions import HTTPException
from starlette.formparsers import MultiPartException, MultiPartParser
from starlette.types import Message

from app.core.errors import Invalid, TimedOut, TooLarge, Unavailable

MAX_FORM_BYTES = 100 * 2**20
MAX_IMPORT_BYTES = 240 * 2**20
MAX_JSON_BYTES = 2**20
MAX_HELD_BYTES = 256 * 2**20  # by all requests together
MAX_SILENCE = 30  # seconds


def is_multipart(request: Request) -> bool:
    return request.headers.get("content-type", "").lower().startswith("multipart/")


class _InMemoryParser(MultiPartParser):
    spool_max_size = MAX_IMPORT_BYTES


class _InMemoryRequest(Request):
    """Starlette's own parser would write parts of over 1 MB to disk."""

    _parsed: FormData | None = None

    async def form(self, **_: object) -> FormData:  # type: ignore[override]
        if self._parsed is None:
            parser = _InMemoryParser(self.headers, self.stream(), max_files=100, max_fields=100)
            try:
                self._parsed = await parser.parse()
            except MultiPartException as error:
                raise HTTPException(400, error.message) from None
            for _name, part in self._parsed.multi_items():
                if not isinstance(part, str):
                    # Once a buffer has given its value, reading all of it copies nothing.
                    part.file._file.getvalue()  # type: ignore[attr-defined]
        return self._parsed


class UploadLimits:
    """Used on the event loop only, so the count needs no lock."""

    def __init__(self) -> None:
        self._held = 0

    @contextmanager
    def limited(self, request: Request, max_json_bytes: int) -> Iterator[Request]:
        """The same request, with a body that stops at the limits."""
        is_form = is_multipart(request)
        is_import = request.scope["route"].name == "start_import"
        limit = (MAX_IMPORT_BYTES if is_import else MAX_FORM_BYTES) if is_form else max_json_bytes
        received, tail = 0, b""

        def check(size: int) -> None:
            if size > limit:
                advice = "" if is_form else " Send images as multipart/form-data parts."
                raise TooLarge("body_too_large", f"The request is over {limit >> 20} MB.{advice}")

        async def receive() -> Message:
            nonlocal received, tail
            try:
                async with asyncio.timeout(MAX_SILENCE):
                    message = await request.receive()
            except TimeoutError:
                raise TimedOut("upload_stalled", "The upload stopped before its end.") from None
            size = len(message.get("body", b""))
            received += size
            self._held += size
            check(received)
            if self._held > MAX_HELD_BYTES:
                raise Unavailable(
                    "busy", "Too many uploads are in progress. Try again in a moment."
                )
            tail = (tail + message.get("body", b"")[-64:])[-64:]
            ended = message["type"] == "http.request" and not message.get("more_body")
            if is_form and ended and not tail.rstrip().endswith(b"--"):
                # The parser would drop the last field without a word.
                raise Invalid("invalid_request", "The multipart body has no closing boundary.")
            return message

        check(int(request.headers.get("content-length", 0)))
        try:
            yield _InMemoryRequest(request.scope, receive)
        finally:
            self._held -= received
