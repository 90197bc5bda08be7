from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.box import Box
    from ..models.named_person import NamedPerson


T = TypeVar("T", bound="RecognizedFace")


@_attrs_define
class RecognizedFace:
    """
    Attributes:
        box (Box): In pixels of the upright, full-size image, and always inside it.
        score (float | None): How sure the detector is, from 0 to 1. Null for a door key.
        landmarks (list[list[float]]): Eyes, nose and mouth corners as `[x, y]`, each pair from the left if upright.
        person (NamedPerson | None): Null for a stranger, or if there are reasons.
        similarity (float | None): To `person`. A recorder is told it only for a subject.
        threshold (float | None):
        reasons (list[str]): Why it could not be judged.
    """

    box: Box
    score: float | None
    landmarks: list[list[float]]
    person: NamedPerson | None
    similarity: float | None
    threshold: float | None
    reasons: list[str]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.named_person import NamedPerson  # noqa: PLC0415

        box = self.box.to_dict()

        score: float | None
        score = self.score

        landmarks = []
        for landmarks_item_data in self.landmarks:
            landmarks_item = []
            for landmarks_item_item_data in landmarks_item_data:
                landmarks_item_item: float
                landmarks_item_item = landmarks_item_item_data
                landmarks_item.append(landmarks_item_item)

            landmarks.append(landmarks_item)

        person: dict[str, Any] | None
        if isinstance(self.person, NamedPerson):
            person = self.person.to_dict()
        else:
            person = self.person

        similarity: float | None
        similarity = self.similarity

        threshold: float | None
        threshold = self.threshold

        reasons = self.reasons

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "box": box,
                "score": score,
                "landmarks": landmarks,
                "person": person,
                "similarity": similarity,
                "threshold": threshold,
                "reasons": reasons,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.box import Box  # noqa: PLC0415
        from ..models.named_person import NamedPerson  # noqa: PLC0415

        d = dict(src_dict)
        box = Box.from_dict(d.pop("box"))

        def _parse_score(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        score = _parse_score(d.pop("score"))

        landmarks = []
        _landmarks = d.pop("landmarks")
        for landmarks_item_data in _landmarks:
            landmarks_item = []
            _landmarks_item = landmarks_item_data
            for landmarks_item_item_data in _landmarks_item:

                def _parse_landmarks_item_item(data: object) -> float:
                    return cast(float, data)

                landmarks_item_item = _parse_landmarks_item_item(landmarks_item_item_data)

                landmarks_item.append(landmarks_item_item)

            landmarks.append(landmarks_item)

        def _parse_person(data: object) -> NamedPerson | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                person_type_0 = NamedPerson.from_dict(data)

                return person_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(NamedPerson | None, data)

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

        recognized_face = cls(
            box=box,
            score=score,
            landmarks=landmarks,
            person=person,
            similarity=similarity,
            threshold=threshold,
            reasons=reasons,
        )

        recognized_face.additional_properties = d
        return recognized_face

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
