from __future__ import annotations

import datetime
from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.challenge_steps_item import ChallengeStepsItem, check_challenge_steps_item

T = TypeVar("T", bound="Challenge")


@_attrs_define
class Challenge:
    """
    Attributes:
        id (str):
        steps (list[ChallengeStepsItem]): The person's own directions. The head returns to the centre after each.
        expires_at (datetime.datetime):
    """

    id: str
    steps: list[ChallengeStepsItem]
    expires_at: datetime.datetime
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        id = self.id

        steps = []
        for steps_item_data in self.steps:
            steps_item: str = steps_item_data
            steps.append(steps_item)

        expires_at = self.expires_at.isoformat()

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "steps": steps,
                "expires_at": expires_at,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        id = d.pop("id")

        steps = []
        _steps = d.pop("steps")
        for steps_item_data in _steps:
            steps_item = check_challenge_steps_item(steps_item_data)

            steps.append(steps_item)

        expires_at = datetime.datetime.fromisoformat(d.pop("expires_at"))

        challenge = cls(
            id=id,
            steps=steps,
            expires_at=expires_at,
        )

        challenge.additional_properties = d
        return challenge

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
