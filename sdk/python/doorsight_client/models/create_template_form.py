from __future__ import annotations

from collections.abc import Mapping
from io import BytesIO
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..types import UNSET, File, FileTypes, Unset

T = TypeVar("T", bound="CreateTemplateForm")


@_attrs_define
class CreateTemplateForm:
    """
    Attributes:
        country (str):
        code (str): Unique within its country and region.
        country_code (str | Unset):
        region (str | Unset):  Default: 'other'.
        name (str | Unset): The code, if left out.
        front (File | Unset): The page alone, cropped to its edges.
        back (File | Unset): The page alone, cropped to its edges.
        front_uv (File | Unset): The page alone, cropped to its edges.
        back_uv (File | Unset): The page alone, cropped to its edges.
        front_uv_regions (File | Unset): A LabelMe file that marks the UV features.
        back_uv_regions (File | Unset): A LabelMe file that marks the UV features.
    """

    country: str
    code: str
    country_code: str | Unset = UNSET
    region: str | Unset = "other"
    name: str | Unset = UNSET
    front: File | Unset = UNSET
    back: File | Unset = UNSET
    front_uv: File | Unset = UNSET
    back_uv: File | Unset = UNSET
    front_uv_regions: File | Unset = UNSET
    back_uv_regions: File | Unset = UNSET
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        country = self.country

        code = self.code

        country_code = self.country_code

        region = self.region

        name = self.name

        front: FileTypes | Unset = UNSET
        if not isinstance(self.front, Unset):
            front = self.front.to_tuple()

        back: FileTypes | Unset = UNSET
        if not isinstance(self.back, Unset):
            back = self.back.to_tuple()

        front_uv: FileTypes | Unset = UNSET
        if not isinstance(self.front_uv, Unset):
            front_uv = self.front_uv.to_tuple()

        back_uv: FileTypes | Unset = UNSET
        if not isinstance(self.back_uv, Unset):
            back_uv = self.back_uv.to_tuple()

        front_uv_regions: FileTypes | Unset = UNSET
        if not isinstance(self.front_uv_regions, Unset):
            front_uv_regions = self.front_uv_regions.to_tuple()

        back_uv_regions: FileTypes | Unset = UNSET
        if not isinstance(self.back_uv_regions, Unset):
            back_uv_regions = self.back_uv_regions.to_tuple()

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "country": country,
                "code": code,
            }
        )
        if country_code is not UNSET:
            field_dict["country_code"] = country_code
        if region is not UNSET:
            field_dict["region"] = region
        if name is not UNSET:
            field_dict["name"] = name
        if front is not UNSET:
            field_dict["front"] = front
        if back is not UNSET:
            field_dict["back"] = back
        if front_uv is not UNSET:
            field_dict["front_uv"] = front_uv
        if back_uv is not UNSET:
            field_dict["back_uv"] = back_uv
        if front_uv_regions is not UNSET:
            field_dict["front_uv_regions"] = front_uv_regions
        if back_uv_regions is not UNSET:
            field_dict["back_uv_regions"] = back_uv_regions

        return field_dict

    def to_multipart(self) -> types.RequestFiles:
        files: types.RequestFiles = []

        files.append(("country", (None, str(self.country).encode(), "text/plain")))

        files.append(("code", (None, str(self.code).encode(), "text/plain")))

        if not isinstance(self.country_code, Unset):
            files.append(("country_code", (None, str(self.country_code).encode(), "text/plain")))

        if not isinstance(self.region, Unset):
            files.append(("region", (None, str(self.region).encode(), "text/plain")))

        if not isinstance(self.name, Unset):
            files.append(("name", (None, str(self.name).encode(), "text/plain")))

        if not isinstance(self.front, Unset):
            files.append(("front", self.front.to_tuple()))

        if not isinstance(self.back, Unset):
            files.append(("back", self.back.to_tuple()))

        if not isinstance(self.front_uv, Unset):
            files.append(("front_uv", self.front_uv.to_tuple()))

        if not isinstance(self.back_uv, Unset):
            files.append(("back_uv", self.back_uv.to_tuple()))

        if not isinstance(self.front_uv_regions, Unset):
            files.append(("front_uv_regions", self.front_uv_regions.to_tuple()))

        if not isinstance(self.back_uv_regions, Unset):
            files.append(("back_uv_regions", self.back_uv_regions.to_tuple()))

        for prop_name, prop in self.additional_properties.items():
            files.append((prop_name, (None, str(prop).encode(), "text/plain")))

        return files

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        country = d.pop("country")

        code = d.pop("code")

        country_code = d.pop("country_code", UNSET)

        region = d.pop("region", UNSET)

        name = d.pop("name", UNSET)

        _front = d.pop("front", UNSET)
        front: File | Unset
        if isinstance(_front, Unset):
            front = UNSET
        else:
            front = File(payload=BytesIO(_front))

        _back = d.pop("back", UNSET)
        back: File | Unset
        if isinstance(_back, Unset):
            back = UNSET
        else:
            back = File(payload=BytesIO(_back))

        _front_uv = d.pop("front_uv", UNSET)
        front_uv: File | Unset
        if isinstance(_front_uv, Unset):
            front_uv = UNSET
        else:
            front_uv = File(payload=BytesIO(_front_uv))

        _back_uv = d.pop("back_uv", UNSET)
        back_uv: File | Unset
        if isinstance(_back_uv, Unset):
            back_uv = UNSET
        else:
            back_uv = File(payload=BytesIO(_back_uv))

        _front_uv_regions = d.pop("front_uv_regions", UNSET)
        front_uv_regions: File | Unset
        if isinstance(_front_uv_regions, Unset):
            front_uv_regions = UNSET
        else:
            front_uv_regions = File(payload=BytesIO(_front_uv_regions))

        _back_uv_regions = d.pop("back_uv_regions", UNSET)
        back_uv_regions: File | Unset
        if isinstance(_back_uv_regions, Unset):
            back_uv_regions = UNSET
        else:
            back_uv_regions = File(payload=BytesIO(_back_uv_regions))

        create_template_form = cls(
            country=country,
            code=code,
            country_code=country_code,
            region=region,
            name=name,
            front=front,
            back=back,
            front_uv=front_uv,
            back_uv=back_uv,
            front_uv_regions=front_uv_regions,
            back_uv_regions=back_uv_regions,
        )

        create_template_form.additional_properties = d
        return create_template_form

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
