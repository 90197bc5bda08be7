"""Assemble the web application round an open site."""

from collections import Counter
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, closing
from importlib.metadata import version

from fastapi import FastAPI
from fastapi.middleware.cors import CORSMiddleware
from fastapi_offline import FastAPIOffline

from app.api.compreface import faces as compreface_faces
from app.api.compreface import subjects as compreface_subjects
from app.api.compreface.protocol import KEY_HEADER
from app.api.openapi import complete_openapi
from app.api.problems import handle_problems
from app.api.request_log import HEADER, RequestLog
from app.api.routes import (
    attendance,
    checkin,
    console,
    docs,
    documents,
    door,
    doors,
    events,
    groups,
    health,
    imports,
    invitations,
    keys,
    metrics,
    models,
    persons,
    photos,
    schedules,
    stream,
    templates,
    threshold,
    webhooks,
)
from app.api.routes import site as site_routes
from app.api.uploads import UploadLimits
from app.events.dispatcher import Dispatcher
from app.inference.pool import WorkerPool
from app.operations.housekeeping import housekeeping
from app.people.importing.jobs import ImportRunner
from app.site import Site

RESOURCES = (
    *(door, stream, persons, groups, photos, documents, templates, checkin, invitations),
    *(doors, schedules, attendance, imports),
    *(keys, events, webhooks, threshold, models, site_routes, health, metrics, console, docs),
    *(compreface_faces, compreface_subjects),
)


@asynccontextmanager
async def _lifespan(app: FastAPI) -> AsyncIterator[dict[str, object]]:
    site: Site = app.state.site
    pool = WorkerPool(site.settings.workers, site.settings.queue_size)
    async with Dispatcher(site.settings, site.db, site.event_log).running():
        with housekeeping(site), closing(pool), closing(ImportRunner(site)) as importer:
            yield {
                "site": site,
                "pool": pool,
                "importer": importer,
                "uploads": UploadLimits(),
                "buckets": {},
                "streams": Counter(),
            }


def create_app(site: Site | None) -> FastAPI:
    """Build the web application. Without a site, the application can only describe itself."""
    app = FastAPIOffline(
        title="Doorsight",
        summary="Who is at the door, whether they are really there, and what they hold.",
        version=version("doorsight"),
        lifespan=_lifespan,
        generate_unique_id_function=lambda route: route.name,
        docs_url=None,
        redoc_url=None,  # ReDoc fetches its logo from a CDN.
        telemetry={"tracing": False, "metrics": False, "logs": False, "auto_configure": False},
    )
    app.state.site = site
    app.state.is_stopping = lambda: False
    for resource in RESOURCES:
        app.include_router(resource.router)
    handle_problems(app)
    app.add_middleware(RequestLog)
    if site and site.settings.cors_origins:
        app.add_middleware(
            CORSMiddleware,
            allow_origins=site.settings.cors_origins,
            allow_methods=["*"],
            allow_headers=["Authorization", "Last-Event-ID", HEADER, KEY_HEADER],
            expose_headers=["Retry-After", "Content-Disposition", HEADER],
        )
    complete_openapi(app.openapi())
    return app
