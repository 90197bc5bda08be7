from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="IssuedWebhook")


@_attrs_define
class IssuedWebhook:
    """
    Attributes:
        id (str):
        url (str): Without any user name and password.
        types (list[str]):
        doors (list[str] | None):
        waiting (int): Events in the outbox.
        delivered (int):
        dropped (int): Events that went stale before they could be delivered.
        last_error (None | str): Null once an attempt succeeds.
        disabled (bool): It answered 410. A ping that succeeds enables it again.
        created_at (datetime.datetime):
        secret (str): For checking signatures. It is shown only this once.
    """

    id: str
    url: str
    types: list[str]
    doors: list[str] | None
    waiting: int
    delivered: int
    dropped: int
    last_error: None | str
    disabled: bool
    created_at: datetime.datetime
    secret: str
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        url = self.url

        types = self.types

        doors: list[str] | None
        if isinstance(self.doors, list):
            doors = self.doors

        else:
            doors = self.doors

        waiting = self.waiting

        delivered = self.delivered

        dropped = self.dropped

        last_error: None | str
        last_error = self.last_error

        disabled = self.disabled

        created_at = self.created_at.isoformat()

        secret = self.secret

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "url": url,
                "types": types,
                "doors": doors,
                "waiting": waiting,
                "delivered": delivered,
                "dropped": dropped,
                "last_error": last_error,
                "disabled": disabled,
                "created_at": created_at,
                "secret": secret,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        id = d.pop("id")

        url = d.pop("url")

        types = cast(list[str], d.pop("types"))

        def _parse_doors(data: object) -> list[str] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                doors_type_0 = cast(list[str], data)

                return doors_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(list[str] | None, data)

        doors = _parse_doors(d.pop("doors"))

        waiting = d.pop("waiting")

        delivered = d.pop("delivered")

        dropped = d.pop("dropped")

        def _parse_last_error(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        last_error = _parse_last_error(d.pop("last_error"))

        disabled = d.pop("disabled")

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        secret = d.pop("secret")

        issued_webhook = cls(
            id=id,
            url=url,
            types=types,
            doors=doors,
            waiting=waiting,
            delivered=delivered,
            dropped=dropped,
            last_error=last_error,
            disabled=disabled,
            created_at=created_at,
            secret=secret,
        )

        issued_webhook.additional_properties = d
        return issued_webhook

    @property
    def additional_keys(self) -> list[str]:
        return list(self.additional_properties.keys())

    def __getitem__(self, key: str) -> Any:
        return self.additional_properties[key]

    def __setitem__(self, key: str, value: Any) -> None:
        self.additional_properties[key] = value

    def __delitem__(self, key: str) -> None:
        del self.additional_properties[key]

    def __contains__(self, key: str) -> bool:
        return key in self.additional_properties
