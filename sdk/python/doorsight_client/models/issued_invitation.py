from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.issued_invitation_status import IssuedInvitationStatus, check_issued_invitation_status

if TYPE_CHECKING:
    from ..models.person import Person


T = TypeVar("T", bound="IssuedInvitation")


@_attrs_define
class IssuedInvitation:
    """These three are shown only this once.

    Attributes:
        id (str):
        status (IssuedInvitationStatus):
        person (Person):
        needs_document (bool):
        needs_approval (bool):
        reasons (list[str]): What to look at before approving.
        hints (list[str]): For each code, in order, words to show.
        consent_text (None | str): What the person agreed to, at `accepted_at`.
        created_at (datetime.datetime):
        expires_at (datetime.datetime):
        accepted_at (datetime.datetime | None):
        url (str): The link to send.
        qr_code (str): The link as a PNG image, in a data URL.
        secret (str): For an app: the bearer token of `/v1/invitations/me`.
    """

    id: str
    status: IssuedInvitationStatus
    person: Person
    needs_document: bool
    needs_approval: bool
    reasons: list[str]
    hints: list[str]
    consent_text: None | str
    created_at: datetime.datetime
    expires_at: datetime.datetime
    accepted_at: datetime.datetime | None
    url: str
    qr_code: str
    secret: str
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        status: str = self.status

        person = self.person.to_dict()

        needs_document = self.needs_document

        needs_approval = self.needs_approval

        reasons = self.reasons

        hints = self.hints

        consent_text: None | str
        consent_text = self.consent_text

        created_at = self.created_at.isoformat()

        expires_at = self.expires_at.isoformat()

        accepted_at: None | str
        if isinstance(self.accepted_at, datetime.datetime):
            accepted_at = self.accepted_at.isoformat()
        else:
            accepted_at = self.accepted_at

        url = self.url

        qr_code = self.qr_code

        secret = self.secret

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "status": status,
                "person": person,
                "needs_document": needs_document,
                "needs_approval": needs_approval,
                "reasons": reasons,
                "hints": hints,
                "consent_text": consent_text,
                "created_at": created_at,
                "expires_at": expires_at,
                "accepted_at": accepted_at,
                "url": url,
                "qr_code": qr_code,
                "secret": secret,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.person import Person  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        status = check_issued_invitation_status(d.pop("status"))

        person = Person.from_dict(d.pop("person"))

        needs_document = d.pop("needs_document")

        needs_approval = d.pop("needs_approval")

        reasons = cast(list[str], d.pop("reasons"))

        hints = cast(list[str], d.pop("hints"))

        def _parse_consent_text(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        consent_text = _parse_consent_text(d.pop("consent_text"))

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        expires_at = datetime.datetime.fromisoformat(d.pop("expires_at"))

        def _parse_accepted_at(data: object) -> datetime.datetime | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                accepted_at_type_0 = datetime.datetime.fromisoformat(data)

                return accepted_at_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(datetime.datetime | None, data)

        accepted_at = _parse_accepted_at(d.pop("accepted_at"))

        url = d.pop("url")

        qr_code = d.pop("qr_code")

        secret = d.pop("secret")

        issued_invitation = cls(
            id=id,
            status=status,
            person=person,
            needs_document=needs_document,
            needs_approval=needs_approval,
            reasons=reasons,
            hints=hints,
            consent_text=consent_text,
            created_at=created_at,
            expires_at=expires_at,
            accepted_at=accepted_at,
            url=url,
            qr_code=qr_code,
            secret=secret,
        )

        issued_invitation.additional_properties = d
        return issued_invitation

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
