"""How CompreFace's clients send their key and their pictures, and how they expect errors."""

import base64
import binascii
from collections.abc import Awaitable, Callable, Coroutine
from typing import Annotated, Any
from urllib.parse import parse_qsl, urlencode

from fastapi import APIRouter, Depends, Request, Response
from fastapi.exceptions import RequestValidationError
from fastapi.responses import JSONResponse
from starlette.exceptions import HTTPException

from app.api.authentication import GuardedRoute
from app.api.problems import STATUS
from app.api.roles import allow
from app.api.uploads import MAX_FORM_BYTES, is_multipart
from app.core.errors import Invalid, Refusal, Unauthorized

KEY_HEADER = "x-api-key"
# Our codes, with CompreFace's status and number for each.
ERRORS = {
    "forbidden": (403, 1),
    "invalid_key": (404, 10),
    "key_expired": (404, 10),
    "missing_key": (400, 20),
    "unsupported_image": (400, 21),
    "damaged_image": (400, 21),
    "empty_image": (400, 21),
    "no_face": (400, 28),
    "no_usable_photo": (400, 28),
    "multiple_faces": (400, 31),
    "missing_part": (400, 34),
    "wrong_dimension": (400, 37),
    "subject_not_found": (404, 42),
    "subject_exists": (400, 43),
    "face_not_found": (404, 44),
}
UNDEFINED, PREDICTION_COUNT, CONSTRAINT = 0, 12, 26
MISSING_PARAMETER, ARGUMENT, SERVICE = 33, 36, 41

clients = allow("admin", "recorder")


class CompreFaceRoute(GuardedRoute):
    max_json_bytes = MAX_FORM_BYTES // 2  # Pictures may come in base64.

    def secret(self, request: Request) -> str:
        if not (secret := request.path_params.get("api_key") or request.headers.get(KEY_HEADER)):
            raise Unauthorized("missing_key", f"Missing header: {KEY_HEADER}")
        return str(secret)

    async def read(self, request: Request) -> None:
        """Options may be form fields too, and an empty one has its default.

        CompreFace ignores those that it does not know, and its clients send some.
        """
        given = parse_qsl(request.scope["query_string"].decode(errors="replace"), True)
        if is_multipart(request):
            form = await request.form()
            given[:0] = [(name, text) for name, text in form.items() if isinstance(text, str)]
        else:
            await request.body()
        # An empty `subject` must not come to mean every subject.
        erases = request.method == "DELETE"
        kept = [(name, value) for name, value in given if value or name == "subject" or erases]
        request.scope["query_string"] = urlencode(kept).encode()

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()

        async def translated(request: Request) -> Response:
            try:
                return await handle(request)
            except Refusal as refusal:
                return _refused(refusal)
            except RequestValidationError as error:
                return _invalid(error.errors()[0])
            except HTTPException as error:
                return _error(error.status_code, UNDEFINED, error.detail)

        return translated


def compreface_router() -> APIRouter:
    """Its routes stay out of our OpenAPI document, since CompreFace describes them itself."""
    return APIRouter(prefix="/api/v1", route_class=CompreFaceRoute, include_in_schema=False)


def _picture(name: str) -> Callable[[Request], Awaitable[bytes]]:
    async def read(request: Request) -> bytes:
        """From a multipart part, or from a JSON member in base64."""
        try:
            if is_multipart(request):
                return await (await request.form())[name].read()  # type: ignore[union-attr]
            return base64.b64decode((await request.json())[name].rpartition(",")[2].encode("ascii"))
        except binascii.Error, UnicodeEncodeError:
            raise Invalid("damaged_image", f"{name} is not valid base64.") from None
        except KeyError, TypeError, AttributeError, ValueError, RecursionError:
            raise Invalid("missing_part", f"Required part {name} is missing") from None

    return read


File = Annotated[bytes, Depends(_picture("file"))]
SourceImage = Annotated[bytes, Depends(_picture("source_image"))]
TargetImage = Annotated[bytes, Depends(_picture("target_image"))]


def _refused(refusal: Refusal) -> Response:
    ours = STATUS[type(refusal)]
    usual = {409: (400, ARGUMENT), 422: (400, ARGUMENT), 503: (503, SERVICE)}
    status, code = ERRORS.get(refusal.code) or usual.get(ours, (ours, UNDEFINED))
    response = _error(status, code, refusal.detail)
    if wait := refusal.facts.get("retry_after"):
        response.headers["Retry-After"] = str(wait)
    return response


def _invalid(fault: dict[str, Any]) -> Response:
    place, name = fault["loc"][0], [each for each in fault["loc"] if isinstance(each, str)][-1]
    missing = place == "query" and fault["type"] == "missing"
    unreadable = fault["type"].endswith("_parsing")
    code = MISSING_PARAMETER if missing else ARGUMENT if unreadable else CONSTRAINT
    if name == "prediction_count" and not unreadable:
        code = PREDICTION_COUNT
    return _error(400, code, f"{name}: {fault['msg']}.")


def _error(status: int, code: int, message: str) -> Response:
    return JSONResponse({"message": message, "code": code}, status)
