"""Whether another `doorsight` command, such as one under an emulator, answers as ours does."""

import subprocess
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import typer

from bench.data import photos
from bench.server import COMMAND, Server, environment, serving

SAMPLES = Path(__file__).parents[1] / "samples"


def answers(server: Server, frames: list[Path]) -> tuple[list[Any], list[Any]]:
    images = list(map(Path.read_bytes, frames))
    vectors = [server.post("embed", image).json()["faces"][0]["embedding"] for image in images]
    decided = [server.post("identify", image).json() for image in images]
    document = server.post("documents/match", (SAMPLES / "photos" / "card.jpg").read_bytes()).json()
    decisions = [(each["decision"], each["person"] and each["person"]["name"]) for each in decided]
    return vectors, [*decisions, (document["decision"], document["template"]["code"])]


def main(data: Path, other: Path) -> None:
    live, prints = (
        [photos(each) for each in sorted((data / "nuaa" / kind).iterdir())]
        for kind in ("live", "spoof")
    )
    frames = [own[1] for own in live + prints[:4]]
    with tempfile.TemporaryDirectory() as folder:
        # The gallery is made here and searched there, as after moving a site to another box.
        variables = environment(data_dir=folder, database_url="")
        subprocess.run(
            [COMMAND, "templates", "import", SAMPLES / "library"], env=variables, check=True
        )
        with serving(data_dir=folder) as server:
            for own in live[:5]:
                server.post("enrol", own[0].read_bytes(), name=own[0].parent.name, force=True)
            ours, expected = answers(server, frames)
        with serving(other, data_dir=folder) as server:
            print(server.client.get("/v1/models/sface").json()["build"])
            theirs, decisions = answers(server, frames)
            enrolled = server.post("enrol", live[-1][0].read_bytes(), name="New", force=True)
            found = server.post("identify", live[-1][1].read_bytes(), liveness="off").json()
    cosines = (np.array(ours) * theirs).sum(axis=1)
    print(f"Embeddings of {len(frames)} frames: cosine {cosines.min():.4f} at worst")
    print(f"Decisions: {decisions}")
    if (
        cosines.min() < 0.98
        or decisions != expected
        or found["person"] != enrolled.json()["person"]
    ):
        raise SystemExit(f"They disagree. Ours were {expected}.")
    print("They agree.")


if __name__ == "__main__":
    typer.run(main)
