"""Check-ins and invitations."""

from datetime import datetime
from typing import Any, Literal, Self

from pydantic import BaseModel, Field

from app.api.schemas.documents import DocumentMatch
from app.api.schemas.pages import Page, PageQuery, Strict, left_out
from app.api.schemas.persons import Groups, Metadata, Person
from app.api.schemas.quality import Hints
from app.api.schemas.times import Moment
from app.checkin.desk import CheckInResult
from app.checkin.invitations import InvitationDetails, Status
from app.core.reasons import Reason, hints
from app.core.text import Text
from app.documents.verdict import Outcome
from app.people.permissions import DoorKind


class CheckIn(BaseModel):
    verdict: Outcome
    reasons: list[Reason] = Field(examples=[[]])
    hints: Hints
    person: Person | None = Field(description="The new visitor. Null if nobody was enrolled.")
    repeated: bool = Field(description="An identical call had enrolled them already.")
    document: DocumentMatch = Field(description="In a repeat, its `selfie` is null.")

    @classmethod
    def of(cls, result: CheckInResult) -> Self:
        return cls(
            verdict=result.verdict.outcome,
            reasons=result.verdict.reasons,
            hints=hints(result.verdict.reasons),
            person=Person.of(result.person) if result.person else None,
            repeated=result.repeated,
            document=DocumentMatch.of(result.document),
        )


class InvitedPerson(Strict):
    name: Text = Field(default_factory=left_out, description="A visitor may give their own.")
    kind: DoorKind = Field(default_factory=left_out, description="By default `visitor`.")
    external_id: Text = Field(default_factory=left_out)
    metadata: Metadata = Field(default_factory=left_out)
    groups: Groups = Field(default_factory=left_out)
    valid_from: Moment = Field(default_factory=left_out)
    valid_until: Moment = Field(
        default_factory=left_out, description="For a visitor, by default 12 hours after the start."
    )


class NewInvitation(InvitedPerson):
    """Describe a new person, or give the `person_id` of one who has no face yet."""

    person_id: str | None = Field(default=None, min_length=1, max_length=64, examples=[None])
    expires_at: Moment | None = Field(
        default=None, description="Of the link: by default in 7 days, and at most in 31."
    )
    needs_document: bool = False
    needs_approval: bool = Field(default=True, description="False lets them in at once.")


class Invitation(BaseModel):
    id: str
    status: Status
    person: Person
    needs_document: bool
    needs_approval: bool
    reasons: list[Reason] = Field(description="What to look at before approving.", examples=[[]])
    hints: Hints
    consent_text: str | None = Field(description="What the person agreed to, at `accepted_at`.")
    created_at: datetime
    expires_at: datetime
    accepted_at: datetime | None

    @classmethod
    def of(cls, details: InvitationDetails, **more: Any) -> Self:
        return cls(
            **details.invitation.model_dump(include=set(cls.model_fields)),
            status=details.status,
            person=Person.of(details.person),
            hints=hints(map(Reason, details.invitation.reasons)),
            expires_at=details.expires_at,
            **more,
        )


class IssuedInvitation(Invitation):
    """These three are shown only this once."""

    url: str = Field(description="The link to send.")
    qr_code: str = Field(description="The link as a PNG image, in a data URL.")
    secret: str = Field(description="For an app: the bearer token of `/v1/invitations/me`.")


class InvitationQuery(PageQuery):
    status: Status | None = None


class InvitationPage(Page[Invitation]):
    """Newest first."""


class OwnInvitation(BaseModel):
    name: str | None = Field(description="Who is invited, if the inviter has said.")
    needs_name: bool
    needs_document: bool
    needs_approval: bool
    consent_text: str = Field(description="Show it, and send `consent=true` only if they agree.")
    expires_at: datetime

    @classmethod
    def of(cls, details: InvitationDetails, consent_text: str) -> Self:
        invitation = details.invitation
        return cls(
            name=None if invitation.needs_name else details.person.name,
            needs_name=invitation.needs_name and not invitation.needs_document,
            needs_document=invitation.needs_document,
            needs_approval=invitation.needs_approval,
            consent_text=consent_text,
            expires_at=details.expires_at,
        )


class DocumentTrial(BaseModel):
    usable: bool
    reasons: list[Reason] = Field(examples=[[]])
    hints: Hints


class Acceptance(BaseModel):
    status: Literal["accepted", "awaiting_approval", "retry"]
    name: str | None = Field(description="Under which they were enrolled.")
    reasons: list[Reason] = Field(examples=[[]])
    hints: Hints
