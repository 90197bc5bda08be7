"""Enrol a whole roster. It is safe to repeat, and leaves the database free between batches."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from pathlib import Path
from typing import Any, cast

from sqlmodel import Session, col, select

from app.core.caller import SYSTEM_CALLER, Caller
from app.core.errors import Conflict, Invalid, Refusal, Unavailable
from app.core.reasons import hints
from app.core.text import badge_identity, fold, identity
from app.db.tables import EnrolledFace, Person
from app.events.event import EventType
from app.events.log import NewEvent
from app.gallery.gallery import MAX_FACES_PER_PERSON, Search
from app.gallery.index import FaceIndex
from app.inference.parallel import workers
from app.people import enrol
from app.people.enrol import Checks, PhotoReport
from app.people.groups import add_group, find_group
from app.people.importing.access import (
    Change,
    StaffDirectory,
    describe,
    differences,
    given_by_hand,
    is_barred,
    mark_as_imported,
    narrow,
    withhold_reinstatement,
)
from app.people.importing.report import RecordResult
from app.people.importing.roster import PersonData, PersonRecord, Roster
from app.people.importing.sync import Missing
from app.people.persons import PersonFields, change, create, holder_of, new_person
from app.people.suppression import was_erased
from app.site import Site
from app.vision.photos import digest_of

BATCH = 32  # people whose photos are read ahead


@dataclass(frozen=True)
class ImportOptions:
    groups: Sequence[str] = ()  # for everyone
    force: bool = False
    dry_run: bool = False
    reinstate: bool = False
    workers: int | None = None


class PersonImporter:
    def __init__(self, site: Site, caller: Caller, options: ImportOptions) -> None:
        with site.db.read() as session:
            self._staff = StaffDirectory(session)
        self._site, self._caller, self._options = site, caller, options
        self._checks, self._present = Checks(options.force), site.clock.read().latest
        # The gallery knows only what is committed. These are the faces that it cannot know yet.
        self._pending = FaceIndex(site.models.embedder.manifest.dimension)
        self._pending_owners: list[tuple[str, str]] = []  # id and name

    def run(self, roster: Roster, missing: Missing | None = None) -> Generator[RecordResult]:
        """Yield a result for each of the `missing`, who are suspended first, and then each row."""
        self._roster, entries = roster, roster.entries + roster.refused
        if missing:  # To be in a complete list is to be active, unless the row says otherwise.
            entries = [replace(e, facts=PersonData(suspended=False) | e.facts) for e in entries]
            yield from self._suspend(missing)
        self._site.refresh()  # now, and not while other writers wait
        with workers(self._options.workers or self._site.settings.workers) as pool:
            ahead = pool.map(self._examine, entries[:BATCH])  # read while the last is written
            for start in range(BATCH, len(entries) + BATCH, BATCH):
                current, ahead = ahead, pool.map(self._examine, entries[start : start + BATCH])
                yield from self._write(list(current))

    def _suspend(self, missing: Missing) -> list[RecordResult]:
        results = []

        def suspend(session: Session, number: int) -> None:
            if person := session.get(Person, number):
                change(self._site, session, self._caller, person, {"suspended": True})
                entry = PersonRecord("not in the file", {"name": person.name}, [])
                changes = [Change("suspended", "no", "yes")]
                results.append(RecordResult(entry, "suspended", person.id, changes=changes))

        self._site.db.write_in_batches(missing.people, suspend, self._options.dry_run)
        return results

    def _examine(self, entry: PersonRecord) -> RecordResult:
        outcome = RecordResult(entry)
        for path in entry.photos[MAX_FACES_PER_PERSON:]:
            outcome.add_problem(path, "too_many_photos", f"{MAX_FACES_PER_PERSON} are enough.")
        for path in entry.photos[:MAX_FACES_PER_PERSON]:
            try:
                self._examine_photo(outcome, path)
            except Unavailable:
                raise
            except Refusal as refusal:
                outcome.add_problem(path, refusal.code, refusal.detail)
        return outcome

    def _examine_photo(self, outcome: RecordResult, path: Path) -> None:
        image = self._roster.read_photo(path)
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

    def _write(self, outcomes: list[RecordResult]) -> list[RecordResult]:
        self._site.db.write_in_batches(outcomes, self._apply, self._options.dry_run)
        for outcome in outcomes:
            outcome.photos = {}  # Their crops would add up.
        if not self._options.dry_run:
            self._pending, self._pending_owners = FaceIndex(self._pending.dimension), []
        return outcomes

    def _apply(self, session: Session, outcome: RecordResult) -> None:
        facts, photos = outcome.entry.facts, list(outcome.photos.values())
        with self._site.db.read() as committed:
            searches = [self._site.gallery.search(committed, v) for v in enrol.vectors_of(photos)]
        twins = [session.get_one(Person, n) for search in searches for n in search.twins]
        by_face = [*_owners(session, list(outcome.digests)), *twins]
        known = person = self._find(session, facts, by_face)
        before = self._describe(person) if person else None
        try:
            if outcome.entry.refused:
                outcome.result = "refused"
            elif person:
                self._update(session, outcome, person, any(each is person for each in by_face))
            else:
                self._check_not_erased(session, outcome)
        except (Conflict, Invalid) as refusal:
            outcome.result = "refused"
            outcome.add_problem(None, refusal.code, refusal.detail)
        if photos and outcome.result != "refused":
            try:  # A change of access has not had to wait for a good photo.
                if not self._checks.force:
                    self._refuse_duplicates(session, person or Person(), photos, searches)
                person = self._add(session, outcome, person)
                outcome.result = "updated" if known else "added"
            except (Conflict, Invalid) as refusal:
                for path in outcome.photos:
                    outcome.add_problem(path, refusal.code, refusal.detail)
        if not person and outcome.result != "refused":
            person = self._add_without_photo(session, outcome)
        if not person or outcome.result == "refused":
            outcome.result = "refused"
            self._end_access(session, outcome, person, by_face)
            return
        outcome.changes[:0] = differences(before, self._describe(person))
        outcome.needs_photo = not person.has_face and not is_barred(person, self._present)
        outcome.person_id = person.id if known or not self._options.dry_run else None
        if visitor := next((twin for twin in twins if twin.kind == "visitor"), None):
            detail = f"If they are {self._visitor(visitor)}, erase that visitor."
            outcome.add_problem(None, "resembles_visitor", detail)

    def _find(self, session: Session, facts: PersonData, by_face: list[Person]) -> Person | None:
        """Find a row's person by id or, without one, by the name and any face that they have."""
        if badge := facts.get("external_id"):
            if (person := holder_of(session, badge)) and person.kind == "staff":
                return person
            alike = _people(session, self._staff.with_id_like(facts))
            if (
                len(named := [each for each in alike if fold(each.name) == fold(facts["name"])])
                == 1
            ):
                return named[0]
            by_face = [person for person in by_face if not person.external_id]
        if person := next((person for person in by_face if _is(person, facts)), None):
            return person
        namesakes = _people(session, self._staff.namesakes(facts))
        alone = len(namesakes) == 1 and identity(namesakes[0].name) == identity(facts["name"])
        return namesakes[0] if alone and not namesakes[0].has_face else None

    def _check_not_erased(self, session: Session, outcome: RecordResult) -> None:
        facts = outcome.entry.facts
        known_by = facts["name"], facts.get("external_id"), outcome.digests
        if self._options.reinstate:
            return
        holder = holder_of(session, badge) if (badge := facts.get("external_id")) else None
        records = filter(None, (holder, *_owners(session, list(outcome.digests))))
        if any(each.kind == "subject" for each in records):
            raise Conflict("is_a_subject", "They are a subject. Only an admin can make them staff.")
        if was_erased(session, *known_by):
            raise Conflict("erased", "They were erased. Add --reinstate to enrol them again.")

    def _add_without_photo(self, session: Session, outcome: RecordResult) -> Person | None:
        """Create someone who needs a photo, unless the row may mean a person who is enrolled."""
        facts = outcome.entry.facts
        end = facts.get("valid_until")
        has_left = facts.get("suspended") or (end and end <= self._present)
        may_be_known = self._staff.with_id_like(facts) or self._staff.namesakes(facts)
        try:
            if has_left or may_be_known or not self._roster.is_sheet:
                why = " Someone enrolled has this name or a like id." * bool(may_be_known)
                raise Invalid("not_enrolled", f"They have no usable photo.{why}")
            person = new_person(session, self._caller, self._fields(session, outcome, None))
        except (Conflict, Invalid) as refusal:
            if not (outcome.photos and refusal.code == "not_enrolled"):
                outcome.add_problem(None, refusal.code, refusal.detail)
            return None
        create(self._site, session, self._caller, person)
        mark_as_imported(session, person, facts.get("groups", []))
        outcome.result = "added"
        return person

    def _describe(self, person: Person) -> dict[str, str]:
        return describe(person, self._site.settings.time_zone)

    def _visitor(self, visitor: Person) -> str:
        """Name a visitor. A job's report outlasts them, so there it is only their id."""
        return repr(visitor.name) if self._caller is SYSTEM_CALLER else f"the visitor {visitor.id}"

    def _end_access(
        self, session: Session, outcome: RecordResult, person: Person | None, by_face: list[Person]
    ) -> None:
        """Apply what ends access. A row that is refused may still be a leaver's."""
        facts = outcome.entry.facts
        numbers = self._staff.with_id_like(facts) or self._staff.namesakes(facts)
        meant = [person] if person else _people(session, numbers)
        if len(meant) == 1:
            before = self._describe(meant[0])
            if changed := narrow(session, meant[0], facts):
                event = NewEvent(
                    EventType.PERSON_UPDATED, self._caller, meant[0].number, details=changed
                )
                self._site.event_log.record(session, event)
                outcome.changes = differences(before, self._describe(meant[0]))
        elif not meant and (facts.get("suspended") or facts.get("valid_until")):
            meant = [each for each in by_face if each.kind == "staff"]
        keeping = (each.name for each in meant if not is_barred(each, self._present))
        outcome.keeping_access = list(dict.fromkeys(keeping))

    def _update(
        self, session: Session, outcome: RecordResult, person: Person, same_face: bool
    ) -> None:
        facts = outcome.entry.facts
        if fold(facts["name"]) != fold(person.name) and not same_face:
            raise Conflict(
                "external_id_taken",
                f"This id belongs to {person.name!r}. To rename them, give a photo of them too.",
            )
        fields = self._fields(session, outcome, person)
        if not self._options.reinstate:
            for code, detail in withhold_reinstatement(person, fields, self._present):
                outcome.add_problem(None, code, detail)
        if person.valid_until and fields.get("valid_until", True) is None:
            outcome.add_problem(
                None, "end_date_cleared", "They had an end date, and now have none."
            )
        if set(map(identity, fields.get("groups", []))) == {g.folded_name for g in person.groups}:
            fields.pop("groups", None)
        held: dict[str, Any] = person.model_dump() | person.profile.model_dump()
        held["metadata"] = person.profile.details
        if changes := {name: new for name, new in fields.items() if new != held.get(name)}:
            with session.begin_nested():
                change(self._site, session, self._caller, person, cast(PersonFields, changes))
            outcome.result = "updated"
        mark_as_imported(session, person, facts.get("groups", []))

    def _fields(
        self, session: Session, outcome: RecordResult, person: Person | None
    ) -> PersonFields:
        facts = outcome.entry.facts
        fields = cast(PersonFields, dict(facts))
        if "groups" in facts:
            by_hand = given_by_hand(session, person) if person else []
            fields["groups"] = [*facts["groups"], *by_hand, *self._options.groups]
        elif self._options.groups:
            fields["groups"] = [
                *(g.name for g in (person.groups if person else [])),
                *self._options.groups,
            ]
        if person and "metadata" in facts:
            fields["metadata"] = person.profile.details | facts["metadata"]
        if person and person.external_id:  # A spreadsheet may have dropped its leading zeros.
            fields.pop("external_id", None)
        elif (badge := facts.get("external_id")) and (visitor := holder_of(session, badge)):
            change(self._site, session, self._caller, visitor, {"external_id": None})
            outcome.add_problem(
                None, "id_was_a_visitors", f"It was taken from {self._visitor(visitor)}."
            )
        for name in fields.get("groups", []):
            if not find_group(session, name):
                add_group(self._site, session, self._caller, name)
        return fields

    def _refuse_duplicates(
        self, session: Session, person: Person, photos: list[PhotoReport], searches: list[Search]
    ) -> None:
        for vector, search in zip(enrol.vectors_of(photos), searches, strict=True):
            enrol.refuse_duplicate(session, self._caller, person, search, ignore_visitors=True)
            for hit in self._pending.search(vector, 1):
                owner, name = self._pending_owners[hit.person]
                if hit.similarity >= search.threshold.floor and owner != person.id:
                    raise enrol.duplicate_face(name)

    def _add(self, session: Session, outcome: RecordResult, person: Person | None) -> Person:
        photos = list(outcome.photos.values())
        if person:
            enrol.check_may_join(self._site, session, person, photos, self._checks)
            outcome.changes.append(Change("photos", None, f"{len(photos)} added"))
        else:
            enrol.check_one_person(self._site.models, photos)
            person = new_person(session, self._caller, self._fields(session, outcome, None))
        enrol.store(self._site, session, self._caller, person, photos)
        mark_as_imported(session, person, outcome.entry.facts.get("groups", []))
        owners = [len(self._pending_owners)] * len(photos)
        self._pending.add(owners, range(len(photos)), enrol.vectors_of(photos))
        self._pending_owners.append((person.id, person.name))
        return person


def _owners(session: Session, digests: list[str]) -> Sequence[Person]:
    owning = select(Person).join(EnrolledFace).where(col(EnrolledFace.digest).in_(digests))
    return session.exec(owning).all()


def _people(session: Session, numbers: list[int]) -> list[Person]:
    return list(filter(None, (session.get(Person, number) for number in numbers)))


def _is(person: Person, facts: PersonData) -> bool:
    if person.kind != "staff":  # A desk could have enrolled anyone under a coming employee's id.
        return False
    if person.external_id and facts.get("external_id"):
        return badge_identity(person.external_id) == badge_identity(facts["external_id"] or "")
    return fold(person.name) == fold(facts["name"])
