from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

if TYPE_CHECKING:
    from ..models.build import Build


T = TypeVar("T", bound="ModelStatus")


@_attrs_define
class ModelStatus:
    """
    Attributes:
        id (str):
        task (str):
        file (str):
        source (None | str): Null for a model that ships with Doorsight.
        sha256 (str):
        licence (str):
        authors (str):
        available (bool):
        build (Build | None):
        problem (None | str): Why it is missing, and the remedy.
    """

    id: str
    task: str
    file: str
    source: None | str
    sha256: str
    licence: str
    authors: str
    available: bool
    build: Build | None
    problem: None | str
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.build import Build  # noqa: PLC0415

        id = self.id

        task = self.task

        file = self.file

        source: None | str
        source = self.source

        sha256 = self.sha256

        licence = self.licence

        authors = self.authors

        available = self.available

        build: dict[str, Any] | None
        if isinstance(self.build, Build):
            build = self.build.to_dict()
        else:
            build = self.build

        problem: None | str
        problem = self.problem

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "id": id,
                "task": task,
                "file": file,
                "source": source,
                "sha256": sha256,
                "licence": licence,
                "authors": authors,
                "available": available,
                "build": build,
                "problem": problem,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.build import Build  # noqa: PLC0415

        d = dict(src_dict)
        id = d.pop("id")

        task = d.pop("task")

        file = d.pop("file")

        def _parse_source(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        source = _parse_source(d.pop("source"))

        sha256 = d.pop("sha256")

        licence = d.pop("licence")

        authors = d.pop("authors")

        available = d.pop("available")

        def _parse_build(data: object) -> Build | None:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                build_type_0 = Build.from_dict(data)

                return build_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(Build | None, data)

        build = _parse_build(d.pop("build"))

        def _parse_problem(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        problem = _parse_problem(d.pop("problem"))

        model_status = cls(
            id=id,
            task=task,
            file=file,
            source=source,
            sha256=sha256,
            licence=licence,
            authors=authors,
            available=available,
            build=build,
            problem=problem,
        )

        model_status.additional_properties = d
        return model_status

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
