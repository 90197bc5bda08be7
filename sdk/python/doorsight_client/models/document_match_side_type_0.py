from typing import Literal

DocumentMatchSideType0 = Literal["back", "front"]

DOCUMENT_MATCH_SIDE_TYPE_0_VALUES: set[DocumentMatchSideType0] = {
    "back",
    "front",
}


def check_document_match_side_type_0(value: str) -> DocumentMatchSideType0:
    if value in DOCUMENT_MATCH_SIDE_TYPE_0_VALUES:
        return value
    raise TypeError(
        f"Unexpected value {value!r}. Expected one of {DOCUMENT_MATCH_SIDE_TYPE_0_VALUES!r}"
    )
