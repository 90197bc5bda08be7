"""The challenge against simulated heads and pictures, and its geometry on real photos.

The pictures are live frames that fill the image, so the passive check is no help against them.
"""

from collections.abc import Callable
from itertools import groupby, permutations
from pathlib import Path

import numpy as np
import typer

from app.faces.detect import find_subject
from app.faces.liveness.movements import DIRECTIONS, Movement, Step
from app.faces.liveness.parallax import Tracker
from app.faces.pose import head_pose
from app.faces.sighting import Sighting
from app.inference.registry import Registry
from app.photos import Photo
from app.settings import Settings
from bench.data import in_parallel, photos, read, show
from bench.heads import PICTURES, Puppet
from bench.server import Server, serving

Script = Callable[[list[str]], list[str]]  # from the steps asked for to the steps made


def as_asked(steps: list[str]) -> list[str]:
    return steps


def out_of_order(steps: list[str]) -> list[str]:
    return steps[1:] + steps[:1] if len(set(steps)) > 1 else steps[1:]


def every_movement(_: list[str]) -> list[str]:
    return [*DIRECTIONS, "left"]


def attempt(server: Server, frame: Path, kind: str, script: Script, seed: int) -> str:
    dice = np.random.default_rng(seed)
    face = server.post("detect", frame.read_bytes()).json()["faces"][0]
    puppet = Puppet.of(kind, read(frame), np.array(face["landmarks"]), dice)
    challenge = server.post("liveness/challenges").json()
    reach = dice.uniform(1, 1.6) if kind in PICTURES else 1
    frames = puppet.perform(script(challenge["steps"]), dice, reach)
    answer = server.post("liveness", *frames, challenge_id=challenge["id"]).json()
    return str(next(iter(answer["reasons"]), "PASSED"))


def real_turns(models: Registry, groups: list[list[Path]]) -> list[str]:
    """From a frontal photo to another of that person, 12° to 35° away by the landmarks."""
    outcomes = []
    for group in groups:
        found = (find_subject(models.detector, Photo(path.read_bytes())) for path in group[:24])
        faces = [(f, head_pose(f.seen.landmarks).yaw) for f in found if isinstance(f, Sighting)]
        for (centre, start), (turned, end) in permutations(faces, 2):
            if abs(start) < 10 and 12 < abs(end - start) < 35:
                step: Step = "left" if end > start else "right"
                parallax = Tracker(centre).measure(turned)
                if parallax is None:
                    outcomes.append("flow lost")
                elif parallax.turn @ DIRECTIONS[step] < 0:
                    outcomes.append("wrong direction")
                else:
                    solid = Movement(step, [parallax]).solid
                    outcomes.append("right direction, " + ("solid" if solid else "not solid"))
    return outcomes


def main(data: Path, heads: int = 100, attacks: int = 30, seed: int = 0) -> None:
    frames = photos(data / "nuaa" / "live")
    trials: list[tuple[str, Script, int]] = [
        ("head", as_asked, heads),
        ("smooth head", as_asked, attacks),
        ("head", out_of_order, attacks),
        ("head", every_movement, attacks),
        *((kind, as_asked, attacks) for kind in (*PICTURES, "cone")),
    ]
    with serving() as server:
        for kind, script, count in trials:
            chosen = np.random.default_rng(seed).permutation(len(frames))[:count].tolist()
            jobs = [(frames[n], kind, script, seed + n) for n in chosen]
            show(f"{kind}, {script.__name__}", in_parallel(lambda job: attempt(server, *job), jobs))

    models = Registry(Settings())
    for name, paths in ("one NUAA sitting", frames), ("LFW", photos(data / "lfw")):
        groups = [list(same) for _, same in groupby(paths, lambda p: p.stem.rpartition("_")[0])]
        show(f"Real turns in {name}", real_turns(models, [g for g in groups if len(g) > 1]))
    for name in "cfp/frontal", "cfp/profile":
        found = (find_subject(models.detector, Photo(p.read_bytes())) for p in photos(data / name))
        yaws = [abs(head_pose(f.seen.landmarks).yaw) for f in found if isinstance(f, Sighting)]
        print(f"{name}: median yaw {np.median(yaws):.0f}°")


if __name__ == "__main__":
    typer.run(main)
