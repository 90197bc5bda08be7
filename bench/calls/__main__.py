import os
import tempfile
from pathlib import Path
from typing import Annotated

import typer

from bench.calls.commands import time_commands
from bench.calls.material import SIZES, prepare
from bench.calls.routes import time_routes


def main(
    data: Path,
    site: Annotated[list[str] | None, typer.Option(help="small or large; by default both.")] = None,
    only: Annotated[str, typer.Option(help="A pattern, for the rows to time.")] = "",
) -> None:
    """Time every route through HTTP and both SDKs, and every command."""
    for size in (SIZES[name] for name in site or SIZES):
        print(f"\n{size.people:,} people, {size.events:,} events, {size.templates} templates")
        with tempfile.TemporaryDirectory() as folder:
            place = prepare(size, data.absolute(), Path(folder))
            os.sync()
            time_routes(place, only)
            time_commands(place, only)


typer.run(main)
