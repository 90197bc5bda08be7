from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.event_relay_type_0 import EventRelayType0, check_event_relay_type_0
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.event_candidate import EventCandidate
    from ..models.event_key import EventKey
    from ..models.event_person import EventPerson


T = TypeVar("T", bound="Event")


@_attrs_define
class Event:
    """
    Attributes:
        id (str):
        type_ (str): One of access.granted, access.denied, access.unknown, access.spoof, access.retry, door.unlocked,
            relay.failed, lockdown.started, lockdown.ended, identity.checked, document.checked, enrolment.refused,
            invitation.created, invitation.accepted, invitation.approved, invitation.cancelled, person.created,
            person.updated, person.exported, person.erased, visitor.expired, face.added, face.erased, crops.erased,
            group.created, group.updated, group.deleted, schedule.created, schedule.updated, schedule.deleted, key.created,
            key.updated, key.revoked, webhook.created, webhook.tested, webhook.deleted, template.created, template.updated,
            template.deleted, library.imported, threshold.calibrated, gallery.moved, log.exported, attendance.exported,
            clock.trusted, backup.made, backup.restored; or one that is added later.
        time (datetime.datetime):
        key (EventKey | None): Null for the command line and housekeeping.
        person (EventPerson | None): Null if there is none, or they are erased.
        target (None | str): The id of the key, group or other resource.
        decision (None | str):
        liveness (None | str): The level checked.
        similarity (float | None):
        details (list[str]): A decision's reasons, or the names of the fields changed.
        relay (EventRelayType0 | None): For a grant at a door that has a relay.
        target_name (None | str | Unset): Its name at that time.
        candidate (EventCandidate | None | Unset): For an admin: the nearest person to a face that was refused.
        snapshot (bool | Unset): For an admin: a picture of it is kept. Default: False.
    """

    id: str
    type_: str
    time: datetime.datetime
    key: EventKey | None
    person: EventPerson | None
    target: None | str
    decision: None | str
    liveness: None | str
    similarity: float | None
    details: list[str]
    relay: EventRelayType0 | None
    target_name: None | str | Unset = UNSET
    candidate: EventCandidate | None | Unset = UNSET
    snapshot: bool | Unset = False
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.event_candidate import EventCandidate  # noqa: PLC0415
        from ..models.event_key import EventKey  # noqa: PLC0415
        from ..models.event_person import EventPerson  # noqa: PLC0415

        id = self.id

        type_ = self.type_

        time = self.time.isoformat()

        key: dict[str, Any] | None
        if isinstance(self.key, EventKey):
            key = self.key.to_dict()
        else:
            key = self.key

        person: dict[str, Any] | None
        if isinstance(self.person, EventPerson):
            person = self.person.to_dict()
        else:
            person = self.person

        target: None | str
        target = self.target

        decision: None | str
        decision = self.decision

        liveness: None | str
        liveness = self.liveness

        similarity: float | None
        similarity = self.similarity

        details = self.details

        relay: None | str
        if isinstance(self.relay, str):
            relay = self.relay
        else:
            relay = self.relay

        target_name: None | str | Unset
        if isinstance(self.target_name, Unset):
            target_name = UNSET
        else:
            target_name = self.target_name

        candidate: dict[str, Any] | None | Unset
        if isinstance(self.candidate, Unset):
            candidate = UNSET
        elif isinstance(self.candidate, EventCandidate):
            candidate = self.candidate.to_dict()
        else:
            candidate = self.candidate

        snapshot = self.snapshot

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "type": type_,
                "time": time,
                "key": key,
                "person": person,
                "target": target,
                "decision": decision,
                "liveness": liveness,
                "similarity": similarity,
                "details": details,
                "relay": relay,
            }
        )
        if target_name is not UNSET:
            field_dict["target_name"] = target_name
        if candidate is not UNSET:
            field_dict["candidate"] = candidate
        if snapshot is not UNSET:
            field_dict["snapshot"] = snapshot

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.event_candidate import EventCandidate  # noqa: PLC0415
        from ..models.event_key import EventKey  # noqa: PLC0415
        from ..models.event_person import EventPerson  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        type_ = d.pop("type")

        time = datetime.datetime.fromisoformat(d.pop("time"))

        def _parse_key(data: object) -> EventKey | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                key_type_0 = EventKey.from_dict(data)

                return key_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(EventKey | None, data)

        key = _parse_key(d.pop("key"))

        def _parse_person(data: object) -> EventPerson | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                person_type_0 = EventPerson.from_dict(data)

                return person_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(EventPerson | None, data)

        person = _parse_person(d.pop("person"))

        def _parse_target(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        target = _parse_target(d.pop("target"))

        def _parse_decision(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        decision = _parse_decision(d.pop("decision"))

        def _parse_liveness(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        liveness = _parse_liveness(d.pop("liveness"))

        def _parse_similarity(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        similarity = _parse_similarity(d.pop("similarity"))

        details = cast(list[str], d.pop("details"))

        def _parse_relay(data: object) -> EventRelayType0 | None:
            if data is None:
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                relay_type_0 = check_event_relay_type_0(data)

                return relay_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(EventRelayType0 | None, data)

        relay = _parse_relay(d.pop("relay"))

        def _parse_target_name(data: object) -> None | str | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(None | str | Unset, data)

        target_name = _parse_target_name(d.pop("target_name", UNSET))

        def _parse_candidate(data: object) -> EventCandidate | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                candidate_type_0 = EventCandidate.from_dict(data)

                return candidate_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(EventCandidate | None | Unset, data)

        candidate = _parse_candidate(d.pop("candidate", UNSET))

        snapshot = d.pop("snapshot", UNSET)

        event = cls(
            id=id,
            type_=type_,
            time=time,
            key=key,
            person=person,
            target=target,
            decision=decision,
            liveness=liveness,
            similarity=similarity,
            details=details,
            relay=relay,
            target_name=target_name,
            candidate=candidate,
            snapshot=snapshot,
        )

        event.additional_properties = d
        return event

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
