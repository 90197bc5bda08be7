from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.sample import Sample


T = TypeVar("T", bound="Template")


@_attrs_define
class Template:
    """
    Attributes:
        id (str):
        country (str):
        country_code (None | str):
        region (str):
        code (str): Its folder's name.
        name (str):
        samples (list[Sample]):
        created_at (datetime.datetime):
    """

    id: str
    country: str
    country_code: None | str
    region: str
    code: str
    name: str
    samples: list[Sample]
    created_at: datetime.datetime
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        country = self.country

        country_code: None | str
        country_code = self.country_code

        region = self.region

        code = self.code

        name = self.name

        samples = []
        for samples_item_data in self.samples:
            samples_item = samples_item_data.to_dict()
            samples.append(samples_item)

        created_at = self.created_at.isoformat()

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "country": country,
                "country_code": country_code,
                "region": region,
                "code": code,
                "name": name,
                "samples": samples,
                "created_at": created_at,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.sample import Sample  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        country = d.pop("country")

        def _parse_country_code(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        country_code = _parse_country_code(d.pop("country_code"))

        region = d.pop("region")

        code = d.pop("code")

        name = d.pop("name")

        samples = []
        _samples = d.pop("samples")
        for samples_item_data in _samples:
            samples_item = Sample.from_dict(samples_item_data)

            samples.append(samples_item)

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        template = cls(
            id=id,
            country=country,
            country_code=country_code,
            region=region,
            code=code,
            name=name,
            samples=samples,
            created_at=created_at,
        )

        template.additional_properties = d
        return template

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
