from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.reading_source_type_0 import ReadingSourceType0, check_reading_source_type_0

if TYPE_CHECKING:
    from ..models.document_fields import DocumentFields


T = TypeVar("T", bound="Reading")


@_attrs_define
class Reading:
    """
    Attributes:
        fields (DocumentFields | None): Null if nothing was read.
        source (None | ReadingSourceType0):
        valid (bool): Every check digit agrees. It does not prove it genuine.
        expired (bool | None): Null if that is not known.
        reasons (list[str]):
        hints (list[str]): For each code, in order, words to show.
    """

    fields: DocumentFields | None
    source: None | ReadingSourceType0
    valid: bool
    expired: bool | None
    reasons: list[str]
    hints: list[str]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.document_fields import DocumentFields  # noqa: PLC0415

        fields: dict[str, Any] | None
        if isinstance(self.fields, DocumentFields):
            fields = self.fields.to_dict()
        else:
            fields = self.fields

        source: None | str
        if isinstance(self.source, str):
            source = self.source
        else:
            source = self.source

        valid = self.valid

        expired: bool | None
        expired = self.expired

        reasons = self.reasons

        hints = self.hints

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "fields": fields,
                "source": source,
                "valid": valid,
                "expired": expired,
                "reasons": reasons,
                "hints": hints,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.document_fields import DocumentFields  # noqa: PLC0415

        d = dict(src_dict)

        def _parse_fields(data: object) -> DocumentFields | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                fields_type_0 = DocumentFields.from_dict(data)

                return fields_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(DocumentFields | None, data)

        fields = _parse_fields(d.pop("fields"))

        def _parse_source(data: object) -> None | ReadingSourceType0:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                source_type_0 = check_reading_source_type_0(data)

                return source_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(None | ReadingSourceType0, data)

        source = _parse_source(d.pop("source"))

        valid = d.pop("valid")

        def _parse_expired(data: object) -> bool | None:
            if data is None:
                return data
            return cast(bool | None, data)

        expired = _parse_expired(d.pop("expired"))

        reasons = cast(list[str], d.pop("reasons"))

        hints = cast(list[str], d.pop("hints"))

        reading = cls(
            fields=fields,
            source=source,
            valid=valid,
            expired=expired,
            reasons=reasons,
            hints=hints,
        )

        reading.additional_properties = d
        return reading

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
