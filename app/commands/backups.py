"""`doorsight backup`, `restore` and `move-database`."""

from datetime import datetime
from pathlib import Path
from typing import Annotated

import typer

from app.commands.options import File
from app.services import backup as copying
from app.services import restore as restoring
from app.settings import Settings

commands = typer.Typer()


@commands.command()
def backup(
    target: Annotated[
        Path, typer.Argument(metavar="[FILE]", help="Or a folder, for a name with the time in it.")
    ] = Path(),
    overwrite: bool = False,
) -> None:
    """Write everything that the site holds to one file. The server can keep running."""
    if target.is_dir():
        target /= f"doorsight-{datetime.now().astimezone():%Y%m%d-%H%M%S}.zip"
    if not target.parent.is_dir():
        raise typer.BadParameter(f"There is no folder {target.parent}.")
    typer.echo(f"Wrote {target}: {copying.back_up(Settings(), target, overwrite)}.")


@commands.command()
def restore(
    file: File,
    overwrite: Annotated[bool, typer.Option(help="Replace what the site holds now.")] = False,
    check: Annotated[bool, typer.Option(help="Only check the file.")] = False,
) -> None:
    """Check a backup, and make it the site's data. Stop the server first."""
    if check:
        typer.echo(f"The backup is whole: {restoring.check_backup(Settings(), file)}.")
        return
    result = restoring.restore(Settings(), file, overwrite)
    typer.echo(f"Restored {result.contents}.")
    typer.echo(
        f"As since the backup, {result.erased} people stay erased and {result.revoked} keys dead."
        if result.over_a_site
        else "There was no site here to ask, so repeat any erasure and revocation since the backup."
    )


@commands.command("move-database")
def move_database(
    url: Annotated[str, typer.Argument(envvar="DOORSIGHT_TARGET_URL", help="An empty database.")],
) -> None:
    """Copy the site to PostgreSQL, or back to SQLite. Stop the server first."""
    typer.echo(f"Copied {copying.move_database(Settings(), Settings(database_url=url).database)}.")
    typer.echo(
        "Serve with DOORSIGHT_DATABASE_URL set to the new database. Once that works, delete the old"
        " one: erasures will not reach it."
    )
