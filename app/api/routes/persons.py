"""People and their faces."""

import json
from typing import Annotated, Literal, cast

from fastapi import Form, Query

from app.api.dependencies import CurrentSite, Photos, Pool
from app.api.guard import guarded_router
from app.api.schemas.pages import PageQuery
from app.api.schemas.persons import (
    EnrolledFace,
    Enrolment,
    FacePage,
    MetadataText,
    Person,
    PersonChanges,
    PersonPage,
    PersonQuery,
    Text,
)
from app.services import enrol as enrolling
from app.services import persons

router = guarded_router("persons")

Liveness = Annotated[
    Literal["off", "passive"], Form(description="`passive` accepts only photos that pass as live.")
]


@router.post("/enrol", status_code=201)
async def enrol(
    site: CurrentSite,
    pool: Pool,
    image: Photos,
    name: Annotated[Text, Form(examples=["Eileen Collins"])],
    external_id: Annotated[Text | None, Form(description="Your own id; unique.")] = None,
    metadata: Annotated[MetadataText | None, Form(description="A JSON object.")] = None,
    force: Annotated[
        bool, Form(description="Skip the quality and duplicate checks, and take the largest face.")
    ] = False,
    liveness: Liveness = "off",
) -> Enrolment:
    """Create a person from the photos that are usable, and report on each.

    Photos of different people, or a face that is enrolled as someone else, get a 409.
    """
    fields = persons.PersonFields(
        name=name, external_id=external_id, metadata=json.loads(metadata or "{}")
    )
    checks = enrolling.Checks(force, liveness == "passive")
    return Enrolment.of(await pool.run(enrolling.enrol, site, image, fields, checks))


@router.get("/persons")
def list_persons(site: CurrentSite, query: Annotated[PersonQuery, Query()]) -> PersonPage:
    page = persons.list_persons(site, query.q, query.external_id, query.cursor, query.limit)
    return PersonPage(items=[Person.of(row) for row in page.items], next_cursor=page.next_cursor)


@router.get("/persons/{person_id}")
def get_person(site: CurrentSite, person_id: str) -> Person:
    return Person.of(persons.get_person(site, person_id))


@router.patch("/persons/{person_id}")
def update_person(site: CurrentSite, person_id: str, changes: PersonChanges) -> Person:
    fields = cast(persons.PersonFields, changes.model_dump(exclude_unset=True))
    return Person.of(persons.update_person(site, person_id, fields))


@router.delete("/persons/{person_id}", status_code=204)
def delete_person(site: CurrentSite, person_id: str) -> None:
    """Erase a person. Once this answers, nothing of them is left in the database's files."""
    persons.delete_person(site, person_id)


@router.get("/persons/{person_id}/faces")
def list_faces(site: CurrentSite, person_id: str, query: Annotated[PageQuery, Query()]) -> FacePage:
    page = persons.list_faces(site, person_id, query.cursor, query.limit)
    faces = [
        EnrolledFace(id=row.id, model=row.space, created_at=row.created_at) for row in page.items
    ]
    return FacePage(items=faces, next_cursor=page.next_cursor)


@router.post("/persons/{person_id}/faces", status_code=201)
async def add_faces(
    site: CurrentSite,
    pool: Pool,
    person_id: str,
    image: Photos,
    force: Annotated[
        bool, Form(description="As for `enrol`, and the photos need not match the person's others.")
    ] = False,
    liveness: Liveness = "off",
) -> Enrolment:
    """Add photos to a person. They must match the ones already enrolled."""
    checks = enrolling.Checks(force, liveness == "passive")
    return Enrolment.of(await pool.run(enrolling.add_photos, site, person_id, image, checks))


@router.delete("/persons/{person_id}/faces/{face_id}", status_code=204)
def delete_face(site: CurrentSite, person_id: str, face_id: str) -> None:
    """Erase one face. A person who has none left stays on the list, and never matches."""
    persons.delete_face(site, person_id, face_id)
