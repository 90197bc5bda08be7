"""Start a throwaway Doorsight on loopback."""

import os
import secrets
import socket
import ssl
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import httpx2

COMMAND = Path(sys.executable).with_name("doorsight")


@dataclass(frozen=True)
class Server:
    client: httpx2.Client
    process: subprocess.Popen[bytes]
    seconds_to_ready: float

    def post(self, route: str, *images: bytes, **fields: Any) -> httpx2.Response:
        return send(self.client, route, *images, **fields)


def send(client: httpx2.Client, route: str, *images: bytes, **fields: Any) -> httpx2.Response:
    """Post to `/v1/route`. Fields that are bytes go as file parts."""
    files = [("image", ("blob", image)) for image in images]
    files += [(name, ("blob", value)) for name, value in fields.items() if type(value) is bytes]
    data = {name: value for name, value in fields.items() if type(value) is not bytes}
    return client.post(f"/v1/{route}", files=files, data=data)


def free_port() -> int:
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return int(listener.getsockname()[1])


def environment(**settings: object) -> dict[str, str]:
    """`settings` are `DOORSIGHT_*` variables, in lower case."""
    return os.environ | {f"DOORSIGHT_{name.upper()}": str(each) for name, each in settings.items()}


def launch(line: list[str], env: dict[str, str], cwd: str, log: Path) -> subprocess.Popen[bytes]:
    with log.open("wb") as output:
        return subprocess.Popen(line, env=env, cwd=cwd, stdout=output, stderr=output)


@contextmanager
def serving(
    command: Path = COMMAND,
    variables: dict[str, str] | None = None,
    log: Path | None = None,
    port: int = 0,
    **settings: object,
) -> Iterator[Server]:
    """The data folder is new by default."""
    port = port or free_port()
    with tempfile.TemporaryDirectory() as folder:
        settings = {
            "data_dir": folder,
            "database_url": "",
            "admin_key": secrets.token_hex(),
        } | settings
        log = log or Path(folder, "log")
        certificate = settings.get("tls_cert")
        origin = f"{'https' if certificate else 'http'}://127.0.0.1:{port}"
        trust = ssl.create_default_context(cafile=str(certificate)) if certificate else True
        started = time.perf_counter()
        with (
            launch(
                [str(command), "serve", "--port", str(port)],
                environment(**settings) | (variables or {}),
                folder,
                log,
            ) as process,
            httpx2.Client(base_url=origin, verify=trust, timeout=120, trust_env=False) as client,
        ):
            try:
                if settings["admin_key"]:
                    client.headers["Authorization"] = f"Bearer {settings['admin_key']}"
                while not _answers(client):
                    if process.poll() is not None or time.perf_counter() - started > 1800:
                        raise RuntimeError(f"The server did not start:\n{log.read_text()}")
                    time.sleep(0.02)
                yield Server(client, process, time.perf_counter() - started)
            finally:
                process.terminate()


def _answers(client: httpx2.Client) -> bool:
    with suppress(httpx2.TransportError):
        return bool(client.get("/readyz"))
    return False
