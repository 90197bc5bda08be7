from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.liveness_level import LivenessLevel, check_liveness_level
from ..models.liveness_movements_type_0_item import (
    LivenessMovementsType0Item,
    check_liveness_movements_type_0_item,
)
from ..models.liveness_verdict import LivenessVerdict, check_liveness_verdict

if TYPE_CHECKING:
    from ..models.cues import Cues


T = TypeVar("T", bound="Liveness")


@_attrs_define
class Liveness:
    """
    Attributes:
        verdict (LivenessVerdict):
        level (LivenessLevel): The check that gave this verdict.
        score (float | None): Of the passive cues together.
        cues (Cues): Each is a liveness score from 0 to 1, or null for no evidence.
        movements (list[LivenessMovementsType0Item] | None): Those seen, in a challenge.
        reasons (list[str]):
        hints (list[str]): For each code, in order, words to show.
    """

    verdict: LivenessVerdict
    level: LivenessLevel
    score: float | None
    cues: Cues
    movements: list[LivenessMovementsType0Item] | None
    reasons: list[str]
    hints: list[str]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        verdict: str = self.verdict

        level: str = self.level

        score: float | None
        score = self.score

        cues = self.cues.to_dict()

        movements: list[str] | None
        if isinstance(self.movements, list):
            movements = []
            for movements_type_0_item_data in self.movements:
                movements_type_0_item: str = movements_type_0_item_data
                movements.append(movements_type_0_item)

        else:
            movements = self.movements

        reasons = self.reasons

        hints = self.hints

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "verdict": verdict,
                "level": level,
                "score": score,
                "cues": cues,
                "movements": movements,
                "reasons": reasons,
                "hints": hints,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.cues import Cues  # noqa: PLC0415

        d = dict(src_dict)
        verdict = check_liveness_verdict(d.pop("verdict"))

        level = check_liveness_level(d.pop("level"))

        def _parse_score(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        score = _parse_score(d.pop("score"))

        cues = Cues.from_dict(d.pop("cues"))

        def _parse_movements(data: object) -> list[LivenessMovementsType0Item] | None:
            if data is None:
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                movements_type_0 = []
                _movements_type_0 = data
                for movements_type_0_item_data in _movements_type_0:
                    movements_type_0_item = check_liveness_movements_type_0_item(
                        movements_type_0_item_data
                    )

                    movements_type_0.append(movements_type_0_item)

                return movements_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(list[LivenessMovementsType0Item] | None, data)

        movements = _parse_movements(d.pop("movements"))

        reasons = cast(list[str], d.pop("reasons"))

        hints = cast(list[str], d.pop("hints"))

        liveness = cls(
            verdict=verdict,
            level=level,
            score=score,
            cues=cues,
            movements=movements,
            reasons=reasons,
            hints=hints,
        )

        liveness.additional_properties = d
        return liveness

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
