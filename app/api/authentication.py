"""Routers whose routes check the key before they read any of the body."""

import time
from collections.abc import Callable, Coroutine
from typing import Any

from fastapi import APIRouter, Request, Response
from fastapi.requests import HTTPConnection
from fastapi.routing import APIRoute
from fastapi.security.utils import get_authorization_scheme_param

from app.api.fields import Fields
from app.api.problems import DOCUMENTED
from app.api.roles import ROLES
from app.api.uploads import MAX_JSON_BYTES, is_multipart
from app.auth.keys import authenticate
from app.auth.rate_limit import RateLimit
from app.core.caller import Caller, Role
from app.core.errors import Forbidden

SLOW_UPLOAD = 0.05  # seconds; after one, the key may have been revoked or changed


def bearer(connection: HTTPConnection) -> str | None:
    scheme, secret = get_authorization_scheme_param(connection.headers.get("authorization"))
    return secret if scheme.lower() == "bearer" else None


class GuardedRoute(APIRoute):
    """A dependency would be too late: FastAPI parses the whole form before it runs one."""

    max_json_bytes = MAX_JSON_BYTES
    _fields: Fields | None = None

    def secret(self, request: Request) -> str:
        return bearer(request) or ""

    async def read(self, request: Request) -> None:
        """Read the whole body, and refuse what the route would ignore."""
        self._fields = self._fields or Fields(request.app.openapi(), self.name)
        await self._fields.check(request)

    def get_route_handler(self) -> Callable[[Request], Coroutine[Any, Any, Response]]:
        handle = super().get_route_handler()
        roles = ROLES[self.name]

        async def guarded(request: Request) -> Response:
            state = request.state
            if is_multipart(request):  # Under a flood, even reading it would take too long.
                state.pool.check_room()
            started = time.monotonic()
            state.key = await authenticate(state.site, self.secret(request))
            admit(request, state.key, roles)
            with state.uploads.limited(request, self.max_json_bytes) as limited:
                await self.read(limited)
                if time.monotonic() - started > SLOW_UPLOAD:
                    state.key = await authenticate(state.site, self.secret(request))
                response = await handle(limited)
            response.headers["Cache-Control"] = "no-store"
            return response

        return guarded


def guarded_router(tag: str, prefix: str = "/v1") -> APIRouter:
    return APIRouter(
        prefix=prefix,
        tags=[tag],
        route_class=GuardedRoute,
        responses=DOCUMENTED,
    )


def admit(connection: HTTPConnection, key: Caller, roles: tuple[Role, ...]) -> None:
    """Count a call against the key's rate, and check its role."""
    if key.rate_limit:
        buckets: dict[str, float] = connection.state.buckets
        limit = RateLimit(
            key.rate_limit, 60 / key.rate_limit, "rate_limited", "requests from this key"
        )
        buckets[key.id] = limit.charge(buckets.get(key.id, 0), time.monotonic())
    if key.role not in roles:
        raise Forbidden("forbidden", f"A key with the role {key.role} may not do this.")
