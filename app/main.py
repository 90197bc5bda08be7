"""Assemble the web application round an open site."""

from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.metadata import version

from fastapi import FastAPI
from fastapi_offline import FastAPIOffline

from app.api.problems import handle_problems, label_problems
from app.api.routes import documents, door, health, models, persons, photos, templates, threshold
from app.api.uploads import Uploads
from app.inference.pool import WorkerPool
from app.services.housekeeping import housekeeping
from app.services.site import Site


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
    site: Site = app.state.site
    pool = WorkerPool(site.settings.workers, site.settings.queue_size)
    with housekeeping(site), closing(pool):
        yield {"site": site, "pool": pool, "uploads": Uploads()}


def create_app(site: Site | None) -> FastAPI:
    """Without a site, the application can only describe itself."""
    app = FastAPIOffline(
        title="Doorsight",
        summary="Who is at the door, whether they are really there, and what they hold.",
        version=version("doorsight"),
        lifespan=_lifespan,
        generate_unique_id_function=lambda route: route.name,
        redoc_url=None,  # ReDoc fetches its logo from a CDN.
        swagger_ui_parameters={"validatorUrl": None},
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site
    for resource in (door, persons, photos, documents, templates, threshold, models, health):
        app.include_router(resource.router)
    handle_problems(app)
    label_problems(app.openapi())
    return app
