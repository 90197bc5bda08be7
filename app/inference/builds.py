"""The cache of tuned graphs, one for each model: made on this machine, checked on every start."""

import hashlib
import logging
import platform
import subprocess
import sys
from contextlib import suppress
from pathlib import Path
from typing import Literal

import numpy as np
import onnxruntime as ort
from filelock import FileLock
from pydantic import BaseModel, Field

from app.core.arrays import Floats, Pixels, cosine
from app.core.errors import Unavailable
from app.inference.manifest import AnyManifest, Manifest
from app.inference.network import Network
from app.inference.probes import probes
from app.inference.providers import CPU, Provider

RECIPE = 6  # Raise it whenever tuning would write a different graph.

log = logging.getLogger(__name__)


class Build(BaseModel):
    """Which form of a model won on this machine, and on what evidence."""

    precision: Literal["float", "int8"]
    float_ms: float
    int8_ms: float | None = None
    int8_agreement: float | None = None
    provider: str = Field(default=CPU.name, description="The one that runs it.")
    provider_ms: float | None = Field(default=None, description="With `DOORSIGHT_PROVIDER`.")
    provider_agreement: float | None = None
    provider_error: str | None = Field(default=None, description="Why it could not run there.")


class BuildRecord(BaseModel):
    build: Build
    sha256: str
    answer: list[float]  # to the probes; another processor or a faulty kernel gives another


class BuildRequest(BaseModel):
    """What the tuning process reads from its standard input."""

    manifest: AnyManifest
    source: Path
    ranges: Path | None
    provider: Provider | None
    target: Path


def load_build(
    manifest: Manifest,
    source: Path,
    cache: Path,
    allow_int8: bool,
    threads: int,
    provider: Provider | None = None,
) -> tuple[Network, Build]:
    ranges = manifest.folder / manifest.int8.ranges if manifest.int8 and allow_int8 else None
    graph = cache / f"{manifest.name}-{_fingerprint(manifest, ranges, provider)}.onnx"

    def cached() -> tuple[Network, Build] | None:
        """A provider that failed is tried again, since its driver may have been repaired."""
        with suppress(OSError, ValueError):
            network, build = _open(graph, manifest, threads, provider)
            return None if build.provider_error else (network, build)
        return None

    if found := cached():
        return found
    # Processes that tuned side by side would spoil each other's timings.
    with FileLock(cache / ".lock"):
        if found := cached():
            return found
        _tune(
            BuildRequest(
                manifest=manifest, source=source, ranges=ranges, provider=provider, target=graph
            )
        )
    network, build = _open(graph, manifest, threads, provider)
    if build.provider_error:
        log.warning("%s stays on the CPU: %s", manifest.name, build.provider_error)
    return network, build


def _tune(request: BuildRequest) -> None:
    log.info("Tuning %s for this machine.", request.manifest.name)
    # Tuning needs several times the memory of serving, and a process is sure to give it back.
    tuning = subprocess.run(
        [sys.executable, "-P", "-m", "app.inference.tuning"],
        input=request.model_dump_json(),
        stderr=subprocess.PIPE,
        encoding="utf-8",
    )
    if tuning.returncode:
        cause = tuning.stderr.strip().rpartition("\n")[2] or f"exit status {tuning.returncode}"
        raise Unavailable("model_unavailable", f"{request.manifest.file} cannot be used: {cause}.")


def answer(network: Network, pictures: list[Pixels]) -> Floats:
    return np.concatenate([network(picture)[0].ravel()[:128] for picture in pictures])


def _open(
    graph: Path, manifest: Manifest, threads: int, provider: Provider | None
) -> tuple[Network, Build]:
    record = BuildRecord.model_validate_json(graph.with_suffix(".json").read_bytes())
    with graph.open("rb") as file:
        if hashlib.file_digest(file, "sha256").hexdigest() != record.sha256:
            raise ValueError(f"{graph.name} is damaged")
    won = provider if provider and provider.name == record.build.provider else CPU
    network = Network(graph, manifest.input, threads, won)
    first = answer(network, probes(manifest, 1))
    if not cosine(first, np.array(record.answer[: len(first)])) > 0.995:
        raise ValueError(f"{graph.name} computes differently here")
    return network, record.build


def _fingerprint(manifest: Manifest, ranges: Path | None, provider: Provider | None) -> str:
    recipe = (
        RECIPE,
        manifest.sha256,
        manifest.input,
        ort.__version__,
        platform.machine(),
        provider,
    )
    calibration = ranges.read_bytes() if ranges else b""
    return hashlib.sha256(repr(recipe).encode() + calibration).hexdigest()[:16]
