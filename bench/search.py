"""Open-set search on LFW: people enrolled from one photo each, at default settings."""

from pathlib import Path

import typer

from bench.data import OpenSet, in_parallel, show
from bench.server import Server, serving


def enrol(server: Server, photo: Path, force: bool = False) -> str:
    answer = server.post("enrol", photo.read_bytes(), name=photo.parent.name, force=force)
    return "enrolled" if answer.is_success else str(answer.json()["code"])


def outcome(server: Server, photo: Path) -> str:
    answer = server.post("identify", photo.read_bytes(), liveness="off").json()
    if answer["decision"] == "match":
        return "right match" if answer["person"]["name"] == photo.parent.name else "WRONG match"
    return f"retry: {answer['reasons'][0]}" if answer["decision"] == "retry" else "unknown"


def main(data: Path, people: int = 1000, seed: int = 0) -> None:
    everyone = OpenSet.of(data, size=10**6, seed=seed)
    with serving() as server:
        # As at a real desk, some photos are refused. Go on until the gallery is full.
        tried: dict[Path, str] = {}
        while missing := people - list(tried.values()).count("enrolled"):
            batch = everyone.gallery[len(tried) :][:missing]
            if not batch:
                break
            results = in_parallel(lambda photo: enrol(server, photo), batch)
            tried |= {photo.parent: result for photo, result in zip(batch, results, strict=True)}
        show("Enrolment", list(tried.values()))

        members = [photo for photo in everyone.members if tried.get(photo.parent) == "enrolled"]
        strangers = [p for p in everyone.gallery + everyone.members if p.parent not in tried]
        for title, probes in ("Enrolled people", members), ("Strangers", strangers):
            show(title, in_parallel(lambda photo: outcome(server, photo), probes))


if __name__ == "__main__":
    typer.run(main)
