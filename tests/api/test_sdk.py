"""Each generated client, installed as a user would install it, against a real server."""

import json
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import pytest

from bench.actor import Actor
from bench.footage import Recording
from bench.server import serving
from tests.conftest import KEY, SAMPLES, need
from tests.pictures import collins, collins_again

SDK = Path(__file__).parents[2] / "sdk"


def python(folder):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--target", folder]
    subprocess.run([*pip, SDK / "python"], check=True)
    assert not (folder / "numpy").exists()
    return [sys.executable, "-S", shutil.copy(SDK / "python" / "example.py", folder)]  # -S: alone


def typescript(folder):
    need(shutil.which("npm"), "needs Node.js on the PATH")
    source = shutil.copytree(
        SDK / "typescript", folder / "source", ignore=shutil.ignore_patterns("node_modules", "dist")
    )
    shutil.copy(source / "example.ts", folder)
    (folder / "package.json").write_text('{"type": "module"}')
    compiler = "source/node_modules/.bin/tsc --typeRoots source/node_modules/@types --types node"
    for place, command in (
        (source, "npm ci --silent --ignore-scripts"),
        (source, "npm pack --silent"),
        (folder, "npm install --silent ./source/doorsight-client-0.1.0.tgz"),
        (folder, f"{compiler} --strict --module nodenext --target es2022 example.ts"),
    ):
        subprocess.run(command.split(), cwd=place, check=True)
    return ["node", folder / "example.js"]


@pytest.mark.parametrize("install", [python, typescript])
def test_the_example_enrols_identifies_matches_meets_an_error_and_invites(
    install, new_settings, place, command, reader, data, liveness_models, tmp_path
):
    photos = tmp_path / "one.jpg", tmp_path / "other.jpg", SAMPLES / "photos" / "card.jpg"
    photos[0].write_bytes(collins)
    photos[1].write_bytes(collins_again)
    example = install(tmp_path)
    command(new_settings(**place), "templates", "import", SAMPLES / "library").check_returncode()
    actor, video = Actor(reader, min((data / "nuaa/live/0007").glob("*.jpg"))), tmp_path / "turns"
    pipes, printed = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}, []
    with (
        serving(admin_key=KEY, **place) as server,
        subprocess.Popen([*example, str(server.client.base_url), KEY, *photos], **pipes) as run,
    ):
        for line in run.stdout:
            if "(yes/no)" in line:
                print("yes", file=run.stdin, flush=True)
            elif "Film" in line:
                turns = [each for step in line.split()[-3:] for each in [step] * 6 + [None] * 6]
                video.write_bytes(
                    Recording.at(10, list(map(actor.frame, [None] * 3 + turns))).video()
                )
                print(video, file=run.stdin, flush=True)
            else:
                printed.append(line.strip())
    assert printed == [
        *("enrolled Eileen Collins 3", "match Eileen Collins", "match Tomehaland"),
        *("404 person_not_found", "awaiting_approval", "accepted"),
    ]


@pytest.fixture
def sdk(monkeypatch):
    """Imports a module of the Python client."""
    monkeypatch.syspath_prepend(SDK / "python")
    return lambda name: import_module(f"doorsight_client.{name}")


def test_python_takes_metadata_as_a_dict_a_model_or_json(api, sdk):
    models, client = sdk("models"), sdk("client").Client("").set_httpx_client(api)
    metadata = {"name": "O'Néill", "keys": [1, None, {"lost": True}]}
    for given in metadata, models.Metadata.from_dict(metadata), json.dumps(metadata):
        photo = sdk("types").File(collins, "photo")
        form = models.EnrolForm([photo], "Eileen", metadata=given, force=True)
        person = sdk("api.persons.enrol").sync(client=client, body=form).person
        assert person.metadata.to_dict() == metadata

    changes = models.PersonChanges(metadata={"floor": 3})
    changed = sdk("api.persons.update_person").sync(person.id, client=client, body=changes)
    assert changed.metadata.to_dict() == {"floor": 3}
    assert models.NewInvitation(metadata=metadata).to_dict()["metadata"] == metadata
