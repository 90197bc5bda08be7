from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.key import Key
    from ..models.relay_state import RelayState


T = TypeVar("T", bound="Door")


@_attrs_define
class Door:
    """
    Attributes:
        id (str): That of its key.
        key (Key):
        relay (None | RelayState):
        locked_down (bool): By itself, or with the whole site.
        own_lockdown (bool): By itself, so it outlasts one of the whole site.
    """

    id: str
    key: Key
    relay: None | RelayState
    locked_down: bool
    own_lockdown: bool
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.relay_state import RelayState  # noqa: PLC0415

        id = self.id

        key = self.key.to_dict()

        relay: dict[str, Any] | None
        if isinstance(self.relay, RelayState):
            relay = self.relay.to_dict()
        else:
            relay = self.relay

        locked_down = self.locked_down

        own_lockdown = self.own_lockdown

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "key": key,
                "relay": relay,
                "locked_down": locked_down,
                "own_lockdown": own_lockdown,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.key import Key  # noqa: PLC0415
        from ..models.relay_state import RelayState  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        key = Key.from_dict(d.pop("key"))

        def _parse_relay(data: object) -> None | RelayState:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                relay_type_0 = RelayState.from_dict(data)

                return relay_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(None | RelayState, data)

        relay = _parse_relay(d.pop("relay"))

        locked_down = d.pop("locked_down")

        own_lockdown = d.pop("own_lockdown")

        door = cls(
            id=id,
            key=key,
            relay=relay,
            locked_down=locked_down,
            own_lockdown=own_lockdown,
        )

        door.additional_properties = d
        return door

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
