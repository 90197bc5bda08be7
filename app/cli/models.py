"""`doorsight models`."""

from pathlib import Path
from typing import Annotated

import typer

from app.inference.catalogue import read_manifests
from app.inference.files import MissingFile, fetch

commands = typer.Typer(name="models", no_args_is_help=True, description="Manage model files.")


@commands.command("fetch")
def fetch_models(folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)]) -> None:
    """Download every model into DIR, to carry to an offline box as DOORSIGHT_MODELS_DIR."""
    failed = False
    for manifest in filter(lambda each: each.source, read_manifests(folder)):
        try:
            typer.echo(fetch(manifest, folder))
        except MissingFile as missing:
            typer.echo(f"{missing.cause} Its address is {manifest.source}", err=True)
            failed = True
    raise typer.Exit(failed)
