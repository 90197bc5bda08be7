"""Another execution provider, with a real one: OpenVINO's, on the CPU."""

import json
import os
import shutil
import subprocess
import sys
from pathlib import Path

import numpy as np
import onnxruntime as ort
import pytest

from app.core.errors import Invalid
from tests.conftest import need

WHEEL = "onnxruntime-ep-openvino==1.9.0"


@pytest.fixture
def intel_python():
    """The plugin offers no device on another maker's processor, so there we emulate one."""
    if ort.get_ep_devices()[0].device.vendor == "Intel":
        return [sys.executable]
    need(qemu := shutil.which("qemu-x86_64-static"), "needs an Intel CPU, or qemu-user-static")
    return [qemu, "-cpu", "Haswell", sys.executable]


def test_a_provider_runs_a_model_only_if_it_starts_and_agrees(intel_python, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-compile", WHEEL]
    installed = subprocess.run([*pip, "--only-binary=:all:", "--target", tmp_path / "site"])
    need(not installed.returncode, f"needs {WHEEL}, which is only for x86")
    line = [*intel_python, Path(__file__).with_name("openvino_builds.py"), tmp_path]
    subprocess.run(line, env=os.environ | {"PYTHONPATH": str(tmp_path / "site")}, check=True)
    plain, won, broken, absent, differing = json.loads((tmp_path / "got").read_text())

    assert won["provider"] == "OpenVINOExecutionProvider"
    np.testing.assert_allclose(won["answer"], plain["answer"], atol=1e-3)
    others = plain, broken, absent, differing
    assert {each["provider"] for each in others} == {"CPUExecutionProvider"}
    assert "did not start" in broken["provider_error"]
    assert "supports no TPU of this machine" in absent["provider_error"]
    assert differing["provider_agreement"] > 0.99
    assert len(list(tmp_path.glob("*.onnx"))) == 5


def test_a_provider_that_is_not_installed_is_named(start):
    with pytest.raises(Invalid, match=r"has only .*cpu.*has cuda"):
        start(provider="CUDA")
