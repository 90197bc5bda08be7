"""The training commands, for a few steps each."""

from importlib.util import find_spec

import numpy as np
import pytest
from typer.testing import CliRunner

from app.cli import cli
from app.inference.manifest import read_manifests
from app.inference.network import Network
from tests.conftest import need
from tests.pictures import collins, hopper


@pytest.fixture
def train(new_settings):
    need(find_spec("torch"), "needs PyTorch: pip install -r requirements-train.txt")
    settings = new_settings()
    variables = {
        "DOORSIGHT_DATA_DIR": str(settings.data_dir),
        "DOORSIGHT_MODELS_DIR": str(settings.models_dir),
    }

    def run(*arguments):
        result = CliRunner().invoke(
            cli, ["train", *map(str, arguments)], env=variables, catch_exceptions=False
        )
        assert result.exit_code == 0, result.output
        return result.output

    return run


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_occlusion_exports_a_network_that_fits_the_manifest(train, tmp_path):
    (tmp_path / "a.jpg").write_bytes(collins)
    (tmp_path / "b.JPEG").write_bytes(hopper)
    assert "from 2 faces" in train(
        "occlusion", tmp_path, "--out", tmp_path / "o.onnx", "--steps", 4
    )
    [spec] = [manifest.input for manifest in read_manifests() if manifest.task == "occlusion"]
    [chances] = Network(tmp_path / "o.onnx", spec)(np.zeros((spec.size, spec.size, 3), np.uint8))
    assert chances.shape == (1, 2)
    assert ((chances > 0) & (chances < 1)).all()
