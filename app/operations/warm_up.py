"""What a server does before it listens, so that no caller waits for it."""

from contextlib import suppress

from app.core.allocator import release_free_memory
from app.core.errors import Unavailable
from app.documents.templates.specimens import embed_again
from app.people.erase import erase_expired_visitors
from app.people.refusals import forget_old_snapshots
from app.site import Site


def warm_up(site: Site) -> None:
    _ = site.models.loaded
    forget_old_snapshots(site)
    erase_expired_visitors(site)  # It ends by bringing the index up to date.
    with suppress(Unavailable):  # The routes of a missing model will say so.
        embed_again(site)
        site.library.refresh()
    release_free_memory()
