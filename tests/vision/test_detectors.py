"""Detectors that a site chooses with a manifest."""

import shutil

import numpy as np
import pytest
from PIL import ImageOps

from app.core.errors import Invalid
from app.inference.compatibility import _family
from app.vision.faces.detectors import yolov5
from app.vision.faces.face import Box
from tests.conftest import need
from tests.own_models import EXAMPLES, decode_in_graph
from tests.pictures import COLLINS, collins, collins_again, encode, hopper_with_bystander, wall

YOLO = "yolov5n-0.5-face.onnx"


@pytest.fixture
def folder(models_dir, tmp_path):
    for file in YOLO, "yunet_n_dynamic.onnx":
        need((models_dir / file).exists(), f"needs {file} in DOORSIGHT_MODELS_DIR")
    return shutil.copytree(models_dir, tmp_path / "models")


@pytest.mark.parametrize("name", ["yunet-n", "yolov5-face", "yolov5-nano"])
def test_another_detector_finds_the_same_faces_and_people(start, reader, folder, name):
    for file in EXAMPLES.glob(f"{name}.*"):
        shutil.copy(file, folder)
    api = start(models_dir=folder)
    models = api.get("/v1/models").json()["items"]
    assert [model["id"] for model in models if model["task"] == "detector"] == [name]

    close_up = COLLINS.crop((170, 60, 280, 180))
    large = [encode(ImageOps.scale(image, 6)) for image in (COLLINS, close_up)]
    for image in collins, hopper_with_bystander, wall, *large:
        ours, theirs = (each.call("detect", image).json()["faces"] for each in (reader, api))
        for one, other in zip(ours, theirs, strict=True):
            assert Box(**one["box"]).overlap(Box(**other["box"])) > 0.6
            apart = np.abs(np.subtract(one["landmarks"], other["landmarks"])).max()
            assert apart < 0.15 * one["box"]["width"]
    person = api.enrol(collins)
    assert api.identify(collins_again)["person"] == person
    assert api.identify(encode(COLLINS.rotate(180)))["person"] == person


def test_four_raw_heads_have_anchors_of_their_own():
    heads = [np.full((1, 3, side, side, 16), -20, np.float32) for side in (80, 40, 20, 10)]
    heads[3][0, 1, 2, 3] = [0] * 4 + [20] + [0] * 10 + [20]
    assert _family([head.shape for head in heads]) == "yolov5"
    [row] = yolov5.decode(heads, 640, 640, 0.5)
    assert row[:5] == pytest.approx([3.5 * 64, 2.5 * 64, 258, 355, 1])


def test_both_yolo_export_forms_agree(start, folder):
    shutil.copy(EXAMPLES / "yolov5-face.toml", folder)
    raw = start(models_dir=folder).call("detect", hopper_with_bystander).json()["faces"]
    decode_in_graph(folder / YOLO, folder / YOLO)
    decoded = start(models_dir=folder).call("detect", hopper_with_bystander).json()["faces"]
    assert len(raw) == 2
    for one, other in zip(raw, decoded, strict=True):
        assert (one["box"], one["score"]) == (other["box"], pytest.approx(other["score"], abs=1e-3))
        assert np.allclose(one["landmarks"], other["landmarks"], atol=0.11)


@pytest.mark.parametrize(
    ("old", "new", "cause"),
    [
        ("size = 640", "size = 320", "takes 1×3×640×640, but .input. describes 1×3×320×320"),
        ("size = 640", "", "describes 1×3×any×any"),
        ('family = "yolov5"', 'family = "yunet"', "unlike the `family` yunet"),
        ('family = "yolov5"', "", "family: Field required"),
    ],
)
def test_a_manifest_that_does_not_fit_stops_the_start(start, folder, old, new, cause):
    text = (EXAMPLES / "yolov5-face.toml").read_text()
    (folder / "mine.toml").write_text(text.replace(old, new))
    with pytest.raises(Invalid, match=f"mine.toml.*{cause}"):
        start(models_dir=folder)


def test_two_detectors_are_one_too_many(start, folder):
    for name in "yunet-n", "yolov5-face":
        shutil.copy(EXAMPLES / f"{name}.toml", folder)
    with pytest.raises(Invalid, match=r"yolov5-face\.toml and yunet-n\.toml.*Keep one"):
        start(models_dir=folder)
