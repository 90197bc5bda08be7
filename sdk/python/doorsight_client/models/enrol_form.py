from __future__ import annotations

import datetime
import json
from collections.abc import Mapping
from io import BytesIO
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from .. import types
from ..models.enrol_form_kind import EnrolFormKind, check_enrol_form_kind
from ..models.enrol_form_liveness import EnrolFormLiveness, check_enrol_form_liveness
from ..types import UNSET, File, Unset

if TYPE_CHECKING:
    from ..models.metadata import Metadata


T = TypeVar("T", bound="EnrolForm")


@_attrs_define
class EnrolForm:
    """
    Attributes:
        image (list[File]): 1 to 10 photos of one person.
        name (str):
        external_id (str | Unset): Your own id; unique.
        metadata (Metadata | str | Unset): A JSON object.
        kind (EnrolFormKind | Unset): By default `staff`, or `visitor` for a desk key.
        groups (list[str] | Unset): A name or an id in each field.
        valid_from (datetime.datetime | Unset):
        valid_until (datetime.datetime | Unset): For a visitor, by default in 12 hours.
        force (bool | Unset): Skip the quality and duplicate checks, and take the largest face. Default: False.
        liveness (EnrolFormLiveness | Unset): `passive` accepts only photos that pass as live. Default: 'off'.
    """

    image: list[File]
    name: str
    external_id: str | Unset = UNSET
    metadata: Metadata | str | Unset = UNSET
    kind: EnrolFormKind | Unset = UNSET
    groups: list[str] | Unset = UNSET
    valid_from: datetime.datetime | Unset = UNSET
    valid_until: datetime.datetime | Unset = UNSET
    force: bool | Unset = False
    liveness: EnrolFormLiveness | Unset = "off"
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.metadata import Metadata  # noqa: PLC0415

        image = []
        for image_item_data in self.image:
            image_item = image_item_data.to_tuple()

            image.append(image_item)

        name = self.name

        external_id = self.external_id

        metadata: dict[str, Any] | str | Unset
        if isinstance(self.metadata, Unset):
            metadata = UNSET
        elif isinstance(self.metadata, Metadata):
            metadata = self.metadata if isinstance(self.metadata, dict) else self.metadata.to_dict()
        else:
            metadata = self.metadata

        kind: str | Unset = UNSET
        if not isinstance(self.kind, Unset):
            kind = self.kind

        groups: list[str] | Unset = UNSET
        if not isinstance(self.groups, Unset):
            groups = self.groups

        valid_from: str | Unset = UNSET
        if not isinstance(self.valid_from, Unset):
            valid_from = self.valid_from.isoformat()

        valid_until: str | Unset = UNSET
        if not isinstance(self.valid_until, Unset):
            valid_until = self.valid_until.isoformat()

        force = self.force

        liveness: str | Unset = UNSET
        if not isinstance(self.liveness, Unset):
            liveness = self.liveness

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "image": image,
                "name": name,
            }
        )
        if external_id is not UNSET:
            field_dict["external_id"] = external_id
        if metadata is not UNSET:
            field_dict["metadata"] = metadata
        if kind is not UNSET:
            field_dict["kind"] = kind
        if groups is not UNSET:
            field_dict["groups"] = groups
        if valid_from is not UNSET:
            field_dict["valid_from"] = valid_from
        if valid_until is not UNSET:
            field_dict["valid_until"] = valid_until
        if force is not UNSET:
            field_dict["force"] = force
        if liveness is not UNSET:
            field_dict["liveness"] = liveness

        return field_dict

    def to_multipart(self) -> types.RequestFiles:
        files: types.RequestFiles = []

        for image_item_element in self.image:
            files.append(("image", image_item_element.to_tuple()))

        files.append(("name", (None, str(self.name).encode(), "text/plain")))

        if not isinstance(self.external_id, Unset):
            files.append(("external_id", (None, str(self.external_id).encode(), "text/plain")))

        if not isinstance(self.metadata, Unset):
            if isinstance(self.metadata, str):
                files.append(("metadata", (None, str(self.metadata).encode(), "text/plain")))
            else:
                files.append(
                    (
                        "metadata",
                        (
                            None,
                            json.dumps(
                                self.metadata
                                if isinstance(self.metadata, dict)
                                else self.metadata.to_dict()
                            ).encode(),
                            "application/json",
                        ),
                    )
                )

        if not isinstance(self.kind, Unset):
            files.append(("kind", (None, str(self.kind).encode(), "text/plain")))

        if not isinstance(self.groups, Unset):
            for groups_item_element in self.groups:
                files.append(("groups", (None, str(groups_item_element).encode(), "text/plain")))

        if not isinstance(self.valid_from, Unset):
            files.append(("valid_from", (None, self.valid_from.isoformat().encode(), "text/plain")))

        if not isinstance(self.valid_until, Unset):
            files.append(
                ("valid_until", (None, self.valid_until.isoformat().encode(), "text/plain"))
            )

        if not isinstance(self.force, Unset):
            files.append(("force", (None, str(self.force).encode(), "text/plain")))

        if not isinstance(self.liveness, Unset):
            files.append(("liveness", (None, str(self.liveness).encode(), "text/plain")))

        for prop_name, prop in self.additional_properties.items():
            files.append((prop_name, (None, str(prop).encode(), "text/plain")))

        return files

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.metadata import Metadata  # noqa: PLC0415

        d = dict(src_dict)
        image = []
        _image = d.pop("image")
        for image_item_data in _image:
            image_item = File(payload=BytesIO(image_item_data))

            image.append(image_item)

        name = d.pop("name")

        external_id = d.pop("external_id", UNSET)

        def _parse_metadata(data: object) -> Metadata | str | Unset:
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                metadata_metadata = Metadata.from_dict(data)

                return metadata_metadata
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(Metadata | str | Unset, data)

        metadata = _parse_metadata(d.pop("metadata", UNSET))

        _kind = d.pop("kind", UNSET)
        kind: EnrolFormKind | Unset
        if isinstance(_kind, Unset):
            kind = UNSET
        else:
            kind = check_enrol_form_kind(_kind)

        groups = cast(list[str], d.pop("groups", UNSET))

        _valid_from = d.pop("valid_from", UNSET)
        valid_from: datetime.datetime | Unset
        if isinstance(_valid_from, Unset):
            valid_from = UNSET
        else:
            valid_from = datetime.datetime.fromisoformat(_valid_from)

        _valid_until = d.pop("valid_until", UNSET)
        valid_until: datetime.datetime | Unset
        if isinstance(_valid_until, Unset):
            valid_until = UNSET
        else:
            valid_until = datetime.datetime.fromisoformat(_valid_until)

        force = d.pop("force", UNSET)

        _liveness = d.pop("liveness", UNSET)
        liveness: EnrolFormLiveness | Unset
        if isinstance(_liveness, Unset):
            liveness = UNSET
        else:
            liveness = check_enrol_form_liveness(_liveness)

        enrol_form = cls(
            image=image,
            name=name,
            external_id=external_id,
            metadata=metadata,
            kind=kind,
            groups=groups,
            valid_from=valid_from,
            valid_until=valid_until,
            force=force,
            liveness=liveness,
        )

        enrol_form.additional_properties = d
        return enrol_form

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
