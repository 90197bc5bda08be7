"""The faces in a folder that has a folder for each person."""

import hashlib
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from tqdm.contrib.concurrent import thread_map

from app.core.arrays import Floats, Pixels
from app.core.errors import Invalid, Refusal
from app.core.reasons import Reason
from app.core.settings import usable_cores
from app.evaluation.pairs import Owners
from app.inference.manifest import FixedInput
from app.inference.network import Network
from app.inference.parallel import one_thread_each
from app.vision.faces.detect import find_subject
from app.vision.faces.detectors import Detector
from app.vision.faces.embed import prepare
from app.vision.folders import images_by_folder
from app.vision.photos import Photo


@dataclass(frozen=True, eq=False)
class People:
    faces: list[Pixels]  # aligned
    owners: Owners
    skipped: Counter[str]  # photos, by cause

    @property
    def count(self) -> int:
        return len(np.unique(self.owners))

    def only(self, owners: Owners) -> People:
        kept = np.flatnonzero(np.isin(self.owners, owners))
        return People([self.faces[i] for i in kept], self.owners[kept], Counter())


def read_people(detector: Detector, folder: Path, most_each: int | None = None) -> People:
    def face_in(path: Path) -> Pixels | str:
        try:
            subject = find_subject(detector, Photo(path.read_bytes()))
        except Refusal as refusal:
            return refusal.code
        return subject if isinstance(subject, Reason) else subject.aligned

    own = [paths[:most_each] for paths in images_by_folder(folder).values()]
    labels = [owner for owner, paths in enumerate(own) for _ in paths]
    one_thread_each()
    found = thread_map(
        face_in,
        [p for paths in own for p in paths],
        max_workers=usable_cores(),
        desc="Reading",
    )
    faces, owners, skipped, seen = [], [], Counter[str](), set()
    for owner, face in zip(labels, found, strict=True):
        if isinstance(face, str):
            skipped[face] += 1
        elif (digest := hashlib.sha256(face.tobytes()).digest()) in seen:
            skipped["copy"] += 1  # It would match itself, and flatter the model.
        else:
            seen.add(digest)
            faces.append(face)
            owners.append(owner)
    people = People(faces, np.array(owners, np.int64), skipped)
    if not 2 <= people.count < len(faces):
        raise Invalid(
            "too_few_people",
            f"{folder} has {len(faces)} usable photos of {people.count} people. It needs a folder"
            " for each person, and some people with two photos or more.",
        )
    return people


def run_on(network: Network, spec: FixedInput, faces: list[Pixels]) -> Floats:
    """The raw vector of each face."""

    def run(face: Pixels) -> Floats:
        return network(prepare(face, spec))[0].ravel()

    return np.array(thread_map(run, faces, max_workers=usable_cores(), desc="Embedding"))
