"""`doorsight evaluate` and `doorsight reembed`: trying another embedder, and moving to it."""

from importlib.util import find_spec
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm

from app.cli.options import EmbedderPath, Folder, face_models
from app.core.errors import Invalid
from app.core.settings import Settings
from app.evaluation.evaluate import Evaluation
from app.evaluation.evaluate import evaluate as measure
from app.evaluation.pairs import Curve
from app.evaluation.people import People, read_people
from app.evaluation.statistics import FEWEST_PEOPLE, replace_text, with_statistics
from app.gallery import reembed as moving
from app.gallery.threshold import for_search
from app.inference.manifest import Impostors
from app.site import open_site
from app.vision.faces.similarity import one_to_one

commands = typer.Typer()


@commands.command()
def evaluate(
    folder: Folder,
    path: EmbedderPath = None,
    curves: Annotated[Path, typer.Option(help="Where to draw them.")] = Path("evaluation.png"),
    write: Annotated[bool, typer.Option(help="Put the statistics in its manifest.")] = True,
) -> None:
    """Measure an embedder on DIR, which has a folder of photos for each person."""
    if curves.suffix.lower() not in (".png", ".svg", ".pdf") or not curves.parent.is_dir():
        raise typer.BadParameter("Name a .png, .svg or .pdf file in a folder that exists.")
    settings = Settings()
    detector, embedder = face_models(settings, path)
    people, manifest = read_people(detector, folder), embedder.manifest
    result = measure(embedder, people)
    keep = manifest.ours or not write
    describe(people)
    report(result, (keep and manifest.impostors) or result.impostors, settings.stranger_rate)
    if find_spec("matplotlib"):
        from app.evaluation.plot import plot

        plot(manifest.name, result.pairs, result.search, curves)
        typer.echo(f"\nDrew the curves in {curves}.")
    else:
        typer.echo("\nThe curves need the `charts` extra: pip install -e '.[charts]'")

    if result.impostors:
        typer.echo(f"Impostor statistics: {result.impostors}.")
    if keep:
        return
    if not result.impostors:
        raise Invalid(
            "too_few_people", f"No statistics were written: they need {FEWEST_PEOPLE} people."
        )
    text = with_statistics(manifest, result.impostors, result.strength)
    try:
        replace_text(manifest.path, text)
    except OSError:
        typer.echo(f"\n{manifest.path} cannot be written. Give it this text:\n\n{text}")
        raise
    typer.echo(f"Wrote them to {manifest.path}.")


@commands.command()
def reembed(
    drop_faces_without_crops: Annotated[
        bool, typer.Option(help="Only of people who also have a face with a crop.")
    ] = False,
) -> None:
    """Move the enrolled faces to the embedder in the models folder. It is safe to interrupt."""
    with open_site(Settings()) as site, tqdm(desc="Embedding", unit="face") as progress:
        moved = moving.reembed(site, drop_faces_without_crops, progress)
        name = site.models.embedder.manifest.name
    typer.echo(
        f"Moved {moved} faces to {name}. Restart the server."
        if moved
        else f"Nothing to do: no face is embedded with another model than {name}."
    )


def describe(people: People) -> None:
    skipped = ", ".join(f"{count} {cause}" for cause, count in people.skipped.most_common())
    typer.echo(
        f"{len(people.faces)} photos of {people.count} people. Skipped: {skipped or 'none'}."
    )


def report(result: Evaluation, impostors: Impostors | None, stranger_rate: float) -> None:
    pairs, search = result.pairs, result.search
    typer.echo(f"\nVerification: {pairs.right[0]} pairs of one person, {pairs.wrong[0]} of two")
    _table(pairs, "False matches", one_to_one(impostors) if impostors else None)
    typer.echo(
        f"\nSearch of {result.enrolled} people: {search.right[0]} tries by them,"
        f" {search.wrong[0]} by strangers"
    )
    floor = for_search(impostors, impostors, result.enrolled, stranger_rate) if impostors else None
    _table(search, "Strangers admitted", floor)


def _table(curve: Curve, errors: str, in_service: float | None) -> None:
    rates = filter(curve.shows, (1e-1, 1e-2, 1e-3, 1e-4, 1e-5))
    rows = [(curve.threshold_at(rate), "") for rate in rates]
    typer.echo(f"  Threshold {errors:>19}   Missed")
    for threshold, note in rows + ([(in_service, "  as served")] if in_service else []):
        false, missed = curve.rates_at(threshold)
        typer.echo(f"  {threshold:9.3f} {false:19.4%} {missed:8.2%}{note}")
