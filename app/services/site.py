"""Everything that one installation has open. Every use case takes it as its first argument."""

from collections import deque
from collections.abc import Iterator
from contextlib import closing, contextmanager
from dataclasses import dataclass, field

from app.db.database import Database
from app.db.migrate import migrate
from app.documents.library import Library
from app.gallery.gallery import Gallery
from app.gallery.threshold import MAX_SCORES
from app.inference.manifest import EmbedderManifest
from app.inference.registry import Registry
from app.settings import Settings


@dataclass(frozen=True)
class Site:
    settings: Settings
    db: Database
    models: Registry
    gallery: Gallery
    library: Library
    # Saved in batches, so that no door decision waits for the disk.
    unsaved_scores: deque[float] = field(default_factory=lambda: deque(maxlen=MAX_SCORES))

    def catch_up(self) -> None:
        with self.db.read() as session:
            self.gallery.catch_up(session)


@contextmanager
def open_site(settings: Settings) -> Iterator[Site]:
    settings.data_dir.mkdir(mode=0o700, parents=True, exist_ok=True)
    migrate(settings.database)
    with closing(Database(settings.database)) as db:
        db.scrub()  # A crash may have cut an erasure short.
        models = Registry(settings)
        gallery = Gallery(models.manifests_of(EmbedderManifest)[0], settings.stranger_rate)
        yield Site(settings, db, models, gallery, Library(db, models))
