"""Routers whose routes check the key before they read any of the body."""

from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Depends, Request, Response
from fastapi.routing import APIRoute
from fastapi.security import HTTPBearer

from app.api.fields import Fields
from app.api.problems import DOCUMENTED
from app.services.keys import authenticate

_bearer = HTTPBearer(scheme_name="key", auto_error=False)


class GuardedRoute(APIRoute):
    """A dependency would be too late: FastAPI parses the whole form before it runs one."""

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        fields = Fields(self.dependant)

        async def guarded(request: Request) -> Response:
            bearer = await _bearer(request)
            secret = bearer.credentials if bearer else ""
            # On the event loop: a SQLite read never waits, and takes less than a hop to a thread.
            request.state.key = authenticate(request.state.site, secret)
            with request.state.uploads.limited(request) as limited:
                await fields.check(limited)
                response = await handle(limited)
            response.headers["Cache-Control"] = "no-store"
            return response

        return guarded


def guarded_router(tag: str) -> APIRouter:
    return APIRouter(
        prefix="/v1",
        tags=[tag],
        route_class=GuardedRoute,
        dependencies=[Depends(_bearer)],  # only to show the scheme in the OpenAPI document
        responses=DOCUMENTED,
    )
