"""The training commands, for a few steps each."""

import shutil
from importlib.util import find_spec

import numpy as np
import pytest
from sqlmodel import select

from app.db.tables import Specimen
from app.inference.manifest import read_manifests
from app.inference.network import Network
from tests.conftest import SAMPLES, need
from tests.pictures import collins, hopper


@pytest.fixture
def train(new_settings, command):
    need(find_spec("torch"), "needs PyTorch: pip install -r requirements-train.txt")

    def run(*arguments):
        result = command(new_settings(), "train", *arguments)
        assert result.returncode == 0, result.stderr
        return result.stdout

    return run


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


def test_a_fine_tuned_document_embedder_takes_over_with_no_loss(
    train, start, command, models_dir, tmp_path
):
    out, library = tmp_path / "out", SAMPLES / "library"
    assert "before" in train("documents", library, "--out", out, "--steps", 1)
    resumed = train("documents", library, "--out", out, "--steps", 2)
    assert "Step 2" in resumed
    assert "Step 1" not in resumed
    assert (out / "documents.onnx").stat().st_size < 10e6

    old = start()
    command(old.site.settings, "templates", "import", library).check_returncode()
    photo = (SAMPLES / "photos" / "card.jpg").read_bytes()
    before = old.match(photo)
    shutil.copytree(models_dir, out, dirs_exist_ok=True)
    new = start(models_dir=out, database_url=old.site.settings.database)
    after = new.match(photo)
    assert after["template"] == before["template"] is not None
    assert after["candidates"][0]["similarity"] != before["candidates"][0]["similarity"]
    with new.site.db.read() as session:
        spaces = set(session.exec(select(Specimen.space).where(Specimen.light == "white")))
    assert spaces == {new.site.models.document.manifest.space}
