from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define

from ..models.bulk_changes_subjects_become_type_0 import (
    BulkChangesSubjectsBecomeType0,
    check_bulk_changes_subjects_become_type_0,
)
from ..types import UNSET, Unset

T = TypeVar("T", bound="BulkChanges")


@_attrs_define
class BulkChanges:
    """
    Attributes:
        person_ids (list[str]):
        add_groups (list[str] | Unset): Names or ids.
        remove_groups (list[str] | Unset): Names or ids.
        suspended (bool | None | Unset): Null leaves it as it is.
        subjects_become (BulkChangesSubjectsBecomeType0 | None | Unset): Only an admin may.
    """

    person_ids: list[str]
    add_groups: list[str] | Unset = UNSET
    remove_groups: list[str] | Unset = UNSET
    suspended: bool | None | Unset = UNSET
    subjects_become: BulkChangesSubjectsBecomeType0 | None | Unset = UNSET

    def to_dict(self) -> dict[str, Any]:
        person_ids = self.person_ids

        add_groups: list[str] | Unset = UNSET
        if not isinstance(self.add_groups, Unset):
            add_groups = self.add_groups

        remove_groups: list[str] | Unset = UNSET
        if not isinstance(self.remove_groups, Unset):
            remove_groups = self.remove_groups

        suspended: bool | None | Unset
        if isinstance(self.suspended, Unset):
            suspended = UNSET
        else:
            suspended = self.suspended

        subjects_become: None | str | Unset
        if isinstance(self.subjects_become, Unset):
            subjects_become = UNSET
        elif isinstance(self.subjects_become, str):
            subjects_become = self.subjects_become
        else:
            subjects_become = self.subjects_become

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "person_ids": person_ids,
            }
        )
        if add_groups is not UNSET:
            field_dict["add_groups"] = add_groups
        if remove_groups is not UNSET:
            field_dict["remove_groups"] = remove_groups
        if suspended is not UNSET:
            field_dict["suspended"] = suspended
        if subjects_become is not UNSET:
            field_dict["subjects_become"] = subjects_become

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        person_ids = cast(list[str], d.pop("person_ids"))

        add_groups = cast(list[str], d.pop("add_groups", UNSET))

        remove_groups = cast(list[str], d.pop("remove_groups", UNSET))

        def _parse_suspended(data: object) -> bool | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(bool | None | Unset, data)

        suspended = _parse_suspended(d.pop("suspended", UNSET))

        def _parse_subjects_become(data: object) -> BulkChangesSubjectsBecomeType0 | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                subjects_become_type_0 = check_bulk_changes_subjects_become_type_0(data)

                return subjects_become_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(BulkChangesSubjectsBecomeType0 | None | Unset, data)

        subjects_become = _parse_subjects_become(d.pop("subjects_become", UNSET))

        bulk_changes = cls(
            person_ids=person_ids,
            add_groups=add_groups,
            remove_groups=remove_groups,
            suspended=suspended,
            subjects_become=subjects_become,
        )

        return bulk_changes
