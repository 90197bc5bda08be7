from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="Calibration")


@_attrs_define
class Calibration:
    """
    Attributes:
        threshold (float): What `identify` demands.
        floor (float): What the stranger-admission rate demands.
        faces (int):
        impostor_mean (float): Between different enrolled people.
        impostor_deviation (float):
        id (str):
        created_at (datetime.datetime):
        manual (bool):
        scores (int): Recent matches and near misses. Under 500 leave the threshold at the floor.
    """

    threshold: float
    floor: float
    faces: int
    impostor_mean: float
    impostor_deviation: float
    id: str
    created_at: datetime.datetime
    manual: bool
    scores: int
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        threshold = self.threshold

        floor = self.floor

        faces = self.faces

        impostor_mean = self.impostor_mean

        impostor_deviation = self.impostor_deviation

        id = self.id

        created_at = self.created_at.isoformat()

        manual = self.manual

        scores = self.scores

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "threshold": threshold,
                "floor": floor,
                "faces": faces,
                "impostor_mean": impostor_mean,
                "impostor_deviation": impostor_deviation,
                "id": id,
                "created_at": created_at,
                "manual": manual,
                "scores": scores,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        threshold = d.pop("threshold")

        floor = d.pop("floor")

        faces = d.pop("faces")

        impostor_mean = d.pop("impostor_mean")

        impostor_deviation = d.pop("impostor_deviation")

        id = d.pop("id")

        created_at = datetime.datetime.fromisoformat(d.pop("created_at"))

        manual = d.pop("manual")

        scores = d.pop("scores")

        calibration = cls(
            threshold=threshold,
            floor=floor,
            faces=faces,
            impostor_mean=impostor_mean,
            impostor_deviation=impostor_deviation,
            id=id,
            created_at=created_at,
            manual=manual,
            scores=scores,
        )

        calibration.additional_properties = d
        return calibration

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
