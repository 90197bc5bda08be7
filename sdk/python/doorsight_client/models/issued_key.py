from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.issued_key_direction_type_0 import (
    IssuedKeyDirectionType0,
    check_issued_key_direction_type_0,
)
from ..models.issued_key_liveness_type_0 import (
    IssuedKeyLivenessType0,
    check_issued_key_liveness_type_0,
)
from ..models.issued_key_role import IssuedKeyRole, check_issued_key_role

T = TypeVar("T", bound="IssuedKey")


@_attrs_define
class IssuedKey:
    """
    Attributes:
        id (str):
        name (str):
        role (IssuedKeyRole):
        groups (list[str] | None): Null for no limit.
        liveness (IssuedKeyLivenessType0 | None):
        rate_limit (int | None):
        schedule (None | str):
        direction (IssuedKeyDirectionType0 | None):
        recognize_everyone (bool):
        created_at (datetime.datetime):
        expires_at (datetime.datetime | None):
        revoked_at (datetime.datetime | None):
        secret (str): For `Authorization: Bearer`. It is shown only this once.
    """

    id: str
    name: str
    role: IssuedKeyRole
    groups: list[str] | None
    liveness: IssuedKeyLivenessType0 | None
    rate_limit: int | None
    schedule: None | str
    direction: IssuedKeyDirectionType0 | None
    recognize_everyone: bool
    created_at: datetime.datetime
    expires_at: datetime.datetime | None
    revoked_at: datetime.datetime | None
    secret: str
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        name = self.name

        role: str = self.role

        groups: list[str] | None
        if isinstance(self.groups, list):
            groups = self.groups

        else:
            groups = self.groups

        liveness: None | str
        if isinstance(self.liveness, str):
            liveness = self.liveness
        else:
            liveness = self.liveness

        rate_limit: int | None
        rate_limit = self.rate_limit

        schedule: None | str
        schedule = self.schedule

        direction: None | str
        if isinstance(self.direction, str):
            direction = self.direction
        else:
            direction = self.direction

        recognize_everyone = self.recognize_everyone

        created_at = self.created_at.isoformat()

        expires_at: None | str
        if isinstance(self.expires_at, datetime.datetime):
            expires_at = self.expires_at.isoformat()
        else:
            expires_at = self.expires_at

        revoked_at: None | str
        if isinstance(self.revoked_at, datetime.datetime):
            revoked_at = self.revoked_at.isoformat()
        else:
            revoked_at = self.revoked_at

        secret = self.secret

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "name": name,
                "role": role,
                "groups": groups,
                "liveness": liveness,
                "rate_limit": rate_limit,
                "schedule": schedule,
                "direction": direction,
                "recognize_everyone": recognize_everyone,
                "created_at": created_at,
                "expires_at": expires_at,
                "revoked_at": revoked_at,
                "secret": secret,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        id = d.pop("id")

        name = d.pop("name")

        role = check_issued_key_role(d.pop("role"))

        def _parse_groups(data: object) -> list[str] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                groups_type_0 = cast(list[str], data)

                return groups_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(list[str] | None, data)

        groups = _parse_groups(d.pop("groups"))

        def _parse_liveness(data: object) -> IssuedKeyLivenessType0 | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                liveness_type_0 = check_issued_key_liveness_type_0(data)

                return liveness_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(IssuedKeyLivenessType0 | None, data)

        liveness = _parse_liveness(d.pop("liveness"))

        def _parse_rate_limit(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        rate_limit = _parse_rate_limit(d.pop("rate_limit"))

        def _parse_schedule(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        schedule = _parse_schedule(d.pop("schedule"))

        def _parse_direction(data: object) -> IssuedKeyDirectionType0 | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                direction_type_0 = check_issued_key_direction_type_0(data)

                return direction_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(IssuedKeyDirectionType0 | None, data)

        direction = _parse_direction(d.pop("direction"))

        recognize_everyone = d.pop("recognize_everyone")

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        def _parse_expires_at(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                expires_at_type_0 = datetime.datetime.fromisoformat(data)

                return expires_at_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.datetime | None, data)

        expires_at = _parse_expires_at(d.pop("expires_at"))

        def _parse_revoked_at(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                revoked_at_type_0 = datetime.datetime.fromisoformat(data)

                return revoked_at_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.datetime | None, data)

        revoked_at = _parse_revoked_at(d.pop("revoked_at"))

        secret = d.pop("secret")

        issued_key = cls(
            id=id,
            name=name,
            role=role,
            groups=groups,
            liveness=liveness,
            rate_limit=rate_limit,
            schedule=schedule,
            direction=direction,
            recognize_everyone=recognize_everyone,
            created_at=created_at,
            expires_at=expires_at,
            revoked_at=revoked_at,
            secret=secret,
        )

        issued_key.additional_properties = d
        return issued_key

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
