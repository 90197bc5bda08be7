"""Is the visitor really there, and the person in the document's portrait?"""

from collections.abc import Iterable
from dataclasses import dataclass

from app.documents.shown import Shown
from app.faces.detect import find_nearby
from app.faces.embed import embed
from app.faces.liveness.judge import Liveness
from app.photos import Photo, to_jpeg
from app.reasons import Reason
from app.services.liveness import Attempt, judge, read_clip
from app.services.site import Site
from app.services.verify import Verification, compare


@dataclass(frozen=True)
class Bearer:
    liveness: Liveness
    reasons: list[Reason]
    verification: Verification | None = None


def check_bearer(site: Site, pages: Iterable[Shown], selfie: Attempt) -> Bearer:
    liveness = judge(site, selfie, read_clip(site, selfie, "selfie"))
    visitor = liveness.reading
    if liveness.verdict != "live" or not visitor:
        return Bearer(liveness, liveness.reasons)
    if visitor.issues:
        return Bearer(liveness, visitor.issues)

    # Only the page is searched: the visitor's own face may be in the photo, behind the document.
    embedder = site.models.embedder
    for page in pages:
        flat = Photo(to_jpeg(page.page(enlarge=2), quality=95))
        if portrait := next(find_nearby(site.models.detector, flat), None):
            known = embed(embedder, portrait.aligned).vector
            return Bearer(liveness, [], compare(site, visitor.vector, known[None]))
    return Bearer(liveness, [Reason.NO_PORTRAIT])
