from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.paper_side import PaperSide, check_paper_side

T = TypeVar("T", bound="Paper")


@_attrs_define
class Paper:
    """
    Attributes:
        side (PaperSide):
        dull (bool): False for office paper, which glows all over.
        level (float): The median grey level.
        expected (float | None): The specimen's.
    """

    side: PaperSide
    dull: bool
    level: float
    expected: float | None
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        side: str = self.side

        dull = self.dull

        level = self.level

        expected: float | None
        expected = self.expected

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "side": side,
                "dull": dull,
                "level": level,
                "expected": expected,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        side = check_paper_side(d.pop("side"))

        dull = d.pop("dull")

        level = d.pop("level")

        def _parse_expected(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        expected = _parse_expected(d.pop("expected"))

        paper = cls(
            side=side,
            dull=dull,
            level=level,
            expected=expected,
        )

        paper.additional_properties = d
        return paper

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
