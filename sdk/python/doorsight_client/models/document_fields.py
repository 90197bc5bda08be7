from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.document_fields_sex_type_0 import (
    DocumentFieldsSexType0,
    check_document_fields_sex_type_0,
)

T = TypeVar("T", bound="DocumentFields")


@_attrs_define
class DocumentFields:
    """
    Attributes:
        document_type (str): As printed: `P`, `ID`, `DL` and so on.
        issuer (str): The country's code, as printed.
        number (str):
        surname (str):
        given_names (str):
        nationality (None | str):
        birth_date (datetime.date | None):
        sex (DocumentFieldsSexType0 | None):
        expiry_date (datetime.date | None):
    """

    document_type: str
    issuer: str
    number: str
    surname: str
    given_names: str
    nationality: None | str
    birth_date: datetime.date | None
    sex: DocumentFieldsSexType0 | None
    expiry_date: datetime.date | None
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        document_type = self.document_type

        issuer = self.issuer

        number = self.number

        surname = self.surname

        given_names = self.given_names

        nationality: None | str
        nationality = self.nationality

        birth_date: None | str
        if isinstance(self.birth_date, datetime.date):
            birth_date = self.birth_date.isoformat()
        else:
            birth_date = self.birth_date

        sex: None | str
        if isinstance(self.sex, str):
            sex = self.sex
        else:
            sex = self.sex

        expiry_date: None | str
        if isinstance(self.expiry_date, datetime.date):
            expiry_date = self.expiry_date.isoformat()
        else:
            expiry_date = self.expiry_date

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "document_type": document_type,
                "issuer": issuer,
                "number": number,
                "surname": surname,
                "given_names": given_names,
                "nationality": nationality,
                "birth_date": birth_date,
                "sex": sex,
                "expiry_date": expiry_date,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        document_type = d.pop("document_type")

        issuer = d.pop("issuer")

        number = d.pop("number")

        surname = d.pop("surname")

        given_names = d.pop("given_names")

        def _parse_nationality(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        nationality = _parse_nationality(d.pop("nationality"))

        def _parse_birth_date(data: object) -> datetime.date | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                birth_date_type_0 = datetime.date.fromisoformat(data)

                return birth_date_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.date | None, data)

        birth_date = _parse_birth_date(d.pop("birth_date"))

        def _parse_sex(data: object) -> DocumentFieldsSexType0 | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                sex_type_0 = check_document_fields_sex_type_0(data)

                return sex_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(DocumentFieldsSexType0 | None, data)

        sex = _parse_sex(d.pop("sex"))

        def _parse_expiry_date(data: object) -> datetime.date | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                expiry_date_type_0 = datetime.date.fromisoformat(data)

                return expiry_date_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.date | None, data)

        expiry_date = _parse_expiry_date(d.pop("expiry_date"))

        document_fields = cls(
            document_type=document_type,
            issuer=issuer,
            number=number,
            surname=surname,
            given_names=given_names,
            nationality=nationality,
            birth_date=birth_date,
            sex=sex,
            expiry_date=expiry_date,
        )

        document_fields.additional_properties = d
        return document_fields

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
