from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="PhotoReport")


@_attrs_define
class PhotoReport:
    """
    Attributes:
        accepted (bool):
        reasons (list[str]): Why it was not accepted.
        hints (list[str]): For each code, in order, words to show.
        face_id (None | str):
    """

    accepted: bool
    reasons: list[str]
    hints: list[str]
    face_id: None | str
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        accepted = self.accepted

        reasons = self.reasons

        hints = self.hints

        face_id: None | str
        face_id = self.face_id

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "accepted": accepted,
                "reasons": reasons,
                "hints": hints,
                "face_id": face_id,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        accepted = d.pop("accepted")

        reasons = cast(list[str], d.pop("reasons"))

        hints = cast(list[str], d.pop("hints"))

        def _parse_face_id(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        face_id = _parse_face_id(d.pop("face_id"))

        photo_report = cls(
            accepted=accepted,
            reasons=reasons,
            hints=hints,
            face_id=face_id,
        )

        photo_report.additional_properties = d
        return photo_report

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
