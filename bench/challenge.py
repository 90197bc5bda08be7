"""The challenge, without HTTP: real clips and poses, then simulated heads and pictures.

The pictures are live frames that fill the image, so the passive check is no help against them.
"""

import time
from collections.abc import Callable
from itertools import permutations
from pathlib import Path

import numpy as np
import typer

from app.inference.parallel import one_thread_each
from app.site import Site
from app.vision.clips import analyse_clip
from app.vision.faces.detected import DetectedFace
from app.vision.faces.frames import FrameReader
from app.vision.liveness.movements import DIRECTIONS, STEPS, Step
from app.vision.liveness.verdict import check_challenge
from app.vision.photos import Photo, to_jpeg
from app.vision.subject import subject_of
from bench.data import in_parallel, photos, posed, read, show
from bench.footage import Recording, empty_site, labelled_clips, streamed, uploaded
from bench.heads import PICTURES, SimulatedFace

Script = Callable[[list[Step]], list[Step]]  # from the steps asked for to the steps made


def as_asked(steps: list[Step]) -> list[Step]:
    return steps


def out_of_order(steps: list[Step]) -> list[Step]:
    return steps[1:] + steps[:1] if len(set(steps)) > 1 else steps[1:]


def every_movement(_: list[Step]) -> list[Step]:
    return [*DIRECTIONS, "left"]


def drawn(rng: np.random.Generator) -> list[Step]:
    return [list(DIRECTIONS)[n] for n in rng.integers(len(DIRECTIONS), size=STEPS)]


def real_clips(site: Site, footage: Path) -> None:
    def submissions(clip: Recording) -> list[list[bytes]]:
        return [clip.frames(), [clip.video("mp4", 90)], [clip.video("webm")]]

    outcomes: dict[str, list[str]] = {}
    for clip in labelled_clips(footage):
        read = in_parallel(
            lambda files: analyse_clip(site.models, files, "challenge"), submissions(clip)
        )
        asked = clip.steps or [*(check_challenge(read[1], []).movements or []), *DIRECTIONS][:STEPS]
        for steps in dict.fromkeys(permutations(asked)):
            verdicts = [check_challenge(each, steps) for each in read]
            results = [str(next(iter(each.reasons), "PASSED")) for each in verdicts]
            results += [streamed(site, clip, steps, rate) for rate in (20, 8)]
            if right := list(steps) == clip.steps:
                print(f"{clip.name:20}", *results, verdicts[0].movements, verdicts[1].movements)
            elif "PASSED" in results:
                print(f"{clip.name:20} also passes as", *steps, results)
            ways = "30 frames", "MP4", "WebM", "a stream", "a slow stream"
            for way, result in zip(ways, results, strict=True):
                title = f"Real clips in {clip.kind}/, as {way}" if right else "In another order"
                outcomes.setdefault(title, []).append(result)
    for title, results in outcomes.items():
        show(title, results)


def time_frames(site: Site, footage: Path) -> None:
    """As a stream reads the frames of a challenge, on one core."""
    one_thread_each()
    taken, followed = [], []
    for clip in (each for each in labelled_clips(footage) if each.steps):
        reader = FrameReader(site.models)
        for now, image in zip(clip.times, clip.images, strict=True):
            started = time.perf_counter()
            frame = reader.read(Photo(image), "challenge", 0, now, may_follow=True)
            taken.append(1000 * (time.perf_counter() - started))
            followed.append(any(face.follows for face in frame.faces))
    print(
        f"{len(taken)} real frames, {np.mean(followed):.0%} followed: {np.mean(taken):.1f} ms each"
    )


def real_poses(site: Site, data: Path, rng: np.random.Generator) -> None:
    trials = [(each, drawn(rng)) for each in sorted(data.glob("pointing04/*/")) for _ in range(15)]

    def stills(sitting: Path, steps: list[Step], swing: tuple[int, ...]) -> list[Path]:
        turns = [posed(sitting, step, degrees) for step in steps for degrees in (*swing, 0)]
        return [posed(sitting, "left", 0), *turns]

    for swing in (15, 30, 15), (30,), (15,):
        jobs = [(list(map(Path.read_bytes, stills(*each, swing))), each[1]) for each in trials]
        results = in_parallel(lambda job: uploaded(site, *job), jobs)
        show(f"Pointing'04 as frames, through {swing}°", results)

    def shaken(path: Path) -> bytes:
        moved = np.roll(read(path), rng.integers(-1, 2, 2).tolist(), (0, 1))
        return to_jpeg((moved + rng.normal(0, 2, moved.shape)).clip(0, 255).astype(np.uint8))

    results = []
    for sitting, steps in trials[::15]:
        for swing, hold in ((30,), 5), ((15, 30, 15), 4), ((15, 30, 15), 1):
            first, *rest = stills(sitting, steps, swing)
            images = [shaken(path) for path in [first] * 5 + rest + [first] for _ in range(hold)]
            switched = Recording.at(10, images)
            results += [streamed(site, switched, steps), uploaded(site, [switched.video()], steps)]
    show("Pointing'04 stills, switched on a stream and in a video", results)


def simulated(site: Site, frame: Path, kind: str, script: Script, seed: int) -> str:
    rng, face = np.random.default_rng(seed), subject_of(site.models, frame.read_bytes(), "image")
    assert isinstance(face, DetectedFace)
    simulated_face, steps = (
        SimulatedFace.of(kind, read(frame), face.face.landmarks, rng),
        drawn(rng),
    )
    reach = 1 if kind == "head" else rng.uniform(1, 1.6)
    return uploaded(site, simulated_face.perform(script(steps), rng, reach), steps)


def main(data: Path, footage: Path | None = None, count: int = 40, seed: int = 0) -> None:
    frames, rng = photos(data / "nuaa" / "live"), np.random.default_rng(seed)
    trials: list[tuple[str, Script]] = [
        *(("head", script) for script in (as_asked, out_of_order, every_movement)),
        *((kind, as_asked) for kind in (*PICTURES, "cone", "dome")),
    ]
    with empty_site() as site:
        if footage:
            time_frames(site, footage)
            real_clips(site, footage)
        real_poses(site, data, rng)
        for kind, script in trials * bool(count):
            chosen = rng.permutation(len(frames))[:count].tolist()
            jobs = [(frames[n], kind, script, seed + n) for n in chosen]
            results = in_parallel(lambda job: simulated(site, *job), jobs)
            show(f"Simulated {kind}, {script.__name__}", results)


if __name__ == "__main__":
    typer.run(main)
