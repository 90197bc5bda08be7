"""Write a trained model's manifest beside it."""

from pathlib import Path

import pooch
import tomlkit


def write_manifest(model: Path, task: str, licence: str, authors: str, **rest: object) -> Path:
    facts = {"name": model.stem, "task": task, "file": model.name, "sha256": pooch.file_hash(model)}
    path = model.with_suffix(".toml")
    path.write_text(tomlkit.dumps(facts | {"licence": licence, "authors": authors} | rest), "utf-8")
    return path
