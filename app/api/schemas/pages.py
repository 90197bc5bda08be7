"""Cursor pages."""

from collections.abc import Callable
from typing import Any, Self

from pydantic import BaseModel, ConfigDict, Field

from app.db import pages


def left_out() -> Any:
    """The default of a field that may be absent but not null. It stays out of the schema."""


class Strict(BaseModel):
    """A query or a JSON body. A misspelt filter must not quietly list everything."""

    model_config = ConfigDict(extra="forbid")


class PageQuery(Strict):
    cursor: str | None = Field(default=None, description="`next_cursor` of the previous page.")
    limit: int = Field(default=100, ge=1, le=1000)


class Page[T](BaseModel):
    items: list[T]
    next_cursor: str | None = Field(description="Null on the last page.", examples=[None])

    @classmethod
    def of[R](cls, page: pages.Page[R], convert: Callable[[R], T]) -> Self:
        return cls(items=list(map(convert, page.items)), next_cursor=page.next_cursor)
