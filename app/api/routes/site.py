"""The site as a whole: its settings, its traffic and its backup."""

from typing import Annotated

from fastapi import Query

from app.api.authentication import guarded_router
from app.api.dependencies import CurrentKey, CurrentSite
from app.api.responses import Zip
from app.api.roles import allow
from app.api.schemas.site import SiteSettings, Traffic, TrafficQuery
from app.core.clock import now
from app.events.traffic import traffic
from app.operations.backup import open_backup

router = guarded_router("service")


@router.get("/site")
@allow("admin", "hr", "auditor", "desk")
def get_site(site: CurrentSite) -> SiteSettings:
    return SiteSettings(
        time_zone=str(site.settings.time_zone), time=now(), has_broker=bool(site.settings.mqtt_url)
    )


@router.get("/traffic")
@allow("admin", "hr", "auditor")
def get_traffic(site: CurrentSite, query: Annotated[TrafficQuery, Query()]) -> Traffic:
    """How many were admitted and refused in each hour of a day, in the site's time zone."""
    day = query.day or now().astimezone(site.settings.time_zone).date()
    return Traffic(day=day, hours=traffic(site, day))


@router.post("/backups", response_class=Zip)
@allow("admin")
def create_backup(site: CurrentSite, key: CurrentKey) -> Zip:
    """Download the file that `doorsight backup` writes. It holds every face, name and secret."""
    day = now().astimezone(site.settings.time_zone).date()
    return Zip.of(f"doorsight-{day}.zip", open_backup(site, key))
