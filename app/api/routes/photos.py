"""Analyse and compare photos."""

import base64
from typing import Annotated

from fastapi import File, Form

from app.api.authentication import guarded_router
from app.api.dependencies import CurrentKey, CurrentSite, Document, Image, Pool
from app.api.roles import allow
from app.api.schemas.expression import Expression, Expressions, ExpressiveFace
from app.api.schemas.faces import (
    Detection,
    EmbeddedFace,
    Embeddings,
    Face,
    Preview,
    Size,
    Verification,
)
from app.api.schemas.quality import AssessedFace, Assessment, Quality
from app.api.schemas.recognition import Recognition
from app.core.errors import Forbidden, Invalid
from app.core.reasons import hints
from app.people import recognize as recognizing
from app.people.verify import verify_person, verify_photos
from app.vision.analyse import (
    assess_faces,
    detect_faces,
    embed_faces,
    label_expressions,
    preview_of,
)

router = guarded_router("photos")


@router.post("/detect")
@allow("admin", "desk")
async def detect(site: CurrentSite, pool: Pool, image: Image) -> Detection:
    """Find every face, down to about a hundredth of the image's long side."""
    found = await pool.run(detect_faces, site.models, image)
    return Detection(
        image=Size(width=found.width, height=found.height),
        faces=[Face.of(detected) for detected, _ in found.faces],
    )


@router.post("/recognize")
@allow("admin", "recorder")
async def recognize(site: CurrentSite, pool: Pool, key: CurrentKey, image: Image) -> Recognition:
    """Name every face in a picture. It checks no liveness, so never open a door on it."""
    return Recognition.of(await pool.run(recognizing.recognize, site, key, image))


@router.post("/quality")
@allow("admin", "hr", "desk")
async def assess_quality(site: CurrentSite, pool: Pool, image: Image) -> Assessment:
    """Say for each face whether it is good enough to recognise, and if not, what would help."""
    found = await pool.run(assess_faces, site.models, image)
    return Assessment(
        image=Size(width=found.width, height=found.height),
        faces=[AssessedFace.of(each, quality=Quality.of(quality)) for each, quality in found.faces],
        reasons=list(found.reasons),
        hints=hints(found.reasons),
    )


@router.post("/preview")
@allow("admin", "hr", "desk")
async def preview(pool: Pool, image: Document) -> Preview:
    """Show a file as the service sees it: upright, and of a PDF the first page."""
    width, height, jpeg = await pool.run(preview_of, image)
    return Preview(image=Size(width=width, height=height), jpeg=base64.b64encode(jpeg).decode())


@router.post("/embed")
@allow("admin", "desk")
async def embed(site: CurrentSite, pool: Pool, image: Image) -> Embeddings:
    """Give a vector for each face. Tiny faces behind large ones may be left out."""
    found = await pool.run(embed_faces, site.models, image)
    return Embeddings(
        image=Size(width=found.width, height=found.height),
        faces=[EmbeddedFace.of(each, embedding=vector.tolist()) for each, vector in found.faces],
        model=site.models.embedder.manifest.space,
    )


@router.post("/expression")
@allow("admin", "desk")
async def label_expression(
    site: CurrentSite,
    pool: Pool,
    image: Image,
    cropped: Annotated[
        bool, Form(description="The whole image is the face. Score and landmarks are then nominal.")
    ] = False,
) -> Expressions:
    """Label each face's expression. It is off, and answers 403, unless the operator turns it on."""
    if not site.settings.expression_enabled:
        raise Forbidden(
            "expression_disabled",
            "Expression labelling is off. Start with DOORSIGHT_EXPRESSION_ENABLED=true to use it.",
        )
    found = await pool.run(label_expressions, site.models, image, cropped)
    return Expressions(
        image=Size(width=found.width, height=found.height),
        faces=[
            ExpressiveFace.of(each, expression=Expression.of(chances))
            for each, chances in found.faces
        ],
    )


@router.post("/verify")
@allow("admin", "desk")
async def verify(
    site: CurrentSite,
    pool: Pool,
    key: CurrentKey,
    image: Image,
    reference: Annotated[bytes | None, File(description="The photo to compare with.")] = None,
    person_id: Annotated[str | None, Form(description="Or an enrolled person.")] = None,
) -> Verification:
    """Say whether two photos show one person. It does not check liveness."""
    if reference is not None and person_id is None:
        result = await pool.run(verify_photos, site.models, image, reference)
    elif person_id is not None and reference is None:
        result = await pool.run(verify_person, site, key, image, person_id)
    else:
        raise Invalid("invalid_request", "Send either `reference` or `person_id`.")
    return Verification(
        match=result.match, similarity=result.similarity, threshold=result.threshold
    )
