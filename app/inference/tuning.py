"""Race a model on this machine in float, in int8 and on another provider, and keep the winner."""

import hashlib
import os
import sys
import timeit
from itertools import chain
from pathlib import Path

import numpy as np

from app.core.arrays import Floats, cosine
from app.inference.builds import Build, BuildRecord, BuildRequest, answer
from app.inference.compatibility import input_mismatch
from app.inference.graph import fold_constants, load, replace_prelu
from app.inference.heads import merge_heads
from app.inference.manifest import Manifest
from app.inference.network import Network
from app.inference.probes import probes
from app.inference.providers import Provider
from app.inference.quantize import quantize
from app.inference.widen import widen

WORTHWHILE = 0.9  # A rival is never quite as exact, so it must take under this share of the time.
PROVIDER_AGREEMENT = 0.999
TRIALS = 15  # of each build; the quickest counts


def tune(
    manifest: Manifest, source: Path, ranges: Path | None, provider: Provider | None = None
) -> tuple[bytes, BuildRecord]:
    published = load(source)
    if mismatch := input_mismatch(manifest, published.graph.input):
        sys.exit(mismatch)
    folded = fold_constants(published, any_size=manifest.input.size is None)
    graph = replace_prelu(widen(merge_heads(folded))).SerializeToString()
    milliseconds, result = _trial(reference := Network(graph, manifest.input), manifest)
    if not (np.isfinite(result).all() and result.any()):
        sys.exit("its answers are all zero, or not finite")
    build = Build(precision="float", float_ms=milliseconds)

    if manifest.int8 and ranges:
        int8_graph = quantize(folded, np.load(ranges)).SerializeToString()
        build.int8_ms, int8_result = _trial(Network(int8_graph, manifest.input), manifest)
        build.int8_agreement = round(cosine(result, int8_result), 4)
        agrees = build.int8_agreement >= manifest.int8.min_agreement
        if agrees and build.int8_ms < WORTHWHILE * build.float_ms:
            build.precision, graph, result = "int8", int8_graph, int8_result

    if provider:  # Our rewrites suit only the CPU's own kernels, so it gets the plain graph.
        plain = folded.SerializeToString()
        try:
            rival = Network(plain, manifest.input, provider=provider)
            build.provider_ms, rival_result = _trial(rival, manifest)
            build.provider_agreement = _agreement(reference, rival, manifest)
        except Exception as error:  # Each provider has its own errors for a graph that it refuses.
            build.provider_error = " ".join(str(error).split())[-300:]
        else:
            best = build.int8_ms if build.precision == "int8" else build.float_ms
            if build.provider_agreement >= PROVIDER_AGREEMENT and build.provider_ms < WORTHWHILE * (
                best or 0
            ):
                build.precision, build.provider = "float", provider.name
                graph, result = plain, rival_result

    digest = hashlib.sha256(graph).hexdigest()
    return graph, BuildRecord(build=build, sha256=digest, answer=result.tolist())


def _agreement(one: Network, other: Network, manifest: Manifest) -> float:
    """The lowest cosine of any output, for any probe."""
    pairs = (zip(one(probe), other(probe), strict=True) for probe in probes(manifest))
    return round(float(np.min([cosine(*pair) for pair in chain.from_iterable(pairs)])), 5)


def _trial(network: Network, manifest: Manifest) -> tuple[float, Floats]:
    pictures = probes(manifest)
    seconds = min(timeit.repeat(lambda: network(pictures[0]), number=1, repeat=TRIALS))
    return round(seconds * 1000, 2), answer(network, pictures)


def _write(path: Path, content: bytes) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    draft = path.with_name(f"{path.name}.{os.getpid()}")
    draft.write_bytes(content)
    draft.replace(path)


def write_build(order: BuildRequest) -> None:
    graph, record = tune(order.manifest, order.source, order.ranges, order.provider)
    _write(order.target, graph)
    _write(order.target.with_suffix(".json"), record.model_dump_json().encode())


if __name__ == "__main__":
    write_build(BuildRequest.model_validate_json(sys.stdin.buffer.read()))
