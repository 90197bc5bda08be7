from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="NewWebhook")


@_attrs_define
class NewWebhook:
    """
    Attributes:
        url (str):
        types (list[str] | Unset):
        doors (list[str] | None | Unset): Only events from these door keys, by id. A relay should name its own door.
    """

    url: str
    types: list[str] | Unset = UNSET
    doors: list[str] | None | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        url = self.url

        types: list[str] | Unset = UNSET
        if not isinstance(self.types, Unset):
            types = self.types

        doors: list[str] | None | Unset
        if isinstance(self.doors, Unset):
            doors = UNSET
        elif isinstance(self.doors, list):
            doors = self.doors

        else:
            doors = self.doors

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "url": url,
            }
        )
        if types is not UNSET:
            field_dict["types"] = types
        if doors is not UNSET:
            field_dict["doors"] = doors

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        url = d.pop("url")

        types = cast(list[str], d.pop("types", UNSET))

        def _parse_doors(data: object) -> list[str] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                doors_type_0 = cast(list[str], data)

                return doors_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(list[str] | None | Unset, data)

        doors = _parse_doors(d.pop("doors", UNSET))

        new_webhook = cls(
            url=url,
            types=types,
            doors=doors,
        )

        return new_webhook
