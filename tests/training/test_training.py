"""The training commands, for a few steps each."""

import re
import shutil
from importlib import import_module
from importlib.util import find_spec

import numpy as np
import pytest
from sqlmodel import select

from app.core.arrays import cosine
from app.core.errors import Conflict, Invalid
from app.db.tables import Specimen
from app.inference.catalogue import read_manifest, read_manifests
from app.inference.graph import fold_constants, load
from app.inference.manifest import Input
from app.inference.network import Network
from bench.passports import FONT
from tests.conftest import SAMPLES, need
from tests.pictures import collins, collins_again, hopper, wall


@pytest.fixture(autouse=True)
def torch():
    need(find_spec("torch"), "needs PyTorch: pip install -r requirements-train.txt")
    return import_module("torch")


@pytest.fixture
def train(new_settings, command):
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


def test_expression_prints_its_confusion_and_replaces_our_model(
    train, start, data, models_dir, tmp_path
):
    for part, step in ("train", 200), ("test", 100):
        for path in sorted((data / "fer2013" / part).rglob("*.jpg"))[::step]:
            folder = tmp_path / "faces" / part.title() / path.parent.name.replace("sad", "Sadness")
            folder.mkdir(parents=True, exist_ok=True)
            shutil.copy(path, folder)
    out = shutil.copytree(models_dir, tmp_path / "out")
    report = train("expression", tmp_path / "faces", "--out", out, "--epochs", 1, "--width", 8)
    assert re.search(r"\nhappy( +\d+){7} +[\d.]+%\n.*Test faces: [\d.]+% of 36", report, re.DOTALL)

    ours, theirs = (start(expression_enabled=True, models_dir=each) for each in (models_dir, out))
    one, other = (api.call("expression", collins).json()["faces"][0] for api in (ours, theirs))
    assert one["box"] == other["box"]
    assert one["expression"] != other["expression"]


@pytest.fixture
def noise():
    from app.training.expression.examples import Examples

    rng = np.random.default_rng(0)
    return Examples(rng.integers(256, size=(14, 48, 48), dtype="u1"), np.arange(14) % 7)


@pytest.mark.parametrize("plain", [False, True])
def test_a_resumed_training_ends_as_an_unbroken_one(torch, noise, tmp_path, monkeypatch, plain):
    from app.training.checkpoint import Checkpoint
    from app.training.expression.resnext import Architecture
    from app.training.expression.train import train

    def weights(folder, epochs=2):
        train(noise, noise, Architecture(8, plain), epochs, tmp_path / folder)
        return torch.load(tmp_path / folder / "checkpoint.pt")["model"]

    def save_and_stop(checkpoint, save=Checkpoint.save, **state):
        save(checkpoint, **state)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(Checkpoint, "save", save_and_stop)
        with pytest.raises(KeyboardInterrupt):
            weights("broken")
    torch.testing.assert_close(weights("broken"), weights("whole"))
    with pytest.raises(Conflict, match="other data or options"):
        weights("whole", epochs=3)


def test_a_run_starts_from_an_earlier_one_of_the_same_width(torch, noise, tmp_path):
    from app.training.expression.resnext import Architecture
    from app.training.expression.train import train

    train(noise, noise, Architecture(8), 1, earlier := tmp_path / "earlier")
    later = train(noise, noise, Architecture(8, side=64), 1, tmp_path / "later", start=earlier)
    assert later.body[-3].num_batches_tracked == 2
    for width, start in (16, earlier), (8, tmp_path):
        with pytest.raises(Invalid, match="of this kind and width"):
            train(noise, noise, Architecture(width), 1, tmp_path / "refused", start=start)


def test_a_pretrained_teacher_is_fine_tuned_and_changes_what_its_student_learns(
    torch, noise, tmp_path
):

    from app.training.expression.resnext import Architecture
    from app.training.expression.teacher import PRETRAINED
    from app.training.expression.train import fine_tune_teacher, train

    try:
        teacher = fine_tune_teacher(noise, noise, 1, tmp_path)
    except OSError:
        need(False, f"could not get {PRETRAINED}")
    assert teacher.head.weight.any()
    taught, alone = (
        train(noise, noise, Architecture(8), 1, tmp_path / name, each)
        for name, each in (("taught", teacher), ("alone", None))
    )
    assert not torch.equal(taught.head.weight, alone.head.weight)


def test_the_detector_starts_from_ours_and_the_service_loads_the_result(
    train, start, models_dir, tmp_path
):
    (pictures := tmp_path / "pictures").mkdir()
    for name, image in enumerate((collins, hopper, collins_again)):
        (pictures / f"{name}.jpg").write_bytes(image)
    out = shutil.copytree(models_dir, tmp_path / "out")
    report = train("detector", pictures, "--out", out, "--steps", 2)
    assert re.search(
        r"model-labelled.*Before training +100.0% +100.0% +[0-4]\.\d%\nAfter", report, re.DOTALL
    )
    assert "To use it" in report
    blind = train("detector", pictures, "--out", tmp_path / "blind", "--steps", 1, "--from-nothing")
    assert ("Not recommended" in blind, "To use it" in blind) == (True, False)
    api = start(models_dir=out)
    assert api.get("/v1/models/detector").json()["available"]
    person = api.enrol(collins)
    assert [api.identify(image)["person"] for image in (collins_again, hopper)] == [person, None]


def test_a_refused_run_leaves_the_earlier_detector(tmp_path):
    from app.training.checkpoint import Checkpoint
    from app.training.detector.examples import Example
    from app.training.detector.folder import DataSet
    from app.training.detector.train import train

    Checkpoint(tmp_path, "an earlier run").save()
    examples = [Example(wall, np.full((1, 14), 50.0))]
    with pytest.raises(Conflict):
        train(DataSet(examples, examples, ""), 1, True, tmp_path)
    assert [path.name for path in tmp_path.iterdir()] == ["checkpoint.pt"]


def test_the_detector_s_loss_is_least_where_the_service_decodes_the_marked_face(torch):
    from app.training.detector.loss import detection_loss
    from app.vision.faces.detectors.yolov5 import decode

    face = [60, 70, 44, 56, 50, 60, 70, 60, 60, 70, 52, 82, 68, 82]
    heads = [
        torch.zeros(1, 3, 128 // stride, 128 // stride, 16, requires_grad=True)
        for stride in (8, 16, 32)
    ]
    optimiser = torch.optim.Adam(heads)
    for rate in np.geomspace(0.3, 0.002, 100):
        optimiser.param_groups[0]["lr"] = rate
        optimiser.zero_grad()
        detection_loss(heads, torch.tensor([[0, *face]]).float()).backward()
        optimiser.step()
    rows = decode([head.detach().numpy() for head in heads], 128, 128, 0.5)
    assert len(rows)
    assert np.abs(np.delete(rows, 4, axis=1) - face).max() < 2


def test_the_margin_is_added_to_the_angle_of_the_right_person(torch):
    from app.training.faces import margin_loss

    vector, centres = torch.tensor([[np.cos(0.7), np.sin(0.7)]]).float(), 3 * torch.eye(2)
    expected = np.logaddexp(0, 64 * (np.sin(0.7) - np.cos(0.7 + 0.3)))
    assert margin_loss(vector, centres, torch.tensor([0])).item() == pytest.approx(expected, 1e-4)


@pytest.mark.parametrize("ending", ["dense", "pooled", "convolution"])
def test_the_last_layers_of_a_resnet_come_off_and_go_back(torch, tmp_path, ending):
    from app.training.head import EmbeddingHead

    nn = torch.nn
    endings = {
        "dense": [nn.BatchNorm2d(8), nn.Flatten(), nn.Linear(8 * 16, 32), nn.BatchNorm1d(32)],
        "pooled": [nn.AdaptiveAvgPool2d(1), nn.Flatten(), nn.Linear(8, 32, bias=False)],
        "convolution": [nn.Conv2d(8, 32, 4), nn.Flatten(), nn.BatchNorm1d(32)],
    }

    class Net(nn.Module):
        def __init__(self):
            super().__init__()
            self.stem, self.end = nn.Conv2d(1, 8, 4, 4), nn.Sequential(*endings[ending])
            self.block = nn.Sequential(nn.BatchNorm2d(8), nn.Conv2d(8, 8, 1), nn.PReLU(8))

        def forward(self, x):
            x = self.stem(x)
            return nn.functional.normalize(self.end(x + self.block(x)))

    net = Net()
    net(100 * torch.rand(4, 1, 16, 16))  # gives the normalisations something to do
    torch.onnx.export(net.eval(), (torch.zeros(1, 1, 16, 16),), tmp_path / "n.onnx", dynamo=False)
    head, spec = (
        EmbeddingHead.of(fold_constants(load(tmp_path / "n.onnx"), False)),
        Input(channels="grey"),
    )
    face = np.random.default_rng(0).integers(256, size=(16, 16, 3), dtype="u1")
    graphs = head.model, head.rebuilt(head.weights, head.bias), head.trunk()
    whole, again, features = (Network(each.SerializeToString(), spec)(face)[0] for each in graphs)
    assert cosine(whole, again) > 0.9999
    assert cosine(whole, head.weights @ features.ravel() + head.bias) > 0.9999


def test_faces_reports_held_out_people_and_exports_a_working_embedder(
    train, start, data, models_dir, tmp_path
):
    people = sorted(each for each in (data / "lfw").iterdir() if each.is_dir())
    for count, most in (2, 36), (1, 30):
        for person in [each for each in people if len(list(each.iterdir())) == count][:most]:
            shutil.copytree(person, tmp_path / "people" / person.name)
    out = shutil.copytree(models_dir, tmp_path / "out")
    report = train("faces", tmp_path / "people", "--out", out, "--epochs", 2)
    assert re.search("BEFORE.*AFTER.*Not recommended", report, re.DOTALL)

    tuned = read_manifest(out / "sface-tuned.toml")
    api = start(models_dir=out)
    assert api.call("embed", collins).json()["model"] == tuned.space != "sface-2021dec"
    person = api.enrol(collins)
    assert [api.identify(image)["person"] for image in (collins_again, hopper)] == [person, None]


def test_the_zone_s_networks_are_exported_as_the_service_loads_them(tmp_path):
    from app.training.mrz.pages import Fonts
    from app.training.mrz.train import train

    for part, shape in ("locator", (1, 16, 32)), ("reader", (1, 41, 16)):
        manifest = read_manifest(train(part, Fonts(FONT, [FONT]), 2, tmp_path))
        network = Network(manifest.folder / manifest.file, manifest.input)
        assert network(np.zeros((32, 64), np.uint8))[0].shape == shape
