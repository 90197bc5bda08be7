"""Build a model for OpenVINO in several ways, and write down what came of each."""

import json
import sys
from pathlib import Path

from app.core.settings import Settings
from app.inference import builds, tuning
from app.inference.catalogue import read_manifests
from app.inference.probes import probes
from app.inference.providers import Provider, chosen_provider

cache = Path(sys.argv[1])
[model] = [each for each in read_manifests() if each.name == "occlusion"]  # small, for an emulator
builds._tune = tuning.write_build
tuning.WORTHWHILE = 1e6  # Speed must not decide what the test sees.
tuning.TRIALS = 1


def openvino(**options):
    return chosen_provider(Settings(provider="OpenVINO", provider_options=options))


def load(provider):
    network, build = builds.load_build(model, model.folder / model.file, cache, False, 1, provider)
    return build.model_dump() | {"answer": builds.answer(network, probes(model)).tolist()}


got = [
    load(None),
    load(openvino(device_type="cpu")),
    load(Provider(name="CUDAExecutionProvider")),
    load(openvino(device_type="TPU")),
]
tuning.PROVIDER_AGREEMENT = 1.1
got.append(load(openvino()))
(cache / "got").write_text(json.dumps(got))
