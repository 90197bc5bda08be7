from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define

from ..models.new_invitation_kind import NewInvitationKind, check_new_invitation_kind
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.new_invitation_metadata import NewInvitationMetadata


T = TypeVar("T", bound="NewInvitation")


@_attrs_define
class NewInvitation:
    """Describe a new person, or give the `person_id` of one who has no face yet.

    Attributes:
        name (str | Unset): A visitor may give their own.
        kind (NewInvitationKind | Unset): By default `visitor`.
        external_id (str | Unset):
        metadata (NewInvitationMetadata | Unset):
        groups (list[str] | Unset): Names or ids.
        valid_from (datetime.datetime | Unset):
        valid_until (datetime.datetime | Unset): For a visitor, by default 12 hours after the start.
        person_id (None | str | Unset):
        expires_at (datetime.datetime | None | Unset): Of the link: by default in 7 days, and at most in 31.
        needs_document (bool | Unset):  Default: False.
        needs_approval (bool | Unset): False lets them in at once. Default: True.
    """

    name: str | Unset = UNSET
    kind: NewInvitationKind | Unset = UNSET
    external_id: str | Unset = UNSET
    metadata: NewInvitationMetadata | Unset = UNSET
    groups: list[str] | Unset = UNSET
    valid_from: datetime.datetime | Unset = UNSET
    valid_until: datetime.datetime | Unset = UNSET
    person_id: None | str | Unset = UNSET
    expires_at: datetime.datetime | None | Unset = UNSET
    needs_document: bool | Unset = False
    needs_approval: bool | Unset = True

    def to_dict(self) -> dict[str, Any]:
        name = self.name

        kind: str | Unset = UNSET
        if not isinstance(self.kind, Unset):
            kind = self.kind

        external_id = self.external_id

        metadata: dict[str, Any] | Unset = UNSET
        if not isinstance(self.metadata, Unset):
            metadata = self.metadata if isinstance(self.metadata, dict) else self.metadata.to_dict()

        groups: list[str] | Unset = UNSET
        if not isinstance(self.groups, Unset):
            groups = self.groups

        valid_from: str | Unset = UNSET
        if not isinstance(self.valid_from, Unset):
            valid_from = self.valid_from.isoformat()

        valid_until: str | Unset = UNSET
        if not isinstance(self.valid_until, Unset):
            valid_until = self.valid_until.isoformat()

        person_id: None | str | Unset
        if isinstance(self.person_id, Unset):
            person_id = UNSET
        else:
            person_id = self.person_id

        expires_at: None | str | Unset
        if isinstance(self.expires_at, Unset):
            expires_at = UNSET
        elif isinstance(self.expires_at, datetime.datetime):
            expires_at = self.expires_at.isoformat()
        else:
            expires_at = self.expires_at

        needs_document = self.needs_document

        needs_approval = self.needs_approval

        field_dict: dict[str, Any] = {}

        field_dict.update({})
        if name is not UNSET:
            field_dict["name"] = name
        if kind is not UNSET:
            field_dict["kind"] = kind
        if external_id is not UNSET:
            field_dict["external_id"] = external_id
        if metadata is not UNSET:
            field_dict["metadata"] = metadata
        if groups is not UNSET:
            field_dict["groups"] = groups
        if valid_from is not UNSET:
            field_dict["valid_from"] = valid_from
        if valid_until is not UNSET:
            field_dict["valid_until"] = valid_until
        if person_id is not UNSET:
            field_dict["person_id"] = person_id
        if expires_at is not UNSET:
            field_dict["expires_at"] = expires_at
        if needs_document is not UNSET:
            field_dict["needs_document"] = needs_document
        if needs_approval is not UNSET:
            field_dict["needs_approval"] = needs_approval

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.new_invitation_metadata import NewInvitationMetadata  # noqa: PLC0415

        d = dict(src_dict)
        name = d.pop("name", UNSET)

        _kind = d.pop("kind", UNSET)
        kind: NewInvitationKind | Unset
        if isinstance(_kind, Unset):
            kind = UNSET
        else:
            kind = check_new_invitation_kind(_kind)

        external_id = d.pop("external_id", UNSET)

        _metadata = d.pop("metadata", UNSET)
        metadata: NewInvitationMetadata | Unset
        if isinstance(_metadata, Unset):
            metadata = UNSET
        else:
            metadata = NewInvitationMetadata.from_dict(_metadata)

        groups = cast(list[str], d.pop("groups", UNSET))

        _valid_from = d.pop("valid_from", UNSET)
        valid_from: datetime.datetime | Unset
        if isinstance(_valid_from, Unset):
            valid_from = UNSET
        else:
            valid_from = datetime.datetime.fromisoformat(_valid_from)

        _valid_until = d.pop("valid_until", UNSET)
        valid_until: datetime.datetime | Unset
        if isinstance(_valid_until, Unset):
            valid_until = UNSET
        else:
            valid_until = datetime.datetime.fromisoformat(_valid_until)

        def _parse_person_id(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        person_id = _parse_person_id(d.pop("person_id", UNSET))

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

        needs_document = d.pop("needs_document", UNSET)

        needs_approval = d.pop("needs_approval", UNSET)

        new_invitation = cls(
            name=name,
            kind=kind,
            external_id=external_id,
            metadata=metadata,
            groups=groups,
            valid_from=valid_from,
            valid_until=valid_until,
            person_id=person_id,
            expires_at=expires_at,
            needs_document=needs_document,
            needs_approval=needs_approval,
        )

        return new_invitation
