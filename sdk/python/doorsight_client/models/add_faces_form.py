from __future__ import annotations

from collections.abc import Mapping
from io import BytesIO
from typing import Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..models.add_faces_form_liveness import AddFacesFormLiveness, check_add_faces_form_liveness
from ..types import UNSET, File, Unset

T = TypeVar("T", bound="AddFacesForm")


@_attrs_define
class AddFacesForm:
    """
    Attributes:
        image (list[File]): 1 to 10 photos of one person.
        force (bool | Unset): As for `enrol`, and the photos need not match the person's others. Default: False.
        liveness (AddFacesFormLiveness | Unset): `passive` accepts only photos that pass as live. Default: 'off'.
    """

    image: list[File]
    force: bool | Unset = False
    liveness: AddFacesFormLiveness | Unset = "off"
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        image = []
        for image_item_data in self.image:
            image_item = image_item_data.to_tuple()

            image.append(image_item)

        force = self.force

        liveness: str | Unset = UNSET
        if not isinstance(self.liveness, Unset):
            liveness = self.liveness

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "image": image,
            }
        )
        if force is not UNSET:
            field_dict["force"] = force
        if liveness is not UNSET:
            field_dict["liveness"] = liveness

        return field_dict

    def to_multipart(self) -> types.RequestFiles:
        files: types.RequestFiles = []

        for image_item_element in self.image:
            files.append(("image", image_item_element.to_tuple()))

        if not isinstance(self.force, Unset):
            files.append(("force", (None, str(self.force).encode(), "text/plain")))

        if not isinstance(self.liveness, Unset):
            files.append(("liveness", (None, str(self.liveness).encode(), "text/plain")))

        for prop_name, prop in self.additional_properties.items():
            files.append((prop_name, (None, str(prop).encode(), "text/plain")))

        return files

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        d = dict(src_dict)
        image = []
        _image = d.pop("image")
        for image_item_data in _image:
            image_item = File(payload=BytesIO(image_item_data))

            image.append(image_item)

        force = d.pop("force", UNSET)

        _liveness = d.pop("liveness", UNSET)
        liveness: AddFacesFormLiveness | Unset
        if isinstance(_liveness, Unset):
            liveness = UNSET
        else:
            liveness = check_add_faces_form_liveness(_liveness)

        add_faces_form = cls(
            image=image,
            force=force,
            liveness=liveness,
        )

        add_faces_form.additional_properties = d
        return add_faces_form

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
