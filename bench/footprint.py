"""Memory, time to restart and time to erase, with a large gallery. Most of its faces are random."""

import os
import tempfile
import time
from pathlib import Path

import numpy as np
import psutil
import typer

from app.arrays import unit
from app.db.tables import Person
from app.services.site import open_site
from app.settings import Settings
from bench.data import in_parallel, photos
from bench.peer import phone_sized
from bench.server import Server, serving


def fill(folder: Path, faces: int) -> None:
    vectors = unit(np.random.default_rng(0).normal(size=(faces, 1, 128)))
    with (
        open_site(Settings(data_dir=folder, database_url=None)) as site,
        site.db.write() as session,
    ):
        people = [Person(name=f"Person {n}", folded_name=f"person {n}") for n in range(faces)]
        session.add_all(people)
        session.flush()
        for person, own in zip(people, vectors, strict=True):
            site.gallery.add(session, person, own)


def memory(server: Server, after: str) -> None:
    print(f"{psutil.Process(server.process.pid).memory_info().rss >> 20:5} MB after {after}")


def main(data: Path, faces: int = 10_000) -> None:
    frames = photos(data / "nuaa")
    with tempfile.TemporaryDirectory() as folder:
        fill(Path(folder), faces)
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
