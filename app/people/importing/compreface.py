"""Copy the subjects of a running CompreFace. Examples keep their ids, so a run can resume."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import count
from pathlib import Path
from uuid import UUID

import httpx2
from pydantic import BaseModel, ValidationError
from sqlmodel import Session, col, select

from app.core.caller import SYSTEM_CALLER
from app.core.errors import Conflict, Invalid, Refusal, Unavailable
from app.core.text import identity
from app.db.tables import EnrolledFace, Tombstone
from app.inference.parallel import workers
from app.people.enrol import PhotoReport, accepted_photo
from app.people.importing.report import RecordResult
from app.people.importing.roster import PersonRecord, checked
from app.people.subjects import face_id_of, list_subjects, read_example, store_example
from app.people.suppression import subject_mark
from app.site import Site

PAGE = 1000
NOT_FETCHED = "not_fetched"  # the code of a problem that another run may not have


class _Subjects(BaseModel):
    subjects: list[str]


class _Example(BaseModel):
    image_id: UUID
    subject: str


class _Examples(BaseModel):
    faces: list[_Example]
    total_pages: int


@dataclass(frozen=True)
class CompreFace:
    """One recognition service, which its key chooses."""

    client: httpx2.Client

    @classmethod
    def at(cls, url: str, key: str) -> CompreFace:
        origin = url.partition("/api/v1")[0].rstrip("/")
        headers = {b"x-api-key": key.strip().encode()}
        transport = httpx2.HTTPTransport(retries=2)
        base = f"{origin}/api/v1/recognition"
        try:
            client = httpx2.Client(base_url=base, headers=headers, timeout=60, transport=transport)
        except httpx2.InvalidURL as error:
            raise Invalid("invalid_url", f"{url} is not a URL. {error}") from None
        return cls(client)

    def records(self) -> list[PersonRecord]:
        """Each subject, with the ids of their examples as the names of their photos."""
        photos: dict[str, list[Path]] = {
            name: [] for name in self._ask(_Subjects, "subjects/").subjects
        }
        for page in count():
            answer = self._ask(_Examples, f"faces?page={page}&size={PAGE}")
            for each in answer.faces:
                photos.setdefault(each.subject, []).append(Path(str(each.image_id)))
            if page + 1 >= answer.total_pages or not answer.faces:
                break
        return [PersonRecord("CompreFace", {"name": name}, paths) for name, paths in photos.items()]

    def image(self, image_id: Path) -> bytes:
        answer = self._get(f"faces/{image_id}/img")
        if not answer.is_success:
            raise Invalid(NOT_FETCHED, f"CompreFace answered {answer.status_code} for this image.")
        if not (content := answer.content):
            raise Invalid("no_image", "CompreFace has not kept this image. Add it again.")
        return content

    def _ask[Answer: BaseModel](self, model: type[Answer], path: str) -> Answer:
        if not (answer := self._get(path)).is_success:
            advice = "Check the address, and that the key is that of a recognition service."
            status = f"CompreFace answered {answer.status_code}."
            raise _failed(status if answer.is_server_error else f"{status} {advice}")
        try:
            return model.model_validate_json(answer.content)
        except ValidationError:
            raise _failed("That address does not answer as CompreFace does.") from None

    def _get(self, path: str) -> httpx2.Response:
        try:
            return self.client.get(path)
        except httpx2.HTTPError as error:
            raise _failed(f"CompreFace cannot be reached: {error}.") from None


def import_subjects(
    site: Site, source: CompreFace, records: list[PersonRecord], dry_run: bool, reinstate: bool
) -> Iterator[RecordResult]:
    known = set(map(identity, list_subjects(site.db)))

    def examine(record: PersonRecord) -> RecordResult:
        outcome, name = RecordResult(record), record.facts["name"]
        paths = {face_id_of(UUID(path.name)): path for path in record.photos}
        with site.db.read() as session:
            held = set(session.exec(select(EnrolledFace.id).where(col(EnrolledFace.id).in_(paths))))
            erased = set(session.exec(select(Tombstone.mark).where(col(Tombstone.mark).in_(paths))))
            was_erased = session.get(Tombstone, subject_mark(name)) or (erased and not held)
        if was_erased and identity(name) not in known and paths.keys() - held and not reinstate:
            outcome.add_problem(None, "erased", "They were erased. Add --reinstate to enrol them.")
            outcome.result = "refused"
            return outcome
        for face_id in (
            each for each in paths if each not in held and (reinstate or each not in erased)
        ):
            try:
                face = read_example(site.models, source.image(paths[face_id]))
            except Unavailable:
                raise
            except Refusal as refusal:
                outcome.add_problem(paths[face_id], refusal.code, refusal.detail)
            else:
                outcome.photos[paths[face_id]] = replace(
                    accepted_photo(site, face), face_id=face_id
                )
        if not (held or erased or outcome.photos):
            outcome.add_problem(None, "not_enrolled", "They have no usable example.")
            outcome.result = "refused"
        return outcome

    def write(outcome: RecordResult) -> None:
        name = checked(outcome.entry.facts["name"], "name")

        def store(session: Session, photo: PhotoReport) -> None:
            store_example(site, session, SYSTEM_CALLER, name, photo)

        site.db.write_in_batches(outcome.photos.values(), store, dry_run)
        outcome.result = "updated" if identity(name) in known else "added"
        known.add(identity(name))

    pool = workers(2 * site.settings.workers)  # Some wait for the network.
    try:
        for outcome in pool.map(examine, records):
            try:
                if outcome.photos:
                    write(outcome)
            except (Conflict, Invalid) as refusal:
                outcome.result = "refused"
                outcome.add_problem(None, refusal.code, refusal.detail)
            outcome.photos = {}  # Their crops would add up.
            yield outcome
    finally:
        pool.shutdown(cancel_futures=True)


def _failed(what: str) -> Unavailable:
    return Unavailable("source_unavailable", f"{what} What was copied is kept.")
