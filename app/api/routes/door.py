"""What a kiosk calls."""

from app.api.dependencies import CurrentSite, Frames, Pool
from app.api.guard import guarded_router
from app.api.schemas.door import Identification
from app.services import identify as service

router = guarded_router("door")


@router.post("/identify")
async def identify(site: CurrentSite, pool: Pool, image: Frames) -> Identification:
    """Decide who is at the door. Every decision, `unknown` and `retry` included, is a 200."""
    return Identification.of(await pool.run(service.identify, site, image))
