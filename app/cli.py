"""The `doorsight` command."""

import json
import logging
import signal
import sqlite3
import sys
from pathlib import Path
from typing import Annotated

import typer
from pydantic import ValidationError
from sqlalchemy.exc import DatabaseError

from app.commands.backups import backups
from app.commands.checks import checks
from app.commands.embedders import embedders
from app.commands.keys import keys
from app.commands.persons import persons
from app.commands.serve import serving
from app.commands.templates import templates
from app.commands.train import train
from app.commands.watch import watching
from app.db.database import OUTAGES, outage
from app.errors import Refusal
from app.inference.catalogue import read_manifests
from app.inference.files import fetch
from app.main import create_app

# A rich traceback would print local variables, and those hold keys and names.
cli = typer.Typer(no_args_is_help=True, add_completion=False, pretty_exceptions_enable=False)
models = typer.Typer(no_args_is_help=True)
for commands in serving, watching, checks, backups, embedders:
    cli.add_typer(commands)
cli.add_typer(persons, name="persons")
cli.add_typer(keys, name="keys")
cli.add_typer(templates, name="templates")
cli.add_typer(models, name="models", help="Manage model files.")
cli.add_typer(train, name="train")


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
    signal.signal(signal.SIGTERM, lambda *_: sys.exit(143))  # so that drafts are cleared away
    try:
        cli()
    except ValidationError as error:
        faults = [f"DOORSIGHT_{e['loc'][0]}".upper() + f": {e['msg']}." for e in error.errors()]
        sys.exit("\n".join(faults))
    except (DatabaseError, sqlite3.DatabaseError, *OUTAGES) as error:
        sys.exit(str(outage(error)))
    except (Refusal, OSError) as error:
        sys.exit(str(error))
