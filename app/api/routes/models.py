"""Which models are loaded, and in which form."""

from app.api.authentication import guarded_router
from app.api.dependencies import CurrentSite
from app.api.roles import allow
from app.api.schemas.service import ModelPage, ModelStatus
from app.core.errors import NotFound
from app.inference.manifest import Manifest
from app.inference.registry import Registry

router = guarded_router("service")


@router.get("/models")
@allow("admin", "auditor")
async def list_models(site: CurrentSite) -> ModelPage:
    items = [_status(site.models, manifest) for manifest in site.models.manifests]
    return ModelPage(items=items, next_cursor=None)


@router.get("/models/{model_id}")
@allow("admin", "auditor")
async def get_model(site: CurrentSite, model_id: str) -> ModelStatus:
    for manifest in site.models.manifests:
        if manifest.name == model_id:
            return _status(site.models, manifest)
    raise NotFound("model_not_found", "No model has this id.")


def _status(registry: Registry, manifest: Manifest) -> ModelStatus:
    model = registry.loaded.get(manifest.name)
    return ModelStatus(
        id=manifest.name,
        available=model is not None,
        build=model.build if model else None,
        problem=None if model else registry.missing[manifest.name].detail,
        **manifest.model_dump(include={"task", "file", "source", "sha256", "licence", "authors"}),
    )
