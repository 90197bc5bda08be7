from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.expression_label import ExpressionLabel, check_expression_label

if TYPE_CHECKING:
    from ..models.probabilities import Probabilities


T = TypeVar("T", bound="Expression")


@_attrs_define
class Expression:
    """
    Attributes:
        label (ExpressionLabel): How the face looks, which need not be how anyone feels.
        probabilities (Probabilities): They add up to 1.
    """

    label: ExpressionLabel
    probabilities: Probabilities
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        label: str = self.label

        probabilities = self.probabilities.to_dict()

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "label": label,
                "probabilities": probabilities,
            }
        )

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.probabilities import Probabilities  # noqa: PLC0415

        d = dict(src_dict)
        label = check_expression_label(d.pop("label"))

        probabilities = Probabilities.from_dict(d.pop("probabilities"))

        expression = cls(
            label=label,
            probabilities=probabilities,
        )

        expression.additional_properties = d
        return expression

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
