from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.build_precision import BuildPrecision, check_build_precision
from ..types import UNSET, Unset

T = TypeVar("T", bound="Build")


@_attrs_define
class Build:
    """Which form of a model won on this machine, and on what evidence.

    Attributes:
        precision (BuildPrecision):
        float_ms (float):
        int8_ms (float | None | Unset):
        int8_agreement (float | None | Unset):
        provider (str | Unset): The one that runs it. Default: 'CPUExecutionProvider'.
        provider_ms (float | None | Unset): With `DOORSIGHT_PROVIDER`.
        provider_agreement (float | None | Unset):
        provider_error (None | str | Unset): Why it could not run there.
    """

    precision: BuildPrecision
    float_ms: float
    int8_ms: float | None | Unset = UNSET
    int8_agreement: float | None | Unset = UNSET
    provider: str | Unset = "CPUExecutionProvider"
    provider_ms: float | None | Unset = UNSET
    provider_agreement: float | None | Unset = UNSET
    provider_error: None | str | Unset = UNSET
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        precision: str = self.precision

        float_ms = self.float_ms

        int8_ms: float | None | Unset
        if isinstance(self.int8_ms, Unset):
            int8_ms = UNSET
        else:
            int8_ms = self.int8_ms

        int8_agreement: float | None | Unset
        if isinstance(self.int8_agreement, Unset):
            int8_agreement = UNSET
        else:
            int8_agreement = self.int8_agreement

        provider = self.provider

        provider_ms: float | None | Unset
        if isinstance(self.provider_ms, Unset):
            provider_ms = UNSET
        else:
            provider_ms = self.provider_ms

        provider_agreement: float | None | Unset
        if isinstance(self.provider_agreement, Unset):
            provider_agreement = UNSET
        else:
            provider_agreement = self.provider_agreement

        provider_error: None | str | Unset
        if isinstance(self.provider_error, Unset):
            provider_error = UNSET
        else:
            provider_error = self.provider_error

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "precision": precision,
                "float_ms": float_ms,
            }
        )
        if int8_ms is not UNSET:
            field_dict["int8_ms"] = int8_ms
        if int8_agreement is not UNSET:
            field_dict["int8_agreement"] = int8_agreement
        if provider is not UNSET:
            field_dict["provider"] = provider
        if provider_ms is not UNSET:
            field_dict["provider_ms"] = provider_ms
        if provider_agreement is not UNSET:
            field_dict["provider_agreement"] = provider_agreement
        if provider_error is not UNSET:
            field_dict["provider_error"] = provider_error

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        precision = check_build_precision(d.pop("precision"))

        float_ms = d.pop("float_ms")

        def _parse_int8_ms(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        int8_ms = _parse_int8_ms(d.pop("int8_ms", UNSET))

        def _parse_int8_agreement(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        int8_agreement = _parse_int8_agreement(d.pop("int8_agreement", UNSET))

        provider = d.pop("provider", UNSET)

        def _parse_provider_ms(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        provider_ms = _parse_provider_ms(d.pop("provider_ms", UNSET))

        def _parse_provider_agreement(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        provider_agreement = _parse_provider_agreement(d.pop("provider_agreement", UNSET))

        def _parse_provider_error(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        provider_error = _parse_provider_error(d.pop("provider_error", UNSET))

        build = cls(
            precision=precision,
            float_ms=float_ms,
            int8_ms=int8_ms,
            int8_agreement=int8_agreement,
            provider=provider,
            provider_ms=provider_ms,
            provider_agreement=provider_agreement,
            provider_error=provider_error,
        )

        build.additional_properties = d
        return build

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
