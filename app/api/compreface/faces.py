"""Recognition, detection and verification, from pictures or from embeddings."""

from collections.abc import Callable
from typing import Annotated, Any
from uuid import UUID

import numpy as np
from fastapi import Query
from pydantic import BaseModel, Field

from app.api.compreface import answers
from app.api.compreface.answers import Json, Options
from app.api.compreface.protocol import File, SourceImage, TargetImage, clients, compreface_router
from app.api.dependencies import CurrentKey, CurrentSite, Pool
from app.core.arrays import Floats, unit
from app.core.errors import Invalid
from app.inference.registry import Registry
from app.people.recognize import name_faces, name_vectors
from app.people.subjects import example_vector, face_id_of
from app.people.verify import compare, compare_face
from app.vision.analyse import MAX_FACES, PhotoAnalysis, Selection, detect_faces, read_faces
from app.vision.faces.analysis import FaceAnalysis
from app.vision.faces.detect import has_rival

router = compreface_router()

Asked = Annotated[Options, Query()]
Vector = Annotated[list[Annotated[float, Field(ge=-1e6, le=1e6)]], Field(max_length=8192)]
Vectors = Annotated[list[Vector], Field(min_length=1, max_length=MAX_FACES)]


class Embeddings(BaseModel):
    embeddings: Vectors


class SourceAndTargets(BaseModel):
    source: Vector
    targets: Vectors


@router.post("/recognition/recognize")
@clients
async def compreface_recognize(
    site: CurrentSite, pool: Pool, key: CurrentKey, file: File, options: Asked
) -> Json:
    def job() -> Json:
        found = _read(site.models, file, options)
        named = name_faces(site, key, found.results, options.prediction_count)
        faces = zip(answers.faces(site.models, found, options), named, strict=True)
        return {"result": [face | {"subjects": answers.subjects(each)} for face, each in faces]}

    return await pool.run(job) | answers.versions(site.models, options)


@router.post("/detection/detect")
@clients
async def compreface_detect(site: CurrentSite, pool: Pool, file: File, options: Asked) -> Json:
    job: Callable[..., PhotoAnalysis[Any]] = (
        read_faces if options.plugins - {"landmarks"} else detect_faces
    )
    found = await pool.run(job, site.models, file, _selection(site.models, options))
    faces = answers.faces(site.models, found, options)
    return {"result": faces} | answers.versions(site.models, options)


@router.post("/recognition/faces/{image_id}/verify")
@clients
async def compreface_verify_example(
    site: CurrentSite, pool: Pool, image_id: UUID, file: File, options: Asked
) -> Json:
    def job() -> Json:
        example, vector = example_vector(site, face_id_of(image_id))
        matches = _matches(site.models, file, options, vector)
        return {"result": [each | {"subject": example.subject} for each in matches]}

    return await pool.run(job) | answers.versions(site.models, options)


@router.post("/verification/verify")
@clients
async def compreface_verify(
    site: CurrentSite, pool: Pool, source: SourceImage, target: TargetImage, options: Asked
) -> Json:
    def job() -> Json:
        found = _read(site.models, source, options.model_copy(update={"limit": 2}))
        [first, *_], face = answers.faces(site.models, found, options), found.results[0]
        if has_rival([detected for detected, _ in found.faces]):
            raise Invalid("multiple_faces", "Found more than one face in the source image")
        vector = None if face.quality.doubts(as_reference=True) else face.vector
        matches = _matches(site.models, target, options, vector)
        result = {"source_image_face": first, "face_matches": matches}
        return {"result": [result | answers.versions(site.models, options)]}

    return await pool.run(job)


@router.post("/recognition/embeddings/recognize")
@clients
async def compreface_recognize_embeddings(
    site: CurrentSite, pool: Pool, key: CurrentKey, given: Embeddings, options: Asked
) -> Json:
    vectors = [_unit(site.models, each) for each in given.embeddings]
    named = await pool.run(name_vectors, site, key, vectors, options.prediction_count)
    pairs = zip(given.embeddings, named, strict=True)
    return {"result": [{"embedding": v, "similarities": answers.subjects(n)} for v, n in pairs]}


@router.post("/recognition/embeddings/faces/{image_id}/verify")
@clients
def compreface_verify_example_embeddings(
    site: CurrentSite, image_id: UUID, given: Embeddings
) -> Json:
    source = example_vector(site, face_id_of(image_id))[1]
    return _compare_all(site.models, source, given.embeddings)


@router.post("/verification/embeddings/verify")
@clients
def compreface_verify_embeddings(site: CurrentSite, given: SourceAndTargets) -> Json:
    return _compare_all(site.models, _unit(site.models, given.source), given.targets)


def _selection(models: Registry, options: Options) -> Selection:
    return Selection(options.most_faces, options.least_score(models))


def _read(models: Registry, image: bytes, options: Options) -> PhotoAnalysis[FaceAnalysis]:
    return read_faces(models, image, _selection(models, options))


def _matches(models: Registry, image: bytes, options: Options, source: Floats | None) -> list[Json]:
    """Each face with its similarity, most similar first. A source that is too poor is None."""
    found = _read(models, image, options)
    scores = (
        answers.verified(None if source is None else compare_face(models, face, source))
        for face in found.results
    )
    faces = zip(answers.faces(models, found, options), scores, strict=True)
    return _ranked([face | {"similarity": score} for face, score in faces])


def _compare_all(models: Registry, source: Floats, targets: list[list[float]]) -> Json:
    scores = (answers.verified(compare(models, _unit(models, v), source[None])) for v in targets)
    pairs = zip(targets, scores, strict=True)
    return {"result": _ranked([{"embedding": v, "similarity": score} for v, score in pairs])}


def _ranked(answers: list[Json]) -> list[Json]:
    return sorted(answers, key=lambda each: -each["similarity"])


def _unit(models: Registry, values: list[float]) -> Floats:
    vector, dimension = np.array(values, np.float32), models.embedder.manifest.dimension
    if len(vector) != dimension or not np.linalg.norm(vector):
        detail = f"An embedding has {dimension} numbers, from this server's calculator plugin."
        raise Invalid("wrong_dimension", detail)
    return unit(vector)
