from __future__ import annotations

from collections.abc import Mapping
from typing import TYPE_CHECKING, Any, TypeVar, cast

from attrs import define as _attrs_define
from attrs import field as _attrs_field

from ..models.document_match_decision import DocumentMatchDecision, check_document_match_decision
from ..models.document_match_side_type_0 import (
    DocumentMatchSideType0,
    check_document_match_side_type_0,
)
from ..models.document_match_verdict import DocumentMatchVerdict, check_document_match_verdict
from ..types import UNSET, Unset

if TYPE_CHECKING:
    from ..models.candidate import Candidate
    from ..models.placement import Placement
    from ..models.reading import Reading
    from ..models.selfie_check import SelfieCheck
    from ..models.template import Template
    from ..models.uv_check import UvCheck


T = TypeVar("T", bound="DocumentMatch")


@_attrs_define
class DocumentMatch:
    """
    Attributes:
        verdict (DocumentMatchVerdict): Of all the checks together. `review` needs a person.
        verdict_reasons (list[str]): The worst first.
        verdict_hints (list[str]): For each code, in order, words to show.
        decision (DocumentMatchDecision): Which design it is; not that it is genuine.
        template (None | Template): Null unless `match`.
        back (None | Placement): The same three, for the `back` photo.
        reasons (list[str]):
        hints (list[str]): For each code, in order, words to show.
        candidates (list[Candidate]): Best first.
        reading (Reading):
        uv (None | UvCheck):
        selfie (None | SelfieCheck):
        rectified (None | str): With `rectify=true`: the page as a base64 JPEG.
        side (DocumentMatchSideType0 | None | Unset): Which side `image` shows.
        score (float | None | Unset):
        corners (list[list[float]] | None | Unset):
    """

    verdict: DocumentMatchVerdict
    verdict_reasons: list[str]
    verdict_hints: list[str]
    decision: DocumentMatchDecision
    template: None | Template
    back: None | Placement
    reasons: list[str]
    hints: list[str]
    candidates: list[Candidate]
    reading: Reading
    uv: None | UvCheck
    selfie: None | SelfieCheck
    rectified: None | str
    side: DocumentMatchSideType0 | None | Unset = UNSET
    score: float | None | Unset = UNSET
    corners: list[list[float]] | None | Unset = UNSET
    additional_properties: dict[str, Any] = _attrs_field(init=False, factory=dict)

    def to_dict(self) -> dict[str, Any]:
        from ..models.placement import Placement  # noqa: PLC0415
        from ..models.selfie_check import SelfieCheck  # noqa: PLC0415
        from ..models.template import Template  # noqa: PLC0415
        from ..models.uv_check import UvCheck  # noqa: PLC0415

        verdict: str = self.verdict

        verdict_reasons = self.verdict_reasons

        verdict_hints = self.verdict_hints

        decision: str = self.decision

        template: dict[str, Any] | None
        if isinstance(self.template, Template):
            template = self.template.to_dict()
        else:
            template = self.template

        back: dict[str, Any] | None
        if isinstance(self.back, Placement):
            back = self.back.to_dict()
        else:
            back = self.back

        reasons = self.reasons

        hints = self.hints

        candidates = []
        for candidates_item_data in self.candidates:
            candidates_item = candidates_item_data.to_dict()
            candidates.append(candidates_item)

        reading = self.reading.to_dict()

        uv: dict[str, Any] | None
        if isinstance(self.uv, UvCheck):
            uv = self.uv.to_dict()
        else:
            uv = self.uv

        selfie: dict[str, Any] | None
        if isinstance(self.selfie, SelfieCheck):
            selfie = self.selfie.to_dict()
        else:
            selfie = self.selfie

        rectified: None | str
        rectified = self.rectified

        side: None | str | Unset
        if isinstance(self.side, Unset):
            side = UNSET
        elif isinstance(self.side, str):
            side = self.side
        else:
            side = self.side

        score: float | None | Unset
        if isinstance(self.score, Unset):
            score = UNSET
        else:
            score = self.score

        corners: list[list[float]] | None | Unset
        if isinstance(self.corners, Unset):
            corners = UNSET
        elif isinstance(self.corners, list):
            corners = []
            for corners_type_0_item_data in self.corners:
                corners_type_0_item = []
                for corners_type_0_item_item_data in corners_type_0_item_data:
                    corners_type_0_item_item: float
                    corners_type_0_item_item = corners_type_0_item_item_data
                    corners_type_0_item.append(corners_type_0_item_item)

                corners.append(corners_type_0_item)

        else:
            corners = self.corners

        field_dict: dict[str, Any] = {}
        field_dict.update(self.additional_properties)
        field_dict.update(
            {
                "verdict": verdict,
                "verdict_reasons": verdict_reasons,
                "verdict_hints": verdict_hints,
                "decision": decision,
                "template": template,
                "back": back,
                "reasons": reasons,
                "hints": hints,
                "candidates": candidates,
                "reading": reading,
                "uv": uv,
                "selfie": selfie,
                "rectified": rectified,
            }
        )
        if side is not UNSET:
            field_dict["side"] = side
        if score is not UNSET:
            field_dict["score"] = score
        if corners is not UNSET:
            field_dict["corners"] = corners

        return field_dict

    @classmethod
    def from_dict(cls: type[T], src_dict: Mapping[str, Any]) -> T:
        from ..models.candidate import Candidate  # noqa: PLC0415
        from ..models.placement import Placement  # noqa: PLC0415
        from ..models.reading import Reading  # noqa: PLC0415
        from ..models.selfie_check import SelfieCheck  # noqa: PLC0415
        from ..models.template import Template  # noqa: PLC0415
        from ..models.uv_check import UvCheck  # noqa: PLC0415

        d = dict(src_dict)
        verdict = check_document_match_verdict(d.pop("verdict"))

        verdict_reasons = cast(list[str], d.pop("verdict_reasons"))

        verdict_hints = cast(list[str], d.pop("verdict_hints"))

        decision = check_document_match_decision(d.pop("decision"))

        def _parse_template(data: object) -> None | Template:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                template_type_0 = Template.from_dict(data)

                return template_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(None | Template, data)

        template = _parse_template(d.pop("template"))

        def _parse_back(data: object) -> None | Placement:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                back_type_0 = Placement.from_dict(data)

                return back_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(None | Placement, data)

        back = _parse_back(d.pop("back"))

        reasons = cast(list[str], d.pop("reasons"))

        hints = cast(list[str], d.pop("hints"))

        candidates = []
        _candidates = d.pop("candidates")
        for candidates_item_data in _candidates:
            candidates_item = Candidate.from_dict(candidates_item_data)

            candidates.append(candidates_item)

        reading = Reading.from_dict(d.pop("reading"))

        def _parse_uv(data: object) -> None | UvCheck:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                uv_type_0 = UvCheck.from_dict(data)

                return uv_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(None | UvCheck, data)

        uv = _parse_uv(d.pop("uv"))

        def _parse_selfie(data: object) -> None | SelfieCheck:
            if data is None:
                return data
            try:
                if not isinstance(data, dict):
                    raise TypeError()
                selfie_type_0 = SelfieCheck.from_dict(data)

                return selfie_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(None | SelfieCheck, data)

        selfie = _parse_selfie(d.pop("selfie"))

        def _parse_rectified(data: object) -> None | str:
            if data is None:
                return data
            return cast(None | str, data)

        rectified = _parse_rectified(d.pop("rectified"))

        def _parse_side(data: object) -> DocumentMatchSideType0 | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, str):
                    raise TypeError()
                side_type_0 = check_document_match_side_type_0(data)

                return side_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(DocumentMatchSideType0 | None | Unset, data)

        side = _parse_side(d.pop("side", UNSET))

        def _parse_score(data: object) -> float | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            return cast(float | None | Unset, data)

        score = _parse_score(d.pop("score", UNSET))

        def _parse_corners(data: object) -> list[list[float]] | None | Unset:
            if data is None:
                return data
            if isinstance(data, Unset):
                return data
            try:
                if not isinstance(data, list):
                    raise TypeError()
                corners_type_0 = []
                _corners_type_0 = data
                for corners_type_0_item_data in _corners_type_0:
                    corners_type_0_item = []
                    _corners_type_0_item = corners_type_0_item_data
                    for corners_type_0_item_item_data in _corners_type_0_item:

                        def _parse_corners_type_0_item_item(data: object) -> float:
                            return cast(float, data)

                        corners_type_0_item_item = _parse_corners_type_0_item_item(
                            corners_type_0_item_item_data
                        )

                        corners_type_0_item.append(corners_type_0_item_item)

                    corners_type_0.append(corners_type_0_item)

                return corners_type_0
            except TypeError, ValueError, AttributeError, KeyError:
                pass
            return cast(list[list[float]] | None | Unset, data)

        corners = _parse_corners(d.pop("corners", UNSET))

        document_match = cls(
            verdict=verdict,
            verdict_reasons=verdict_reasons,
            verdict_hints=verdict_hints,
            decision=decision,
            template=template,
            back=back,
            reasons=reasons,
            hints=hints,
            candidates=candidates,
            reading=reading,
            uv=uv,
            selfie=selfie,
            rectified=rectified,
            side=side,
            score=score,
            corners=corners,
        )

        document_match.additional_properties = d
        return document_match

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
