"""Move the gallery to another embedder.

New vectors wait beside the old ones, and take over in one transaction. Until then the old embedder
can go on serving, and an interruption costs at most one batch.
"""

from typing import Any

from sqlalchemy import ColumnElement
from sqlmodel import Session, col, delete, func, select
from tqdm import tqdm

from app.core.caller import SYSTEM_CALLER
from app.core.errors import Conflict
from app.db.tables import Crop, EnrolledFace, FaceVector, Person, Score
from app.events.event import EventType
from app.events.log import NewEvent
from app.gallery.crops import unpack
from app.gallery.gallery import ANY_SPACE, encode, remove_faces
from app.inference.parallel import workers
from app.site import Site
from app.vision.faces.embed import embed

BATCH = 128
NAMED = 10  # people, in a refusal

_HAS_CROP = select(Crop).where(Crop.face_number == EnrolledFace.number).exists()


def reembed(site: Site, drop_bare: bool, progress: tqdm[Any]) -> int:
    """Move every face to the current embedder.

    Returns how many faces moved. `drop_bare` gives up the faces that have no crop.
    """
    manifest = site.models.embedder.manifest
    _ = manifest.known_impostors  # Without them, the move would leave the door shut.
    own = FaceVector.face_number == EnrolledFace.number
    waiting = ~select(FaceVector).where(own, FaceVector.space == manifest.space).exists()
    while True:  # People may be enrolled meanwhile.
        with site.db.write() as session:
            if session.exec(ANY_SPACE).first() in (None, manifest.space):
                return 0
            bare = _bare_faces(session, drop_bare)
            left = session.exec(
                select(func.count()).select_from(EnrolledFace).where(waiting, _HAS_CROP)
            ).one()
            if not left:
                remove_faces(session, bare)
                session.exec(delete(Score))
                moved = site.gallery.switch(session)
                site.event_log.record(session, NewEvent(EventType.GALLERY_MOVED, SYSTEM_CALLER))
                break
        progress.reset(left)
        _prepare(site, waiting, progress)
    site.db.clear_erased_data()
    return moved


def _bare_faces(session: Session, drop: bool) -> list[EnrolledFace]:
    """List the faces that have no crop.

    Learned ones are given up unasked, since the door learns them again.
    """
    faces = list(session.exec(select(EnrolledFace).where(~_HAS_CROP)))
    bare = [face for face in faces if not face.learned_from]
    enrolled = col(EnrolledFace.learned_from).is_(None)
    safe = set(session.exec(select(EnrolledFace.person_number).where(_HAS_CROP, enrolled)))
    if lost := sorted({face.person_number for face in bare} - safe):
        names = ", ".join(repr(session.get_one(Person, number).name) for number in lost[:NAMED])
        raise Conflict(
            "no_crops",
            f"Nothing was moved: {len(lost)} people have no kept crop, among them {names}. Serve"
            " with the old embedder and DOORSIGHT_KEEP_CROPS=true, add a photo of each, then run"
            " `doorsight reembed --drop-faces-without-crops`. Or enrol everyone in a new database.",
        )
    if bare and not drop:
        raise Conflict(
            "no_crops",
            f"Nothing was moved: {len(bare)} faces have no kept crop. Everyone has another that"
            " does, so add --drop-faces-without-crops to go on without them.",
        )
    return faces


def _prepare(site: Site, waiting: ColumnElement[bool], progress: tqdm[Any]) -> None:
    embedder, last = site.models.embedder, 0
    batch = select(Crop).join(EnrolledFace).where(waiting).order_by(col(Crop.face_number))

    def vector_of(crop: Crop) -> bytes:
        return encode(embed(embedder, unpack(crop.image)).vector)

    with workers(site.settings.workers) as pool:
        while True:
            with site.db.read() as session:
                crops = session.exec(batch.where(Crop.face_number > last).limit(BATCH)).all()
            if not crops:
                return
            vectors = list(pool.map(vector_of, crops))
            with site.db.write() as session:
                for crop, vector in zip(crops, vectors, strict=True):
                    if session.get(EnrolledFace, number := crop.face_number):
                        space = embedder.manifest.space
                        session.add(FaceVector(face_number=number, space=space, vector=vector))
            last = crops[-1].face_number
            progress.update(len(crops))
