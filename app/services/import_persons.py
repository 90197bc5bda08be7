"""Enrol a whole roster. It is safe to repeat, and leaves the database free between batches."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Literal, cast

from sqlmodel import Session, col, select

from app.access.caller import THE_BOX
from app.db.tables import EnrolledFace, Person
from app.errors import Conflict, Invalid, Refusal, Unavailable
from app.folders import read_upload
from app.gallery.gallery import MAX_FACES_PER_PERSON
from app.gallery.index import FaceIndex
from app.inference.cores import workers
from app.photos import digest_of
from app.reasons import hints
from app.roster.roster import Complaint, Entry, Facts
from app.services import enrol
from app.services.enrol import Checks, PhotoReport
from app.services.groups import add_group, find_group
from app.services.persons import PersonFields, change, new_person
from app.services.site import Site
from app.text import fold

BATCH = 32  # people in one transaction

Result = Literal["added", "updated", "unchanged", "refused"]


@dataclass
class Outcome:
    entry: Entry
    result: Result = "unchanged"
    complaints: list[Complaint] = field(default_factory=list)
    digests: dict[str, Path] = field(default_factory=dict)
    photos: dict[Path, PhotoReport] = field(default_factory=dict)  # usable, and not yet enrolled

    def complain(self, photo: Path | None, code: str, detail: str) -> None:
        name = self.entry.facts["name"]
        self.complaints.append(Complaint(self.entry.place, name, photo, code, detail))


class Import:
    def __init__(self, site: Site, groups: Sequence[str], force: bool, dry_run: bool) -> None:
        self._site, self._groups, self._dry_run = site, groups, dry_run
        self._checks, self._caller = Checks(force), THE_BOX
        # The gallery knows only what is committed. These are the faces that it cannot know yet.
        self._pending = FaceIndex(site.models.embedder.manifest.dimension)
        self._pending_owners: list[tuple[str, str]] = []  # id and name

    def run(self, entries: Sequence[Entry]) -> Iterator[Outcome]:
        """An outcome for each entry, in order. A batch is read while the last one is written."""
        self._site.catch_up()  # now, and not while other writers wait
        with workers(self._site.settings.workers) as pool:
            ahead = pool.map(self._examine, entries[:BATCH])
            for start in range(BATCH, len(entries) + BATCH, BATCH):
                current, ahead = ahead, pool.map(self._examine, entries[start : start + BATCH])
                yield from self._write(list(current))

    def _examine(self, entry: Entry) -> Outcome:
        outcome = Outcome(entry)
        for path in entry.photos[MAX_FACES_PER_PERSON:]:
            outcome.complain(path, "too_many_photos", f"{MAX_FACES_PER_PERSON} are enough.")
        for path in entry.photos[:MAX_FACES_PER_PERSON]:
            try:
                self._examine_photo(outcome, path)
            except Unavailable:
                raise
            except Refusal as refusal:
                outcome.complain(path, refusal.code, refusal.detail)
        return outcome

    def _examine_photo(self, outcome: Outcome, path: Path) -> None:
        image = read_upload(path)
        if (digest := digest_of(image)) in outcome.digests:
            return
        outcome.digests[digest] = path
        with self._site.db.read() as session:
            if any(_is(owner, outcome.entry.facts) for owner in _owners(session, [digest])):
                return
        [report] = enrol.examine(self._site, [image], self._checks)
        if report.reasons:
            raise Invalid(", ".join(report.reasons), " ".join(hints(report.reasons)))
        report.digest, outcome.photos[path] = digest, report

    def _write(self, outcomes: list[Outcome]) -> list[Outcome]:
        with self._site.db.write() as session, self._site.db.read() as committed:
            for outcome in outcomes:
                self._apply(session, committed, outcome)
            if self._dry_run:
                session.rollback()
        if not self._dry_run:
            self._pending, self._pending_owners = FaceIndex(self._pending.dimension), []
        return outcomes

    def _apply(self, session: Session, committed: Session, outcome: Outcome) -> None:
        facts, photos = outcome.entry.facts, list(outcome.photos.values())
        searches = [self._site.gallery.search(committed, v) for v in enrol.vectors_of(photos)]
        twins = [session.get_one(Person, n) for search in searches for n in search.twins]
        by_face = [*_owners(session, list(outcome.digests)), *twins]
        person = _find(session, facts, by_face)
        try:
            if person:
                self._update(session, outcome, person, any(each is person for each in by_face))
            elif not photos:
                raise Invalid("not_enrolled", "They have no usable photo.")
        except (Conflict, Invalid) as refusal:
            outcome.result = "refused"
            outcome.complain(None, refusal.code, refusal.detail)
            return
        if not photos:
            return
        try:  # A change of access has not had to wait for a good photo.
            if not self._checks.force:
                self._refuse_twins(person, twins, photos, searches[0].threshold.floor)
            self._add(session, facts, person, photos)
            outcome.result = "updated" if person else "added"
        except (Conflict, Invalid) as refusal:
            outcome.result = outcome.result if person else "refused"
            for path in outcome.photos:
                outcome.complain(path, refusal.code, refusal.detail)

    def _update(self, session: Session, outcome: Outcome, person: Person, same_face: bool) -> None:
        if fold(outcome.entry.facts["name"]) != person.folded_name and not same_face:
            raise Conflict(
                "external_id_taken",
                f"This id belongs to {person.name!r}. To rename them, give a photo of them too.",
            )
        fields = self._fields(session, outcome.entry.facts, person)
        if person.suspended and fields.get("suspended") is False:
            del fields["suspended"]
            outcome.complain(None, "stays_suspended", "An import never lifts a suspension.")
        if person.valid_until and fields.get("valid_until", True) is None:
            outcome.complain(None, "end_date_cleared", "They had an end date, and now have none.")
        held: dict[str, Any] = person.model_dump() | {"metadata": person.details}
        if set(map(fold, fields.get("groups", []))) == {each.folded_name for each in person.groups}:
            fields.pop("groups", None)
        if changes := {name: new for name, new in fields.items() if new != held.get(name)}:
            with session.begin_nested():
                change(self._site, session, self._caller, person, cast(PersonFields, changes))
            outcome.result = "updated"

    def _fields(self, session: Session, facts: Facts, person: Person | None) -> PersonFields:
        fields = cast(PersonFields, dict(facts))
        if self._groups:
            held = [group.name for group in person.groups] if person else []
            fields["groups"] = [*facts.get("groups", held), *self._groups]
        if person and "metadata" in facts:
            fields["metadata"] = person.details | facts["metadata"]
        for name in fields.get("groups", []):
            if not find_group(session, name):
                add_group(self._site, session, self._caller, name)
        return fields

    def _refuse_twins(
        self, person: Person | None, twins: list[Person], photos: list[PhotoReport], floor: float
    ) -> None:
        hits = (hit for v in enrol.vectors_of(photos) for hit in self._pending.search(v, 1))
        others = [self._pending_owners[hit.person] for hit in hits if hit.similarity >= floor]
        for other, name in [(twin.id, twin.name) for twin in twins] + others:
            if not person or other != person.id:
                raise Conflict("duplicate_face", f"This face is already enrolled as {name!r}.")

    def _add(
        self, session: Session, facts: Facts, person: Person | None, photos: list[PhotoReport]
    ) -> None:
        if person:
            enrol.check_may_join(self._site, session, person, photos, self._checks)
        else:
            enrol.check_one_person(self._site, photos)
            person = new_person(session, self._caller, self._fields(session, facts, None))
        enrol.store(self._site, session, self._caller, person, photos)
        owners = [len(self._pending_owners)] * len(photos)
        self._pending.add(owners, range(len(photos)), enrol.vectors_of(photos))
        self._pending_owners.append((person.id, person.name))


def _owners(session: Session, digests: list[str]) -> Sequence[Person]:
    owning = select(Person).join(EnrolledFace).where(col(EnrolledFace.digest).in_(digests))
    return session.exec(owning).all()


def _find(session: Session, facts: Facts, by_face: list[Person]) -> Person | None:
    """The id decides. Without one, it takes both the name and the face."""
    if badge := facts.get("external_id"):
        if person := session.exec(select(Person).where(Person.external_id == badge)).first():
            return person if person.kind == "staff" else None
        by_face = [person for person in by_face if not person.external_id]
    return next((person for person in by_face if _is(person, facts)), None)


def _is(person: Person, facts: Facts) -> bool:
    if person.kind != "staff":  # A desk could have enrolled anyone under a coming employee's id.
        return False
    if person.external_id and facts.get("external_id"):
        return person.external_id == facts["external_id"]
    return person.folded_name == fold(facts["name"])
