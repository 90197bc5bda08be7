"""Every model that the service knows: loaded and ready, or missing with the reason."""

import threading
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any

from app.core.errors import Invalid, Unavailable
from app.core.settings import Settings
from app.inference import files
from app.inference.builds import Build, load_build
from app.inference.catalogue import read_manifests
from app.inference.compatibility import output_mismatch
from app.inference.manifest import (
    DetectorManifest,
    DocumentManifest,
    EmbedderManifest,
    ExpressionManifest,
    LivenessManifest,
    Manifest,
    MrzLocatorManifest,
    MrzReaderManifest,
    OcclusionManifest,
    PoseManifest,
)
from app.inference.network import Network
from app.inference.probes import probes
from app.inference.providers import chosen_provider


@dataclass(frozen=True)
class Model[M: Manifest]:
    manifest: M
    network: Network
    build: Build


class Registry:
    """Holds the models.

    Each model loads when it is first asked for, so a command pays only for those it uses.
    """

    def __init__(self, settings: Settings) -> None:
        self.manifests = [
            manifest
            for manifest in read_manifests(settings.models_folder)
            if manifest.task != "expression" or settings.expression_enabled
        ]
        self._settings = settings
        self._outcomes: dict[str, Model[Any] | Unavailable] = {}  # the model, or why it is missing
        self._lock = threading.Lock()

    @property
    def loaded(self) -> dict[str, Model[Any]]:
        outcomes = {manifest.name: self._load(manifest) for manifest in self.manifests}
        return {name: each for name, each in outcomes.items() if isinstance(each, Model)}

    @property
    def missing(self) -> dict[str, Unavailable]:
        """Why each model that cannot be loaded is missing. Asking loads all the others."""
        outcomes = {manifest.name: self._load(manifest) for manifest in self.manifests}
        return {name: each for name, each in outcomes.items() if isinstance(each, Unavailable)}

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
    def pose(self) -> list[Model[PoseManifest]]:
        return self._all(PoseManifest)

    @cached_property
    def occlusion(self) -> Model[OcclusionManifest]:
        return self._all(OcclusionManifest)[0]

    @cached_property
    def expression(self) -> Model[ExpressionManifest]:
        return self._all(ExpressionManifest)[0]

    @cached_property
    def document(self) -> Model[DocumentManifest]:
        return self._all(DocumentManifest)[0]

    @cached_property
    def mrz_locator(self) -> Model[MrzLocatorManifest]:
        return self._all(MrzLocatorManifest)[0]

    @cached_property
    def mrz_reader(self) -> Model[MrzReaderManifest]:
        return self._all(MrzReaderManifest)[0]

    def named[M: Manifest](self, manifest: M) -> Model[M]:
        if isinstance(outcome := self._load(manifest), Unavailable):
            raise Unavailable(outcome.code, outcome.detail)
        return outcome

    def manifests_of[M: Manifest](self, kind: type[M]) -> list[M]:
        return [manifest for manifest in self.manifests if isinstance(manifest, kind)]

    def _all[M: Manifest](self, kind: type[M]) -> list[Model[M]]:
        return [self.named(manifest) for manifest in self.manifests_of(kind)]

    def _load(self, manifest: Manifest) -> Model[Any] | Unavailable:
        with self._lock:
            if manifest.name not in self._outcomes:
                try:
                    self._outcomes[manifest.name] = load_model(manifest, self._settings)
                except Unavailable as reason:
                    self._outcomes[manifest.name] = reason
            return self._outcomes[manifest.name]


def load_model[M: Manifest](manifest: M, settings: Settings) -> Model[M]:
    """One of ours may be `Unavailable`. Any fault in a site's own is a mistake, so `Invalid`."""
    try:
        network, build = load_build(
            manifest,
            model_file(manifest, settings),
            cache=settings.data_dir / "builds",
            allow_int8=settings.precision == "auto",
            threads=min(settings.workers, manifest.threads),
            provider=chosen_provider(settings),
        )
    except Unavailable as fault:
        if manifest.ours:
            raise
        raise Invalid("invalid_manifest", f"{manifest.path}: {fault}") from None
    if not manifest.ours and (mismatch := output_mismatch(manifest, network(*probes(manifest, 1)))):
        raise Invalid(
            "invalid_manifest", f"{manifest.path}: {manifest.file} cannot be used: {mismatch}."
        )
    return Model(manifest, network, build)


def model_file(manifest: Manifest, settings: Settings) -> Path:
    """The published file, downloaded first if that is allowed and needed."""
    folder = settings.models_folder if manifest.ours and manifest.source else manifest.folder
    may_download = manifest.source and not settings.models_dir
    return (files.fetch if may_download else files.find)(manifest, folder)
