from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.check_in_verdict import CheckInVerdict, check_check_in_verdict

if TYPE_CHECKING:
    from ..models.document_match import DocumentMatch
    from ..models.person import Person


T = TypeVar("T", bound="CheckIn")


@_attrs_define
class CheckIn:
    """
    Attributes:
        verdict (CheckInVerdict):
        reasons (list[str]):
        hints (list[str]): For each code, in order, words to show.
        person (None | Person): The new visitor. Null if nobody was enrolled.
        repeated (bool): An identical call had enrolled them already.
        document (DocumentMatch):
    """

    verdict: CheckInVerdict
    reasons: list[str]
    hints: list[str]
    person: None | Person
    repeated: bool
    document: DocumentMatch
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.person import Person  # noqa: PLC0415

        verdict: str = self.verdict

        reasons = self.reasons

        hints = self.hints

        person: dict[str, Any] | None
        if isinstance(self.person, Person):
            person = self.person.to_dict()
        else:
            person = self.person

        repeated = self.repeated

        document = self.document.to_dict()

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "verdict": verdict,
                "reasons": reasons,
                "hints": hints,
                "person": person,
                "repeated": repeated,
                "document": document,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.document_match import DocumentMatch  # noqa: PLC0415
        from ..models.person import Person  # noqa: PLC0415

        d = dict(src_dict)
        verdict = check_check_in_verdict(d.pop("verdict"))

        reasons = cast(list[str], d.pop("reasons"))

        hints = cast(list[str], d.pop("hints"))

        def _parse_person(data: object) -> None | Person:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                person_type_0 = Person.from_dict(data)

                return person_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(None | Person, data)

        person = _parse_person(d.pop("person"))

        repeated = d.pop("repeated")

        document = DocumentMatch.from_dict(d.pop("document"))

        check_in = cls(
            verdict=verdict,
            reasons=reasons,
            hints=hints,
            person=person,
            repeated=repeated,
            document=document,
        )

        check_in.additional_properties = d
        return check_in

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
