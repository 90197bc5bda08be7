"""Subjects and their examples."""

from contextlib import suppress
from typing import Annotated
from uuid import UUID

from fastapi import Body, Query, Request, Response
from fastapi.concurrency import run_in_threadpool
from pydantic import BaseModel

from app.api.compreface import answers
from app.api.compreface.answers import Json, Options
from app.api.compreface.protocol import File, clients, compreface_router
from app.api.dependencies import CurrentKey, CurrentSite, Pool
from app.api.responses import Jpeg
from app.core.errors import Invalid, NotFound
from app.core.text import Text
from app.people import subjects
from app.vision.photos import to_jpeg

MAX_PAGE = 2000

router = compreface_router()


class Subject(BaseModel):
    subject: Text


class NewExample(Options, Subject):
    pass


def _check_means_everyone(request: Request) -> None:
    """A subject who is named in the wrong place must not cost all the others."""
    has_body = (
        int(request.headers.get("content-length", 0)) or "transfer-encoding" in request.headers
    )
    if request.query_params or has_body:
        detail = "To delete one subject, call `subjects/NAME`. To delete all, send nothing else."
        raise Invalid("invalid_request", detail)


@router.get("/recognition/subjects")
@router.get("/recognition/subjects/")
@clients
def compreface_list_subjects(site: CurrentSite) -> Json:
    return {"subjects": subjects.list_subjects(site.db)}


@router.post("/recognition/subjects", status_code=201)
@router.post("/recognition/subjects/", status_code=201)
@clients
def compreface_add_subject(site: CurrentSite, key: CurrentKey, new: Subject) -> Subject:
    subjects.add_subject(site, key, new.subject)
    return new


@router.delete("/recognition/subjects")
@clients
def compreface_delete_subjects(site: CurrentSite, key: CurrentKey, request: Request) -> Json:
    _check_means_everyone(request)
    return {"deleted": len(subjects.erase_all_subjects(site, key))}


@router.put("/recognition/subjects/{name:path}")
@clients
def compreface_rename_subject(site: CurrentSite, key: CurrentKey, name: Text, new: Subject) -> Json:
    return {"updated": subjects.rename_subject(site, key, name, new.subject)}


@router.delete("/recognition/subjects/{name:path}")
@clients
def compreface_delete_subject(site: CurrentSite, key: CurrentKey, name: Text) -> Subject:
    subjects.erase_subject(site, key, name)
    return Subject(subject=name)


@router.post("/recognition/faces", status_code=201)
@router.post("/recognition/faces/", status_code=201)
@clients
async def compreface_add_example(
    site: CurrentSite, pool: Pool, key: CurrentKey, file: File, new: Annotated[NewExample, Query()]
) -> Json:
    face = await pool.run(subjects.read_example, site.models, file)
    if face.detected.face.score < new.least_score(site.models):
        raise answers.no_face()
    return answers.example(
        await run_in_threadpool(subjects.add_example, site, key, new.subject, face)
    )


@router.get("/recognition/faces")
@router.get("/recognition/faces/")
@clients
def compreface_list_examples(
    site: CurrentSite,
    subject: Annotated[str, Query(pattern=r"^[^\x00]*$")] = "",
    page: Annotated[int, Query(ge=0, le=10**9)] = 0,
    size: Annotated[int, Query(ge=1)] = 20,
) -> Json:
    size = min(size, MAX_PAGE)
    found, total = subjects.list_examples(site.db, subject, page * size, size)
    return {
        "faces": list(map(answers.example, found)),
        "page_number": page,
        "page_size": size,
        "total_pages": -(-total // size),
        "total_elements": total,
    }


@router.delete("/recognition/faces")
@clients
def compreface_delete_examples_of(
    site: CurrentSite, key: CurrentKey, request: Request, subject: Text | None = None
) -> Json:
    if subject is None:
        _check_means_everyone(request)
        return {"deleted": sum(subjects.erase_all_subjects(site, key))}
    with suppress(NotFound):
        return {"deleted": subjects.erase_subject(site, key, subject)}
    return {"deleted": 0}


@router.post("/recognition/faces/delete")
@clients
def compreface_delete_examples(
    site: CurrentSite, key: CurrentKey, ids: Annotated[list[UUID], Body(max_length=MAX_PAGE)]
) -> list[Json]:
    erased = subjects.erase_examples(site, key, list(map(subjects.face_id_of, ids)))
    return list(map(answers.example, erased))


@router.delete("/recognition/faces/{image_id}")
@clients
def compreface_delete_example(site: CurrentSite, key: CurrentKey, image_id: UUID) -> Json:
    if not (erased := subjects.erase_examples(site, key, [subjects.face_id_of(image_id)])):
        raise subjects.no_such_example()
    return answers.example(erased[0])


@router.get("/recognition/faces/{image_id}/img")
@router.get("/static/{api_key}/images/{image_id}")
@clients
def compreface_get_image(site: CurrentSite, image_id: UUID) -> Response:
    crop = subjects.example_crop(site.db, subjects.face_id_of(image_id))
    return Response(media_type="application/octet-stream") if crop is None else Jpeg(to_jpeg(crop))
