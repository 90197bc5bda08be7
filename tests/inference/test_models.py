"""Getting, tuning and caching the models."""

import shutil
import threading
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import urlsplit

import numpy as np
import pytest
from onnx import TensorProto, helper, numpy_helper
from typer.testing import CliRunner

from app.cli import main as cli
from app.cli import models
from app.core.arrays import cosine
from app.core.bundled import bundled
from app.core.errors import Unavailable
from app.inference import files
from app.inference.builds import BuildRecord, load_build
from app.inference.catalogue import read_manifests
from app.inference.graph import fold_constants, load, replace_prelu
from app.inference.heads import merge_heads
from app.inference.manifest import Input
from app.inference.network import Network
from app.inference.probes import probes
from app.inference.quantize import quantize
from app.inference.tuning import tune
from app.inference.widen import BLOCK, widen
from app.vision.faces.detect import find_subject
from app.vision.photos import Photo
from bench.server import free_port
from tests.conftest import refusal
from tests.pictures import collins, hopper

MANIFESTS = {manifest.name: manifest for manifest in read_manifests()}
YUNET, SFACE = MANIFESTS["yunet"], MANIFESTS["sface"]


@pytest.fixture
def mirror(models_dir):
    """Points a manifest at a local web server that holds the real files."""
    handler = partial(SimpleHTTPRequestHandler, directory=models_dir)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield lambda manifest, file=None, port=server.server_port: manifest.model_copy(
            update={"source": f"http://127.0.0.1:{port}/{file or manifest.file}", "mirror": None}
        )
        server.shutdown()


def test_a_download_shows_progress_and_happens_once(mirror, models_dir, tmp_path, capsys):
    (tmp_path / YUNET.file).write_bytes(b"half a download")
    path = files.fetch(mirror(YUNET), tmp_path)
    assert path.read_bytes() == (models_dir / YUNET.file).read_bytes()
    assert "100%" in capsys.readouterr().err
    assert files.fetch(mirror(YUNET, port=free_port()), tmp_path) == path


def test_a_failed_download_names_the_url_and_the_remedy_and_keeps_nothing(mirror, tmp_path):
    for manifest, cause in (
        (mirror(YUNET, SFACE.file), "wrong SHA-256"),
        (mirror(YUNET, "absent"), "could not be downloaded"),
        (mirror(YUNET, port=free_port()), "could not be downloaded"),
    ):
        with pytest.raises(Unavailable, match=f"{cause}.*{manifest.source}.*models fetch"):
            files.fetch(manifest, tmp_path)
        assert list(tmp_path.iterdir()) == []


def test_the_hub_s_client_follows_its_mirror_and_the_other_address_is_tried_next(
    mirror, models_dir, tmp_path, monkeypatch
):
    class Hub(SimpleHTTPRequestHandler):
        def translate_path(self, path):
            asked.append(path)
            return str(models_dir / path.rpartition("/")[2])

        def end_headers(self):
            self.send_header("ETag", f'"{YUNET.sha256}"')
            self.send_header("X-Repo-Commit", "0" * 40)
            super().end_headers()

    def point_at(port):
        template = f"http://127.0.0.1:{port}/{{repo_id}}/resolve/{{revision}}/{{filename}}"
        monkeypatch.setattr("huggingface_hub.constants.HUGGINGFACE_CO_URL_TEMPLATE", template)

    # Some proxies ask their users for such a timeout.
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_ETAG_TIMEOUT", 1_500_000_000)
    asked, manifest = [], YUNET.model_copy(update={"mirror": mirror(YUNET).source})
    with ThreadingHTTPServer(("127.0.0.1", 0), Hub) as server:
        threading.Thread(target=server.serve_forever, args=[0.01], daemon=True).start()
        point_at(server.server_port)
        files.fetch(manifest.model_copy(update={"mirror": None}), tmp_path / "hub")
        server.shutdown()
    assert {urlsplit(YUNET.source).path} == set(asked)
    point_at(free_port())
    files.fetch(manifest, tmp_path / "other")
    assert [path.name for path in tmp_path.glob("*/*")] == [YUNET.file] * 2


def test_models_fetch_prepares_a_folder_for_an_offline_box(mirror, start, tmp_path, monkeypatch):
    def fetch(*manifests):
        monkeypatch.setattr(models, "read_manifests", lambda _: manifests)
        return CliRunner().invoke(cli.cli, ["models", "fetch", str(tmp_path / "new")]).exit_code

    assert fetch(mirror(YUNET, "absent"), mirror(SFACE)) == 1
    assert fetch(mirror(YUNET), mirror(SFACE)) == 0
    assert start(models_dir=tmp_path / "new").call("embed", collins).json()["faces"]


def test_only_the_routes_that_need_a_missing_model_fail(start, models_dir, tmp_path):
    shutil.copy(models_dir / YUNET.file, tmp_path)
    (tmp_path / SFACE.file).write_bytes(b"damaged")
    api = start(models_dir=tmp_path)

    assert api.call("detect", collins).json()["faces"]
    assert api.get("/healthz").status_code == api.get("/v1/persons").status_code == 200
    for route in "embed", "identify", "enrol":
        fields = {"identify": {"liveness": "off"}, "enrol": {"name": "X"}}.get(route, {})
        answer = api.call(route, collins, **fields)
        assert refusal(answer) == (503, "model_unavailable")
    assert refusal(api.get("/readyz")) == (503, "model_unavailable")
    listed = {model["id"]: model for model in api.get("/v1/models").json()["items"]}
    assert (listed["yunet"]["available"], listed["sface"]["available"]) == (True, False)
    assert SFACE.source in listed["sface"]["problem"]


def test_the_tuned_embedder_agrees_with_the_published_one(reader, models_dir):
    folded = fold_constants(load(models_dir / SFACE.file), any_size=False)
    plain = Network(folded.SerializeToString(), SFACE.input)
    rewritten = replace_prelu(folded)
    assert "PRelu" not in {node.op_type for node in rewritten.graph.node}
    for image in collins, hopper:
        face = find_subject(reader.site.models.detector, Photo(image)).aligned
        expected = plain(face)[0]
        exact = Network(rewritten.SerializeToString(), SFACE.input)(face)[0]
        assert np.abs(exact - expected).max() < 1e-4
        assert cosine(reader.site.models.embedder.network(face)[0], expected) > 0.98


@pytest.mark.parametrize("seed", range(5))
def test_int8_handles_any_slope_and_any_spread_of_channels(seed):
    rng = np.random.default_rng(seed)
    loudness = 10 ** rng.uniform(-2, 2, 16)
    constants = {
        "w1": rng.normal(size=(16, 3, 3, 3)) * loudness[:, None, None, None],
        "a": rng.uniform(-2, 3, (16, 1, 1)),
        "w2": rng.normal(size=(4, 8, 1, 1)) / loudness.reshape(2, 8, 1, 1).repeat(2, axis=0),
    }
    nodes = [
        helper.make_node("Conv", ["x", "w1"], ["c"], pads=[1] * 4),
        helper.make_node("PRelu", ["c", "a"], ["p"]),
        helper.make_node("Conv", ["p", "w2"], ["y"], group=2),
    ]
    x, y, c = (helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in "xyc")
    weights = [numpy_helper.from_array(v.astype(np.float32), k) for k, v in constants.items()]
    opsets = [helper.make_opsetid("", 21), helper.make_opsetid("com.microsoft", 1)]
    graph = helper.make_graph(nodes, "test", [x], [y, c], weights)
    model = helper.make_model(graph, ir_version=10, opset_imports=opsets)

    spec, pixels = Input(channels="RGB", mean=128), rng.integers(1, 256, (12, 12, 3), np.uint8)
    expected, inner = Network(model.SerializeToString(), spec)(pixels)
    ranges = {"y": np.abs(expected).max((0, 2, 3)), "c": np.abs(inner).max((0, 2, 3))}
    int8 = quantize(model, ranges | {"x": np.full(3, 127)})
    assert "Conv" not in {node.op_type for node in int8.graph.node}
    assert cosine(Network(int8.SerializeToString(), spec)(pixels)[0], expected) > 0.99


@pytest.mark.parametrize("name", ["minifasnet-v2", "minifasnet-v1se", "yunet", "documents"])
def test_merging_heads_and_widening_change_no_answer(name, models_dir, liveness_models):
    manifest = MANIFESTS[name]
    source = (models_dir if manifest.source else bundled("models")) / manifest.file
    folded = fold_constants(load(source), any_size=manifest.input.size is None)
    wide = widen(merge_heads(folded))
    before, after = (Network(each.SerializeToString(), manifest.input) for each in (folded, wide))
    for probe in probes(manifest):
        for one, other in zip(before(probe), after(probe), strict=True):
            np.testing.assert_allclose(one, other, atol=1e-3)
    if name == "yunet":
        assert [node.op_type for node in wide.graph.node].count("Conv") == 53 - 3 * 6
    if manifest.task == "liveness":
        widths = {weights.dims[0] for weights in wide.graph.initializer if len(weights.dims) == 4}
        assert {width % BLOCK for width in widths} == {0}


def test_no_int8_weights_can_saturate_a_processor_without_vnni(models_dir):
    manifest = MANIFESTS["sface"]
    folded = fold_constants(load(models_dir / manifest.file), any_size=False)
    graph = quantize(folded, np.load(manifest.folder / manifest.int8.ranges)).graph
    stored = {each.name: numpy_helper.to_array(each) for each in graph.initializer}
    layers = [stored[node.input[3]] for node in graph.node if node.op_type == "QLinearConv"]
    layers += [stored[node.input[1]].T for node in graph.node if "MatMul" in node.op_type]
    sums = [each[:, ::2].astype(int) + each[:, 1::2] for each in layers if each.shape[1] > 1]
    assert len(sums) > 10
    assert all(2**14 < 255 * np.abs(each).max() < 2**15 for each in sums)


def test_int8_that_disagrees_with_float_is_not_used(models_dir, tmp_path):
    ranges = np.load(bundled("models") / SFACE.int8.ranges)
    np.savez(tmp_path / "clipped.npz", **{name: span / 8 for name, span in ranges.items()})
    build = tune(SFACE, models_dir / SFACE.file, tmp_path / "clipped.npz")[1].build
    assert build.precision == "float"
    assert build.int8_agreement < SFACE.int8.min_agreement


def test_builds_are_cached_and_a_damaged_or_foreign_one_is_made_again(models_dir, tmp_path):
    def build():
        load_build(YUNET, models_dir / YUNET.file, tmp_path, allow_int8=True, threads=1)
        [graph] = tmp_path.glob("*.onnx")
        return graph, graph.stat().st_ino, graph.read_bytes()

    graph, inode, content = build()
    assert build() == (graph, inode, content)
    graph.write_bytes(content[:-9] + bytes(9))
    assert build()[2] == content

    record = BuildRecord.model_validate_json((kept := graph.with_suffix(".json")).read_bytes())
    elsewhere = record.model_copy(update={"answer": [-each for each in record.answer]})
    kept.write_text(elsewhere.model_dump_json())
    build()
    assert BuildRecord.model_validate_json(kept.read_bytes()).answer == record.answer


def test_our_own_weights_match_their_manifests_and_have_cards():
    own = [manifest for manifest in read_manifests() if not manifest.source]
    assert own
    for manifest in own:
        assert (
            files.find(manifest, bundled("models")).with_name(manifest.authors.split()[-1]).exists()
        )
