from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.person_kind import PersonKind, check_person_kind
from ..models.person_status import PersonStatus, check_person_status

if TYPE_CHECKING:
    from ..models.person_metadata import PersonMetadata


T = TypeVar("T", bound="Person")


@_attrs_define
class Person:
    """
    Attributes:
        id (str):
        name (str):
        external_id (None | str): Your own id for them.
        metadata (PersonMetadata):
        kind (PersonKind): A visitor is erased at `valid_until`. A subject opens no door.
        status (PersonStatus): `no_access` is a subject's.
        groups (list[str]):
        suspended (bool):
        awaiting_approval (bool): After an invitation.
        needs_photo (bool): They have no face, so they never match.
        valid_from (datetime.datetime | None):
        valid_until (datetime.datetime | None):
        created_at (datetime.datetime):
    """

    id: str
    name: str
    external_id: None | str
    metadata: PersonMetadata
    kind: PersonKind
    status: PersonStatus
    groups: list[str]
    suspended: bool
    awaiting_approval: bool
    needs_photo: bool
    valid_from: datetime.datetime | None
    valid_until: datetime.datetime | None
    created_at: datetime.datetime
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        name = self.name

        external_id: None | str
        external_id = self.external_id

        metadata = self.metadata if isinstance(self.metadata, dict) else self.metadata.to_dict()

        kind: str = self.kind

        status: str = self.status

        groups = self.groups

        suspended = self.suspended

        awaiting_approval = self.awaiting_approval

        needs_photo = self.needs_photo

        valid_from: None | str
        if isinstance(self.valid_from, datetime.datetime):
            valid_from = self.valid_from.isoformat()
        else:
            valid_from = self.valid_from

        valid_until: None | str
        if isinstance(self.valid_until, datetime.datetime):
            valid_until = self.valid_until.isoformat()
        else:
            valid_until = self.valid_until

        created_at = self.created_at.isoformat()

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "name": name,
                "external_id": external_id,
                "metadata": metadata,
                "kind": kind,
                "status": status,
                "groups": groups,
                "suspended": suspended,
                "awaiting_approval": awaiting_approval,
                "needs_photo": needs_photo,
                "valid_from": valid_from,
                "valid_until": valid_until,
                "created_at": created_at,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.person_metadata import PersonMetadata  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        name = d.pop("name")

        def _parse_external_id(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        external_id = _parse_external_id(d.pop("external_id"))

        metadata = PersonMetadata.from_dict(d.pop("metadata"))

        kind = check_person_kind(d.pop("kind"))

        status = check_person_status(d.pop("status"))

        groups = cast(list[str], d.pop("groups"))

        suspended = d.pop("suspended")

        awaiting_approval = d.pop("awaiting_approval")

        needs_photo = d.pop("needs_photo")

        def _parse_valid_from(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                valid_from_type_0 = datetime.datetime.fromisoformat(data)

                return valid_from_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.datetime | None, data)

        valid_from = _parse_valid_from(d.pop("valid_from"))

        def _parse_valid_until(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                valid_until_type_0 = datetime.datetime.fromisoformat(data)

                return valid_until_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.datetime | None, data)

        valid_until = _parse_valid_until(d.pop("valid_until"))

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        person = cls(
            id=id,
            name=name,
            external_id=external_id,
            metadata=metadata,
            kind=kind,
            status=status,
            groups=groups,
            suspended=suspended,
            awaiting_approval=awaiting_approval,
            needs_photo=needs_photo,
            valid_from=valid_from,
            valid_until=valid_until,
            created_at=created_at,
        )

        person.additional_properties = d
        return person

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
