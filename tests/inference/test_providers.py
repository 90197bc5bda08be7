"""Another execution provider, with a real one: OpenVINO's, on the CPU."""

import json
import os
import subprocess
import sys
from pathlib import Path

import numpy as np
import pytest

from app.core.errors import Invalid
from tests.conftest import need
from tests.pictures import collins

# It replaces the package `onnxruntime`, so it runs in a process of its own.
WHEEL = "onnxruntime-openvino==1.24.1"


def test_a_provider_runs_a_model_only_if_it_starts_and_agrees(models_dir, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile", WHEEL]
    installed = subprocess.run([*pip, "--only-binary=:all:", "--target", tmp_path / "site"])
    need(not installed.returncode, f"needs {WHEEL}, which is only for x86")
    (photo := tmp_path / "photo.jpg").write_bytes(collins)
    line = [
        sys.executable,
        Path(__file__).with_name("openvino_builds.py"),
        models_dir,
        tmp_path,
        photo,
    ]
    subprocess.run(line, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")}, check=True)
    plain, won, broken, differing = json.loads((tmp_path / "got").read_text())

    assert won["provider"] == "OpenVINOExecutionProvider"
    np.testing.assert_allclose(won["landmarks"], plain["landmarks"], atol=0.5)
    assert {each["provider"] for each in (plain, broken, differing)} == {"CPUExecutionProvider"}
    assert "did not start" in broken["provider_error"]
    assert differing["provider_agreement"] > 0.99
    assert len(list(tmp_path.glob("*.onnx"))) == 4


def test_a_provider_that_is_not_installed_is_named(start):
    with pytest.raises(Invalid, match=r"has only .*cpu.*has cuda"):
        start(provider="CUDA")
