"""People and their faces."""

import json
from typing import Annotated, Literal, cast

from fastapi import Form, Query
from fastapi.concurrency import run_in_threadpool

from app.api.authentication import guarded_router
from app.api.dependencies import CurrentKey, CurrentSite, GroupNames, Photos, Pool
from app.api.roles import allow
from app.api.schemas.pages import PageQuery
from app.api.schemas.person_export import PersonExport
from app.api.schemas.persons import (
    BulkChanges,
    Count,
    EnrolledFace,
    Enrolment,
    FacePage,
    MetadataText,
    Person,
    PersonChanges,
    PersonFilter,
    PersonPage,
    PersonQuery,
)
from app.api.schemas.times import Moment
from app.core.text import Text
from app.people import bulk, erase, persons, search, update
from app.people import enrol as enrolling
from app.people import export as exporting
from app.people.permissions import Kind

router = guarded_router("persons")

Liveness = Annotated[
    Literal["off", "passive"], Form(description="`passive` accepts only photos that pass as live.")
]


@router.post("/enrol", status_code=201)
@allow("admin", "hr", "desk")
async def enrol(
    site: CurrentSite,
    pool: Pool,
    key: CurrentKey,
    image: Photos,
    name: Annotated[Text, Form(examples=["Eileen Collins"])],
    external_id: Annotated[Text | None, Form(description="Your own id; unique.")] = None,
    metadata: Annotated[MetadataText | None, Form(description="A JSON object.")] = None,
    kind: Annotated[
        Kind | None, Form(description="By default `staff`, or `visitor` for a desk key.")
    ] = None,
    groups: GroupNames = None,
    valid_from: Annotated[Moment | None, Form()] = None,
    valid_until: Annotated[
        Moment | None, Form(description="For a visitor, by default in 12 hours.")
    ] = None,
    force: Annotated[
        bool, Form(description="Skip the quality and duplicate checks, and take the largest face.")
    ] = False,
    liveness: Liveness = "off",
) -> Enrolment:
    """Create a person from the photos that are usable, and report on each.

    Photos of different people, or a face that is enrolled as someone else, get a 409.
    """
    fields = persons.PersonFields(
        name=name,
        external_id=external_id,
        metadata=json.loads(metadata or "{}"),
        groups=groups or [],
        valid_from=valid_from,
        valid_until=valid_until,
    )
    if kind:
        fields["kind"] = kind
    checks = enrolling.Checks(force, liveness == "passive")
    photos = await pool.run(enrolling.usable, site, key, image, checks)
    return Enrolment.of(await run_in_threadpool(enrolling.enrol, site, key, photos, fields, checks))


@router.get("/persons")
@allow("admin", "hr", "auditor", "desk")
def list_persons(
    site: CurrentSite, key: CurrentKey, query: Annotated[PersonQuery, Query()]
) -> PersonPage:
    wanted = query.as_search()
    page = search.list_persons(site.db, key, wanted, query.order, query.cursor, query.limit)
    return PersonPage.of(page, Person.of)


@router.get("/persons/count")
@allow("admin", "hr", "auditor", "desk")
def count_persons(
    site: CurrentSite, key: CurrentKey, query: Annotated[PersonFilter, Query()]
) -> Count:
    return Count(count=search.count_persons(site.db, key, query.as_search()))


@router.patch("/persons")
@allow("admin", "hr")
def update_persons(site: CurrentSite, key: CurrentKey, changes: BulkChanges) -> Count:
    """Change all of these people, or none. It counts those who were not already so."""
    return Count(count=bulk.change_persons(site, key, bulk.BulkChange(**changes.model_dump())))


@router.get("/persons/{person_id}")
@allow("admin", "hr", "auditor", "desk")
def get_person(site: CurrentSite, key: CurrentKey, person_id: str) -> Person:
    return Person.of(persons.get_person(site.db, key, person_id))


@router.patch("/persons/{person_id}")
@allow("admin", "hr", "desk")
def update_person(
    site: CurrentSite, key: CurrentKey, person_id: str, changes: PersonChanges
) -> Person:
    fields = cast(persons.PersonFields, changes.model_dump(exclude_unset=True))
    return Person.of(update.update_person(site, key, person_id, fields))


@router.delete("/persons/{person_id}", status_code=204)
@allow("admin", "hr", "desk")
def delete_person(site: CurrentSite, key: CurrentKey, person_id: str) -> None:
    """Erase a person. Once this answers they never match, and SQLite's files hold nothing of them.

    PostgreSQL keeps dead rows in its own files until it overwrites them.
    """
    erase.erase_person(site, key, person_id)


@router.get("/persons/{person_id}/export")
@allow("admin")
def export_person(site: CurrentSite, key: CurrentKey, person_id: str) -> PersonExport:
    """Everything that is held on a person, as they may ask to see it."""
    return PersonExport.of(exporting.export_person(site, key, person_id))


@router.get("/persons/{person_id}/faces")
@allow("admin", "hr", "auditor", "desk")
def list_faces(
    site: CurrentSite, key: CurrentKey, person_id: str, query: Annotated[PageQuery, Query()]
) -> FacePage:
    page = persons.list_faces(site.db, key, person_id, query.cursor, query.limit)
    return FacePage.of(page, EnrolledFace.of)


@router.post("/persons/{person_id}/faces", status_code=201)
@allow("admin", "hr", "desk")
async def add_faces(
    site: CurrentSite,
    pool: Pool,
    key: CurrentKey,
    person_id: str,
    image: Photos,
    force: Annotated[
        bool, Form(description="As for `enrol`, and the photos need not match the person's others.")
    ] = False,
    liveness: Liveness = "off",
) -> Enrolment:
    """Add photos to a person. They must match the ones already enrolled."""
    checks = enrolling.Checks(force, liveness == "passive")
    photos = await pool.run(enrolling.usable, site, key, image, checks)
    added = await run_in_threadpool(enrolling.add_photos, site, key, person_id, photos, checks)
    return Enrolment.of(added)


@router.delete("/persons/{person_id}/faces/{face_id}", status_code=204)
@allow("admin", "hr", "desk")
def delete_face(site: CurrentSite, key: CurrentKey, person_id: str, face_id: str) -> None:
    """Erase one face, and any that were learned from it.

    A person who has none left stays on the list, and never matches.
    """
    erase.erase_face(site, key, person_id, face_id)
