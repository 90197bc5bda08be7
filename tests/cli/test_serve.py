"""The real command, as a separate process."""

import json
import os
import pkgutil
import re
import shutil
import subprocess
import sys
from importlib import import_module
from pathlib import Path

import httpx2
import pytest
import typer
from typer.main import get_group
from typer.testing import CliRunner

from app import cli as commands
from app.cli import main as cli
from app.inference.catalogue import read_manifests
from bench.server import COMMAND, environment, serving
from tests.commands import Forked
from tests.pictures import collins, collins_again, hopper

ROOT = Path(__file__).parents[2]


def decide(server, image):
    return server.post("identify", image, liveness="off").json()["decision"]


def test_the_first_key_is_shown_once_and_people_outlive_a_kill(place, tmp_path):
    log = tmp_path / "log"
    with serving(log=log, admin_key="", **place) as server:
        [key] = re.findall(r"ds_\S+", log.read_text())
        server.client.headers["Authorization"] = f"Bearer {key}"
        assert server.post("enrol", collins, name="Private Name").status_code == 201
        server.client.get("/v1/persons?q=Private")
        server.process.kill()
    assert "Private" not in log.read_text()
    folder = Path(place["database_url"].removeprefix("sqlite:///")).parent
    assert not any(key.encode() in file.read_bytes() for file in folder.iterdir())

    with serving(log=log, admin_key="", **place) as server:
        server.client.headers["Authorization"] = f"Bearer {key}"
        assert [decide(server, image) for image in (collins_again, hopper)] == ["match", "unknown"]
    assert "ds_" not in log.read_text()

    with serving(admin_key="a new first key", **place) as server:
        assert decide(server, collins) == "match"
        old = server.client.get("/v1/persons", headers={"Authorization": f"Bearer {key}"})
        assert old.status_code == 401


def test_a_log_names_each_missing_model_and_its_source(place, tmp_path):
    with serving(log=(log := tmp_path / "log"), **place | {"models_dir": tmp_path}):
        lines = log.read_text().splitlines()
    errors = [json.loads(line)["message"] for line in lines if '"ERROR"' in line]
    sources = [manifest.source for manifest in read_manifests() if manifest.source]
    assert [any(source in error for error in errors) for source in sources] == [True] * 6


def test_a_terminal_gets_a_few_plain_lines(place, tmp_path):
    for manifest in read_manifests():
        if manifest.task in ("detector", "embedder"):
            shutil.copy(place["models_dir"] / manifest.file, tmp_path)
    screen, terminal = os.openpty()
    settings, said = environment(**place | {"models_dir": tmp_path}), b""
    line = ["serve", "--port", "0"]
    with Forked(line, settings, tmp_path, [Path(os.ttyname(terminal))] * 2) as process:
        while said.count(b".onnx") < 5:
            said += os.read(screen, 4096)
        address = re.search(r"running at (http://localhost:\d+)\.", said.decode())[1]
        assert httpx2.get(f"{address}/healthz", trust_env=False).is_success
        process.terminate()
    os.write(terminal, b"\n")
    lines = [line for line in (said + os.read(screen, 4096)).decode().splitlines() if line]
    key, _, loss, cause, remedy, *files = (line for line in lines if not line.startswith("Tuning"))
    assert re.fullmatch(r"Admin key, shown only this once: ds_\S+", key)
    assert "liveness cannot be checked" in loss
    assert cause.endswith("(No such file or directory).")
    assert remedy == f"Save these files in {tmp_path}, and start again:"
    assert [line.split(":")[0] for line in files] == ["  https"] * 4


@pytest.mark.parametrize(
    ("name", "value"),
    [
        ("STRANGER_RATE", "0.5"),
        ("MODELS_DIR", "/no/such/folder"),
        ("DATABASE_URL", "nonsense"),
        ("TLS_KEY", __file__),
        ("CORS_ORIGINS", "kiosk.example"),
    ],
)
def test_a_bad_setting_is_named_without_a_traceback(tmp_path, name, value):
    variables = {"DOORSIGHT_DATA_DIR": str(tmp_path), f"DOORSIGHT_{name}": value}
    result = subprocess.run(
        [COMMAND, "serve"], env=variables, capture_output=True, text=True, timeout=60
    )
    assert result.returncode == 1
    assert result.stderr.startswith(f"DOORSIGHT_{name}")


def test_the_wheel_runs_the_main_job_outside_the_checkout(place, tmp_path):
    pip = [sys.executable, "-m", "pip", "install", "-q", "--no-deps", "--no-build-isolation"]
    subprocess.run([*pip, "--target", tmp_path / "site", ROOT], check=True)
    command = tmp_path / "doorsight"
    # Putting the wheel's folder first hides the checkout.
    command.write_text(
        f"#!{sys.executable}\nimport sys\nsys.path.insert(0, {str(tmp_path / 'site')!r})\n"
        "from app.core.bundled import bundled\nfrom app.cli.main import main\n"
        f"assert bundled('models').is_relative_to({str(tmp_path)!r})\nmain()\n"
    )
    command.chmod(0o700)
    with serving(command, **place) as server:
        server.post("enrol", collins, name="Someone").raise_for_status()
        assert decide(server, collins_again) == "match"
        assert "export" in server.client.get("/console/pages/keys.js").text


def test_serving_loads_no_package_that_only_tuning_or_training_needs():
    heavy = {"onnx", "torch", "matplotlib"}
    check = f"import sys, app.cli.serve; print({heavy} & sys.modules.keys())"
    assert subprocess.check_output([sys.executable, "-c", check], text=True) == "set()\n"


def test_every_command_can_be_reached():
    defined = {}
    for module in pkgutil.iter_modules(commands.__path__):
        if own := getattr(import_module(f"app.cli.{module.name}"), "commands", None):
            (holder := typer.Typer()).add_typer(own)
            defined |= dict.fromkeys(get_group(holder).commands, module.name)
    assert defined == cli.MODULES


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        (["serv"], "Did you mean 'serve'?"),
        (["move-database", "foo"], "sqlite:///PATH"),
        (["backup", "absent/"], "There is no folder absent"),
    ],
)
def test_a_mistyped_command_names_the_mistake(arguments, words):
    result = CliRunner().invoke(cli.cli, arguments, env={"COLUMNS": "200"})
    assert result.exit_code == 2
    assert words in result.output
