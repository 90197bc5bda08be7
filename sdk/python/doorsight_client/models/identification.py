from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.identification_decision import IdentificationDecision, check_identification_decision

if TYPE_CHECKING:
    from ..models.face import Face
    from ..models.liveness import Liveness
    from ..models.person import Person
    from ..models.quality import Quality


T = TypeVar("T", bound="Identification")


@_attrs_define
class Identification:
    """
    Attributes:
        decision (IdentificationDecision): Open the door on `match` and nothing else.
        person (None | Person): Null unless `match`.
        similarity (float | None): To the nearest face. Null for `spoof` and `retry`, and for a door key.
        threshold (float | None):
        reasons (list[str]):
        hints (list[str]): For each code, in order, words to show.
        face (Face | None): In the best frame, which is the one recognised.
        frame (int | None): Which image, or which frame of the video, that is; from 0.
        quality (None | Quality):
        liveness (Liveness | None): Null with `liveness=off`.
    """

    decision: IdentificationDecision
    person: None | Person
    similarity: float | None
    threshold: float | None
    reasons: list[str]
    hints: list[str]
    face: Face | None
    frame: int | None
    quality: None | Quality
    liveness: Liveness | None
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.face import Face  # noqa: PLC0415
        from ..models.liveness import Liveness  # noqa: PLC0415
        from ..models.person import Person  # noqa: PLC0415
        from ..models.quality import Quality  # noqa: PLC0415

        decision: str = self.decision

        person: dict[str, Any] | None
        if isinstance(self.person, Person):
            person = self.person.to_dict()
        else:
            person = self.person

        similarity: float | None
        similarity = self.similarity

        threshold: float | None
        threshold = self.threshold

        reasons = self.reasons

        hints = self.hints

        face: dict[str, Any] | None
        if isinstance(self.face, Face):
            face = self.face.to_dict()
        else:
            face = self.face

        frame: int | None
        frame = self.frame

        quality: dict[str, Any] | None
        if isinstance(self.quality, Quality):
            quality = self.quality.to_dict()
        else:
            quality = self.quality

        liveness: dict[str, Any] | None
        if isinstance(self.liveness, Liveness):
            liveness = self.liveness.to_dict()
        else:
            liveness = self.liveness

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "decision": decision,
                "person": person,
                "similarity": similarity,
                "threshold": threshold,
                "reasons": reasons,
                "hints": hints,
                "face": face,
                "frame": frame,
                "quality": quality,
                "liveness": liveness,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.face import Face  # noqa: PLC0415
        from ..models.liveness import Liveness  # noqa: PLC0415
        from ..models.person import Person  # noqa: PLC0415
        from ..models.quality import Quality  # noqa: PLC0415

        d = dict(src_dict)
        decision = check_identification_decision(d.pop("decision"))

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

        def _parse_similarity(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        similarity = _parse_similarity(d.pop("similarity"))

        def _parse_threshold(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        threshold = _parse_threshold(d.pop("threshold"))

        reasons = cast(list[str], d.pop("reasons"))

        hints = cast(list[str], d.pop("hints"))

        def _parse_face(data: object) -> Face | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                face_type_0 = Face.from_dict(data)

                return face_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(Face | None, data)

        face = _parse_face(d.pop("face"))

        def _parse_frame(data: object) -> int | None:
            if data is None:
                return data
            return cast(int | None, data)

        frame = _parse_frame(d.pop("frame"))

        def _parse_quality(data: object) -> None | Quality:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                quality_type_0 = Quality.from_dict(data)

                return quality_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(None | Quality, data)

        quality = _parse_quality(d.pop("quality"))

        def _parse_liveness(data: object) -> Liveness | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                liveness_type_0 = Liveness.from_dict(data)

                return liveness_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(Liveness | None, data)

        liveness = _parse_liveness(d.pop("liveness"))

        identification = cls(
            decision=decision,
            person=person,
            similarity=similarity,
            threshold=threshold,
            reasons=reasons,
            hints=hints,
            face=face,
            frame=frame,
            quality=quality,
            liveness=liveness,
        )

        identification.additional_properties = d
        return identification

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
