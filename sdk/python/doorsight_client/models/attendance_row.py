from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.attendee import Attendee


T = TypeVar("T", bound="AttendanceRow")


@_attrs_define
class AttendanceRow:
    """
    Attributes:
        date (datetime.date | None): Null in a person's total.
        person (Attendee | None): Null in a group's row.
        group (None | str): In a group's row; null for those in no group.
        first_in (datetime.datetime | None):
        last_out (datetime.datetime | None):
        hours (float): Between entries and their exits.
        days (int): With any entry or exit. For a group, the number of people.
        incomplete (int): Stays that lack an entry or an exit, and so add no hours.
    """

    date: datetime.date | None
    person: Attendee | None
    group: None | str
    first_in: datetime.datetime | None
    last_out: datetime.datetime | None
    hours: float
    days: int
    incomplete: int
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.attendee import Attendee  # noqa: PLC0415

        date: None | str
        if isinstance(self.date, datetime.date):
            date = self.date.isoformat()
        else:
            date = self.date

        person: dict[str, Any] | None
        if isinstance(self.person, Attendee):
            person = self.person.to_dict()
        else:
            person = self.person

        group: None | str
        group = self.group

        first_in: None | str
        if isinstance(self.first_in, datetime.datetime):
            first_in = self.first_in.isoformat()
        else:
            first_in = self.first_in

        last_out: None | str
        if isinstance(self.last_out, datetime.datetime):
            last_out = self.last_out.isoformat()
        else:
            last_out = self.last_out

        hours = self.hours

        days = self.days

        incomplete = self.incomplete

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "date": date,
                "person": person,
                "group": group,
                "first_in": first_in,
                "last_out": last_out,
                "hours": hours,
                "days": days,
                "incomplete": incomplete,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.attendee import Attendee  # noqa: PLC0415

        d = dict(src_dict)

        def _parse_date(data: object) -> datetime.date | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                date_type_0 = datetime.date.fromisoformat(data)

                return date_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.date | None, data)

        date = _parse_date(d.pop("date"))

        def _parse_person(data: object) -> Attendee | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                person_type_0 = Attendee.from_dict(data)

                return person_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(Attendee | None, data)

        person = _parse_person(d.pop("person"))

        def _parse_group(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        group = _parse_group(d.pop("group"))

        def _parse_first_in(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                first_in_type_0 = datetime.datetime.fromisoformat(data)

                return first_in_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.datetime | None, data)

        first_in = _parse_first_in(d.pop("first_in"))

        def _parse_last_out(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                last_out_type_0 = datetime.datetime.fromisoformat(data)

                return last_out_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.datetime | None, data)

        last_out = _parse_last_out(d.pop("last_out"))

        hours = d.pop("hours")

        days = d.pop("days")

        incomplete = d.pop("incomplete")

        attendance_row = cls(
            date=date,
            person=person,
            group=group,
            first_in=first_in,
            last_out=last_out,
            hours=hours,
            days=days,
            incomplete=incomplete,
        )

        attendance_row.additional_properties = d
        return attendance_row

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
