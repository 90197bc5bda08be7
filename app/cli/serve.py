"""`doorsight serve` and `doorsight openapi`."""

import gc
import json
import logging
import signal
import socket
import sys
from collections.abc import Callable
from typing import Annotated

import typer
import uvicorn

from app.api.routes.stream import MAX_FRAME_BYTES
from app.auth.first_key import ensure_admin_key
from app.cli.greeting import greeting
from app.core.allocator import release_large_blocks
from app.core.logs import start_logging
from app.core.settings import Settings
from app.main import create_app
from app.operations.warm_up import warm_up
from app.site import open_site

GRACE = 8  # seconds for requests to finish; Docker waits 10
KEEP_ALIVE = 150  # seconds; longer than proxies keep a connection, or they post into a closing one

log = logging.getLogger(__name__)
commands = typer.Typer()


class _Server(uvicorn.Server):
    def __init__(self, config: uvicorn.Config, on_listening: Callable[[int], None]) -> None:
        super().__init__(config)
        self._on_listening = on_listening

    async def startup(self, sockets: list[socket.socket] | None = None) -> None:
        try:
            await super().startup(sockets)
        except SystemExit:
            log.error("It could not start. If the port is in use, add --port.")
            raise
        if self.started:
            self._on_listening(self.servers[0].sockets[0].getsockname()[1])


@commands.command()
def serve(
    host: Annotated[str, typer.Option(help="0.0.0.0 accepts other machines.")] = "127.0.0.1",
    port: Annotated[int, typer.Option(min=0, max=65535)] = 8000,
) -> None:
    """Migrate the database, fetch missing models, warm up and serve."""
    settings = Settings()
    at_a_terminal = sys.stderr.isatty()
    start_logging(settings.log_level, plain=at_a_terminal)
    release_large_blocks()
    # uvicorn passes the signal on once it has stopped. By default that would skip closing the site.
    for stop in signal.SIGTERM, signal.SIGINT:
        signal.signal(stop, lambda *_: sys.exit())
    with open_site(settings) as site:
        warm_up(site)
        if key := ensure_admin_key(site):
            typer.echo(f"\nAdmin key, shown only this once: {key}\n")
        app = create_app(site)
        config = uvicorn.Config(
            app,
            host=host,
            port=port,
            ssl_certfile=settings.tls_cert,
            ssl_keyfile=settings.tls_key,
            log_config=None,
            access_log=False,  # It would hold query strings, and those hold names.
            server_header=False,
            ws_max_size=MAX_FRAME_BYTES,
            ws_per_message_deflate=False,
            timeout_graceful_shutdown=GRACE,
            timeout_keep_alive=KEEP_ALIVE,
            forwarded_allow_ips="*",  # Only redirects use what a proxy says, and go to who said it.
        )

        def greet(port: int) -> None:
            if at_a_terminal:
                typer.echo("\n".join(greeting(site, host, port, bool(key))), err=True)
            else:
                for reason in site.models.missing.values():
                    log.error("%s", reason)

        server = _Server(config, greet)
        app.state.is_stopping = lambda: server.should_exit
        gc.freeze()  # Or each full collection would walk all that is loaded, and stall every call.
        sys.setswitchinterval(0.0005)  # A door call hands over the GIL dozens of times.
        server.run()


@commands.command()
def openapi() -> None:
    """Print the OpenAPI document, for generating clients."""
    typer.echo(json.dumps(create_app(None).openapi(), indent=1))
