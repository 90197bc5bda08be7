from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..models.new_key_direction_type_0 import NewKeyDirectionType0, check_new_key_direction_type_0
from ..models.new_key_liveness import NewKeyLiveness, check_new_key_liveness
from ..models.new_key_role import NewKeyRole, check_new_key_role
from ..types import UNSET, Unset

T = TypeVar("T", bound="NewKey")


@_attrs_define
class NewKey:
    """
    Attributes:
        name (str):
        role (NewKeyRole):
        groups (list[str] | None | Unset): Whom a door admits, null being everyone; or the groups that a desk may grant.
        liveness (NewKeyLiveness | Unset): The minimum for a door, at first `challenge`; or for a desk, at first none.
        rate_limit (int | Unset): Requests a minute; at first 600, or a recorder's 6,000.
        expires_at (datetime.datetime | None | Unset): Null for never.
        schedule (None | str | Unset): A door's. Null for any time.
        direction (NewKeyDirectionType0 | None | Unset): A door's, for attendance.
        recognize_everyone (bool | Unset): Lets a recorder name staff and visitors too.
    """

    name: str
    role: NewKeyRole
    groups: list[str] | None | Unset = UNSET
    liveness: NewKeyLiveness | Unset = UNSET
    rate_limit: int | Unset = UNSET
    expires_at: datetime.datetime | None | Unset = UNSET
    schedule: None | str | Unset = UNSET
    direction: NewKeyDirectionType0 | None | Unset = UNSET
    recognize_everyone: bool | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        role: str = self.role

        groups: list[str] | None | Unset
        if isinstance(self.groups, Unset):
            groups = UNSET
        elif isinstance(self.groups, list):
            groups = self.groups

        else:
            groups = self.groups

        liveness: str | Unset = UNSET
        if not isinstance(self.liveness, Unset):
            liveness = self.liveness

        rate_limit = self.rate_limit

        expires_at: None | str | Unset
        if isinstance(self.expires_at, Unset):
            expires_at = UNSET
        elif isinstance(self.expires_at, datetime.datetime):
            expires_at = self.expires_at.isoformat()
        else:
            expires_at = self.expires_at

        schedule: None | str | Unset
        if isinstance(self.schedule, Unset):
            schedule = UNSET
        else:
            schedule = self.schedule

        direction: None | str | Unset
        if isinstance(self.direction, Unset):
            direction = UNSET
        elif isinstance(self.direction, str):
            direction = self.direction
        else:
            direction = self.direction

        recognize_everyone = self.recognize_everyone

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "name": name,
                "role": role,
            }
        )
        if groups is not UNSET:
            field_dict["groups"] = groups
        if liveness is not UNSET:
            field_dict["liveness"] = liveness
        if rate_limit is not UNSET:
            field_dict["rate_limit"] = rate_limit
        if expires_at is not UNSET:
            field_dict["expires_at"] = expires_at
        if schedule is not UNSET:
            field_dict["schedule"] = schedule
        if direction is not UNSET:
            field_dict["direction"] = direction
        if recognize_everyone is not UNSET:
            field_dict["recognize_everyone"] = recognize_everyone

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        name = d.pop("name")

        role = check_new_key_role(d.pop("role"))

        def _parse_groups(data: object) -> list[str] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                groups_type_0 = cast(list[str], data)

                return groups_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(list[str] | None | Unset, data)

        groups = _parse_groups(d.pop("groups", UNSET))

        _liveness = d.pop("liveness", UNSET)
        liveness: NewKeyLiveness | Unset
        if isinstance(_liveness, Unset):
            liveness = UNSET
        else:
            liveness = check_new_key_liveness(_liveness)

        rate_limit = d.pop("rate_limit", UNSET)

        def _parse_expires_at(data: object) -> datetime.datetime | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                expires_at_type_0 = datetime.datetime.fromisoformat(data)

                return expires_at_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.datetime | None | Unset, data)

        expires_at = _parse_expires_at(d.pop("expires_at", UNSET))

        def _parse_schedule(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        schedule = _parse_schedule(d.pop("schedule", UNSET))

        def _parse_direction(data: object) -> NewKeyDirectionType0 | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                direction_type_0 = check_new_key_direction_type_0(data)

                return direction_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(NewKeyDirectionType0 | None | Unset, data)

        direction = _parse_direction(d.pop("direction", UNSET))

        recognize_everyone = d.pop("recognize_everyone", UNSET)

        new_key = cls(
            name=name,
            role=role,
            groups=groups,
            liveness=liveness,
            rate_limit=rate_limit,
            expires_at=expires_at,
            schedule=schedule,
            direction=direction,
            recognize_everyone=recognize_everyone,
        )

        return new_key
