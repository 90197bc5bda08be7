from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ..models.person_changes_kind import PersonChangesKind, check_person_changes_kind
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.person_changes_metadata import PersonChangesMetadata


T = TypeVar("T", bound="PersonChanges")


@_attrs_define
class PersonChanges:
    """What is left out stays as it is. `metadata` and `groups` are replaced whole.

    Attributes:
        name (str | Unset):
        external_id (None | str | Unset): Null removes it.
        metadata (PersonChangesMetadata | Unset):
        kind (PersonChangesKind | Unset):
        groups (list[str] | Unset): Names or ids.
        suspended (bool | Unset):
        valid_from (datetime.datetime | None | Unset):
        valid_until (datetime.datetime | None | Unset): A visitor always has one.
    """

    name: str | Unset = UNSET
    external_id: None | str | Unset = UNSET
    metadata: PersonChangesMetadata | Unset = UNSET
    kind: PersonChangesKind | Unset = UNSET
    groups: list[str] | Unset = UNSET
    suspended: bool | Unset = UNSET
    valid_from: datetime.datetime | None | Unset = UNSET
    valid_until: datetime.datetime | None | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        external_id: None | str | Unset
        if isinstance(self.external_id, Unset):
            external_id = UNSET
        else:
            external_id = self.external_id

        metadata: dict[str, Any] | Unset = UNSET
        if not isinstance(self.metadata, Unset):
            metadata = self.metadata if isinstance(self.metadata, dict) else self.metadata.to_dict()

        kind: str | Unset = UNSET
        if not isinstance(self.kind, Unset):
            kind = self.kind

        groups: list[str] | Unset = UNSET
        if not isinstance(self.groups, Unset):
            groups = self.groups

        suspended = self.suspended

        valid_from: None | str | Unset
        if isinstance(self.valid_from, Unset):
            valid_from = UNSET
        elif isinstance(self.valid_from, datetime.datetime):
            valid_from = self.valid_from.isoformat()
        else:
            valid_from = self.valid_from

        valid_until: None | str | Unset
        if isinstance(self.valid_until, Unset):
            valid_until = UNSET
        elif isinstance(self.valid_until, datetime.datetime):
            valid_until = self.valid_until.isoformat()
        else:
            valid_until = self.valid_until

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if name is not UNSET:
            field_dict["name"] = name
        if external_id is not UNSET:
            field_dict["external_id"] = external_id
        if metadata is not UNSET:
            field_dict["metadata"] = metadata
        if kind is not UNSET:
            field_dict["kind"] = kind
        if groups is not UNSET:
            field_dict["groups"] = groups
        if suspended is not UNSET:
            field_dict["suspended"] = suspended
        if valid_from is not UNSET:
            field_dict["valid_from"] = valid_from
        if valid_until is not UNSET:
            field_dict["valid_until"] = valid_until

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.person_changes_metadata import PersonChangesMetadata  # noqa: PLC0415

        d = dict(src_dict)
        name = d.pop("name", UNSET)

        def _parse_external_id(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        external_id = _parse_external_id(d.pop("external_id", UNSET))

        _metadata = d.pop("metadata", UNSET)
        metadata: PersonChangesMetadata | Unset
        if isinstance(_metadata, Unset):
            metadata = UNSET
        else:
            metadata = PersonChangesMetadata.from_dict(_metadata)

        _kind = d.pop("kind", UNSET)
        kind: PersonChangesKind | Unset
        if isinstance(_kind, Unset):
            kind = UNSET
        else:
            kind = check_person_changes_kind(_kind)

        groups = cast(list[str], d.pop("groups", UNSET))

        suspended = d.pop("suspended", UNSET)

        def _parse_valid_from(data: object) -> datetime.datetime | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                valid_from_type_0 = datetime.datetime.fromisoformat(data)

                return valid_from_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.datetime | None | Unset, data)

        valid_from = _parse_valid_from(d.pop("valid_from", UNSET))

        def _parse_valid_until(data: object) -> datetime.datetime | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                valid_until_type_0 = datetime.datetime.fromisoformat(data)

                return valid_until_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.datetime | None | Unset, data)

        valid_until = _parse_valid_until(d.pop("valid_until", UNSET))

        person_changes = cls(
            name=name,
            external_id=external_id,
            metadata=metadata,
            kind=kind,
            groups=groups,
            suspended=suspended,
            valid_from=valid_from,
            valid_until=valid_until,
        )

        return person_changes
