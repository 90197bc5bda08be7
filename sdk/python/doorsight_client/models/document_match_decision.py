from typing import Literal

DocumentMatchDecision = Literal["ambiguous", "match", "unknown"]

DOCUMENT_MATCH_DECISION_VALUES: set[DocumentMatchDecision] = {
    "ambiguous",
    "match",
    "unknown",
}


def check_document_match_decision(value: str) -> DocumentMatchDecision:
    if value in DOCUMENT_MATCH_DECISION_VALUES:
        return value
    raise TypeError(
        f"Unexpected value {value!r}. Expected one of {DOCUMENT_MATCH_DECISION_VALUES!r}"
    )
