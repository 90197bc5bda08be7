"""Every model that the service knows: loaded and ready, or missing with the reason."""

import logging
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, Generic, TypeVar

from app.errors import Invalid, Unavailable
from app.inference import files
from app.inference.builds import Build, load_build, probes
from app.inference.catalogue import read_manifests
from app.inference.fit import output_mismatch
from app.inference.manifest import (
    DetectorManifest,
    DocumentManifest,
    EmbedderManifest,
    ExpressionManifest,
    LivenessManifest,
    Manifest,
    OcclusionManifest,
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
        self.manifests = [
            manifest
            for manifest in read_manifests(settings.models_folder)
            if manifest.task != "expression" or settings.expression_enabled
        ]
        self.loaded: dict[str, Model[Any]] = {}
        self.missing: dict[str, str] = {}
        for manifest in self.manifests:
            try:
                self.loaded[manifest.name] = load_model(manifest, settings)
            except Unavailable as reason:
                log.error("%s", reason)
                self.missing[manifest.name] = reason.detail

    @cached_property
    def detector(self) -> Model[DetectorManifest]:
        return self._all(DetectorManifest)[0]

    @cached_property
    def embedder(self) -> Model[EmbedderManifest]:
        return self._all(EmbedderManifest)[0]

    @cached_property
    def liveness(self) -> list[Model[LivenessManifest]]:
        return self._all(LivenessManifest)

    @cached_property
    def occlusion(self) -> Model[OcclusionManifest]:
        return self._all(OcclusionManifest)[0]

    @cached_property
    def expression(self) -> Model[ExpressionManifest]:
        return self._all(ExpressionManifest)[0]

    @cached_property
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


def load_model(manifest: M, settings: Settings) -> Model[M]:
    """One of ours may be `Unavailable`. Any fault in a site's own is a mistake, so `Invalid`."""
    try:
        network, build = load_build(
            manifest,
            locate(manifest, settings),
            cache=settings.data_dir / "builds",
            allow_int8=settings.precision == "auto",
            threads=min(settings.workers, manifest.threads),
        )
    except Unavailable as fault:
        if manifest.ours:
            raise
        raise Invalid("invalid_manifest", f"{manifest.path}: {fault}") from None
    if not manifest.ours and (mismatch := output_mismatch(manifest, network(probes(manifest)[0]))):
        raise Invalid(
            "invalid_manifest", f"{manifest.path}: {manifest.file} cannot be used: {mismatch}."
        )
    return Model(manifest, network, build)


def locate(manifest: Manifest, settings: Settings) -> Path:
    """The published file, downloaded first if that is allowed and needed."""
    folder = settings.models_folder if manifest.ours and manifest.source else manifest.folder
    may_download = manifest.source and not settings.models_dir
    return (files.fetch if may_download else files.find)(manifest, folder)
