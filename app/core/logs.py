"""The server's log: in a pipe or a file, a JSON object on each line, with no personal data."""

import logging
import traceback
import warnings
from contextvars import ContextVar
from typing import Any

from pythonjsonlogger.json import JsonFormatter

request_id: ContextVar[str | None] = ContextVar("request_id", default=None)

ROUTINE = ("uvicorn", "app.api.request_log")


def _without_text(error: BaseException | None) -> str:
    """Where it happened and its type. An exception's text may quote a name or a vector."""
    parts = []
    while error:
        frames = "".join(traceback.format_tb(error.__traceback__))
        parts.append(f"{frames}{type(error).__name__} {getattr(error, 'sqlite_errorname', '')}")
        error = error.exceptions[0] if isinstance(error, ExceptionGroup) else error.__cause__
    return "\nCaused by:\n".join(part.rstrip() for part in parts)


class PlainFormatter(logging.Formatter):
    def formatException(self, ei: Any) -> str:  # noqa: N802
        return _without_text(ei[1])


class Formatter(JsonFormatter):
    def __init__(self) -> None:
        super().__init__(
            ["levelname", "name", "message"],
            rename_fields={"levelname": "level", "name": "logger"},
            timestamp="time",
        )

    def process_log_record(self, log_data: dict[str, Any]) -> dict[str, Any]:
        log_data.pop("color_message", None)  # uvicorn's
        return log_data | ({"request_id": request} if (request := request_id.get()) else {})

    def formatException(self, ei: Any) -> str:  # noqa: N802
        return _without_text(ei[1])


def start_logging(level: str, plain: bool) -> None:
    """`plain` is for a person at a terminal, who is told only what needs their attention."""
    handler = logging.StreamHandler()
    handler.setFormatter(PlainFormatter() if plain else Formatter())
    if plain:
        handler.addFilter(lambda r: r.levelno > logging.INFO or not r.name.startswith(ROUTINE))
    logging.basicConfig(handlers=[handler], force=True)
    logging.captureWarnings(True)
    warnings.filterwarnings("ignore", module="PIL")  # It warns of each flaw in each upload.
    for name in "app", "uvicorn":
        logging.getLogger(name).setLevel(level.upper())
    # uvicorn announces each WebSocket with its path and query string.
    logging.getLogger("uvicorn.error").addFilter(
        lambda record: '"WebSocket ' not in str(record.msg)
    )
