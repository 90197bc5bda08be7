"""Every model that the service knows: loaded and ready, or missing with the reason."""

import logging
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from app.errors import Unavailable
from app.inference import files
from app.inference.builds import Build, load_build
from app.inference.manifest import (
    DetectorManifest,
    DocumentManifest,
    EmbedderManifest,
    LivenessManifest,
    Manifest,
    OcclusionManifest,
    read_manifests,
)
from app.inference.network import Network
from app.settings import Settings

M = TypeVar("M", bound=Manifest)

log = logging.getLogger(__name__)


@dataclass(frozen=True)
class Model(Generic[M]):
    manifest: M
    network: Network
    build: Build


class Registry:
    def __init__(self, settings: Settings) -> None:
        self.manifests = read_manifests(settings.models_folder)
        self.loaded: dict[str, Model[Any]] = {}
        self.missing: dict[str, str] = {}
        for manifest in self.manifests:
            try:
                self.loaded[manifest.name] = _load(manifest, settings)
            except Unavailable as reason:
                log.error("%s", reason)
                self.missing[manifest.name] = reason.detail

    @property
    def detector(self) -> Model[DetectorManifest]:
        return self._all(DetectorManifest)[0]

    @property
    def embedder(self) -> Model[EmbedderManifest]:
        return self._all(EmbedderManifest)[0]

    @property
    def liveness(self) -> list[Model[LivenessManifest]]:
        return self._all(LivenessManifest)

    @property
    def occlusion(self) -> Model[OcclusionManifest]:
        return self._all(OcclusionManifest)[0]

    @property
    def document(self) -> Model[DocumentManifest]:
        return self._all(DocumentManifest)[0]

    def named(self, manifest: M) -> Model[M]:
        if manifest.name in self.missing:
            raise Unavailable("model_unavailable", self.missing[manifest.name])
        return self.loaded[manifest.name]

    def manifests_of(self, kind: type[M]) -> list[M]:
        return [manifest for manifest in self.manifests if isinstance(manifest, kind)]

    def _all(self, kind: type[M]) -> list[Model[M]]:
        return [self.named(manifest) for manifest in self.manifests_of(kind)]


def _load(manifest: M, settings: Settings) -> Model[M]:
    if manifest.source is None:
        source = files.find(manifest, manifest.folder)
    elif settings.models_dir:
        source = files.find(manifest, settings.models_dir)
    else:
        source = files.fetch(manifest, settings.models_folder)
    network, build = load_build(
        manifest,
        source,
        cache=settings.data_dir / "builds",
        allow_int8=settings.precision == "auto",
        threads=min(settings.workers, manifest.threads),
    )
    return Model(manifest, network, build)
