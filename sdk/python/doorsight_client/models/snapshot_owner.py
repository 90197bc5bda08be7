from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define

from ..types import UNSET, Unset

T = TypeVar("T", bound="SnapshotOwner")


@_attrs_define
class SnapshotOwner:
    """
    Attributes:
        person_id (str):
        force (bool | Unset): Even if it is no near match of their faces. Default: False.
    """

    person_id: str
    force: bool | Unset = False

    def to_dict(self) -> dict[str, Any]:
        person_id = self.person_id

        force = self.force

        field_dict: dict[str, Any] = {}

        field_dict.update(
            {
                "person_id": person_id,
            }
        )
        if force is not UNSET:
            field_dict["force"] = force

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        person_id = d.pop("person_id")

        force = d.pop("force", UNSET)

        snapshot_owner = cls(
            person_id=person_id,
            force=force,
        )

        return snapshot_owner
