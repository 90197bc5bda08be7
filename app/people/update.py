"""Change a person. A subject's faces came in unchecked, so they are checked before doors open."""

from sqlmodel import Session

from app.core.caller import Caller
from app.core.errors import Conflict
from app.db.lookup import by_id
from app.db.tables import Person
from app.gallery.gallery import mark_change_of_kind
from app.people.enrol import linked, refuse_duplicate
from app.people.groups import check_keeps_schedule
from app.people.learning import forget_lookalikes
from app.people.persons import PersonFields, change, faces_of, person_to_change
from app.site import Site


def update_person(site: Site, caller: Caller, person_id: str, fields: PersonFields) -> Person:
    with site.db.write() as session:
        person = person_to_change(session, caller, person_id)
        if "groups" in fields:
            check_keeps_schedule(person, fields["groups"])
        return change_checked(site, session, caller, person, fields)


def change_checked(
    site: Site, session: Session, caller: Caller, person: Person, fields: PersonFields
) -> Person:
    was_subject = person.kind == "subject"
    change(site, session, caller, person, fields)
    if was_subject == (person.kind == "subject"):
        return person
    if was_subject and (faces := faces_of(session, person)):
        vectors = site.gallery.vectors(faces)
        commonest = vectors[[(vectors @ vectors.sum(0)).argmax()]]
        reached = linked(site.models, commonest, vectors)
        if odd := [face.id for face, fits in zip(faces, reached, strict=True) if not fits]:
            detail = (
                f"{len(odd)} of the {len(faces)} faces of {person.name!r} may be someone else's."
                f" Remove them first: {', '.join(each[:6] for each in odd[:20])}."
            )
            raise Conflict("different_people", detail, person_id=person.id, face_ids=odd)
        for vector in vectors:
            with site.db.read() as committed:
                search = site.gallery.search(committed, vector)
            try:
                refuse_duplicate(session, caller, person, search)
            except Conflict as conflict:
                other = by_id(session, Person, str(conflict.facts["person_id"]))
                detail = f"{person.name!r} is already enrolled, as {other.name!r}."
                raise Conflict(
                    conflict.code, detail, **conflict.facts, subject_id=person.id
                ) from None
        forget_lookalikes(site, session, person, vectors)
    mark_change_of_kind(session)
    return person
