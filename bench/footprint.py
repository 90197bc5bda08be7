"""Memory, time to restart and time to erase, with a large gallery. Most of its faces are random."""

import os
import tempfile
import time
from pathlib import Path

import psutil
import typer

from bench.crowd import fill, strangers
from bench.data import in_parallel, photos
from bench.peer import phone_sized
from bench.server import Server, serving


def memory(server: Server, after: str) -> None:
    print(f"{psutil.Process(server.process.pid).memory_info().rss >> 20:5} MB after {after}")


def main(data: Path, faces: int = 10_000) -> None:
    frames = photos(data / "nuaa")
    with tempfile.TemporaryDirectory() as folder:
        fill(f"sqlite:///{folder}/doorsight.db", strangers(faces))
        os.sync()
        with serving(data_dir=folder) as server:
            print(f"{server.seconds_to_ready:5.2f} s to ready, with {faces} faces")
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

            person = server.client.get("/v1/persons").json()["items"][0]
            start = time.perf_counter()
            server.client.delete(f"/v1/persons/{person['id']}").raise_for_status()
            print(f"{1000 * (time.perf_counter() - start):5.0f} ms to erase a person")


if __name__ == "__main__":
    typer.run(main)
