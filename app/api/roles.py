"""Declare which roles may call a route. A guarded route without `@allow` cannot be built."""

from collections.abc import Callable

from app.core.caller import Role

ROLES: dict[str, tuple[Role, ...]] = {}  # by operation id, which is the endpoint's name


def allow[Endpoint: Callable[..., object]](*roles: Role) -> Callable[[Endpoint], Endpoint]:
    def register(endpoint: Endpoint) -> Endpoint:
        ROLES[endpoint.__name__] = roles
        return endpoint

    return register
