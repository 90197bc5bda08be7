"""Build the detector for OpenVINO in several ways, and write down what came of each."""

import json
import sys
from pathlib import Path

from app.core.settings import Settings
from app.inference import builds, tuning
from app.inference.catalogue import read_manifests
from app.inference.providers import Provider, chosen_provider
from app.inference.registry import Model
from app.vision.faces.detect import find_subject
from app.vision.photos import Photo

models, cache, photo = map(Path, sys.argv[1:])
[yunet] = [each for each in read_manifests() if each.name == "yunet"]
openvino = chosen_provider(Settings(provider="OpenVINO"))
builds._tune = tuning.write_build
tuning.WORTHWHILE = 1e6  # Speed must not decide what the test sees.


def load(provider):
    network, build = builds.load_build(yunet, models / yunet.file, cache, False, 1, provider)
    face = find_subject(Model(yunet, network, build), Photo(photo.read_bytes())).face
    return build.model_dump() | {"landmarks": face.landmarks.tolist()}


broken = Provider(name="CUDAExecutionProvider")
got = [load(None), load(openvino), load(broken)]
tuning.PROVIDER_AGREEMENT = 1.1
got.append(load(Provider(name=openvino.name)))
(cache / "got").write_text(json.dumps(got))
