from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.recognized_face import RecognizedFace
    from ..models.size import Size


T = TypeVar("T", bound="Recognition")


@_attrs_define
class Recognition:
    """
    Attributes:
        image (Size):
        faces (list[RecognizedFace]): Largest first.
    """

    image: Size
    faces: list[RecognizedFace]
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        image = self.image.to_dict()

        faces = []
        for faces_item_data in self.faces:
            faces_item = faces_item_data.to_dict()
            faces.append(faces_item)

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "image": image,
                "faces": faces,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.recognized_face import RecognizedFace  # noqa: PLC0415
        from ..models.size import Size  # noqa: PLC0415

        d = dict(src_dict)
        image = Size.from_dict(d.pop("image"))

        faces = []
        _faces = d.pop("faces")
        for faces_item_data in _faces:
            faces_item = RecognizedFace.from_dict(faces_item_data)

            faces.append(faces_item)

        recognition = cls(
            image=image,
            faces=faces,
        )

        recognition.additional_properties = d
        return recognition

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
