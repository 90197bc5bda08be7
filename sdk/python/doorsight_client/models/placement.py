from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.placement_side import PlacementSide, check_placement_side

T = TypeVar("T", bound="Placement")


@_attrs_define
class Placement:
    """
    Attributes:
        side (PlacementSide):
        score (float): The share of the specimen's fixed print that was found.
        corners (list[list[float]]): In the photo's pixels, clockwise from the document's own top left.
    """

    side: PlacementSide
    score: float
    corners: list[list[float]]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        side: str = self.side

        score = self.score

        corners = []
        for corners_item_data in self.corners:
            corners_item = []
            for corners_item_item_data in corners_item_data:
                corners_item_item: float
                corners_item_item = corners_item_item_data
                corners_item.append(corners_item_item)

            corners.append(corners_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "side": side,
                "score": score,
                "corners": corners,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        side = check_placement_side(d.pop("side"))

        score = d.pop("score")

        corners = []
        _corners = d.pop("corners")
        for corners_item_data in _corners:
            corners_item = []
            _corners_item = corners_item_data
            for corners_item_item_data in _corners_item:

                def _parse_corners_item_item(data: object) -> float:
                    return cast(float, data)

                corners_item_item = _parse_corners_item_item(corners_item_item_data)

                corners_item.append(corners_item_item)

            corners.append(corners_item)

        placement = cls(
            side=side,
            score=score,
            corners=corners,
        )

        placement.additional_properties = d
        return placement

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
