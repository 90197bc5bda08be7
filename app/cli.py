"""The `doorsight` command."""

import json
import logging
import sys
from pathlib import Path
from typing import Annotated

import typer
import uvicorn
from pydantic import ValidationError
from sqlalchemy.exc import DatabaseError

from app.allocator import release_large_blocks
from app.commands.embedders import embedders
from app.commands.templates import templates
from app.commands.train import train
from app.errors import Refusal
from app.inference.catalogue import read_manifests
from app.inference.files import fetch
from app.main import create_app
from app.services.keys import ensure_admin_key
from app.services.site import open_site
from app.services.warm_up import warm_up
from app.settings import Settings

# A rich traceback would print local variables, and those hold keys and names.
cli = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
models = typer.Typer(no_args_is_help=True)
cli.add_typer(models, name="models", help="Manage model files.")
cli.add_typer(embedders)
cli.add_typer(train, name="train")
cli.add_typer(templates, name="templates")


@cli.command()
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 accepts other machines.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
) -> None:
    """Migrate the database, fetch missing models, warm up and serve."""
    release_large_blocks()
    with open_site(Settings()) as site:
        warm_up(site)
        if key := ensure_admin_key(site):
            typer.echo(f"\nAdmin key, shown only this once: {key}\n")
        # The access log is off because query strings hold names.
        uvicorn.run(create_app(site), host=host, port=port, access_log=False, server_header=False)


@cli.command()
def openapi() -> None:
    """Print the OpenAPI document, for generating clients."""
    typer.echo(json.dumps(create_app(None).openapi(), indent=1))


@models.command("fetch")
def fetch_models(folder: Annotated[Path, typer.Argument(metavar="DIR", file_okay=False)]) -> None:
    """Download every model into DIR, to carry to an offline box as DOORSIGHT_MODELS_DIR."""
    failed = False
    for manifest in filter(lambda each: each.source, read_manifests(folder)):
        try:
            typer.echo(fetch(manifest, folder))
        except Refusal as refusal:
            typer.echo(refusal, err=True)
            failed = True
    raise typer.Exit(failed)


def main() -> None:
    logging.basicConfig(format="%(levelname)s: %(message)s")
    logging.getLogger("app").setLevel(logging.INFO)
    try:
        cli()
    except ValidationError as error:
        faults = [f"DOORSIGHT_{e['loc'][0]}".upper() + f": {e['msg']}." for e in error.errors()]
        sys.exit("\n".join(faults))
    except DatabaseError as error:
        sys.exit(f"The database cannot be used: {error.orig}.")
    except (Refusal, OSError) as error:
        sys.exit(str(error))
