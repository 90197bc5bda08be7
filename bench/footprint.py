"""Memory under each kind of load, with a gallery of random faces."""

import tempfile
import time
from pathlib import Path

import psutil
import typer

from bench.crowd import fill, strangers
from bench.data import in_parallel, phone_sized, photos
from bench.server import Server, serving


def memory(server: Server, after: str) -> None:
    print(f"{psutil.Process(server.process.pid).memory_info().rss >> 20:5} MB after {after}")


def main(data: Path, faces: int = 10_000) -> None:
    frames = photos(data / "nuaa")
    with tempfile.TemporaryDirectory() as folder:
        fill(f"sqlite:///{folder}/doorsight.db", strangers(faces))
        with serving(data_dir=folder) as server:
            memory(server, "start")
            in_parallel(lambda frame: server.post("identify", frame.read_bytes()), frames * 3)
            memory(server, f"{len(frames) * 3} identify calls from 4 clients")
            in_parallel(lambda image: server.post("embed", image), [phone_sized(frames[0])] * 20)
            memory(server, "20 photos of 12 MP")
            in_parallel(
                lambda path: server.post("detect", path.read_bytes()), photos(data / "wider")
            )
            memory(server, "detect on crowds")
            time.sleep(2)
            memory(server, "two idle seconds")


if __name__ == "__main__":
    typer.run(main)
