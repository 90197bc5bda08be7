"""Enrol LFW people with our embedder, move them to the one in OTHER, and identify them again.

OTHER is a models folder with an evaluated embedder's manifest in it.
"""

import subprocess
import tempfile
import time
from functools import partial
from pathlib import Path

import typer

from bench.data import OpenSet, in_parallel, show
from bench.search import enrol, outcome
from bench.server import COMMAND, Server, environment, serving


def main(data: Path, other: Path, people: int = 500) -> None:
    split = OpenSet.of(data, people)

    def identify(server: Server, when: str, enrolled: set[Path]) -> None:
        for title, probes in ("Enrolment photos", split.gallery), ("Other photos", split.members):
            theirs = [photo for photo in probes if photo.parent in enrolled]
            show(f"{title} {when}", in_parallel(partial(outcome, server), theirs))
        show(f"Strangers {when}", in_parallel(partial(outcome, server), split.strangers[:people]))

    with tempfile.TemporaryDirectory() as folder:
        with serving(data_dir=folder, keep_crops=True) as server:
            results = zip(
                split.gallery, in_parallel(partial(enrol, server), split.gallery), strict=True
            )
            enrolled = {photo.parent for photo, result in results if result == "enrolled"}
            identify(server, "before", enrolled)
        started = time.perf_counter()
        moved = environment(data_dir=folder, database_url="", models_dir=other.resolve())
        subprocess.run([COMMAND, "reembed"], env=moved, check=True)
        print(f"The move took {time.perf_counter() - started:.1f} s")
        with serving(data_dir=folder, models_dir=other.resolve()) as server:
            identify(server, "after", enrolled)


if __name__ == "__main__":
    typer.run(main)
