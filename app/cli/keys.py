"""`doorsight keys`. Whoever can run it owns the database, so it asks for no key."""

from datetime import timedelta
from typing import Annotated

import typer

from app.auth import keys as managing
from app.auth.first_key import recover_admin_key
from app.cli.options import checked_as
from app.core.caller import SYSTEM_CALLER, KeyRole
from app.core.clock import now
from app.core.levels import Level
from app.core.settings import Settings
from app.core.text import Text
from app.site import open_site

commands = typer.Typer(
    name="keys", no_args_is_help=True, description="Manage API keys, or recover a lost admin key."
)


@commands.command()
def recover() -> None:
    """Replace the first admin key with a new one, and print it. The server need not stop."""
    settings = Settings()
    with open_site(settings) as site:
        typer.echo(recover_admin_key(site))
    typer.echo(
        "If the server has DOORSIGHT_ADMIN_KEY set, unset it before its next start.", err=True
    )


@commands.command()
def create(
    name: Annotated[str, typer.Argument(parser=checked_as(Text), metavar="NAME")],
    role: Annotated[KeyRole, typer.Option()],
    group: Annotated[
        list[str] | None, typer.Option(metavar="NAME", help="Repeat it for several.")
    ] = None,
    liveness: Annotated[Level | None, typer.Option(help="A door's or a desk's minimum.")] = None,
    days: Annotated[int | None, typer.Option(min=1, max=36500, help="Until it expires.")] = None,
    recognize_everyone: Annotated[
        bool, typer.Option(help="Let a recorder name staff and visitors too.")
    ] = False,
) -> None:
    """Make a key, and print it this once."""
    fields = managing.KeyFields(
        name=name, groups=group or None, recognize_everyone=recognize_everyone
    )
    if liveness:
        fields["liveness"] = liveness
    if days:
        fields["expires_at"] = now() + timedelta(days=days)
    with open_site(Settings()) as site:
        typer.echo(managing.create_key(site, SYSTEM_CALLER, role, fields).secret)


@commands.command("list")
def list_keys() -> None:
    """Print each key's id, role, state and name."""
    with open_site(Settings()) as site:
        for key in (each.key for each in managing.list_keys(site.db, None, 10**6).items):
            expired = site.clock.read().may_be_past(key.expires_at)
            state = "revoked" if key.revoked_at else "expired" if expired else "active"
            typer.echo(f"{key.id:24}  {key.role:8}  {state:7}  {key.name}")


@commands.command()
def revoke(key_id: Annotated[str, typer.Argument(metavar="ID")]) -> None:
    """Stop a key at once, and for good."""
    with open_site(Settings()) as site:
        managing.revoke_key(site, SYSTEM_CALLER, key_id)
    typer.echo("Revoked.")
