"""What routes ask for by annotation."""

from typing import Annotated

from fastapi import Depends, File, Request

from app.inference.pool import WorkerPool
from app.services.site import Site


# Both are async so that FastAPI does not hop to a thread to call them.
async def _site(request: Request) -> Site:
    site: Site = request.state.site
    return site


async def _pool(request: Request) -> WorkerPool:
    pool: WorkerPool = request.state.pool
    return pool


CurrentSite = Annotated[Site, Depends(_site)]
Pool = Annotated[WorkerPool, Depends(_pool)]

Image = Annotated[bytes, File(description="JPEG, PNG, WebP, HEIC, AVIF, BMP, TIFF or GIF.")]
Photos = Annotated[list[bytes], File(max_length=10, description="1 to 10 photos of one person.")]
Frames = Annotated[list[bytes], File(max_length=30, description="1 to 30 frames, in order.")]
