from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.uv_feature_side import UvFeatureSide, check_uv_feature_side

if TYPE_CHECKING:
    from ..models.box import Box


T = TypeVar("T", bound="UvFeature")


@_attrs_define
class UvFeature:
    """
    Attributes:
        label (str):
        side (UvFeatureSide):
        present (bool):
        score (float):
        box (Box): In pixels of the upright, full-size image, and always inside it.
    """

    label: str
    side: UvFeatureSide
    present: bool
    score: float
    box: Box
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        label = self.label

        side: str = self.side

        present = self.present

        score = self.score

        box = self.box.to_dict()

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "label": label,
                "side": side,
                "present": present,
                "score": score,
                "box": box,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.box import Box  # noqa: PLC0415

        d = dict(src_dict)
        label = d.pop("label")

        side = check_uv_feature_side(d.pop("side"))

        present = d.pop("present")

        score = d.pop("score")

        box = Box.from_dict(d.pop("box"))

        uv_feature = cls(
            label=label,
            side=side,
            present=present,
            score=score,
            box=box,
        )

        uv_feature.additional_properties = d
        return uv_feature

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
