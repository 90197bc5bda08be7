from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..types import UNSET, Unset

T = TypeVar("T", bound="LibraryStatistics")


@_attrs_define
class LibraryStatistics:
    """
    Attributes:
        countries (int):
        templates (int):
        samples (int):
        front_white (int | Unset):  Default: 0.
        back_white (int | Unset):  Default: 0.
        front_uv (int | Unset):  Default: 0.
        back_uv (int | Unset):  Default: 0.
    """

    countries: int
    templates: int
    samples: int
    front_white: int | Unset = 0
    back_white: int | Unset = 0
    front_uv: int | Unset = 0
    back_uv: int | Unset = 0
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        countries = self.countries

        templates = self.templates

        samples = self.samples

        front_white = self.front_white

        back_white = self.back_white

        front_uv = self.front_uv

        back_uv = self.back_uv

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "countries": countries,
                "templates": templates,
                "samples": samples,
            }
        )
        if front_white is not UNSET:
            field_dict["front_white"] = front_white
        if back_white is not UNSET:
            field_dict["back_white"] = back_white
        if front_uv is not UNSET:
            field_dict["front_uv"] = front_uv
        if back_uv is not UNSET:
            field_dict["back_uv"] = back_uv

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        countries = d.pop("countries")

        templates = d.pop("templates")

        samples = d.pop("samples")

        front_white = d.pop("front_white", UNSET)

        back_white = d.pop("back_white", UNSET)

        front_uv = d.pop("front_uv", UNSET)

        back_uv = d.pop("back_uv", UNSET)

        library_statistics = cls(
            countries=countries,
            templates=templates,
            samples=samples,
            front_white=front_white,
            back_white=back_white,
            front_uv=front_uv,
            back_uv=back_uv,
        )

        library_statistics.additional_properties = d
        return library_statistics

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
