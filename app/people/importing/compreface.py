"""Copy the subjects of a running CompreFace. Each example is fetched once, so a run can resume."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path
from typing import TypeVar
from uuid import UUID

import httpx2
from pydantic import BaseModel, ValidationError
from sqlmodel import Session, col, select

from app.core.caller import SYSTEM_CALLER
from app.core.errors import Conflict, Invalid, Refusal, Unavailable
from app.core.text import identity
from app.db.tables import EnrolledFace
from app.inference.parallel import workers
from app.people.enrol import PhotoReport, accepted_photo
from app.people.importing.report import RecordResult
from app.people.importing.roster import PersonRecord, checked
from app.people.subjects import add_subject, list_subjects, read_example, store_example
from app.people.suppression import any_photo_erased
from app.site import Site
from app.vision.photos import digest_of

PAGE = 1000
Answer = TypeVar("Answer", bound=BaseModel)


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
    def at(cls, url: str, key: str) -> "CompreFace":
        origin = url.partition("/api/v1")[0].rstrip("/")
        headers = {b"x-api-key": key.strip().encode()}
        transport = httpx2.HTTPTransport(retries=2)
        base = f"{origin}/api/v1/recognition"
        return cls(httpx2.Client(base_url=base, headers=headers, timeout=60, transport=transport))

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
        return [PersonRecord("subject", {"name": name}, paths) for name, paths in photos.items()]

    def image(self, image_id: Path) -> bytes:
        if not (content := self._get(f"faces/{image_id}/img").content):
            raise Invalid("no_image", "CompreFace has not kept this image. Add it again.")
        return content

    def _ask(self, model: type[Answer], path: str) -> Answer:
        try:
            return model.model_validate_json(self._get(path).content)
        except ValidationError:
            raise _failed("That address does not answer as CompreFace does.") from None

    def _get(self, path: str) -> httpx2.Response:
        try:
            return self.client.get(path).raise_for_status()
        except httpx2.HTTPStatusError as error:
            status = error.response.status_code
            advice = "Check the address, and that the key is that of a recognition service."
            raise _failed(f"CompreFace answered {status}. {advice * (status < 500)}") from None
        except httpx2.HTTPError as error:
            raise _failed(f"CompreFace cannot be reached: {error}.") from None


def import_subjects(
    site: Site, source: CompreFace, records: list[PersonRecord], dry_run: bool, reinstate: bool
) -> Iterator[RecordResult]:
    known = set(map(identity, list_subjects(site.db)))

    def examine(record: PersonRecord) -> RecordResult:
        outcome = RecordResult(record)
        digests = {digest_of(f"compreface {path}".encode()): path for path in record.photos}
        with site.db.read() as session:
            held = select(EnrolledFace.digest).where(col(EnrolledFace.digest).in_(digests))
            done, erased = set(session.exec(held)), any_photo_erased(session, digests)
        if erased and not done and not reinstate:
            outcome.add_problem(None, "erased", "They were erased. Add --reinstate to enrol them.")
            outcome.result = "refused"
            return outcome
        outcome.digests = {digest: path for digest, path in digests.items() if digest in done}
        for digest in (each for each in digests if each not in done):
            try:
                face = read_example(site.models, source.image(digests[digest]))
            except Unavailable:
                raise
            except Refusal as refusal:
                outcome.add_problem(digests[digest], refusal.code, refusal.detail)
            else:
                outcome.photos[digests[digest]] = photo = accepted_photo(site, face)
                photo.digest = digest
        return outcome

    def write(outcome: RecordResult) -> None:
        name = checked(outcome.entry.facts["name"], "name")
        is_new = identity(name) not in known and not outcome.digests

        def store(session: Session, photo: PhotoReport) -> None:
            store_example(site, session, SYSTEM_CALLER, name, photo)

        site.db.write_in_batches(outcome.photos.values(), store, dry_run)
        if is_new and not outcome.photos and not dry_run:
            with suppress(Conflict):
                add_subject(site, SYSTEM_CALLER, name)
        outcome.result = "added" if is_new else "updated" if outcome.photos else "unchanged"
        outcome.needs_photo = is_new and not outcome.photos
        known.add(identity(name))

    pool = workers(2 * site.settings.workers)  # Some wait for the network.
    try:
        for outcome in pool.map(examine, records):
            try:
                if outcome.result != "refused":
                    write(outcome)
            except (Conflict, Invalid) as refusal:
                outcome.result = "refused"
                outcome.add_problem(None, refusal.code, refusal.detail)
            outcome.photos = {}  # Their crops would add up.
            yield outcome
    finally:
        pool.shutdown(cancel_futures=True)


def _failed(what: str) -> Unavailable:
    return Unavailable("source_unavailable", f"{what.strip()} What was copied is kept.")
