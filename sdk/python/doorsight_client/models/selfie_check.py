from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.liveness import Liveness


T = TypeVar("T", bound="SelfieCheck")


@_attrs_define
class SelfieCheck:
    """
    Attributes:
        match (bool): True only if the selfie is live and matches the portrait.
        similarity (float | None):
        threshold (float | None):
        reasons (list[str]): Why the two were not compared.
        hints (list[str]): For each code, in order, words to show.
        liveness (Liveness):
    """

    match: bool
    similarity: float | None
    threshold: float | None
    reasons: list[str]
    hints: list[str]
    liveness: Liveness
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        match = self.match

        similarity: float | None
        similarity = self.similarity

        threshold: float | None
        threshold = self.threshold

        reasons = self.reasons

        hints = self.hints

        liveness = self.liveness.to_dict()

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "match": match,
                "similarity": similarity,
                "threshold": threshold,
                "reasons": reasons,
                "hints": hints,
                "liveness": liveness,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.liveness import Liveness  # noqa: PLC0415

        d = dict(src_dict)
        match = d.pop("match")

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

        liveness = Liveness.from_dict(d.pop("liveness"))

        selfie_check = cls(
            match=match,
            similarity=similarity,
            threshold=threshold,
            reasons=reasons,
            hints=hints,
            liveness=liveness,
        )

        selfie_check.additional_properties = d
        return selfie_check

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
