"""Real clients, and the requests that their sources make."""

import json
import os
import subprocess
import sys
from pathlib import Path

from tests.compreface.conftest import error
from tests.conftest import need
from tests.pictures import collins, collins_again, hopper, wall

HERE = Path(__file__).parent


def test_every_call_of_the_python_sdk_and_of_viseron(server, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--target", tmp_path / "sdk"]
    installed = subprocess.run([*pip, "-r", HERE / "requirements.txt"])
    need(not installed.returncode, "needs a package index, for compreface-sdk")
    files = [tmp_path / f"{number}.jpg" for number in range(4)]
    for file, image in zip(files, (collins, collins_again, hopper, wall), strict=True):
        file.write_bytes(image)
    key = server.client.post("/v1/keys", json={"name": "NVR", "role": "recorder"}).json()["secret"]
    line = [sys.executable, HERE / "sdk_calls.py", str(server.client.base_url.port), key, *files]
    environment = os.environ | {"PYTHONPATH": str(tmp_path / "sdk"), "NO_PROXY": "127.0.0.1"}
    got = json.loads(subprocess.check_output(line, env=environment))

    assert got["before training"]["result"][0]["subjects"][0]["similarity"] == 0
    assert got["delete nobody"] == {"deleted": 0}
    assert got["add"]["subject"] == "Eileen Collins"
    assert got["add no face"]["code"] == 28
    assert (got["add subject"], got["rename"]) == ({"subject": "Grace"}, {"updated": True})
    assert got["subjects"] == {"subjects": ["Eileen Collins", "Grace Hopper"]}
    assert got["faces"]["faces"] == [got["add"], got["add other"]]

    [face] = got["recognize"]["result"]
    assert face.keys() == {"box", "subjects"}
    assert [each["subject"] for each in face["subjects"]] == ["Eileen Collins"]
    [face] = got["plugins"]["result"]
    assert face.keys() == {"box", "subjects", "mask", "landmarks", "embedding", "execution_time"}
    assert face["subjects"][0]["similarity"] >= 0.9 > 0.4 > face["subjects"][1]["similarity"]
    assert (face["mask"]["value"], len(face["embedding"])) == ("without_mask", 128)
    assert got["plugins"]["plugins_versions"].keys() == {"detector", "calculator"}
    assert got["detect"]["result"][0]["box"] == face["box"]

    assert got["verify example"]["result"][0]["similarity"] >= 0.9
    assert got["verify"]["result"][0]["face_matches"][0]["similarity"] < 0.4
    assert (got["delete"], got["delete all of"]) == (got["add"], {"deleted": 1})
    assert got["delete subject"] == {"subject": "Eileen Collins"}
    assert got["delete subjects"] == {"deleted": 1}


def test_double_take(client):
    def recognize(image):
        return client("POST", "recognize?face_plugins=undefined&det_prob_threshold=0.8", image)

    assert error(recognize(wall)) == (400, 28)
    assert client("POST", "faces", collins, subject="eileen").status_code == 201
    [known], [stranger] = (recognize(image).json()["result"] for image in (collins_again, hopper))
    assert known["subjects"][0]["subject"] == "eileen"
    assert known["subjects"][0]["similarity"] >= 0.6
    assert stranger["subjects"][0]["similarity"] < 0.4
    box = known["box"]
    assert 70 < box["x_max"] - box["x_min"] < box["y_max"] - box["y_min"] < 130
    assert client("DELETE", "faces", subject="eileen").json() == {"deleted": 1}
    assert (client.subjects(), client.named(collins_again)) == ([], [None])
