"""Passive liveness on NUAA, from one still and from runs of three, and the worth of each cue."""

from pathlib import Path
from typing import Any

import numpy as np
import typer

from bench.data import in_parallel, photos, show
from bench.server import Server, serving


def answers(server: Server, folder: Path, frames: int) -> list[dict[str, Any]]:
    images = [path.read_bytes() for path in photos(folder)]
    runs = [images[start : start + frames] for start in range(0, len(images), frames)]
    return in_parallel(lambda run: server.post("liveness", *run).json(), runs)


def main(data: Path) -> None:
    with serving() as server:
        for frames in 1, 3:
            results = {k: answers(server, data / "nuaa" / k, frames) for k in ("live", "spoof")}
            for kind, each in results.items():
                show(f"{kind}, {frames} frame(s)", [answer["verdict"] for answer in each])
            for cue in results["live"][0]["cues"]:
                live, spoof = (
                    np.array([a["cues"][cue] for a in each if a["cues"][cue] is not None])
                    for each in results.values()
                )
                if len(live) and len(spoof):
                    print(f"  AUC of {cue}: {(live[:, None] > spoof).mean():.2f}")


if __name__ == "__main__":
    typer.run(main)
