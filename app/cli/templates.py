"""`doorsight templates`."""

from collections import Counter
from pathlib import Path
from typing import Annotated

import typer
from tqdm import tqdm
from tqdm.contrib.concurrent import thread_map

from app.core.errors import Invalid
from app.core.settings import Settings, usable_cores
from app.documents.generator.library import designs, write_photos, write_template
from app.documents.templates.folder import LAYOUT, list_library
from app.documents.templates.importer import import_entries
from app.site import open_site

commands = typer.Typer(
    name="templates", no_args_is_help=True, description="Manage the specimen library."
)


@commands.command("import")
def import_library(
    folder: Annotated[Path, typer.Argument(metavar="DIR", exists=True, file_okay=False)],
) -> None:
    """Load the specimen library in DIR. It is safe to repeat, and to run beside the server."""
    listing = list_library(folder)
    results, skipped = Counter[str](), listing.skipped
    if listing.entries:
        with open_site(Settings()) as site:
            outcomes = import_entries(site, listing.entries)
            for outcome in tqdm(outcomes, "Importing", len(listing.entries), unit="image"):
                results[outcome.result] += 1
                skipped |= outcome.skipped
    for path, reason in sorted(skipped.items()):
        typer.echo(f"Skipped {str(path.relative_to(folder))!r}: {reason}")
    if results.total() == results["skipped"]:
        raise Invalid("no_specimens", f"No specimen could be read. The layout is {LAYOUT}.")
    counts = ", ".join(
        f"{results[result]} {result}" for result in ("added", "replaced", "unchanged")
    )
    typer.echo(f"Images: {counts}. Files skipped: {len(skipped)}.")


@commands.command()
def generate(
    folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)],
    count: Annotated[int, typer.Option("--templates", min=1)] = 5,
    samples: Annotated[int, typer.Option(min=1, help="Holders for each template.")] = 1,
    backs: bool = True,
    uv: bool = True,
    seed: Annotated[int, typer.Option(min=0)] = 0,
) -> None:
    """Draw a library of fictitious documents in DIR/library, and photos to try in DIR/photos."""
    chosen = designs(seed, count)
    thread_map(
        lambda design: write_template(folder / "library", design, samples, backs, uv),
        chosen,
        max_workers=usable_cores(),
    )
    write_photos(folder / "photos", chosen[0])
