from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.head_pose import HeadPose
    from ..models.quality_components import QualityComponents


T = TypeVar("T", bound="Quality")


@_attrs_define
class Quality:
    """For a door key, `score`, `components` and `head_pose` are null.

    Attributes:
        score (float | None): From 0 to 1, for ranking photos.
        usable (bool): Good enough for the door.
        enrollable (bool): Good enough for enrolment, which is stricter.
        issues (list[str]): Why it is not usable.
        hints (list[str]): For each code, in order, words to show.
        components (None | QualityComponents):
        head_pose (HeadPose | None):
    """

    score: float | None
    usable: bool
    enrollable: bool
    issues: list[str]
    hints: list[str]
    components: None | QualityComponents
    head_pose: HeadPose | None
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.head_pose import HeadPose  # noqa: PLC0415
        from ..models.quality_components import QualityComponents  # noqa: PLC0415

        score: float | None
        score = self.score

        usable = self.usable

        enrollable = self.enrollable

        issues = self.issues

        hints = self.hints

        components: dict[str, Any] | None
        if isinstance(self.components, QualityComponents):
            components = self.components.to_dict()
        else:
            components = self.components

        head_pose: dict[str, Any] | None
        if isinstance(self.head_pose, HeadPose):
            head_pose = self.head_pose.to_dict()
        else:
            head_pose = self.head_pose

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "score": score,
                "usable": usable,
                "enrollable": enrollable,
                "issues": issues,
                "hints": hints,
                "components": components,
                "head_pose": head_pose,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.head_pose import HeadPose  # noqa: PLC0415
        from ..models.quality_components import QualityComponents  # noqa: PLC0415

        d = dict(src_dict)

        def _parse_score(data: object) -> float | None:
            if data is None:
                return data
            return cast(float | None, data)

        score = _parse_score(d.pop("score"))

        usable = d.pop("usable")

        enrollable = d.pop("enrollable")

        issues = cast(list[str], d.pop("issues"))

        hints = cast(list[str], d.pop("hints"))

        def _parse_components(data: object) -> None | QualityComponents:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                components_type_0 = QualityComponents.from_dict(data)

                return components_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(None | QualityComponents, data)

        components = _parse_components(d.pop("components"))

        def _parse_head_pose(data: object) -> HeadPose | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                head_pose_type_0 = HeadPose.from_dict(data)

                return head_pose_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(HeadPose | None, data)

        head_pose = _parse_head_pose(d.pop("head_pose"))

        quality = cls(
            score=score,
            usable=usable,
            enrollable=enrollable,
            issues=issues,
            hints=hints,
            components=components,
            head_pose=head_pose,
        )

        quality.additional_properties = d
        return quality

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
