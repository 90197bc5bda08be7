from __future__ import annotations

from collections.abc import Mapping
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

T = TypeVar("T", bound="QualityComponents")


@_attrs_define
class QualityComponents:
    """Each from 0 (worst) to 1.

    Attributes:
        ks_fqa (float): The weighted sum of the next four.
        pose (float): How near the nose is to the middle of the box.
        sharpness (float):
        brightness (float):
        resolution (float):
        focus (float): Freedom from blur in any direction, whatever the contrast.
        frontality (float):
        mouth_visible (float):
        eyes_visible (float):
        in_frame (float):
        distinctness (float): How much of a face the embedder could make out.
    """

    ks_fqa: float
    pose: float
    sharpness: float
    brightness: float
    resolution: float
    focus: float
    frontality: float
    mouth_visible: float
    eyes_visible: float
    in_frame: float
    distinctness: float
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        ks_fqa = self.ks_fqa

        pose = self.pose

        sharpness = self.sharpness

        brightness = self.brightness

        resolution = self.resolution

        focus = self.focus

        frontality = self.frontality

        mouth_visible = self.mouth_visible

        eyes_visible = self.eyes_visible

        in_frame = self.in_frame

        distinctness = self.distinctness

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "ks_fqa": ks_fqa,
                "pose": pose,
                "sharpness": sharpness,
                "brightness": brightness,
                "resolution": resolution,
                "focus": focus,
                "frontality": frontality,
                "mouth_visible": mouth_visible,
                "eyes_visible": eyes_visible,
                "in_frame": in_frame,
                "distinctness": distinctness,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        ks_fqa = d.pop("ks_fqa")

        pose = d.pop("pose")

        sharpness = d.pop("sharpness")

        brightness = d.pop("brightness")

        resolution = d.pop("resolution")

        focus = d.pop("focus")

        frontality = d.pop("frontality")

        mouth_visible = d.pop("mouth_visible")

        eyes_visible = d.pop("eyes_visible")

        in_frame = d.pop("in_frame")

        distinctness = d.pop("distinctness")

        quality_components = cls(
            ks_fqa=ks_fqa,
            pose=pose,
            sharpness=sharpness,
            brightness=brightness,
            resolution=resolution,
            focus=focus,
            frontality=frontality,
            mouth_visible=mouth_visible,
            eyes_visible=eyes_visible,
            in_frame=in_frame,
            distinctness=distinctness,
        )

        quality_components.additional_properties = d
        return quality_components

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
